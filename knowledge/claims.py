"""What one character believes of occurrences: a claim for each part, and the letters that carry those."""

from enum import IntEnum
from types import SimpleNamespace
from typing import Annotated, Any

import numpy as np

from ..state.characters import KnownId, OccurrenceId
from ..state.compiling.kernels import kernel
from ..state.limits import Limit, Limits, Policy, count_hit
from ..state.mail.letter_kinds import LetterKind
from ..state.tables.components import Component, Reach
from ..state.tables.records import Array, Id, Int8, Int16, Int32, Int64, Rows, StoredAs, Tick
from .facts import FactNumber
from .terms import Belied, BeliefState, Confidence, Source

CLAIMS = Limit("claims", Policy.KEEP_BEST, "a mind holds 48 claims about occurrences, and 20 in Background")

_RIVALS = 4  # claims about one part of one occurrence
_GRADE_BITS = 14


class Part(IntEnum):
    """What a `Claim` says of an occurrence, and so what its value is."""

    WHAT = 0  # that it happened; the value is 0
    WHEN = 1  # a `period`
    WHERE = 2  # a place
    TARGET = 3  # to whom
    ACTOR = 4  # by whom
    DESCRIPTION = 5  # of the actor
    THING = 6  # an item


PARTS = len(Part)  # how many there are


class Claim(Component, reach=Reach.MIND, rows=48, background_rows=20, keys=3, stored_as="occurrence_claim"):
    """One part of one occurrence as a character has it, how firmly, and from where."""

    occurrence: OccurrenceId
    part: Int8 = Part.WHAT
    value: Int64
    kind: FactNumber
    confidence: Int8 = Confidence.SUSPECTS
    state: Int8 = BeliefState.ACTIVE  # `STALE` once it is ruled out
    source: Int8 = Source.DIRECT_OBSERVATION
    belied: Int8 = Belied.NO
    made_up: Int8  # it is the story that they tell, and they do not believe it
    passed_on: Int8  # whether the cause log has it
    teller: Id
    told: Tick
    learned: Tick
    expires: Tick
    root: Int32
    told_to: Int16  # of `Part.WHEN`: a `listener_bit` for each who is known to have heard of the occurrence

    @staticmethod
    def importance(rows: Array) -> Array:
        return rows["expires"].clip(0).astype(np.int64)


class Manner(IntEnum):
    """How an `Account` reaches someone."""

    IN_PASSING = 0
    IN_EARNEST = 1  # as an answer, a report or an accusation
    SEEN = 2
    NEARBY = 3  # seen by someone who is at the place, if they are awake
    HEARD = 4


class Account(LetterKind):
    """The columns of mail of the kinds in `ACCOUNTS`. Read its parts with `part_of`, and write them with `put_part`."""

    occurrence: Annotated[Int64, StoredAs("subject")]
    of_kind: Annotated[FactNumber, StoredAs("fact")]
    looks: Annotated[Int64, StoredAs("value")]
    actor: Annotated[KnownId, StoredAs("third")]
    target: Annotated[KnownId, StoredAs("fourth")]
    place: Annotated[Id, StoredAs("fifth")]
    earliest: Annotated[Tick, StoredAs("learned")]
    latest: Annotated[Tick, StoredAs("as_of")]
    packed: Annotated[Int32, StoredAs("detail")]  # the thing, over two bits a part: its confidence + 1, or 0
    root: Annotated[Int32, StoredAs("root")]
    manner: Annotated[Int8, StoredAs("confidence")] = Manner.IN_PASSING


@kernel
def period(earliest: int, latest: int) -> int:
    """The value of a `Part.WHEN`."""
    return (latest << 32) + latest - earliest


@kernel
def period_ticks(value: int) -> tuple[int, int]:
    """Its earliest and its latest tick."""
    return (value >> 32) - (value & 0xFFFFFFFF), value >> 32


@kernel
def part_of(account: Account, part: int) -> tuple[int, int]:
    """The value that an account gives a part, and its confidence, which is -1 if it leaves the part out."""
    when, thing = period(int(account.earliest), int(account.latest)), int(account.packed) >> _GRADE_BITS
    values = 0, when, int(account.place), int(account.target), int(account.actor), int(account.looks), thing
    return values[part], (account.packed >> 2 * part & 3) - 1


