"""The update rules. Each starts from the parameter vector theta and yields one theta a step."""

import warnings
from collections import deque
from collections.abc import Callable, Generator

import numpy as np

from .activations import Array, Function

Steps = Generator[Array, None, str]  # if the steps end, they return the reason
Cost = Callable[[Array], float]

FLAT = 1e-7  # BFGS and L-BFGS stop when no slope is steeper than this
MAX_BFGS_PARAMETERS = 5_000  # its matrix then takes 200 MB


def gd(theta: Array, gradient: Function, rate: float) -> Steps:
    while True:
        theta = theta - rate * gradient(theta)  # (G1)
        yield theta


def momentum(theta: Array, gradient: Function, rate: float) -> Steps:
    velocity = np.zeros_like(theta)
    while True:
        velocity = 0.9 * velocity - rate * gradient(theta)  # (T2)
        theta = theta + velocity
        yield theta


def adam(theta: Array, gradient: Function, rate: float) -> Steps:
    m, v, t = np.zeros_like(theta), np.zeros_like(theta), 0
    while True:
        slope, t = gradient(theta), t + 1
        m += 0.1 * (slope - m)  # the running mean of the slope
        v += 0.001 * (slope * slope - v)  # and of its square
        theta = theta - rate / (1 - 0.9**t) * m / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)  # (T3)
        yield theta


class InverseHessian:
    """BFGS's estimate H of the inverse curvature, kept as a full matrix."""

    def __init__(self, size: int) -> None:
        self.H = np.eye(size)

    def times(self, vector: Array) -> Array:
        return self.H @ vector

    def learn(self, s: Array, u: Array) -> None:
        """A step s changed the gradient by u. Correct H so that H @ u equals s."""
        rho, Hu = 1 / (s @ u), self.H @ u
        c = rho * (1 + rho * (u @ Hu)) / 2 * s - rho * Hu
        self.H += np.array([c, s]).T @ np.array([s, c])  # (Q3): H + c sᵀ + s cᵀ


class LimitedInverseHessian:
    """L-BFGS keeps only the last ten steps, and SciPy works out H @ vector from them."""

    def __init__(self, size: int) -> None:
        self.history: deque[tuple[Array, Array]] = deque(maxlen=10)

    def times(self, vector: Array) -> Array:
        from scipy.optimize import LbfgsInvHessProduct

        if not self.history:
            return vector
        s, u = map(np.array, zip(*self.history))
        scale = (s[-1] @ u[-1]) / (u[-1] @ u[-1])  # start from scale * I instead of I
        return scale * LbfgsInvHessProduct(s, scale * u).matvec(vector)

    def learn(self, s: Array, u: Array) -> None:
        self.history.append((s, u))


def quasi_newton(theta: Array, cost: Cost, gradient: Function, memory: type) -> Steps:
    """Step along -H @ gradient, as far as a line search says, and let H learn from the step."""
    H, fresh = memory(len(theta)), True
    height, slope = cost(theta), gradient(theta)
    while np.abs(slope).max() > FLAT:
        direction = -H.times(slope)  # (Q4)
        if fresh:  # nothing is known about curvature yet, so try a step of length 1 at most
            direction /= max(1.0, np.sqrt(direction @ direction))
        s = step_length(theta, direction, height, slope, cost, gradient) * direction
        if not cost(theta + s) < height:
            if fresh:
                return (
                    "No step downhill lowers the cost any further. That is usual at a minimum "
                    "and at the kinks of ReLU or L1."
                )
            H, fresh = memory(len(theta)), True  # H misled us: forget it and go straight downhill
            continue
        theta = theta + s
        u = gradient(theta) - slope
        height, slope = cost(theta), gradient(theta)
        if s @ u > 0:  # the cost curved upwards along the step
            H.learn(s, u)
            fresh = False
        yield theta
    return "The cost is flat here: the gradient is all but zero."


def step_length(
    theta: Array, direction: Array, height: float, slope: Array, cost: Cost, gradient: Function
) -> float:
    """How many times the direction to go: 0 if no good length is found."""
    descent, ahead = slope @ direction, theta + direction
    if (
        cost(ahead) <= height + 1e-4 * descent
        and abs(gradient(ahead) @ direction) <= -0.9 * descent
    ):
        return 1.0  # the whole step usually passes both of the line search's tests: (Q5)

    from scipy.optimize import line_search  # slow to import, and only these optimisers need it

    with warnings.catch_warnings(action="ignore"):  # a failed search is handled by the caller
        return line_search(cost, gradient, theta, direction, slope, height, maxiter=30)[0] or 0.0


# Each first-order rule with its usual learning rate, and each quasi-Newton method's memory.
RULES = {"gd": (gd, 0.1), "momentum": (momentum, 0.1), "adam": (adam, 0.01)}
MEMORIES = {"bfgs": InverseHessian, "lbfgs": LimitedInverseHessian}
