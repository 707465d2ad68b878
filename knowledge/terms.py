"""The words that knowledge is described in."""

from enum import IntEnum

from ..state.rng import purpose

WHEREABOUTS = 0  # the fact whose value is the place where its subject is

# Kinds of mail that carry a claim.
TOLD, OVERHEARD = purpose("told"), purpose("overheard")
WITNESSED, NOISE, PLANTED = purpose("witnessed"), purpose("noise"), purpose("planted")
# And kinds that do not. The first three carry the speaker's haunt, place, mood, faction and skill.
GREETING, ANSWER = purpose("greeting"), purpose("answer")
HAIL = purpose("hail")  # a greeting that is answered anywhere, with news if there is any
ASKING = purpose("asking")  # where `subject` is; its value is the place where the question is put
QUESTION, SHRUG = purpose("question"), purpose("shrug")  # about a fact; answered anywhere, if only with a shrug
ACCUSATION = purpose("accusation")
FALTERING = purpose("faltering")  # over what the sender has just said
INCITED = purpose("incited")  # to attack `subject`
GIFT = purpose("gift")  # the value is the item
LINE = purpose("line")  # of the pack's; the value is its code

# A mind that is restored from its backup never hears of these. Any other letter, such as a payment, still arrives.
ADDRESSED_TO_MINDS: tuple[int, ...] = (
    TOLD,
    OVERHEARD,
    WITNESSED,
    NOISE,
    PLANTED,
    GREETING,
    ANSWER,
    HAIL,
    ASKING,
    QUESTION,
    SHRUG,
)
ADDRESSED_TO_MINDS += (ACCUSATION, FALTERING, INCITED, GIFT, LINE)


class Confidence(IntEnum):
    SUSPECTS = 0
    KNOWS_OF = 1
    KNOWS_DETAILS = 2
    DIRECT = 3  # in sight now


class BeliefState(IntEnum):
    ACTIVE = 0
    CONTRADICTED = 1
    STALE = 2


class Source(IntEnum):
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
