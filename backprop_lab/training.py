"""The training loop. `train` runs it to the end; the live widgets step it."""

from dataclasses import dataclass
from inspect import signature
from math import ceil, inf
from time import monotonic
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import validation as check
from .activations import Array
from .network import Network
from .optimizers import MAX_BFGS_PARAMETERS, MEMORIES, RULES, quasi_newton
from .problem import Gradient, Problem

RUNAWAY = 1e12  # a run has diverged when its cost, or its Σθ², has grown this many times over
QUIET_SECONDS = 3.0  # a longer run gets a progress bar


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """A finished run. Both curves leave out the penalty, and start before the first step."""

    network: Network
    train_cost: Array
    validation_cost: Array | None
    stop_reason: str
    diverged: bool

    def __repr__(self) -> str:
        return (
            f"<Run: cost {self.train_cost[0]:.3g} to {self.train_cost[-1]:.3g}. {self.stop_reason}>"
        )


class Training:
    """A run in progress. Call step() for each epoch, until stop_reason is no longer None."""

    def __init__(
        self,
        net: Network,
        X: ArrayLike,
        Y: ArrayLike,
        optimizer: str = "gd",
        learning_rate: float | None = None,
        l2: float = 0.0,
        l1: float = 0.0,
        epochs: int = 100,
        batch_size: int | None = None,
        validation: tuple[ArrayLike, ArrayLike] | None = None,
        patience: int | None = None,
        seed: int = 0,
        gradient: Gradient | None = None,
    ) -> None:
        check.one_of("optimizer", optimizer, RULES | MEMORIES)
        check.not_negative(learning_rate=learning_rate or 0, l2=l2, l1=l1)
        check.whole_number(0, epochs=epochs, seed=seed)
        optional = {"batch_size": batch_size, "patience": patience}
        check.whole_number(1, **{name: v for name, v in optional.items() if v is not None})
        if patience and validation is None:
            raise ValueError("patience watches the validation cost: give validation=(X, Y) too.")
        self.epochs, self._patience = epochs, patience
        self._validation = None if validation is None else _validation_rows(net, validation)
        self._problem = Problem(net, *net.examples(X, Y), l2, l1, gradient)
        self._theta, self._best_epoch = net.parameters, 0
        self._start(optimizer, learning_rate, batch_size, seed)

        self.train_cost: list[float] = []
        self.validation_cost: list[float] = []
        self.stop_reason: str | None = None
        self.diverged = False
        self._cost_limit = self._size_limit = inf
        with np.errstate(all="ignore"):
            self._record(self._theta)
        if self.diverged:
            raise ValueError("The cost overflows before training starts. Scale X and Y down.")
        self._cost_limit = RUNAWAY * (1 + self.train_cost[0])
        self._size_limit = RUNAWAY * (1 + self._theta @ self._theta) + self._cost_limit

    def _start(self, optimizer: str, rate: float | None, batch_size: int | None, seed: int) -> None:
        problem, theta = self._problem, self._theta
        self._steps_per_epoch = ceil(len(problem.X) / batch_size) if batch_size else 1
        if optimizer in MEMORIES:
            if self._steps_per_epoch > 1:
                raise ValueError(
                    f"{optimizer!r} compares gradients from step to step, so each must use every "
                    f"row. Leave out batch_size={batch_size}, or use optimizer='adam'."
                )
            if optimizer == "bfgs" and len(theta) > MAX_BFGS_PARAMETERS:
                raise ValueError(
                    f"This network has {len(theta):,} parameters, so BFGS would need a matrix of "
                    f"{8 * len(theta) ** 2 / 1e6:,.0f} MB. Its limit is {MAX_BFGS_PARAMETERS:,} "
                    "parameters. Use L-BFGS, which needs no matrix: optimizer='lbfgs'."
                )
            self._steps = quasi_newton(theta, problem.cost_and_gradient, MEMORIES[optimizer])
            return
        batches = problem.batches(batch_size or 1, seed)

        def batch_gradient(theta: Array) -> Array:
            return problem.on_rows(theta, *next(batches), cost=False)[1]  # (T1)

        rule, usual_rate = RULES[optimizer]
        gradient = batch_gradient if self._steps_per_epoch > 1 else problem.gradient
        self._steps = rule(theta, gradient, usual_rate if rate is None else rate)

    @property
    def network(self) -> Network:
        """The latest finite network or, with patience, the best on the validation rows."""
        return self._problem.net.with_parameters(self._theta)

    @np.errstate(all="ignore")  # overflow is reported as divergence
    def step(self) -> None:
        if self.stop_reason:
            return
        try:
            for _ in range(self._steps_per_epoch):
                theta = next(self._steps)
            self._record(theta)
        except StopIteration as stop:
            self.stop_reason = stop.value

    def _record(self, theta: Array) -> None:
        """Add a point to both curves, and decide whether to stop."""
        problem, epoch, held_out = self._problem, len(self.train_cost), 0.0
        if self._steps_per_epoch == 1 and epoch < self.epochs:
            cost = problem.on_all_rows(theta)[0]  # the same pass gives the next step's gradient
        else:
            cost = problem.objective.evaluate(theta, problem.X, problem.Y, gradient=False)[0]
        if self._validation:
            held_out = problem.objective.evaluate(theta, *self._validation, gradient=False)[0]
        if not (cost < self._cost_limit and theta.dot(theta) < self._size_limit and held_out < inf):
            self.diverged = True
            self.stop_reason = (
                f"Diverged in epoch {epoch}: each step overshot by more than the last, and the "
                f"numbers blew up. The {'best' if self._patience else 'last finite'} network is "
                "kept. Try a smaller learning rate"
                + (", and run check_gradient on your function." if problem.custom else ".")
            )
            return
        self.train_cost.append(cost)
        if self._validation:
            self.validation_cost.append(held_out)
        if not self._patience or held_out < self.validation_cost[self._best_epoch]:
            self._theta, self._best_epoch = theta, epoch
        if self._patience and epoch - self._best_epoch >= self._patience:
            self.stop_reason = (
                f"Stopped early: the validation cost was lowest at epoch {self._best_epoch}, "
                "and that network is kept."
            )
        elif epoch == self.epochs:
            self.stop_reason = f"Finished {epoch} epoch{'s' * (epoch != 1)}."


