"""Check what callers give us, and say what was wrong and what to do."""

from collections.abc import Iterable, Mapping
from numbers import Integral, Real
from typing import Any

import numpy as np

from .activations import Array
from .memory import blocks
from .propagation import Layers


def one_of(what: str, name: Any, known: Iterable[str]) -> None:
    if not isinstance(name, str) or name not in known:
        raise ValueError(f"Unknown {what} {name!r}. Choose from {', '.join(map(repr, known))}.")


def not_negative(**values: Any) -> None:
    for name, value in values.items():
        if not (isinstance(value, Real) and 0 <= float(value) < np.inf):
            raise ValueError(f"{name} is {value!r}. Give a finite number, zero or above.")


def whole_number(least: int, **values: Any) -> None:
    for name, value in values.items():
        if not isinstance(value, Integral) or int(value) < least:
            raise ValueError(f"{name} is {value!r}. Give a whole number, {least} or above.")


def as_floats(name: str, values: Any) -> Array:
    """Return a read-only view of the values as floats, so that nothing can change the caller's."""
    try:
        array = np.asarray(values).astype(float, casting="same_kind", copy=False).view()
    except (TypeError, ValueError):
        try:
            array = np.array(np.asarray(values).tolist(), dtype=float)  # a table of mixed types
        except (TypeError, ValueError) as error:
            raise ValueError(
                f"{name} must hold real numbers, in rows of equal length ({error}). "
                "A dataset's split() turns text and gaps into numbers."
            ) from None
    array.flags.writeable = False
    return array


def as_finite(name: str, values: Any) -> Array:
    array = as_floats(name, values)
    if array.size == 0:
        raise ValueError(
            f"{name} is empty: its shape is {array.shape}. Give at least one row and one column."
        )
    if not (np.isfinite(array.min()) and np.isfinite(array.max())):
        where = tuple(np.argwhere(~np.isfinite(array))[0].tolist())
        raise ValueError(
            f"{name}{list(where) or ''} is {array[where]}. Every value must be finite, "
            "with no NaN: fill in or leave out what is missing."
        )
    return array


def as_inputs(X: Any, W: Layers) -> Array:
    """Return X as (rows, inputs). A flat X is one row, or one column if there is one input."""
    X, inputs = as_finite("X", X), len(W[1])
    if X.ndim < 2 and inputs in (1, X.size):
        X = X.reshape(-1, inputs)
    if X.ndim != 2 or X.shape[1] != inputs:
        raise ValueError(
            f"X has shape {X.shape}, but the network takes {inputs} inputs. "
            f"Give one row for each example, so that the shape is (rows, {inputs})."
        )
    return X


def as_examples(X: Any, Y: Any, W: Layers, output: str) -> tuple[Array, Array]:
    """Return X as (rows, inputs) and Y as (rows, outputs), with targets the output can reach."""
    X, Y = as_inputs(X, W), as_finite("Y", Y)
    shape = (len(X), W[len(W)].shape[1])
    if Y.ndim < 2 and 1 in shape and Y.size == max(shape):
        Y = Y.reshape(shape)
    if Y.shape != shape:
        raise ValueError(
            f"Y has shape {Y.shape}, but X has {shape[0]} rows and the network has {shape[1]} "
            f"outputs, so it must be {shape}. Give one row of targets for each row of X."
            + (f" np.eye({shape[1]})[y] turns class numbers into rows." * (Y.shape == shape[:1]))
        )
    if output != "linear" and (Y.min() < 0 or Y.max() > 1):
        raise ValueError(
            f"Y runs from {Y.min():g} to {Y.max():g}, but a {output} output only reaches values "
            "between 0 and 1. Scale Y into that range, or use output='linear'."
        )
    if output == "softmax":
        for rows in blocks(len(Y), W):
            sums = Y[rows] @ np.ones(shape[1])
            if abs(sums - 1).max() > 1e-9:
                row = abs(sums - 1).argmax()
                raise ValueError(
                    f"Row {rows.start + row} of Y sums to {sums[row]:.10g}, but softmax needs "
                    "rows that sum to 1. Put a 1 in the right class's column and 0 elsewhere."
                )
    return X, Y


def as_parameters(W: Any, b: Any) -> tuple[Layers, Layers | None]:
    """Return W and b as finite arrays whose shapes fit together."""
    if not isinstance(W, Mapping) or not W or set(W) != set(range(1, len(W) + 1)):
        raise ValueError(f"W is {_describe(W)}. Give a dict keyed by layer: {{1: ..., 2: ...}}.")
    W = {l: as_finite(f"W[{l}]", W[l]) for l in range(1, len(W) + 1)}
    for l, w in W.items():
        if w.ndim != 2:
            raise ValueError(f"W[{l}] has shape {w.shape}. Give a matrix, (inputs, outputs).")
        if l > 1 and len(w) != W[l - 1].shape[1]:
            raise ValueError(
                f"W[{l}] has shape {w.shape}, but W[{l - 1}] has shape {W[l - 1].shape}. "
                f"Each is (inputs, outputs), so give W[{l}] {W[l - 1].shape[1]} rows."
            )
    if b is None:
        return W, None
    b = _shaped("b", b, {l: w.shape[1:] for l, w in W.items()})
    return W, {l: as_finite(f"b[{l}]", b[l]) for l in W}


def as_gradient(result: Any, W: Layers, b: Layers | None) -> tuple[Layers, Layers | None]:
    """Check what a learner's gradient function returned."""
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise ValueError(
            f"The gradient function returned {_describe(result)}. End it with `return dW, db`."
        )
    dW = _shaped("dW", result[0], {l: w.shape for l, w in W.items()})
    return dW, b and _shaped("db", result[1], {l: v.shape for l, v in b.items()})


def _shaped(name: str, given: Any, shapes: dict[int, tuple[int, ...]]) -> Layers:
    if not isinstance(given, Mapping) or set(given) != set(shapes):
        raise ValueError(f"{name} is {_describe(given)}. Give a dict with the keys {list(shapes)}.")
    arrays = {l: as_floats(f"{name}[{l}]", given[l]) for l in shapes}
    for l, array in arrays.items():
        if array.shape != shapes[l]:
            raise ValueError(f"{name}[{l}] has shape {array.shape}. Give it shape {shapes[l]}.")
    return arrays


def _describe(value: Any) -> str:
    if isinstance(value, Mapping):
        return f"a dict with the keys {list(value)}"
    return "None" if value is None else f"of type {type(value).__name__}"
