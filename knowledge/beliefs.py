"""What one character believes about others: where they were, and what they were doing."""

from enum import IntEnum

import numpy as np

from ..state.characters import WALKING, ActivityNumber, Body
from ..state.components import Component, Reach
from ..state.kernels import kernel
from ..state.records import Array, Id, Int8, Rows, Spot, Tick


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


class Belief(Component, reach=Reach.MIND, rows=100, background_rows=16):
    subject: Id
    at: Spot
    observed: Tick
    activity: ActivityNumber = WALKING
    confidence: Int8 = Confidence.SUSPECTS
    state: Int8 = BeliefState.ACTIVE
    source: Int8 = Source.DIRECT_OBSERVATION

    @staticmethod
    def importance(rows: Array) -> Array:
        return rows["confidence"].astype(np.int64) << 32 | rows["observed"]  # type: ignore[no-any-return]


@kernel
def belief_about(beliefs: Rows[Belief], subject: int) -> int:
    """The row that is about `subject`, or -1."""
    for row in range(len(beliefs)):
        if beliefs[row].subject == subject:
            return row
    return -1


@kernel
def _weakest(beliefs: Rows[Belief]) -> int:
    """An empty row, or else the least confident and of those the oldest."""
    weakest, least = 0, 1 << 62
    for row in range(len(beliefs)):
        if beliefs[row].subject == 0:
            return row
        strength = (beliefs[row].confidence << 32) + beliefs[row].observed
        if strength < least:
            weakest, least = row, strength
    return weakest


@kernel
def observe(beliefs: Rows[Belief], subject: int, body: Body, tick: int) -> None:
    """Take in someone who is in sight. A full mind forgets its weakest belief, but not for one more face in a crowd."""
    row = belief_about(beliefs, subject)
    if row < 0:
        row = _weakest(beliefs)
        if beliefs[row].confidence == Confidence.DIRECT:
            return
    belief = beliefs[row]
    belief.subject, belief.at, belief.observed, belief.activity = subject, body.at, tick, body.activity
    belief.confidence, belief.state, belief.source = Confidence.DIRECT, BeliefState.ACTIVE, Source.DIRECT_OBSERVATION
