"""Small things befall people, and talk is mostly of those. News is told while it is new, and secrets are kept."""

from reachsim.api import Feature

from .rules import LIFE_EVENTS, check_life_events, live_a_little

__all__ = ["feature"]

feature = Feature(
    "small_talk",
    needs=["people", "gossip", "occurrences", "households"],
    rules=[live_a_little],
    sections=[LIFE_EVENTS],
    check=check_life_events,
)
