"""Whoever believes that someone is a thief shuns them, turns them away from a venue, or dismisses them."""

from reachsim.api import Feature

from .rules import TurnedAway, leave_when_told, shun_thieves

__all__ = ["feature"]

feature = Feature(
    "reputation",
    needs=["people", "relationships", "occurrences", "money", "venues", "hiring"],
    rules=[shun_thieves, leave_when_told],
    letters=[TurnedAway],
)
