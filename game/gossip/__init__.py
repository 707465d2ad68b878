"""Facts pass from mouth to mouth. It has the verbs of talk and the pack's dialogue."""

from reachsim.api import Feature

from .brief import brief
from .gossip import GossipTuning, Shrug, familiarity_with, gossip, keeps_confidences, novelty
from .listening import FrightTuning, learn_from_mail
from .news_on_thaw import catch_up_on_news
from .repeats import SaidHere, note_said_here, was_said_here
from .telling import tell_fact, tell_whereabouts
from .verbs import talk_verbs

__all__ = [
    "FrightTuning",
    "GossipTuning",
    "SaidHere",
    "Shrug",
    "familiarity_with",
    "feature",
    "keeps_confidences",
    "note_said_here",
    "novelty",
    "tell_fact",
    "tell_whereabouts",
    "was_said_here",
]


feature = Feature(
    "gossip",
    needs=["people", "witnesses", "relationships", "errands"],
    rules=[catch_up_on_news, talk_verbs, learn_from_mail, gossip],
    letters=[Shrug],
    brief=brief,
)