@kernel
def put_part(account: Account, part: int, value: int, confidence: int) -> None:
    """Nobody, nowhere and nothing are no claims, so a value of 0 takes such a part out."""
    grade = min(confidence, Confidence.KNOWS_DETAILS.value) + 1 if value or part <= Part.WHEN else 0
    account.packed = account.packed & ~(3 << 2 * part) | grade << 2 * part
    if part == Part.WHEN:
        account.earliest, account.latest = period_ticks(value)
    elif part == Part.WHERE:
        account.place = value
    elif part == Part.TARGET:
        account.target = value
    elif part == Part.ACTOR:
        account.actor = value
    elif part == Part.DESCRIPTION:
        account.looks = value
    elif part == Part.THING:
        account.packed = account.packed & (1 << _GRADE_BITS) - 1 | value << _GRADE_BITS


@kernel
def claim_row(claims: Rows[Claim], occurrence: int, part: int, value: int) -> int:
    """The row that holds this claim, or -1."""
    for row in range(len(claims)):
        if claims[row].occurrence == occurrence and claims[row].part == part and claims[row].value == value:
            return row
    return -1


@kernel
def is_believed(claim: Claim) -> bool:
    """Whether a row holds a claim that is neither a lie of their own nor ruled out."""
    return claim.occurrence != 0 and not claim.made_up and claim.state != BeliefState.STALE


@kernel
def best_claim(claims: Rows[Claim], occurrence: int, part: int) -> int:
    """The row of what they most believe of a part, or -1. Their own eyes come first, and then the firmest."""
    chosen, best = -1, -1
    for row in range(len(claims)):
        claim = claims[row]
        if claim.occurrence == occurrence and claim.part == part and is_believed(claim) and _firmness(claim) > best:
            chosen, best = row, _firmness(claim)
    return chosen


@kernel
def believed(claims: Rows[Claim], occurrence: int, part: int) -> int:
    """The value in that row, or 0."""
    row = best_claim(claims, occurrence, part)
    return claims[row].value if row >= 0 else 0


@kernel
def new_claim(
    claims: Rows[Claim], occurrence: int, part: int, value: int, tick: int, expires: int, limits: Limits
) -> int:
    """Make a row for a claim, in place of the one that would be forgotten first. -1 if that is the claim itself."""
    row, least, rival, rivals = -1, expires, -1, 0
    for other in range(len(claims)):
        held = claims[other]
        if held.occurrence == occurrence and held.part == part and not held.made_up:
            rival, rivals = other if rival < 0 or _firmness(held) < _firmness(claims[rival]) else rival, rivals + 1
        if (held.expires if held.occurrence else -1) < least:
            row, least = other, held.expires if held.occurrence else -1
    row = rival if rivals >= _RIVALS else row
    count_hit(limits, CLAIMS, row < 0 or claims[row].occurrence != 0)
    if row >= 0:
        claim = claims[row]
        forget_claim(claim)
        claim.occurrence, claim.part, claim.value, claim.learned, claim.expires = occurrence, part, value, tick, expires
    return row


@kernel
def forget_claim(claim: Claim) -> None:
    """Empty the whole row, which then takes no room in a frozen mind."""
    claim.occurrence = claim.part = claim.value = claim.kind = claim.confidence = claim.state = claim.source = 0
    claim.belied = claim.made_up = claim.passed_on = claim.teller = claim.told = claim.learned = 0
    claim.expires = claim.root = claim.told_to = 0


@kernel
def _firmness(claim: Claim) -> int:
    own = claim.source == Source.DIRECT_OBSERVATION
    return (8 * own + 2 * claim.confidence + (claim.state == BeliefState.ACTIVE) << 32) + max(0, claim.learned)


@kernel
def chain_fact(part: int) -> int:
    """What stands for a part of an occurrence in the cause log, where a fact's number would."""
    return -1 - part


def parts_told(letter: Any) -> dict[int, int]:
    """The value of each part that an account gives, from a letter as `plain_rows` has it."""
    account: Any = SimpleNamespace(**{name: getattr(letter, slot) for name, slot in Account.slots.items()})
    given = ((part, *part_of(account, part.value)) for part in Part)
    return {part: value for part, value, confidence in given if confidence >= 0}
