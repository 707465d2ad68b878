"""Confronting, accusing, recounting and showing an item. People confess, deny or turn cold."""

from reachsim.api import Feature

from .inputs import Accuse, Confront, Recount, Show
from .letters import LETTERS, Challenge
from .reactions import face_challenges
from .statements import make_statements

__all__ = ["Accuse", "Challenge", "Confront", "Recount", "Show", "feature"]


feature = Feature(
    "accusations",
    needs=["people", "witnesses", "gossip", "occurrences", "questions"],
    rules=[make_statements, face_challenges],
    inputs=[Confront, Accuse, Recount, Show],
    letters=LETTERS,
)
