"""The pack's `life_events`. Each is an occurrence that only the one whom it befalls knows of at first."""

from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field

from reachsim.api import (
    Catalog,
    Character,
    Finding,
    Int8,
    Int16,
    Int32,
    Model,
    Name,
    Now,
    Outbox,
    Pack,
    Phase,
    PlaceKind,
    Range,
    Record,
    Rosters,
    Rows,
    Section,
    Tier,
    When,
    attends,
    dice,
    is_due,
    is_street,
    kernel,
    minutes_away,
    number_in,
    purpose,
    reason,
    report,
    rule,
    ticks_in,
    unknown,
)
from reachsim.game.households import Biography
from reachsim.game.people import Bond, Life, Tie, asleep, cheer

_EVENT, _WHEN = purpose("life event"), purpose("time of a life event")
_EVERY_MINUTES, _WAKING_HOURS, _RECALLED_MINUTES = 60, 16, 720

CHANCE = reason("live_a_little", "such things happen", stored_as="chance")


class LifeEvent(Model):
    per_mille: Annotated[int, Field(ge=0, le=1000)]
    """The chance of it, each day."""
    at: Literal["anywhere", "home", "work"] = "anywhere"
    ages: Range = (0, 120)
    with_kin: bool = False
    """Its target is one of their kin who is there."""
    mood: Annotated[int, Field(ge=-10_000, le=10_000)] = 0


LIFE_EVENTS: Section[dict[str, LifeEvent]] = Section(
    "life_events",
    Annotated[dict[Name, LifeEvent], Field(max_length=1000)],
    {},
    "What befalls people, by the key of each kind of occurrence.",
)


class EventRow(Record):
    youngest: Int32
    oldest: Int32
    kind: Int16
    per_mille: Int16
    mood: Int16
    at: Int8  # a `PlaceKind`, or 0
    with_kin: Int8


class LifeEvents(NamedTuple):
    rows: Rows[EventRow]

    @classmethod
    def from_pack(cls, pack: Pack) -> "LifeEvents":
        rows = [
            (
                *one.ages,
                number_in(pack.facts, key),
                one.per_mille,
                one.mood,
                PlaceKind.__members__.get(one.at.upper(), 0),
                one.with_kin,
            )
            for key, one in LIFE_EVENTS.of(pack).items()
        ]
        return cls(np.array(rows, EventRow.dtype))


def check_life_events(pack: Pack) -> Iterator[Finding]:
    kinds = [key for key, fact in pack.facts.items() if fact.occurrence]
    for key in LIFE_EVENTS.of(pack):
        yield from unknown(("life_events", key), key, kinds, "kind of occurrence")


@rule(When.MINUTE | When.THAW, order=Phase.LIVE + 55)
def live_a_little(
    own: Character,
    biography: Biography,
    life: Life,
    outbox: Outbox,
    rosters: Rosters,
    events: LifeEvents,
    catalog: Catalog,
    now: Now,
) -> None:
    """Someone who is thawed has one from their last hours at most, at home and by themselves."""
    me, place, is_live = own.me.id, own.where.place, own.presence.tier >= Tier.BACKGROUND
    minutes = _EVERY_MINUTES if is_live else min(minutes_away(own.presence, now), _RECALLED_MINUTES)
    if (is_live and not is_due(now, me, _EVERY_MINUTES)) or own.control.owned or own.person.home == 0 or minutes == 0:
        return
    if is_live and (is_street(place) or life.plan.alarmed or asleep(life.plan, own.where, catalog)):
        return
    left, place = dice(now, me, _EVENT) % (1000 * 60 * _WAKING_HOURS), place if is_live else own.person.home
    is_at_work = place == life.job.workplace and life.job.employed == 1
    here = PlaceKind.HOME.value if place == own.person.home else PlaceKind.WORK.value * is_at_work
    for event in events.rows:
        if not event.youngest <= biography.age <= event.oldest or event.at not in (0, here) or event.with_kin > is_live:
            continue
        left -= event.per_mille * minutes
        if left < 0:
            kin = _kin_here(life.bonds, rosters, place) if event.with_kin else 0
            if kin or not event.with_kin:
                news = report(outbox, me, event.kind, me, kin, now)
                news.cause, news.place = CHANCE, place
                news.tick -= 0 if is_live else ticks_in(now, dice(now, me, _WHEN) % minutes)
                cheer(life.mood, event.mood)
            return


@kernel
def _kin_here(bonds: Rows[Bond], rosters: Rosters, place: int) -> int:
    for bond in bonds:
        if bond.tie >= Tie.RELATIVE and attends(rosters, place, bond.other):
            return bond.other
    return 0
