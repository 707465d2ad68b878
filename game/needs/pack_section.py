"""The pack's `needs` and `outings`, and the same as tables for rules."""

from collections.abc import Iterator
from enum import IntEnum
from typing import Annotated, NamedTuple

from pydantic import Field

from reachsim.api import (
    Days,
    Finding,
    Int8,
    Int16,
    Int32,
    Int64,
    Model,
    Name,
    Pack,
    Range,
    Record,
    Rows,
    Section,
    day_bits,
    number_in,
    purpose,
    reason,
    unknown,
)
from reachsim.game.households import ADULT_AGE
from reachsim.game.people import Urgency
from reachsim.game.venues import VENUES, service_bits

MOST_NEEDS = 6


class NeedKind(Model):
    every_minutes: Range
    """How long after it was last met it is felt again."""
    urgency: Annotated[int, Field(ge=1, le=120)] = Urgency.NEED.value
    met_by_sleep: bool = False


class Outing(Model):
    """A way to meet a need."""

    need: Name
    at: Name
    """`home`, `work`, `friend`, or what a venue `serves`."""
    do: Name
    minutes: Range = (30, 60)
    hours: tuple[str, str] = ("0:00", "0:00")
    """Between which they set out."""
    days: Days = []
    ages: Range = (ADULT_AGE, 120)
    share: Annotated[int, Field(ge=0, le=10_000)] = 10
    """How often it is chosen, against the others that can be had then."""
    walk_minutes: Annotated[int, Field(ge=0, le=1440)] = 40
    """The farthest that they go for it."""
    in_shift: bool = False
    """It is a break from work, and is taken only then."""
    price_percent: Annotated[int, Field(ge=0, le=10_000)] = 100
    """Of the venue's price."""
    on_credit: bool = False
    stake: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    """The most that they win from the house, or lose to it."""
    news: Name | None = None
    """A kind of occurrence that it is now and then."""
    news_percent: Annotated[int, Field(ge=0, le=100)] = 10


NEEDS: Section[dict[str, NeedKind]] = Section(
    "needs",
    Annotated[dict[Name, NeedKind], Field(max_length=MOST_NEEDS)],
    {},
    "What people come to want, again and again.",
)
OUTINGS: Section[dict[str, Outing]] = Section(
    "outings", Annotated[dict[Name, Outing], Field(max_length=120)], {}, "What they can do about it."
)


class Venture(IntEnum):
    """Where an outing is."""

    HOME = 0
    WORK = 1
    FRIEND = 2
    VENUE = 3


class NeedRow(Record):
    source: Int32
    reason: Int32
    soonest: Int32
    latest: Int32
    usual_cost: Int32  # of meeting it once, in hundredths
    urgency: Int8
    met_by_sleep: Int8


class OutingRow(Record):
    serves: Int64
    stake: Int32
    shortest: Int32
    longest: Int32
    youngest: Int32
    oldest: Int32
    starts: Int16
    stops: Int16
    share: Int16
    walk_minutes: Int16
    price_percent: Int16
    news: Int16
    need: Int8
    at: Int8
    activity: Int8
    days: Int8
    in_shift: Int8
    on_credit: Int8
    news_percent: Int8


_REASONS = {
    "hunger": reason("feel_needs", "they are hungry", stored_as="hungry"),
    "rest": reason("feel_needs", "they are tired", stored_as="tired"),
    "company": reason("feel_needs", "they want company", stored_as="lonely"),
    "supplies": reason("feel_needs", "the larder is low", stored_as="larder low"),
    "leisure": reason("feel_needs", "they want a change", stored_as="restless"),
}
_OTHER_NEED = reason("feel_needs", "they feel the need", stored_as="in need")


class Wants(NamedTuple):
    needs: Rows[NeedRow]
    outings: Rows[OutingRow]

    @classmethod
    def from_pack(cls, pack: Pack) -> "Wants":
        needs, outings = NeedRow.array(len(NEEDS.of(pack))), OutingRow.array(len(OUTINGS.of(pack)))
        for row, (key, need) in enumerate(NEEDS.of(pack).items()):
            names = purpose("need") + row, _REASONS.get(key, _OTHER_NEED)
            needs[row] = *names, *need.every_minutes, _usual_cost(pack, key), need.urgency, need.met_by_sleep
        for row, one in enumerate(OUTINGS.of(pack).values()):
            outings[row] = (
                *(service_bits(pack, [one.at]), one.stake, *one.minutes, *one.ages, *map(pack.minute_at, one.hours)),
                *(one.share, one.walk_minutes, one.price_percent, _kind(pack, one.news)),
                *(number_in(NEEDS.of(pack), one.need) - 1, Venture.__members__.get(one.at.upper(), Venture.VENUE)),
                *(
                    number_in(pack.activities, one.do) - 1,
                    day_bits(one.days),
                    one.in_shift,
                    one.on_credit,
                    one.news_percent,
                ),
            )
        return cls(needs, outings)


def _kind(pack: Pack, key: str | None) -> int:
    return number_in(pack.facts, key) if key in pack.facts and pack.facts[key].occurrence else 0


def _usual_cost(pack: Pack, need: str) -> int:
    ways, cost = [one for one in OUTINGS.of(pack).values() if one.need == need], 0
    for way in ways:
        prices = [venue.price for venue in VENUES.of(pack).values() if way.at in venue.serves]
        cost += way.share * way.price_percent * sum(prices) // max(1, len(prices))
    return min(cost // max(1, sum(way.share for way in ways)), 1 << 30)


def check_needs(pack: Pack) -> Iterator[Finding]:
    places = ["home", "work", "friend", *(name for venue in VENUES.of(pack).values() for name in venue.serves)]
    for key, need in NEEDS.of(pack).items():
        if need.every_minutes[0] == 0:
            yield ("needs", key, "every_minutes"), "it must be at least 1"
    for key, outing in OUTINGS.of(pack).items():
        path = "outings", key
        yield from unknown((*path, "need"), outing.need, NEEDS.of(pack), "need")
        yield from unknown((*path, "at"), outing.at, places, "place, or thing that a venue serves,")
        yield from unknown((*path, "do"), outing.do, pack.activities, "activity")
        yield from unknown(
            (*path, "news"), outing.news, [name for name in pack.facts if _kind(pack, name)], "kind of occurrence"
        )
        for number, time in enumerate(outing.hours):
            if pack.minute_at(time) is None:
                yield (*path, "hours", number), pack.not_a_time(time)
