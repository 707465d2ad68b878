"""Liars give themselves away or are found out, and lose trust."""

from reachsim.api import Feature

from .lie_detection import lie_detection
from .poor_liars import SignOfLying, give_away_lie

__all__ = ["feature"]


feature = Feature(
    "lies", needs=["people", "witnesses", "errands"], rules=[lie_detection, give_away_lie], letters=[SignOfLying]
)
