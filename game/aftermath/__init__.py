"""The missing are missed, kin grieve, and the dead are carried away."""

from reachsim.api import Feature

from .rules import AllWell, Call, bear_away, grieve, miss_housemates

__all__ = ["feature"]

feature = Feature(
    "aftermath",
    needs=["people", "combat", "occurrences", "households"],
    rules=[miss_housemates, grieve, bear_away],
    letters=[Call, AllWell],
)
