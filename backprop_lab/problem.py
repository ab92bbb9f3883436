"""What an optimiser sees of a training problem: a cost and a gradient for any theta."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .activations import Array
from .network import Network
from .objective import flatten
from .validation import as_gradient

Gradient = Callable[[Network, Array, Array, float], Any]  # a learner's f(net, X, Y, l2)


class Problem:
    def __init__(
        self, net: Network, X: Array, Y: Array, l2: float, l1: float, gradient: Gradient | None
    ) -> None:
        self.net, self.X, self.Y, self.l2, self.l1, self.custom = net, X, Y, l2, l1, gradient
        self.objective = net.objective()
        self._last_theta, self._last = b"", (0.0, np.zeros(0))

    def cost_and_gradient(self, theta: Array) -> tuple[float, Array]:
        cost, gradient = self.on_all_rows(theta)
        return cost + self.objective.penalty(theta, self.l2, self.l1), gradient

    def gradient(self, theta: Array) -> Array:
        return self.on_all_rows(theta)[1]

    def on_all_rows(self, theta: Array) -> tuple[float, Array]:
        """One pass gives the cost and the gradient, so remember both for whoever asks next."""
        if (key := theta.tobytes()) != self._last_theta:
            self._last, self._last_theta = self.on_rows(theta, self.X, self.Y, cost=True), key
        return self._last

    def on_rows(self, theta: Array, X: Array, Y: Array, cost: bool) -> tuple[float, Array]:
        """The cost without the penalty, and the gradient with it."""
        f, net = self.objective, self.net
        value, gradient = f.evaluate(theta, X, Y, cost=cost, gradient=self.custom is None)
        if self.custom is None:
            return value, f.penalise(gradient, theta, self.l2, self.l1)
        if not np.isfinite(theta).all():
            return value, theta  # the run has diverged, and there is no network to ask about
        result = self.custom(net.with_parameters(theta), X, Y, self.l2)
        return value, f.penalise(flatten(*as_gradient(result, net.W, net.b)), theta, 0, self.l1)

    def batches(self, size: int, seed: int) -> Iterator[tuple[Array, Array]]:
        """Deal the rows into batches, shuffling before each epoch."""
        rng = np.random.default_rng(seed)
        while True:
            order = rng.permutation(len(self.X))
            for start in range(0, len(order), size):
                rows = order[start : start + size]
                yield self.X.take(rows, axis=0), self.Y.take(rows, axis=0)
