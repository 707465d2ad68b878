"""Hunger, rest, company and an empty larder send people on outings."""

from reachsim.api import Feature

from .pack_section import NEEDS, OUTINGS, check_needs
from .rules import begin_needs, feel_needs, meet_needs, needs_after_absence

__all__ = ["feature"]

feature = Feature(
    "needs",
    needs=["people", "occurrences", "households", "money", "venues"],
    rules=[begin_needs, needs_after_absence, feel_needs, meet_needs],
    sections=[NEEDS, OUTINGS],
    check=check_needs,
)
