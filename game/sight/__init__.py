"""Active characters see each other, and remember it."""

from reachsim.api import Feature

from .rules import perception
from .visits import end_visit, track_visit

__all__ = ["feature"]


feature = Feature("sight", rules=[end_visit, perception, track_visit])
