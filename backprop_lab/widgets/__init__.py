"""The live labs. All of them are built on `live.Live`."""

from .campaign import explore_threshold
from .depth import explore_depth
from .descent import explore_cost, explore_descent
from .epsilon import explore_epsilon
from .forward import explore_forward
from .race import explore_optimizers
from .sandbox import playground
from .shapes import explore_shapes
from .stepper import explore_backprop
from .sweep import explore_sweep
from .training import explore_training
from .upload import pick_table

__all__ = [
    "explore_backprop",
    "explore_cost",
    "explore_depth",
    "explore_descent",
    "explore_epsilon",
    "explore_forward",
    "explore_optimizers",
    "explore_shapes",
    "explore_sweep",
    "explore_threshold",
    "explore_training",
    "pick_table",
    "playground",
]
