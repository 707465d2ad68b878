"""Traces: a body, a forced lock, an empty till, a dropped item."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from reachsim.api import (
    PERCEIVED,
    Account,
    Amount,
    Character,
    Claim,
    Component,
    Confidence,
    FactNumber,
    Id,
    Int8,
    Int32,
    Int64,
    ItemNumber,
    Limit,
    Limits,
    Manner,
    Model,
    Name,
    Now,
    OccurrenceId,
    Outbox,
    Pack,
    Part,
    Phase,
    Policy,
    Reach,
    Record,
    Rows,
    Section,
    Setting,
    SnapshotEvent,
    Source,
    Spot,
    Tick,
    Tier,
    Tuning,
    When,
    World,
    Write,
    best_claim,
    count_hit,
    is_street,
    kernel,
    makes_out,
    period,
    put_part,
    rule,
    send,
    ticks_in,
    within,
    x_of,
    y_of,
)
from reachsim.game.occurrences import JustHappened
from reachsim.game.people import Job, Plan, asleep

TRACE_LIMIT = Limit("traces", Policy.KEEP_BEST, "32 traces can lie about to be found")


class TraceKind(Model):
    minutes: Annotated[int, Field(ge=1, le=1_000_000)] = 1440
    """How long it can be found for."""
    found_by: Literal["anyone", "owners"] = "anyone"
    """Owners are the target, or without one those who live or work there."""


TRACES: Section[dict[str, TraceKind]] = Section(
    "traces", dict[Name, TraceKind], {}, "What each kind of occurrence leaves behind, by the key of its fact."
)


class EvidenceTuning(Tuning, section="evidence"):
    notice_tiles: Amount
    pocket_minutes: Amount


class TraceKindRow(Record):
    minutes: Int32
    for_owners: Int8


class TraceKinds(NamedTuple):
    rows: Rows[TraceKindRow]  # by fact

    @classmethod
    def from_pack(cls, pack: Pack) -> "TraceKinds":
        rows = TraceKindRow.array(len(pack.facts) + 1)
        for number, key in enumerate(pack.facts, 1):
            if trace := TRACES.of(pack).get(key):
                rows[number] = trace.minutes, trace.found_by == "owners"
        return cls(rows)


class Trace(Component, world=True, reach=Reach.PUBLIC, rows=32, stored_as="evidence_trace"):
    """Newest first, and they end at the first empty row. It does not say who did it."""

    occurrence: OccurrenceId
    at: Spot
    place: Id
    target: Id
    left: Tick
    until: Tick
    kind: FactNumber
    thing: ItemNumber


class Noticed(Component, reach=Reach.MIND, rows=4, stored_as="evidence_noticed"):
    """The last traces that they came upon, so that each is found once."""

    occurrence: Int64


@rule(When.WORLD, order=Phase.NOTICE + 20)
def leave_traces(
    latest: Rows[JustHappened], traces: Write[Rows[Trace]], kinds: TraceKinds, now: Now, limits: Limits
) -> None:
    if now.tick % now.ticks_per_minute == 0:
        _clear_away(traces, now)
    for new in latest:
        if new.occurrence == 0:
            break
        kind = kinds.rows[new.kind]
        if kind.minutes == 0 or (kind.for_owners and new.thing == 0):  # a thief who got nothing leaves no gap
            continue
        count_hit(limits, TRACE_LIMIT, traces[len(traces) - 1].occurrence != 0)
        for older in range(len(traces) - 1, 0, -1):
            traces[older] = traces[older - 1]
        trace = traces[0]
        trace.occurrence, trace.at, trace.place, trace.target = new.occurrence, new.at, new.place, new.target
        trace.left, trace.kind, trace.thing = now.tick, new.kind, new.thing
        trace.until = now.tick + ticks_in(now, kind.minutes)


@kernel
def _clear_away(traces: Rows[Trace], now: Now) -> None:
    kept = 0
    for row in range(len(traces)):
        if traces[row].occurrence and now.tick < traces[row].until:
            traces[kept], kept = traces[row], kept + 1
    for row in range(kept, len(traces)):
        traces[row].occurrence = 0


@rule(When.MINUTE, order=Phase.NOTICE + 40)
def find_traces(
    own: Character,
    plan: Plan,
    job: Job,
    claims: Rows[Claim],
    noticed: Write[Rows[Noticed]],
    traces: Rows[Trace],
    kinds: TraceKinds,
    setting: Setting,
    outbox: Outbox,
    tuning: EvidenceTuning,
    now: Now,
) -> None:
    for trace in traces:
        if trace.occurrence == 0:
            break
        if kinds.rows[trace.kind].for_owners and trace.target:
            is_found = trace.target == own.me.id and now.tick - trace.left >= ticks_in(now, tuning.pocket_minutes)
        else:
            is_theirs = not kinds.rows[trace.kind].for_owners or trace.place in (own.person.home, job.workplace)
            is_found = is_theirs and trace.target != own.me.id and _is_before_them(own, trace, setting, tuning)
        if not is_found or now.tick >= trace.until or asleep(plan, own.where, setting.catalog):
            continue
        if _is_news(noticed, claims, trace.occurrence):
            account, sure = Account.of(send(outbox, own.me.id, own.me.id, PERCEIVED)), Confidence.KNOWS_DETAILS.value
            account.occurrence, account.of_kind, account.manner = trace.occurrence, trace.kind, Manner.SEEN
            earliest = now.tick - (trace.until - trace.left) - now.ticks_per_minute * 2  # as long as such a trace lasts
            put_part(account, Part.WHAT.value, 0, sure)
            put_part(account, Part.WHEN.value, period(earliest, now.tick), sure)
            put_part(account, Part.WHERE.value, 0 if trace.target == own.me.id else trace.place, sure)
            put_part(account, Part.TARGET.value, trace.target, sure)
            put_part(account, Part.THING.value, trace.thing, sure)


@kernel
def _is_before_them(own: Character, trace: Trace, setting: Setting, tuning: EvidenceTuning) -> bool:
    if own.presence.tier != Tier.ACTIVE:
        return own.where.place == trace.place and not is_street(trace.place)
    is_near = within(own.body.at, trace.at, tuning.notice_tiles)
    return is_near and makes_out(setting.atlas, setting.gear.senses, own.body, trace.at, 100)


@kernel
def _is_news(noticed: Rows[Noticed], claims: Rows[Claim], occurrence: int) -> bool:
    what = best_claim(claims, occurrence, Part.WHAT.value)
    if what >= 0 and claims[what].source == Source.DIRECT_OBSERVATION:
        return False
    for seen in noticed:
        if seen.occurrence == occurrence:
            return False
    for older in range(len(noticed) - 1, 0, -1):
        noticed[older] = noticed[older - 1]
    noticed[0].occurrence = occurrence
    return True


def trace_events(world: World) -> Iterator[SnapshotEvent]:
    """What anyone could find is in the snapshots of those who have its tile in view."""
    traces, kinds = world.rows(Trace), world.lookup(TraceKinds).rows
    for trace in traces[(traces["occurrence"] != 0) & (traces["until"] > world.tick)]:
        if not kinds[trace.kind].for_owners:
            shown = {"kind": list(world.pack.facts)[trace.kind - 1], "x": x_of(trace.at), "y": y_of(trace.at)}
            shown |= {"thing": list(world.pack.items)[trace.thing - 1]} if trace.thing else {}
            yield SnapshotEvent("evidence", seen_at={trace.at: shown})
