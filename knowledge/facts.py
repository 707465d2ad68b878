"""What one character believes about facts. A belief is a fact, whom it is about and a value, so two can conflict."""

from typing import Annotated

import numpy as np

from ..content.lookup.catalog import FactRow
from ..content.schema.story import Disclosure
from ..state.characters import OccurrenceId
from ..state.compiling.kernels import kernel
from ..state.limits import Limit, Limits, Policy, count_hit
from ..state.mail.letters import Mail
from ..state.rng import mix
from ..state.tables.components import Component, Reach
from ..state.tables.records import Array, Id, Int8, Int16, Int32, Int64, Rows, Tick
from .terms import Belied, BeliefState, Confidence, Source

FactNumber = Annotated[int, np.int16, "facts"]  # a position in the pack's `facts`, counting from 1

FACTS = Limit("facts", Policy.KEEP_BEST, "a mind holds 50 facts, and 8 in Background")


class FactBelief(Component, reach=Reach.MIND, rows=50, background_rows=8, keys=3):
    """One claim that a character believes, how firmly, and where they had it from."""

    fact: FactNumber
    about: Id
    value: Int64
    confidence: Int8 = Confidence.SUSPECTS
    state: Int8 = BeliefState.ACTIVE
    source: Int8 = Source.DIRECT_OBSERVATION
    belied: Int8 = Belied.NO
    confirmed: Int8  # by a second, independent account
    passed_on: Int8  # whether the cause log has it
    teller: Id
    as_of: Tick  # when it is said to have been so
    learned: Tick
    teller_learned: Tick
    renewed: Tick  # decay counts from here
    root: Int32
    pinned: Int8
    secret: Int8
    salience: Int8
    occurrence: OccurrenceId  # if it is what they conclude from their claims about one, and not a belief of its own
    part: Int8  # the `Part` of that occurrence whose chain it shares
    cover_story: Int64  # 1 more than the value that the holder has given in its place, or 0 if they have not lied
    told_to: Int16  # a `listener_bit` for each whom they have told

    @staticmethod
    def importance(rows: Array) -> Array:
        kept = rows["secret"] | (rows["state"] == BeliefState.CONTRADICTED)
        rank = 512 * rows["pinned"].astype(np.int64) + 256 * kept.astype(np.int64) + rows["salience"]
        return rank << 32 | rows["renewed"]  # type: ignore[no-any-return]


@kernel
def root_of(who: int, tick: int) -> int:
    """The `root` of a claim that this character starts on this tick. Accounts with one root are not independent."""
    return mix(mix(who) ^ tick) & 0x7FFFFFFF


@kernel
def listener_bit(listener: int) -> int:
    """For `told_to`. Many people share each of its 15 bits, so someone who has told many stops telling."""
    return 1 << mix(listener) % 15


@kernel
def belief_in(facts: Rows[FactBelief], fact: int, about: int, value: int) -> int:
    """The row that holds this claim, or -1."""
    for row in range(len(facts)):
        if facts[row].fact == fact and facts[row].about == about and facts[row].value == value:
            return row
    return -1


@kernel
def first_hand(belief: FactBelief) -> bool:
    """Whether its holder saw it themselves, or began the game knowing it."""
    return belief.source in (Source.DIRECT_OBSERVATION.value, Source.BACKGROUND.value)


@kernel
def new_belief(
    facts: Rows[FactBelief], fact: int, about: int, value: int, kind: FactRow, tick: int, limits: Limits
) -> int:
    """Make a row for a claim, in place of the least important that is not pinned. Returns -1 if all of them are."""
    row, least = -1, 1 << 62
    for other in range(len(facts)):
        held = facts[other]
        rank = 256 * (held.secret or held.state == BeliefState.CONTRADICTED) + held.salience
        strength = (rank << 32) + held.renewed if held.fact else -1
        if strength < least and not (held.fact and held.pinned):
            row, least = other, strength
    count_hit(limits, FACTS, least != -1)
    if row >= 0:
        belief = facts[row]
        belief.fact, belief.about, belief.value, belief.state = fact, about, value, BeliefState.ACTIVE
        belief.as_of = belief.learned = belief.renewed = tick
        belief.teller = belief.teller_learned = belief.belied = belief.confirmed = belief.passed_on = 0
        belief.occurrence = belief.part = belief.cover_story = belief.told_to = 0
        belief.pinned, belief.secret, belief.salience = kind.pinned, kind.disclosure == Disclosure.SECRET, kind.salience
    return row


@kernel
def learn(
    facts: Rows[FactBelief],
    claim: Mail,
    source: int,
    confidence: int,
    root: int,
    kind: FactRow,
    tick: int,
    limits: Limits,
) -> int:
    """Take in a claim. Returns its row if it was learned anew, else -1."""
    hearsay = source == Source.TOLD_BY or (source == Source.HEARD and claim.root != 0)
    row, cover_story = belief_in(facts, claim.fact, claim.subject, claim.value), 0
    if row >= 0:
        held = facts[row]
        is_news = kind.changes and claim.as_of > held.as_of and held.state == BeliefState.STALE
        if not is_news and (hearsay or (confidence <= held.confidence and source == Source.HEARD)):
            # An account with the same root is the same account, however many mouths it has been through.
            if hearsay and root != held.root and not held.confirmed and held.state != BeliefState.CONTRADICTED:
                held.confidence = max(held.confidence, min(held.confidence + 1, claim.confidence))
                held.confirmed, held.renewed, held.state = 1, tick, BeliefState.ACTIVE
            return -1
        cover_story = 0 if is_news else held.cover_story
        held.fact = 0  # it is learned again, on better grounds
    row = new_belief(facts, claim.fact, claim.subject, claim.value, kind, tick, limits)
    if row < 0:
        return -1
    belief = facts[row]
    belief.source, belief.confidence, belief.root, belief.as_of = source, confidence, root, claim.as_of
    belief.cover_story = cover_story
    if hearsay:
        belief.teller, belief.teller_learned = claim.sender, claim.learned
    for other in facts:
        if kind.values and other.fact == belief.fact and other.about == belief.about and other.value != belief.value:
            _collide(belief, other, kind)
    return row


@kernel
def _collide(one: FactBelief, other: FactBelief, kind: FactRow) -> None:
    if kind.changes and one.as_of != other.as_of:
        (one if one.as_of < other.as_of else other).state = BeliefState.STALE
        return
    one.state = other.state = BeliefState.CONTRADICTED
    for own, told in (one, other), (other, one):
        if first_hand(own) and told.teller and not told.belied:
            told.belied = Belied.JUST_NOW
