"""Doors stand shut until someone opens them, and people lock their homes."""

from reachsim.api import Feature

from .rules import DoorTuning, swing_doors, try_doors

__all__ = ["DoorTuning", "feature"]

feature = Feature("doors", needs=["people", "movement", "locks"], rules=[try_doors, swing_doors])
