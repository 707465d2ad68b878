"""The words that knowledge is described in."""

from enum import IntEnum

from ..state.rng import purpose

WHEREABOUTS = 0  # the fact whose value is the place where its subject is

# Kinds of mail that carry a claim.
TOLD = purpose("told")  # a claim that is said to the recipient
OVERHEARD = purpose("overheard")  # a claim that is said to someone near them
WITNESSED = purpose("witnessed")  # an event that they have seen
NOISE = purpose("noise")  # an event that they have only heard
PLANTED = purpose("planted")  # a belief that an operator or a world rule gives them
# Kinds that carry an `Account` of an occurrence.
ACCOUNT = purpose("account told")  # that is told to the recipient
ACCOUNT_OVERHEARD = purpose("account overheard")  # or to someone near them
PERCEIVED = purpose("account perceived")  # what they have seen, heard or found of it
RETELL = purpose("account to retell")  # to oneself: to give `value` an account of the occurrence `subject`
ACCOUNTS = ACCOUNT, ACCOUNT_OVERHEARD, PERCEIVED  # all three
# And kinds that make no claim.
ASKING = purpose("asking")  # where `subject` is; its value is the place where the question is put
QUESTION = purpose("question")  # about a fact; answered anywhere
LINE = purpose("line")  # of the pack's; the value is its code
STORY_EVENT = purpose("event")  # to the world, when one of the pack's events happens; the value is its code
# A mind that is restored from its backup never hears of these. Any other letter, such as a payment, still arrives.
ADDRESSED_TO_MINDS = TOLD, OVERHEARD, WITNESSED, NOISE, PLANTED, ASKING, QUESTION, LINE, RETELL, *ACCOUNTS


class Confidence(IntEnum):
    """How firmly something is believed."""

    SUSPECTS = 0
    KNOWS_OF = 1
    KNOWS_DETAILS = 2
    DIRECT = 3  # in sight now


class BeliefState(IntEnum):
    """Whether a belief stands, conflicts with another, or has grown old."""

    ACTIVE = 0
    CONTRADICTED = 1
    STALE = 2


class Source(IntEnum):
    """How a belief was learned. `BACKGROUND` is what they knew when the game began."""

    DIRECT_OBSERVATION = 0
    HEARD = 1
    TOLD_BY = 2
    INFERRED = 3
    BACKGROUND = 4


class Belied(IntEnum):
    """Whether the holder's own knowledge has given the lie to something that they were told."""

    NO = 0
    JUST_NOW = 1
    EARLIER = 2
