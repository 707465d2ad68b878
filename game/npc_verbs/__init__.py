"""Lets an NPC's rule use any verb, under the same conditions as a player."""

from reachsim.api import Feature

from .rules import Attempt, attempt, npc_verbs

__all__ = ["Attempt", "attempt", "feature"]


feature = Feature("npc_verbs", rules=[npc_verbs])
