"""Stances, how far off someone is seen and heard, and what a sprinter misses."""

from reachsim.api import Feature

from .rules import hear_footsteps, stealth, take_stance
from .sprint_thoughts import sprint_thoughts

__all__ = ["feature"]


feature = Feature("stealth", needs=["movement"], rules=[take_stance, stealth, hear_footsteps, sprint_thoughts])
