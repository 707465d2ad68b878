"""The cause log, as rules see it: they can add to it, and never read it. It is outside the hash."""

from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from .compiling.kernels import kernel
from .rules.outlets import next_record
from .tables.records import Id, Int8, Int64, Ints, Record, Rows, Tick


class Origin(IntEnum):
    """What its holder cannot know about a belief, or would not say."""

    AS_BELIEVED = 0
    LIE = 1
    MISREMEMBERING = 2
    OPERATOR = 3


class Cause(Record):
    """How `holder` came by a claim. Its parent is the entry for the same claim, `teller` and `teller_learned`."""

    holder: Id
    about: Id
    value: Int64
    learned: Tick
    fact: Annotated[int, np.int16, "facts"]
    source: Int8
    origin: Int8 = Origin.AS_BELIEVED
    teller: Id
    teller_learned: Tick


class CauseLog(NamedTuple):
    """A rule asks for this to record, with `log_cause`, how a belief came about. No rule can read it."""

    entries: Rows[Cause]
    counts: Ints


@kernel
def log_cause(log: CauseLog, holder: int, fact: int, about: int, value: int, learned: int) -> Cause:
    """Start an entry, and return it for its source and parent to be filled in."""
    entry = log.entries[next_record(log.counts)]
    entry.holder, entry.fact, entry.about, entry.value, entry.learned = holder, fact, about, value, learned
    entry.source = entry.origin = entry.teller = entry.teller_learned = 0
    return entry
