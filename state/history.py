"""The history, as rules see it: world rules can add to it, and never read it. It is outside the hash."""

from typing import Annotated, NamedTuple

import numpy as np

from .characters import ItemNumber
from .compiling.kernels import kernel
from .rules.outlets import next_record
from .tables.records import Id, Int8, Int64, Ints, Record, Rows, Tick


class Occurrence(Record):
    """What really happened."""

    id: Int64
    place: Id
    actor: Id
    target: Id
    cause: Int64  # another occurrence's id, or the code of a `reason`, or 0
    tick: Tick
    kind: Annotated[int, np.int16, "facts"]
    thing: ItemNumber
    staged: Int8  # whether an operator or a storyteller ordered it
    invented: Int8  # whether it never happened, and `cause` is then whoever made it up
    everyday: Int8


class History(NamedTuple):
    """A world rule asks for this to `record` occurrences. No rule can read it."""

    entries: Rows[Occurrence]
    counts: Ints


@kernel
def record(history: History, occurrence: int, kind: int, tick: int, place: int, actor: int, target: int) -> Occurrence:
    """Start an entry, and return it for the rest to be filled in. The first entry with an id is the one that counts."""
    entry = history.entries[next_record(history.counts)]
    entry.id, entry.kind, entry.tick = occurrence, kind, tick
    entry.place, entry.actor, entry.target = place, actor, target
    entry.cause = entry.thing = entry.staged = entry.invented = entry.everyday = 0
    return entry
