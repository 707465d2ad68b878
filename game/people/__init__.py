"""Who people are: birth, homes, and the components that most other features share."""

from reachsim.api import Feature

from .birth import birth
from .components import (
    EXTREME,
    Bond,
    Job,
    Life,
    Mood,
    PeopleTuning,
    Plan,
    Regard,
    arrived,
    asleep,
    bond_row,
    bond_with,
    cheer,
    clamp_feeling,
    knows,
    lives_with,
)
from .nearby_places import place_near
from .shocks import apply_shocks

__all__ = [
    "EXTREME",
    "Bond",
    "Job",
    "Life",
    "Mood",
    "PeopleTuning",
    "Plan",
    "Regard",
    "arrived",
    "asleep",
    "bond_row",
    "bond_with",
    "cheer",
    "clamp_feeling",
    "feature",
    "knows",
    "lives_with",
    "place_near",
]


feature = Feature("people", rules=[birth, apply_shocks])
