"""The cost and its gradient as functions of one long vector, theta, as optimisers want them."""

from collections.abc import Iterator

import numpy as np

from .activations import Array, Function
from .costs import Loss
from .propagation import Layers, backward, forward

# Rows go through the network in blocks of about this many values a layer. A block fits in the
# processor's cache, and memory does not grow with the number of rows.
BLOCK_VALUES = 16_000


def flatten(W: Layers, b: Layers | None) -> Array:
    """Lay all the weights end to end, layer by layer, and then all the biases."""
    return np.concatenate([*W.values(), *(b or {}).values()], axis=None)


def unflatten(theta: Array, W: Layers, b: Layers | None) -> tuple[Layers, Layers | None]:
    """Undo flatten: return views of theta, shaped like W and b."""
    views: tuple[Layers, Layers] = ({}, {})
    start = 0
    for layers, view in zip((W, b or {}), views):
        for l, array in layers.items():
            view[l] = theta[start : start + array.size].reshape(array.shape)
            start += array.size
    return views[0], views[1] or None


def blocks(rows: int, W: Layers) -> Iterator[slice]:
    size = max(128, BLOCK_VALUES // max(w.shape[1] for w in W.values()))
    return (slice(start, start + size) for start in range(0, rows, size))


class Objective:
    """A workbench with the shape of one network. It trusts its inputs; Network checks them."""

    def __init__(
        self,
        W: Layers,
        b: Layers | None,
        g: dict[int, Function],
        slope: dict[int, Function],
        loss: Loss,
    ) -> None:
        self.theta = flatten(W, b)
        self.W, self.b = unflatten(self.theta, W, b)  # writing to theta sets W and b
        self.g, self.slope, self.loss = g, slope, loss
        self.weight_count = sum(w.size for w in W.values())

    def evaluate(
        self, theta: Array, X: Array, Y: Array, *, cost: bool = True, gradient: bool = True
    ) -> tuple[float, Array]:
        """Return the cost and its gradient, without the penalty. One not asked for is zero."""
        self.theta[:] = theta
        L, n = len(self.W), len(X)
        total, slopes = 0.0, np.zeros(len(theta) if gradient else 1)
        for rows in blocks(n, self.W):
            z, a = forward(self.W, self.b, self.g, X[rows])
            if cost:
                total += self.loss(z[L], a[L], Y[rows])
            if gradient:
                _, dW, db = backward(self.W, self.slope, a, Y[rows])
                slopes += flatten(dW, self.b and db) * (len(a[0]) / n)
        return float(total / n), slopes  # (C2)

    def penalty(self, theta: Array, l2: float, l1: float) -> float:
        w = theta[: self.weight_count]  # biases are not penalised
        return float(l2 / 2 * (w @ w) + (l1 * np.abs(w).sum() if l1 else 0.0))  # (R1)

    def penalise(self, gradient: Array, theta: Array, l2: float, l1: float) -> Array:
        """Add the penalty's slope to the gradient, in place, and return it."""
        weights = slice(self.weight_count)
        if l2:
            gradient[weights] += l2 * theta[weights]  # (R2)
        if l1:
            gradient[weights] += l1 * np.sign(theta[weights])
        return gradient
