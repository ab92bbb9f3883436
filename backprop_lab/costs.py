"""The losses. Each takes the output layer's z and a, and sums over outputs and rows.

vdot multiplies entry by entry, then sums. It reads along rows and we store by columns, hence .T.
"""

from collections.abc import Callable

import numpy as np

from .activations import Array

Loss = Callable[[Array, Array, Array], float]


def squared_error(z: Array, a: Array, Y: Array) -> float:
    error = (a - Y).T
    return 0.5 * np.vdot(error, error)  # (C1)


def sigmoid_cross_entropy(z: Array, a: Array, Y: Array) -> float:
    """-y log a - (1 - y) log(1 - a), written in z so that it is finite when a rounds to 0 or 1."""
    # log_sum is log(1 + exp z), without overflow. np.logaddexp gives the same, more slowly.
    log_sum = np.maximum(z, 0.0) + np.log1p(np.exp(-abs(z)))  # (CE1)
    return (log_sum - Y * z).sum()  # (CE1)


def softmax_cross_entropy(z: Array, a: Array, Y: Array) -> float:
    """-Σ y log a, using log a = z - log Σ exp z so that it is finite when an a rounds to 0."""
    # Any unit's z - log a gives log Σ exp z, and the largest unit's is safest.
    log_sum = z.max(axis=1) - np.log(a.max(axis=1))  # (S2)
    return log_sum.sum() - np.vdot(Y.T, z.T)  # (S2)


# The pairs of output activation and loss that a network may have.
LOSSES: dict[tuple[str, str], Loss] = {
    ("sigmoid", "squared_error"): squared_error,
    ("linear", "squared_error"): squared_error,
    ("sigmoid", "cross_entropy"): sigmoid_cross_entropy,
    ("softmax", "cross_entropy"): softmax_cross_entropy,
}
