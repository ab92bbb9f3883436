"""Measure the slopes of the cost by central differences, and compare a gradient with them.

A small array is nudged one entry at a time. A large one is nudged along a few directions in
which every entry moves up or down at random: the slope that way must be gradient · direction,
and one wrong entry shifts that sum by its whole error.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from .activations import Array
from .network import Network
from .objective import unflatten

TOLERANCE = 1e-6
DIRECTIONS = 10
EPSILONS = (1e-4, 1e-5, 1e-6, 1e-7, 1e-8)


@dataclass(frozen=True)
class Comparison:
    """How one array of a gradient compares with the measured slopes."""

    error: float  # (N2), the relative error
    passed: bool
    measurable: bool  # False if the slopes are so small that rounding could hide an error


def central_difference(cost_at: Callable[[float], float], epsilon: float) -> float:
    return (cost_at(epsilon) - cost_at(-epsilon)) / (2 * epsilon)  # (N1)


def measure_slope(cost_at: Callable[[float], float], rounding: float) -> tuple[float, float]:
    """Return the slope at 0, and how far off it may be.

    Shrink epsilon until two in a row agree. That steps clear of sharp bends and nearby kinks.
    """
    best = (np.inf, coarse := central_difference(cost_at, EPSILONS[0]))
    for epsilon in EPSILONS[1:]:
        if rounding / epsilon > best[0]:
            break
        fine = central_difference(cost_at, epsilon)
        best, coarse = min(best, (abs(fine - coarse) + rounding / epsilon, fine)), fine
    return best[1], best[0]


def off_the_kinks(net: Network, X: Array) -> Network:
    """At z = 0 a ReLU has no one slope to be right about, so move the network slightly."""
    z, _ = net.forward(X)
    if net.hidden != "relu" or all(np.abs(z[l]).min() > 1e-7 for l in net.layers[:-1]):
        return net
    theta = net.parameters
    return net.with_parameters(theta + np.random.default_rng(0).normal(0, 0.01, len(theta)))


def compare(net: Network, X: Array, Y: Array, l2: float, gradient: Array) -> dict[str, Comparison]:
    """Compare a flattened gradient with the measured slopes. The keys are "dW[1]", "db[1]", ..."""
    f, theta, rng = net.objective(), net.parameters, np.random.default_rng(0)
    rounding = 8 * float(np.finfo(float).eps * (net.cost(X, Y, l2) + np.mean(net.predict(X) ** 2)))

    def slope_along(places: Array, direction: Array) -> tuple[float, float]:
        def cost_at(distance: float) -> float:
            moved = theta.copy()
            moved[places] += distance * direction
            return f.evaluate(moved, X, Y, gradient=False)[0] + f.penalty(moved, l2, 0)

        return measure_slope(cost_at, rounding)

    comparisons = {}
    W_places, b_places = unflatten(np.arange(len(theta)), net.W, net.b)
    for l in net.layers:
        for name, layers in (("dW", W_places), ("db", b_places)):
            if layers is None:
                continue
            places = layers[l].ravel()
            if len(places) <= 2 * DIRECTIONS:
                directions = np.eye(len(places))
            else:
                signs = rng.choice([-1.0, 1.0], (DIRECTIONS, len(places)))
                directions = signs / np.sqrt(len(places))
            measured, doubt = np.transpose([slope_along(places, d) for d in directions])
            comparisons[f"{name}[{l}]"] = _judge(directions @ gradient[places], measured, doubt)
    return comparisons


def _judge(claimed: Array, measured: Array, doubt: Array) -> Comparison:
    norm = np.linalg.norm
    gap, size = norm(claimed - measured), norm(claimed) + norm(measured)
    return Comparison(
        error=float(gap / size) if size else 0.0,
        passed=bool(gap <= TOLERANCE * size + 2 * norm(doubt) < np.inf),
        measurable=bool(norm(doubt) < 1e-3 * size),
    )
