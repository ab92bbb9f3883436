"""Matching names and labels as a person would: whatever the letter case and the spacing."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from .display import some


def tidy(value: object) -> str:
    return " ".join(str(value).split())


def fold(value: object) -> str:
    return tidy(value).casefold()


def find(name: object, names: Iterable[Any], noun: str = "column") -> Any:
    """Return the one of names that is meant, or say what the choices are."""
    names = list(names)
    if name in names:
        return name
    folded = {fold(known): known for known in reversed(names)}
    if fold(name) in folded:
        return folded[fold(name)]
    close = get_close_matches(fold(name), folded, 1)
    hint = f" Did you mean {folded[close[0]]!r}?" if close else ""
    raise ValueError(f"There is no {noun} {name!r}.{hint} Choose from: {some(names, 40)}.")
