"""People at one place talk, and come to like or dislike each other."""

from reachsim.api import Feature

from .display import sheet
from .rules import (
    Answer,
    Greeting,
    Hail,
    RelationshipTuning,
    Talk,
    greet,
    is_talk,
    relationships,
    relationships_after_absence,
)

__all__ = ["Answer", "Hail", "RelationshipTuning", "Talk", "feature", "greet", "is_talk"]


feature = Feature(
    "relationships",
    needs=["people", "mood"],
    rules=[relationships_after_absence, relationships],
    letters=[Greeting, Hail, Answer],
    sheet=sheet,
)
