"""The course's figures. Each function returns a Figure that shows itself in a notebook."""

from .curves import costs, lines
from .diagram import network
from .fits import predictions

__all__ = ["costs", "lines", "network", "predictions"]
