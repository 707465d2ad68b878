"""Fondness shows, and makes a third person jealous."""

from reachsim.api import Feature

from .rules import jealousy

__all__ = ["feature"]


feature = Feature("jealousy", needs=["people", "relationships", "witnesses"], rules=[jealousy])
