"""Checks that tell a learner which mistake they made."""

from .answer_key import check
from .report import check_gradient

__all__ = ["check", "check_gradient"]
