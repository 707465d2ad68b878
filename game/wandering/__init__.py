"""The built-in focus of `--focus`, who strolls from one public place to the next."""

from reachsim.api import Feature

from .rules import wander

__all__ = ["feature"]


feature = Feature("wandering", needs=["people", "movement"], rules=[wander])
