"""Things happen, witnesses take in part of each, and accounts of them pass from mouth to mouth."""

from reachsim.api import Feature

from .conclusions import conclude, infer_actor, rule_out
from .forgetting import forget_occurrences
from .glimpses import TRAITS
from .learning import MemoryTuning, Recall, learn_accounts
from .news import make_known, pass_on_news
from .occur import Occur
from .recognition import RecognitionTuning, recognise_strangers
from .reports import complete_reports, report_own
from .telling import has_done, is_covering_for, make_up, parts_to_tell, tell_account
from .witnessing import JustHappened, witness_occurrences

__all__ = [
    "JustHappened",
    "MemoryTuning",
    "Occur",
    "Recall",
    "RecognitionTuning",
    "conclude",
    "feature",
    "has_done",
    "infer_actor",
    "is_covering_for",
    "make_known",
    "make_up",
    "parts_to_tell",
    "report_own",
    "rule_out",
    "tell_account",
]


feature = Feature(
    "occurrences",
    needs=["people", "witnesses", "relationships", "gossip"],
    rules=[
        witness_occurrences,
        complete_reports,
        learn_accounts,
        recognise_strangers,
        pass_on_news,
        forget_occurrences,
    ],
    inputs=[Occur],
    sections=[TRAITS],
)
