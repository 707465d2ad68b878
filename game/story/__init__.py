"""The pack's events and monologue."""

from reachsim.api import Feature

from .rules import Triggered, events, story_triggers

__all__ = ["feature"]


feature = Feature("story", rules=[events, story_triggers], letters=[Triggered])
