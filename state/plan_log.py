"""The plan log: where people went, to do what, and why. Rules add to it and never read it. It is outside the hash."""

from enum import IntEnum
from typing import NamedTuple

from .characters import WALKING, ActivityNumber
from .compiling.kernels import kernel
from .rules.outlets import next_record
from .tables.records import Id, Int8, Ints, Reason, Record, Rows, Tick


class Milestone(IntEnum):
    """What an entry of the plan log marks."""

    SET_OUT = 0
    ARRIVED = 1  # or, with no journey, took up something else where they were
    FROZEN = 2
    THAWED = 3


class PlanEntry(Record):
    who: Id
    place: Id
    other: Id  # with whom, or after whom
    tick: Tick
    reason: Reason
    activity: ActivityNumber = WALKING
    milestone: Int8 = Milestone.SET_OUT


class PlanLog(NamedTuple):
    """A rule asks for this to `log_plan`, which is where `inspect --day` and `census` have people's days from."""

    entries: Rows[PlanEntry]
    counts: Ints


@kernel
def log_plan(log: PlanLog, who: int, milestone: int, tick: int) -> PlanEntry:
    """Start an entry, and return it for its `place`, `activity`, `reason` and `other` to be filled in."""
    entry = log.entries[next_record(log.counts)]
    entry.who, entry.milestone, entry.tick = who, milestone, tick
    entry.place, entry.other, entry.reason, entry.activity = 0, 0, 0, WALKING
    return entry
