"""The activation functions g, each beside its slope g′.

Every slope takes the activation a = g(z), not z. The forward pass has already paid for a,
so the backward pass needs no second exponential.
"""

from collections.abc import Callable

import numpy as np

from .processor import TANH_IS_SLOW

Array = np.ndarray
Function = Callable[[Array], Array]


@np.errstate(over="ignore")  # far below zero, exp is infinite, and 1 / inf is rightly 0
def sigmoid(z: Array) -> Array:
    return 1.0 / (1.0 + np.exp(-z))


def sigmoid_slope(a: Array) -> Array:
    return a * (1.0 - a)


def tanh(z: Array) -> Array:
    """A sigmoid stretched to run from -1 to 1."""
    if not TANH_IS_SLOW:
        return np.tanh(z)
    with np.errstate(over="ignore"):
        return 2.0 / (1.0 + np.exp(-2.0 * z)) - 1.0


def tanh_slope(a: Array) -> Array:
    return 1.0 - np.square(a)


def relu(z: Array) -> Array:
    return np.asarray(z).clip(0.0, np.inf)  # max(z, 0), and quicker than np.maximum


def relu_slope(a: Array) -> Array:
    return a > 0.0  # True counts as 1 and False as 0


def linear(z: Array) -> Array:
    return z


def linear_slope(a: Array) -> Array:
    return np.array(1.0)


def softmax(z: Array) -> Array:
    """Turn each row into probabilities. Its outputs share a sum, so it has no slope of its own."""
    z = np.asfortranarray(z)  # stored by columns, short rows are far quicker to scan
    e = np.exp(z - z.max(axis=1, keepdims=True))  # the shift cancels, and keeps exp finite
    e /= e.sum(axis=1, keepdims=True)
    return e


ACTIVATIONS = {"sigmoid": sigmoid, "tanh": tanh, "relu": relu, "linear": linear, "softmax": softmax}
SLOPES = {"sigmoid": sigmoid_slope, "tanh": tanh_slope, "relu": relu_slope, "linear": linear_slope}
