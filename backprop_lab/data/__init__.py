"""Datasets, and the way from a table of raw rows to the arrays that a network trains on."""

from .bundled import GENERATED, load
from .dataset import Dataset
from .parts import Part, Parts, output_layer
from .tables import read_columns, read_table

__all__ = [
    "GENERATED",
    "Dataset",
    "Part",
    "Parts",
    "load",
    "output_layer",
    "read_columns",
    "read_table",
]
