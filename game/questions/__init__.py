"""Anyone can be questioned, by a player or an NPC. The answer comes from what they believe, and will say."""

from reachsim.api import Feature

from .answering import QuestionTuning, answer_questions, is_approachable
from .brief import brief
from .inputs import Question, Volunteer, check_known, speak_to, tick_of
from .letters import LETTERS, Asking, Fits, Query, ask
from .testimony import Testimony, sheet, weigh_testimony
from .whereabouts import CoverStory

__all__ = [
    "Asking",
    "CoverStory",
    "Fits",
    "Query",
    "Question",
    "QuestionTuning",
    "Testimony",
    "Volunteer",
    "ask",
    "check_known",
    "feature",
    "is_approachable",
    "speak_to",
    "tick_of",
]


feature = Feature(
    "questions",
    needs=["people", "witnesses", "gossip", "occurrences", "diary"],
    rules=[weigh_testimony, answer_questions],
    inputs=[Question, Volunteer],
    letters=LETTERS,
    sheet=sheet,
    brief=brief,
)
