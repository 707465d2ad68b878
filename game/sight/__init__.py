"""Active characters see each other, and remember it."""

from reachsim.api import Feature

from .rules import perception

__all__ = ["feature"]


feature = Feature("sight", rules=[perception])
