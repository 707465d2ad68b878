"""What people know to begin with, and forgetting."""

from reachsim.api import Feature

from .rules import forgetting, starting_knowledge

__all__ = ["feature"]


feature = Feature("memory", rules=[starting_knowledge, forgetting])
