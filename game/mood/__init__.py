"""Mood follows what people do, and drifts back to their temperament."""

from reachsim.api import Feature

from .rules import MoodTuning, mood, mood_after_absence

__all__ = ["MoodTuning", "feature"]


feature = Feature("mood", needs=["people"], rules=[mood_after_absence, mood])
