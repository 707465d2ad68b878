"""Containers, giving, stealing, and noticing a theft."""

from reachsim.api import Feature

from .display import contents_events
from .thefts import notice_theft
from .verbs import FUMBLED, STEAL, BelongingsTuning, Gift, move_items, receive_gifts

__all__ = ["FUMBLED", "STEAL", "BelongingsTuning", "feature"]


feature = Feature(
    "inventory",
    needs=["people", "skills_and_items", "movement", "witnesses"],
    rules=[move_items, receive_gifts, notice_theft],
    letters=[Gift],
    snapshot_events=contents_events,
)