def _validation_rows(net: Network, pair: Any) -> tuple[Array, Array]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise ValueError(f"validation is of type {type(pair).__name__}. Give a pair: (X, Y).")
    try:
        return net.examples(*pair)
    except ValueError as error:
        raise ValueError(f"In the validation rows, {error}") from None


def train(net: Network, X: ArrayLike, Y: ArrayLike, *args: Any, **settings: Any) -> Run:
    """Train a copy of net, and return the run.

    optimizer      "gd" (the default), "momentum", "adam", "bfgs" or "lbfgs"
    learning_rate  0.1 unless given, or 0.01 for Adam; BFGS and L-BFGS choose their own steps
    l2, l1         the strengths of the penalties on the weights
    epochs         passes over the rows, 100 unless given; for BFGS and L-BFGS, iterations
    batch_size     rows in each step; None takes them all
    validation     a pair (X, Y) whose cost is recorded but never trained on
    patience       stop after this many epochs without a new lowest validation cost
    seed           decides how the batches are shuffled
    gradient       your own f(net, X, Y, l2), returning (dW, db), to use in place of ours
    """
    run, started = Training(net, X, Y, *args, **settings), monotonic()
    while not run.stop_reason and monotonic() - started < QUIET_SECONDS:
        run.step()
    if not run.stop_reason:
        from tqdm import tqdm

        with tqdm(total=run.epochs, initial=len(run.train_cost) - 1, unit="epoch") as bar:
            while not run.stop_reason:
                run.step()
                bar.update()
    validation_cost = np.array(run.validation_cost) if run.validation_cost else None
    return Run(
        run.network, np.array(run.train_cost), validation_cost, run.stop_reason, run.diverged
    )


train.__signature__ = signature(Training).replace(return_annotation=Run)  # type: ignore[attr-defined]
