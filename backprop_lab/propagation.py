"""The forward pass and the backward pass. Everything else in the package calls these two.

Rows are examples. Each dict is keyed by layer, from 1 to L, and a[0] is the input.
The label on a line is the label of its equation in the lessons.
"""

import numpy as np

from .activations import Array, Function

Layers = dict[int, Array]


def dot(A: Array, B: Array) -> Array:
    """The matrix product A @ B, stored column by column.

    A layer has many rows and few columns, and NumPy is quickest along long runs of memory.
    """
    return B.T.dot(A.T).T


def forward(W: Layers, b: Layers | None, g: dict[int, Function], X: Array) -> tuple[Layers, Layers]:
    """Return every weighted sum z and every activation a."""
    z, a = {}, {0: X}
    for l in W:
        z[l] = dot(a[l - 1], W[l])  # (F1)
        if b is not None:
            z[l] += b[l]
        a[l] = g[l](z[l])  # (F2)
    return z, a


def backward(
    W: Layers, slope: dict[int, Function], a: Layers, Y: Array
) -> tuple[Layers, Layers, Layers]:
    """Return every delta, and the gradients dW and db. slope[l](a[l]) is g′(z[l])."""
    L, n = len(W), len(Y)
    delta, dW, db, ones = {}, {}, {}, np.ones(n)
    delta[L] = (a[L] - Y) * slope[L](a[L])  # (BP1)
    for l in range(L - 1, 0, -1):
        delta[l] = dot(delta[l + 1], W[l + 1].T)  # (BP2) back through the weights
        delta[l] *= slope[l](a[l])  # (BP2) and then through the slope
    for l in W:
        dW[l] = a[l - 1].T.dot(delta[l]) / n  # (BP3)
        db[l] = ones.dot(delta[l]) / n  # (BP4)
    return delta, dW, db
