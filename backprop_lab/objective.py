"""The cost and its gradient as functions of one long vector, theta, as optimisers want them."""

import numpy as np

from .activations import Array, Function
from .costs import Loss
from .memory import BUFFER_VALUES, aligned, block_size, blocks
from .propagation import Layers, backward, forward

NOT_ASKED_FOR = np.zeros(1)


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
        self.theta = aligned(flatten(W, b))
        self.W, self.b = unflatten(self.theta, W, b)  # writing to theta sets W and b
        self.g, self.slope, self.loss = g, slope, loss
        self.block_size = block_size(W)
        self.weight_count = sum(w.size for w in W.values())

    def evaluate(
        self, theta: Array, X: Array, Y: Array, *, cost: bool = True, gradient: bool = True
    ) -> tuple[float, Array]:
        """Return the cost and its gradient, without the penalty. One not asked for is zero."""
        self.theta[:] = theta
        if len(X) <= self.block_size:
            return self._block(X, Y, cost, gradient)
        mean_cost, mean_gradient = 0.0, NOT_ASKED_FOR
        with np.errstate():  # which puts the buffer's size back afterwards
            np.setbufsize(BUFFER_VALUES)
            for rows in blocks(len(X), self.W):
                block_cost, block_gradient = self._block(X[rows], Y[rows], cost, gradient)
                share = len(X[rows]) / len(X)
                mean_cost += share * block_cost
                mean_gradient = mean_gradient + share * block_gradient
        return mean_cost, mean_gradient

    def _block(self, X: Array, Y: Array, cost: bool, gradient: bool) -> tuple[float, Array]:
        z, a = forward(self.W, self.b, self.g, X)
        L, Y = len(z), np.asfortranarray(Y)  # by columns, like a[L]
        mean_loss = float(self.loss(z[L], a[L], Y)) / len(X) if cost else 0.0  # (C2)
        if not gradient:
            return mean_loss, NOT_ASKED_FOR
        del z  # so that the deltas reuse its memory, which is still in the cache
        _, dW, db = backward(self.W, self.slope, a, Y)
        return mean_loss, flatten(dW, self.b and db)

    def penalty(self, theta: Array, l2: float, l1: float) -> float:
        w = theta[: self.weight_count]  # biases are not penalised
        return float(l2 / 2 * w.dot(w) + (l1 * np.abs(w).sum() if l1 else 0.0))  # (R1)

    def penalise(self, gradient: Array, theta: Array, l2: float, l1: float) -> Array:
        """Add the penalty's slope to the gradient, in place, and return it."""
        weights = slice(self.weight_count)
        if l2:
            gradient[weights] += l2 * theta[weights]  # (R2)
        if l1:
            gradient[weights] += l1 * np.sign(theta[weights])
        return gradient
