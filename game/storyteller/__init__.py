"""Paces trouble by what the foci have lately lived through and lost, and stages it through people."""

from reachsim.api import Feature

from .pacing import Decision, decisions_panel, pace_trouble
from .pack_section import TROUBLES
from .stress import Stress, feel_stress

__all__ = ["Stress", "feature"]


feature = Feature(
    "storyteller",
    needs=["people", "occurrences", "disguise", "staging"],
    rules=[feel_stress],
    components=[Decision],
    sections=[TROUBLES],
    on_tick=pace_trouble,
    panels={"Storyteller": decisions_panel},
)
