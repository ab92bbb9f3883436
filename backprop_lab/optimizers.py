"""The update rules. Each starts from the parameter vector theta and yields one theta a step."""

import warnings
from collections import deque
from collections.abc import Callable, Generator

import numpy as np

from .activations import Array, Function

Steps = Generator[Array, None, str]  # if the steps end, they return the reason
Both = Callable[[Array], tuple[float, Array]]  # from theta to the cost and its gradient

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
    m, q, t = np.zeros_like(theta), np.zeros_like(theta), 0
    while True:
        slope, t = gradient(theta), t + 1
        m *= 0.9
        m += 0.1 * slope  # the running mean of the slope
        q *= 0.999
        q += 0.001 * np.square(slope)  # and of its square
        size = np.sqrt(q * (1 / (1 - 0.999**t))) + 1e-8
        theta = theta - rate / (1 - 0.9**t) * m / size  # (T3)
        yield theta


class InverseHessian:
    """BFGS's estimate H of the inverse curvature, kept as a matrix.

    H is symmetric, so BLAS, the library behind NumPy's products, needs only its upper triangle.
    """

    def __init__(self, size: int) -> None:
        from scipy.linalg import blas

        self.blas, self.upper = blas, np.eye(size, order="F")

    @property
    def H(self) -> Array:
        return np.triu(self.upper) + np.triu(self.upper, 1).T

    def times(self, vector: Array) -> Array:
        return self.blas.dsymv(1.0, self.upper, vector)  # H @ vector

    def learn(self, s: Array, u: Array) -> None:
        """A step s changed the gradient by u. Correct H so that H @ u equals s."""
        rho, Hu = 1 / s.dot(u), self.times(u)
        c = rho * (1 + rho * u.dot(Hu)) / 2 * s - rho * Hu
        # (Q3): H + c sᵀ + s cᵀ
        self.upper = self.blas.dsyr2(1.0, c, s, a=self.upper, overwrite_a=True)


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


def quasi_newton(theta: Array, cost_and_gradient: Both, memory: type) -> Steps:
    """Step along -H @ gradient, as far as a line search says, and let H learn from the step."""
    H, fresh = memory(len(theta)), True
    cost, slope = cost_and_gradient(theta)
    while abs(slope).max() > FLAT:
        direction = -H.times(slope)  # (Q4)
        if fresh:  # nothing is known about curvature yet, so try a step of length 1 at most
            direction /= max(1.0, np.sqrt(direction.dot(direction)))
        ahead, new_cost, new_slope = search(theta, direction, cost, slope, cost_and_gradient)
        if not new_cost < cost:
            if fresh:
                return (
                    "No step downhill lowers the cost any further. That is usual at a minimum "
                    "and at the kinks of ReLU or L1."
                )
            H, fresh = memory(len(theta)), True  # H misled us: forget it and go straight downhill
            continue
        s, u = ahead - theta, new_slope - slope
        if s.dot(u) > 0:  # the cost curved upwards along the step
            H.learn(s, u)
            fresh = False
        theta, cost, slope = ahead, new_cost, new_slope
        yield theta
    return "The cost is flat here: the gradient is all but zero."


def search(
    theta: Array, p: Array, cost: float, slope: Array, f: Both
) -> tuple[Array, float, Array]:
    """Find a good place along p, with its cost and gradient. If there is none, stay at theta."""
    ahead, descent = theta + p, slope.dot(p)
    new_cost, new_slope = f(ahead)
    if new_cost <= cost + 1e-4 * descent and abs(new_slope.dot(p)) <= -0.9 * descent:  # (Q5)
        return ahead, new_cost, new_slope  # the whole step usually passes both tests

    from scipy.optimize import line_search  # slow to import, and only these optimisers need it

    with warnings.catch_warnings(action="ignore"):  # the caller deals with a failed search
        alpha, *_ = line_search(
            lambda t: f(t)[0], lambda t: f(t)[1], theta, p, slope, cost, maxiter=30
        )
    ahead = theta + (alpha or 0.0) * p
    return ahead, *f(ahead)


# Each first-order rule with its usual learning rate, and each quasi-Newton method's memory.
RULES = {"gd": (gd, 0.1), "momentum": (momentum, 0.1), "adam": (adam, 0.01)}
MEMORIES = {"bfgs": InverseHessian, "lbfgs": LimitedInverseHessian}
