"""How one column of a table becomes columns of numbers, as learnt from the training rows."""

import numpy as np
import pandas as pd

from ..activations import Array
from .names import fold

MAX_CATEGORIES = 50  # only a column's commonest categories get inputs of their own


def kind_of(column: pd.Series) -> str:
    return {"i": "number", "u": "number", "f": "number", "M": "date"}.get(
        column.dtype.kind, "category"
    )


class Encoder:
    """Numbers and dates are standardised. Categories become columns of 0 and 1.

    A missing value or an unknown category gets the training rows' average.
    """

    def __init__(self, column: pd.Series) -> None:
        self.name, self.kind = str(column.name), kind_of(column)
        self.categories: list[str] = []
        if self.kind == "category":
            sizes = column.value_counts()
            commonest = sorted((-size, str(label)) for label, size in sizes.items() if size)
            self.categories = sorted(label for _, label in commonest[:MAX_CATEGORIES])
        block = self._expand(column)
        self.flags_missing = bool(column.isna().any())
        self.names = [*block, *[f"{self.name} is missing"] * self.flags_missing]
        known = [values[~np.isnan(values)] for values in block.values()]
        self.mean = np.array([values.mean() if len(values) else 0.0 for values in known])
        # A column that never varies in training teaches nothing, so it is scaled away to zero.
        self.spread = np.array([v.std() if len(v) and np.ptp(v) else np.inf for v in known])

    def encode(self, column: pd.Series) -> list[Array]:
        inputs = []
        for values, mean, spread in zip(self._expand(column).values(), self.mean, self.spread):
            values = np.where(np.isnan(values), mean, values)
            inputs.append(values if self.kind == "category" else (values - mean) / spread)
        return inputs + [column.isna().to_numpy()] * self.flags_missing

    def _expand(self, column: pd.Series) -> dict[str, Array]:
        """Unscaled columns by name, with NaN wherever the value is not known."""
        if self.kind == "number":
            return {self.name: column.to_numpy(float, na_value=np.nan)}
        position = {fold(label): i for i, label in enumerate(self.categories)}
        position |= {label: i for i, label in enumerate(self.categories)}
        codes, labels = pd.factorize(column)
        found = [position.get(str(x), position.get(fold(x), np.nan)) for x in labels]
        index = np.array([*found, np.nan])[codes]
        first = len(self.categories) == 2  # two categories need only one column
        return {
            f"{self.name} = {label}": (index == i) + 0 * index
            for i, label in enumerate(self.categories)
            if i >= first
        }
