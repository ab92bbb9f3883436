"""check_gradient: the numerical check, with a diagnosis when a learner's function fails it."""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from ..gradient_check import TOLERANCE, Comparison, compare, off_the_kinks
from ..network import Network
from ..objective import flatten
from ..problem import Gradient
from ..validation import as_gradient, not_negative
from .attempt import attempt
from .diagnosis import repeatable_attempt
from .kinds import Backprop
from .verdict import Verdict
from .working import Working


@dataclass(repr=False)
class Report(Verdict):
    errors: dict[str, float] = field(default_factory=dict)  # keyed "dW[1]", "db[1]", ...


def check_gradient(
    net: Network, X: ArrayLike, Y: ArrayLike, l2: float = 0.0, gradient: Gradient | None = None
) -> Report:
    """Compare a gradient with central differences of the cost, layer by layer.

    gradient is your own f(net, X, Y, l2), returning (dW, db); without it, ours is checked.
    """
    not_negative(l2=l2)
    X, Y = net.examples(X, Y)
    net = off_the_kinks(net, X)
    function = Network.gradient if gradient is None else gradient
    small = [min(size, 8 + l % 3) for l, size in enumerate(net.sizes)]
    exercise = Backprop(
        "dW, db",
        Working.gradient_arguments,
        Working.gradient,
        shapes=[small, small],
        l2=l2,
        kind={"hidden": net.hidden, "output": net.output, "loss": net.loss, "bias": bool(net.b)},
    )
    example = Working(net, X, Y, l2)
    result = repeatable_attempt(function, exercise.case(example))
    if isinstance(result, Verdict):
        return Report(result.status, result.paragraphs, result.mistakes)

    comparisons: dict[str, Comparison] = {}
    with suppress(ValueError), np.errstate(all="ignore"):  # the diagnosis words a misfit itself
        comparisons = compare(net, X, Y, l2, flatten(*as_gradient(result.value, net.W, net.b)))
    errors = {name: comparison.error for name, comparison in comparisons.items()}
    table = [_layer_line(l, comparisons) for l in net.layers if comparisons]
    if comparisons and all(comparison.passed for comparison in comparisons.values()):
        headline = "The gradient check passed."
        if not any(comparison.measurable for comparison in comparisons.values()):
            headline += " But every slope here is all but zero, so check other weights too."
        return Report("right", [headline, *table], errors=errors)

    few_rows = Working(net, X[:5], Y[:5], l2)  # enough to clear most suspects cheaply
    examples = [example, few_rows, *exercise.examples(seed=0)]
    for t in examples:
        t.rate = _implied_rate(function, t)
    verdict = exercise.judge(function, examples)
    headline, *rest = ["", ""] if verdict else verdict.paragraphs
    paragraphs = [f"The gradient check failed. {headline}", *rest, *table]
    return Report("wrong", paragraphs, verdict.mistakes, errors=errors)


def _layer_line(l: int, comparisons: dict[str, Comparison]) -> str:
    def describe(c: Comparison) -> str:
        if not c.passed:
            return f"has relative error {c.error:.2g} ✗"
        if c.error < TOLERANCE and c.measurable:
            return f"has relative error below {TOLERANCE:.0e} ✓"
        return "agrees as closely as rounding lets us measure ✓"

    parts = [f"`{name}` {describe(c)}" for name, c in comparisons.items() if f"[{l}]" in name]
    return f"Layer {l}: {', '.join(parts)}"


def _implied_rate(function: Gradient, t: Working) -> float:
    """If the function moved the last layer too soon, with what learning rate did it do so?

    The harm to the layer below is proportional to the rate, so one projection finds it.
    """
    if t.L > 1:
        with suppress(ValueError), np.errstate(all="ignore"):
            value = attempt(function, t.gradient_arguments()).value
            harm = as_gradient(value, t.W, t.net.b)[0][t.L - 1] - t.dW(t.L - 1)
            per_rate = -t.a(t.L - 2).T @ (t.delta(t.L) @ t.dW(t.L).T * t.slope(t.L - 1)) / t.n
            return max(0.0, float(np.vdot(harm, per_rate) / np.vdot(per_rate, per_rate)))
    return 0.0
