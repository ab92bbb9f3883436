"""A network: its weights, its biases and the names of its functions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from . import propagation
from . import validation as check
from .activations import ACTIVATIONS, SLOPES, Array, Function, linear_slope
from .costs import LOSSES
from .memory import blocks
from .objective import Objective, flatten, unflatten
from .propagation import Layers

MAX_PARAMETERS = 20_000_000


class FixedLayers(dict):
    """A dict of read-only arrays that refuses to be changed."""

    def __init__(self, layers: Layers) -> None:
        super().__init__({l: check.as_floats("A layer", v.copy()) for l, v in layers.items()})

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("A Network never changes. Build a new one: Network(new_W, new_b).")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type, tuple[Layers]]:
        return FixedLayers, (dict(self),)

    def __deepcopy__(self, memo: dict) -> Layers:
        """A deep copy is for changing, so it is an ordinary dict."""
        return {l: v.copy() for l, v in self.items()}


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """An immutable network. W[l] is (inputs, outputs) and b[l] is (outputs,), for l from 1 to L.

    b=None is a network without biases. In X and Y, rows are examples.
    """

    W: Layers
    b: Layers | None = None
    hidden: str = "sigmoid"
    output: str = "sigmoid"
    loss: str = "squared_error"

    def __post_init__(self) -> None:
        check.one_of("hidden activation", self.hidden, SLOPES)
        if (self.output, self.loss) not in list(LOSSES):
            pairs = "; ".join(f"{output!r} with {loss!r}" for output, loss in LOSSES)
            raise ValueError(
                f"output={self.output!r} with loss={self.loss!r} is not a pair we have. "
                f"Choose from: {pairs}."
            )
        W, b = check.as_parameters(self.W, self.b)
        object.__setattr__(self, "W", FixedLayers(W))
        object.__setattr__(self, "b", b and FixedLayers(b))
        if self.output == "softmax" and self.sizes[-1] == 1:
            raise ValueError("A softmax of 1 output is always 1. Use output='sigmoid' instead.")

    @classmethod
    def random(
        cls,
        sizes: Sequence[int],
        hidden: str = "sigmoid",
        output: str = "sigmoid",
        loss: str = "squared_error",
        *,
        bias: bool = True,
        scale: float = 1.0,
        seed: int = 0,
    ) -> "Network":
        """Draw weights that keep the signal about the same size from layer to layer.

        sizes counts the units in each layer, inputs first. scale multiplies every weight.
        """
        if np.ndim(sizes) != 1 or len(sizes) < 2:
            raise ValueError(f"sizes is {sizes!r}. List the units in each layer, as in [2, 3, 1].")
        check.whole_number(1, **{f"sizes[{l}]": size for l, size in enumerate(sizes)})
        check.whole_number(0, seed=seed)
        check.not_negative(scale=scale)
        shapes = dict(enumerate(zip(sizes, sizes[1:]), start=1))
        if sum(int(m) * int(n) for m, n in shapes.values()) > MAX_PARAMETERS:
            raise ValueError(f"{sizes} has over {MAX_PARAMETERS:,} weights. Use fewer units.")
        rng, W = np.random.default_rng(seed), {}
        for l, (inputs, units) in shapes.items():
            gain = 2 if hidden == "relu" and l < len(shapes) else 1  # ReLU drops half the signal
            W[l] = scale * rng.normal(0, np.sqrt(gain / inputs), (inputs, units))  # (D2)
        b = {l: np.zeros(units) for l, (_, units) in shapes.items()} if bias else None
        return cls(W, b, hidden, output, loss)

    @property
    def layers(self) -> range:
        """The layer numbers, 1 to L."""
        return range(1, len(self.W) + 1)

    @property
    def sizes(self) -> list[int]:
        return [len(self.W[1])] + [w.shape[1] for w in self.W.values()]

    @property
    def g(self) -> dict[int, Function]:
        """Each layer's activation function."""
        hidden = dict.fromkeys(self.layers, ACTIVATIONS[self.hidden])
        return hidden | {len(self.W): ACTIVATIONS[self.output]}

    @property
    def slope(self) -> dict[int, Function]:
        """Each layer's g′, as a function of a. Cross-entropy cancels the output's: (CE2), (S3)."""
        last = linear_slope if self.loss == "cross_entropy" else SLOPES[self.output]
        return dict.fromkeys(self.layers, SLOPES[self.hidden]) | {len(self.W): last}

    @property
    def parameters(self) -> Array:
        """All the weights and then all the biases, as one vector."""
        return flatten(self.W, self.b)

    def with_parameters(self, theta: ArrayLike) -> "Network":
        """Return a network like this one whose parameters are theta."""
        theta, shape = check.as_floats("theta", theta), self.parameters.shape
        if theta.shape != shape:
            raise ValueError(f"theta has shape {theta.shape}. Give a vector of shape {shape}.")
        W, b = unflatten(theta, self.W, self.b)
        return replace(self, W=W, b=b)

    def forward(self, X: ArrayLike) -> tuple[Layers, Layers]:
        """Return (z, a) for every layer. a[0] is X."""
        return propagation.forward(self.W, self.b, self.g, check.as_inputs(X, self.W))

    def backward(self, X: ArrayLike, Y: ArrayLike) -> Layers:
        """Return the deltas of every layer, with one row for each example."""
        X, Y = self.examples(X, Y)
        return propagation.backward(self.W, self.slope, self.forward(X)[1], Y)[0]

    def predict(self, X: ArrayLike) -> Array:
        """Return the output layer's activations, (rows, outputs)."""
        X, g, L = check.as_inputs(X, self.W), self.g, len(self.W)
        parts = (propagation.forward(self.W, self.b, g, X[rows]) for rows in blocks(len(X), self.W))
        return np.concatenate([a[L] for _, a in parts])

    def cost(self, X: ArrayLike, Y: ArrayLike, l2: float = 0.0, l1: float = 0.0) -> float:
        """The loss, summed over outputs and averaged over rows, plus l2/2 ΣW² and l1 Σ|W|."""
        check.not_negative(l2=l2, l1=l1)
        f = self.objective()
        cost, _ = f.evaluate(f.theta, *self.examples(X, Y), gradient=False)
        return cost + f.penalty(f.theta, l2, l1)

    def gradient(
        self, X: ArrayLike, Y: ArrayLike, l2: float = 0.0, l1: float = 0.0
    ) -> tuple[Layers, Layers | None]:
        """Return (dW, db), the slopes of the cost, keyed like W and b."""
        check.not_negative(l2=l2, l1=l1)
        f = self.objective()
        _, gradient = f.evaluate(f.theta, *self.examples(X, Y), cost=False)
        return unflatten(f.penalise(gradient, f.theta, l2, l1), self.W, self.b)

    def examples(self, X: ArrayLike, Y: ArrayLike) -> tuple[Array, Array]:
        """Return X and Y as read-only float matrices that suit this network, or say why not."""
        return check.as_examples(X, Y, self.W, self.output)

    def objective(self) -> Objective:
        return Objective(self.W, self.b, self.g, self.slope, LOSSES[self.output, self.loss])

    def __eq__(self, other: object) -> bool:
        same_kind = isinstance(other, Network) and repr(self) == repr(other)
        return same_kind and np.array_equal(self.parameters, getattr(other, "parameters", ()))

    def __hash__(self) -> int:
        return hash(repr(self))

    def __deepcopy__(self, memo: dict) -> "Network":
        return self

    def __repr__(self) -> str:
        return (
            f"<Network {'-'.join(map(str, self.sizes))}{'' if self.b else ' without biases'}, "
            f"hidden={self.hidden}, output={self.output}, loss={self.loss}>"
        )
