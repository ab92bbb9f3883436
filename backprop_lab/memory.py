"""How the work is laid out in memory. This decides the speed, and none of the mathematics."""

from collections.abc import Iterator

import numpy as np

from .activations import Array
from .propagation import Layers

# Rows go through the network in blocks of about this many values a layer. A block fits in the
# processor's cache, and memory does not grow with the number of rows.
BLOCK_VALUES = 80_000
FEWEST_ROWS = 500  # in smaller blocks, the time goes on Python instead of on arithmetic
QUICK_PRODUCT = 1_000_000  # OpenBLAS has a quicker way for products of up to this many terms

# To add a bias, NumPy first copies any column that is shorter than its buffer. Ours are longer.
BUFFER_VALUES = 496

# Linux hands freed memory back to the system until it has once seen a large array freed.
# Asking for it again, block after block, would double the time of an epoch. So show it one.
np.empty(2_000_000)


def block_size(W: Layers) -> int:
    rows = max(FEWEST_ROWS, BLOCK_VALUES // max(w.shape[1] for w in W.values()))
    quick = QUICK_PRODUCT // max(w.size for w in W.values()) // 8 * 8  # it takes 8 rows at a time
    return quick if FEWEST_ROWS <= quick < rows else rows


def blocks(rows: int, W: Layers) -> Iterator[slice]:
    size = block_size(W)
    return (slice(start, start + size) for start in range(0, rows, size))


def aligned(vector: Array) -> Array:
    """Return a copy that starts at a multiple of 64 bytes, where the processor reads fastest."""
    room = np.empty(len(vector) + 8)
    start = -room.ctypes.data % 64 // 8
    copy = room[start : start + len(vector)]
    copy[:] = vector
    return copy
