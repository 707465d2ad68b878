"""Monologue events: the last few things that struck a character, for a game to put into words."""

from enum import IntEnum

from ..state.clock import Now
from ..state.compiling.kernels import kernel
from ..state.limits import Limit, Policy
from ..state.tables.components import Component, Reach
from ..state.tables.records import Id, Int8, Rows, Tick
from .facts import FactNumber

THOUGHTS = Limit("thoughts", Policy.KEEP_BEST, "a character has 4 thoughts on one tick")


class ThoughtKind(IntEnum):
    """Which line a player reads for a `Thought`."""

    NOTHING = 0
    CONTRADICTION = 1  # `who` said something that is not so
    JEALOUSY = 2  # of `who`
    LINE = 3  # of the pack's; `about` is its code
    ANOMALY = 4  # the same, for one that even a sprinter cannot miss
    DOUBLE_TAKE = 5
    DOUBT = 6  # `who` has faltered over a lie
    DISPUTE = 7  # what `who` said of `about` is at odds with another's word


class Thought(Component, reach=Reach.MIND, rows=4):
    """One of the last few things that struck a character."""

    kind: Int8 = ThoughtKind.NOTHING
    tick: Tick
    who: Id
    fact: FactNumber
    about: Id


@kernel
def add_thought(thoughts: Rows[Thought], kind: int, who: int, fact: int, about: int, tick: int) -> bool:
    """The latest comes first. Returns whether it has pushed out one that is yet to be shown."""
    is_full = not has_room_to_think(thoughts, tick)
    for older in range(len(thoughts) - 1, 0, -1):
        thoughts[older] = thoughts[older - 1]
    thought = thoughts[0]
    thought.kind, thought.tick, thought.who, thought.fact, thought.about = kind, tick, who, fact, about
    return is_full


@kernel
def has_room_to_think(thoughts: Rows[Thought], tick: int) -> bool:
    """Whether another thought fits without pushing out one of this tick."""
    oldest = thoughts[len(thoughts) - 1]
    return oldest.kind == ThoughtKind.NOTHING or oldest.tick < tick


@kernel
def think(thoughts: Rows[Thought], line: int, now: Now) -> bool:
    """Think a line of the pack's. A player reads it as monologue. False if an earlier one of this tick makes way."""
    return not add_thought(thoughts, ThoughtKind.LINE.value, 0, 0, line, now.tick)
