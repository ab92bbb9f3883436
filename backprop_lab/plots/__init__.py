"""The course's figures. Each function returns a Figure that shows itself in a notebook."""

from .curves import costs, lines
from .deep import digits, layer_gradients
from .diagram import network
from .fits import predictions
from .landscape import cost_surface
from .roc import threshold

__all__ = [
    "cost_surface",
    "costs",
    "digits",
    "layer_gradients",
    "lines",
    "network",
    "predictions",
    "threshold",
]
