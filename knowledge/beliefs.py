"""What one character believes about others: one row for how each stands now, and a short history."""

import numpy as np

from ..state.characters import WALKING, ActivityNumber, is_street
from ..state.compiling.kernels import kernel
from ..state.limits import Limit, Limits, Policy, count_hit
from ..state.spots import Direction
from ..state.tables.components import Component, Reach
from ..state.tables.records import Array, Id, Int8, Int16, Int32, Rows, Spot, Tick
from .terms import Belied, BeliefState, Confidence, Source

BELIEFS = Limit("beliefs", Policy.KEEP_BEST, "a mind keeps track of 100 people, and of 5 in Background")
SIGHTINGS = Limit("sightings", Policy.KEEP_BEST, "a mind keeps 20 past sightings, and 2 in Background")

_WORKING_SET = 5
_TOLD_GRACE_TICKS = 1200  # what one is told outlasts newer sightings by this much, so that there is time to check it


class Belief(Component, reach=Reach.MIND, rows=100, background_rows=_WORKING_SET):
    """`subject` was at `place` at `observed`. If the holder saw that, they had done so since `learned`."""

    subject: Id
    at: Spot
    observed: Tick
    activity: ActivityNumber = WALKING
    facing: Int8 = Direction.N
    confidence: Int8 = Confidence.SUSPECTS
    state: Int8 = BeliefState.ACTIVE
    place: Id
    company: Id  # with whom
    haunt: Id  # where they are usually found
    teller: Id
    learned: Tick
    teller_learned: Tick  # or, for an inference, when the sighting behind it began
    source: Int8 = Source.DIRECT_OBSERVATION
    came_in: Int8  # whether they were seen to enter the place
    passed_on: Int8  # whether the cause log has it
    guard: Int8
    settled_ticks: Int16  # how long they looked to have been at the place already, at `learned`
    root: Int32  # of hearsay, as in `FactBelief`
    lied: Int8  # whether the holder has said that they were somewhere else
    acquainted: Int8  # whether they have spoken to the holder

    @staticmethod
    def importance(rows: Array) -> Array:
        rank = 4 * (rows["state"] == BeliefState.CONTRADICTED) + rows["confidence"].astype(np.int64)
        return rank << 32 | rows["observed"]  # type: ignore[no-any-return]


class Sighting(Component, reach=Reach.MIND, rows=20, background_rows=2, keys=3):
    """Where someone was, as the holder saw or was told. The columns are `Belief`'s."""

    subject: Id
    place: Id
    learned: Tick
    observed: Tick
    at: Spot
    teller: Id
    teller_learned: Tick
    source: Int8 = Source.DIRECT_OBSERVATION
    state: Int8 = BeliefState.ACTIVE
    belied: Int8 = Belied.NO
    activity: ActivityNumber = WALKING
    settled_ticks: Int16

    @staticmethod
    def importance(rows: Array) -> Array:
        rank = 2 * (rows["state"] == BeliefState.CONTRADICTED) + np.logical_not(is_street(rows["place"]))  # type: ignore[arg-type]
        return rank << 32 | rows["observed"] + _TOLD_GRACE_TICKS * (rows["source"] == Source.TOLD_BY)  # type: ignore[no-any-return]


@kernel
def belief_about(beliefs: Rows[Belief], subject: int) -> int:
    """The row that is about `subject`, or -1."""
    for row in range(len(beliefs)):
        if beliefs[row].subject == subject:
            return row
    return -1


@kernel
def in_sight(beliefs: Rows[Belief], subject: int) -> int:
    """The same, if they see `subject` now."""
    row = belief_about(beliefs, subject) if subject else -1
    return row if row >= 0 and beliefs[row].confidence == Confidence.DIRECT else -1


@kernel
def room_for(beliefs: Rows[Belief], subject: int, limits: Limits) -> int:
    """The row for `subject`. A full mind forgets its weakest belief, but not for one more face in a crowd: then -1.

    It forgets strangers before acquaintances, unless it is a Background working set, which has no rows to spare.
    """
    row = belief_about(beliefs, subject)
    if row >= 0:
        return row
    least, loyalty = 1 << 62, 4 * (len(beliefs) > _WORKING_SET)
    for other in range(len(beliefs)):
        belief = beliefs[other]
        rank = 8 * (belief.state == BeliefState.CONTRADICTED) + loyalty * belief.acquainted + belief.confidence
        strength = (rank << 32) + belief.observed if belief.subject else -1
        if strength < least and (belief.confidence != Confidence.DIRECT or not belief.subject):
            row, least = other, strength
    count_hit(limits, BELIEFS, least != -1)
    if row >= 0:
        belief = beliefs[row]
        belief.subject, belief.place, belief.haunt, belief.observed, belief.confidence = subject, 0, 0, -1, 0
        belief.guard = belief.acquainted = 0
    return row


@kernel
def room_in_history(history: Rows[Sighting], subject: int, place: int, learned: int, limits: Limits) -> Sighting:
    """The row with this key. A new one displaces the oldest in the street, then at a place, then contradicted."""
    weakest, least = history[0], 1 << 62
    for past in history:
        if past.subject == subject and past.place == place and past.learned == learned:
            return past
        rank = 2 * (past.state == BeliefState.CONTRADICTED) + (not is_street(past.place))
        grace_ticks = _TOLD_GRACE_TICKS * (past.source == Source.TOLD_BY)
        strength = (rank << 32) + past.observed + grace_ticks if past.subject else -1
        if strength < least:
            weakest, least = past, strength
    count_hit(limits, SIGHTINGS, weakest.subject != 0)
    weakest.subject, weakest.place, weakest.learned = subject, place, learned
    weakest.state, weakest.belied, weakest.settled_ticks = BeliefState.ACTIVE, Belied.NO, 0
    return weakest
