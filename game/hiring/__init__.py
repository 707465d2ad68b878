"""Jobs are lost, and those who are out of work call at workplaces until an owner takes them on."""

from reachsim.api import Feature

from .rules import Application, Notice, Offer, Vacated, believed_theft, look_for_work, run_a_workplace

__all__ = ["Notice", "believed_theft", "feature"]

feature = Feature(
    "hiring",
    needs=["people", "mood", "jobs", "occurrences", "households", "money"],
    rules=[run_a_workplace, look_for_work],
    letters=[Application, Offer, Notice, Vacated],
)
