"""Backprop Lab: a small neural network library, written to be read.

Start with `propagation.py`: it holds the forward pass and the four equations.
"""

from importlib import import_module
from typing import Any

from .network import Network
from .training import train

# These need pandas, matplotlib or ipywidgets, so each is imported on first use.
_HOMES = {
    "check": "exercises",
    "check_gradient": "exercises",
    "fit": "data",
    "load": "data",
    "read_table": "data",
    "explore_backprop": "widgets",
    "explore_cost": "widgets",
    "explore_depth": "widgets",
    "explore_descent": "widgets",
    "explore_epsilon": "widgets",
    "explore_forward": "widgets",
    "explore_optimizers": "widgets",
    "explore_shapes": "widgets",
    "explore_sweep": "widgets",
    "explore_threshold": "widgets",
    "explore_training": "widgets",
    "pick_table": "widgets",
    "playground": "widgets",
}

__all__ = ["Network", "train", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"backprop_lab has no {name!r}. It has: {', '.join(__all__)}.")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
