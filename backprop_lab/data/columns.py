"""What a column of cells holds: numbers, dates or categories."""

import re

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from ..activations import Array
from .display import count, some
from .names import ANSWERS, fold, tidy
from .notation import CURRENCY, DATE, NUMBER, Ambiguous, Notation, read_dates, read_numbers

MISSING = {"", "?", "NA", "N/A", "n/a", "na", "n.a.", "NaN", "nan", "NaT", "NULL", "null", "<NA>"}
MISSING |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
NO_VALUE = {"none", "missing", "unknown", "-", "--", "–", "—", "."}  # as categories, these are real
KINDS = ("number", "date", "category")


def read_column(
    cells: pd.Series, notation: Notation, kind: str | None = None
) -> tuple[pd.Series, list[str]]:
    """Return the column as the kind given, or as the kind it looks like, with notes on it."""
    cells = cells.infer_objects()
    if cells.dtype.kind in "iuf" and kind != "date":
        if (infinite := np.isinf(cells)).any():
            note = f"{cells.name}: {count(infinite.sum(), 'infinite value')} read as missing."
            return read_column(cells.mask(infinite), notation, kind)[0], [note]
        if kind != "category":
            return cells, []
    elif cells.dtype == object and kind in (None, "number") and infer_dtype(cells) != "string":
        # A cell that is a number already must not be read again as text: 1.234 would be in doubt.
        is_text = np.array([isinstance(cell, str) for cell in cells.to_numpy()], bool)
        if kind or (
            is_text.any() and is_text.mean() < 0.5 and infer_dtype(cells[~is_text]) != "boolean"
        ):
            numbers, notes = read_column(pd.to_numeric(cells.mask(is_text)).astype(float), notation)
            rest, more = _read_distinct(cells[is_text], notation, "number")
            return numbers.fillna(rest), notes + more
    elif cells.dtype.kind == "b" and kind == "number":
        return cells.astype(float), []
    return _read_distinct(cells, notation, kind)


def _read_distinct(
    cells: pd.Series, notation: Notation, kind: str | None
) -> tuple[pd.Series, list[str]]:
    codes, distinct = pd.factorize(cells)  # each distinct text is read once
    written = np.asarray(distinct, object)
    texts = np.array([f"{x:.15g}" if type(x) is float else str(x).strip() for x in written], object)
    sizes = np.bincount(codes + 1, minlength=len(texts) + 1)[1:]
    sizes[pd.Series(texts, dtype=object).isin(MISSING)] = 0
    try:
        values, notes = _read_texts(texts, sizes, notation, kind)
    except Ambiguous as error:
        raise Ambiguous(f"In the column {cells.name!r}, {error}") from None
    codes = np.where(np.append(sizes, 0)[codes] > 0, codes, -1)
    column = pd.Series(values).reindex(codes).set_axis(cells.index).rename(cells.name)
    return column.infer_objects(), [f"{cells.name}: {note}" for note in notes]


def _read_texts(
    texts: Array, sizes: Array, notation: Notation, kind: str | None
) -> tuple[Array, list[str]]:
    """sizes counts the cells that hold each text, and is 0 where the text means missing."""
    probe = texts[:: len(texts) // 100 + 1]
    if kind == "date" or (
        not kind and 2 * sum(bool(DATE.fullmatch(t)) for t in probe) >= len(probe)
    ):
        dates = read_dates(texts, notation)
        if (notes := _strays(texts, sizes, np.isnat(dates), notation, kind)) is not None:
            return dates, notes
    numeric = any(pattern.fullmatch(text) for text in probe for pattern in NUMBER.values())
    if kind == "number" or (not kind and numeric):
        numbers, units = read_numbers(texts, notation)
        unit = _unit(units, sizes * np.isfinite(numbers))
        numbers[np.isinf(numbers) | ((units != "") & (units != unit))] = np.nan
        if (notes := _strays(texts, sizes, np.isnan(numbers), notation, kind)) is not None:
            return numbers, notes + [f"read as numbers, without the {unit}."] * bool(unit)
    return _categories(texts, sizes)


def _unit(units: Array, sizes: Array) -> str:
    """The unit of most of the numbers. A lone currency counts even if few cells show it."""
    if not any(units):
        return ""
    totals = pd.Series(sizes).groupby(units).sum().sort_values(ascending=False, kind="stable")
    marks = [unit for unit in totals.index if unit]
    is_money = len(marks) == 1 and re.fullmatch(CURRENCY, marks[0])
    return marks[0] if is_money else totals.index[0]


def _strays(
    texts: Array, sizes: Array, unread: Array, notation: Notation, kind: str | None
) -> list[str] | None:
    """Accept the unread texts as missing values, with a note. None if there are too many."""
    strays = np.flatnonzero(unread & (sizes > 0))
    words = [i for i in strays if fold(texts[i]) not in NO_VALUE]
    values, cells = (~unread).sum(), sizes[words].sum()
    few = cells <= max(1, sizes.sum() / 20) and cells < sizes[~unread].sum() / 2
    if not (kind or few or (values > 10 and values > 2 * len(words))):
        return None
    if not len(strays):
        return []
    notation.words.update(map(fold, texts[strays]))
    return [f"{count(sizes[strays].sum(), 'cell')} read as missing: {some(texts[strays])}."]


def _categories(texts: Array, sizes: Array) -> tuple[Array, list[str]]:
    """Spell each category the way that most of its cells do."""
    if len(texts) > 10_000 and 2 * len(texts) > sizes.sum():
        return texts, []  # these are names or remarks, and not worth comparing
    texts = np.array([tidy(text) for text in texts], object)
    keys = pd.Series([text.casefold() for text in texts], dtype=object)
    if set(keys[sizes > 0]) <= {"true", "false"}:
        return (keys == "true").to_numpy(), []
    if set(keys[sizes > 0]) <= set(ANSWERS):
        keys = keys.map(lambda key: ANSWERS.get(key, key))
    totals = pd.Series(sizes).groupby(texts).transform("sum").to_numpy()
    order = np.argsort(-totals, kind="stable")
    usual = pd.Series(texts[order], order).groupby(keys).transform("first").sort_index()
    changes = {f"{old} as {new}" for old, new, n in zip(texts, usual, sizes) if n and old != new}
    return usual.to_numpy(object), [f"read {some(sorted(changes))}."] * bool(changes)
