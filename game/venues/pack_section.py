"""The pack's `venues`, and the same as a table for rules."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from reachsim.api import (
    Days,
    Finding,
    Id,
    Int8,
    Int16,
    Int32,
    Int64,
    Ints,
    Model,
    Name,
    Names,
    Pack,
    Place,
    PlaceKind,
    Record,
    Rows,
    Section,
    day_bits,
    is_generated,
    kernel,
    number_in,
    place_named,
    space_of,
    unknown,
)

OTHERS = "social"  # the key for any meeting place that has no entry of its own
_MOST_SERVICES = 62


class Venue(Model):
    serves: Annotated[Names, Field(min_length=1)]
    """What people come for, in words of the pack's own. `outings` ask for them."""
    hours: tuple[str, str] = ("0:00", "0:00")
    days: Days = []
    price: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    capacity_percent: Annotated[int, Field(ge=1, le=100)] = 60
    """People for each 100 square metres."""
    staff: Annotated[int, Field(ge=0, le=16)] = 0
    """About how many work there, besides the owner."""
    staff_role: Name | None = None


VENUES: Section[dict[str, Venue]] = Section(
    "venues",
    Annotated[dict[Name, Venue], Field(max_length=1000)],
    {},
    "By building, or by the name of a drawn place. `social` is for all other meeting places.",
)


class VenueRow(Record):
    place: Id  # for one that is drawn
    serves: Int64  # from `service_bits`
    price: Int32
    opens: Int16
    closes: Int16
    staff_role: Int16
    days: Int8
    capacity_percent: Int8
    staff: Int8


class Venues(NamedTuple):
    rows: Rows[VenueRow]
    by_building: Ints  # a row or -1; the last is for other meeting places

    @classmethod
    def from_pack(cls, pack: Pack) -> "Venues":
        venues = VENUES.of(pack)
        rows = VenueRow.array(len(venues))
        for row, (key, one) in enumerate(venues.items()):
            hours, role = (pack.minute_at(time) for time in one.hours), number_in(pack.roles, one.staff_role) - 1
            what = place_named(pack, key), service_bits(pack, one.serves), one.price
            rows[row] = *what, *hours, role, day_bits(one.days), one.capacity_percent, one.staff
        return cls(rows, np.array([number_in(venues, key) - 1 for key in (*pack.buildings, OTHERS)], np.int64))


def service_bits(pack: Pack, wanted: list[str]) -> int:
    """A bit for each of these that some venue serves."""
    return sum(1 << bit for bit, name in enumerate(_services(pack)) if name in wanted)


def _services(pack: Pack) -> list[str]:
    return list(dict.fromkeys(name for venue in VENUES.of(pack).values() for name in venue.serves))


@kernel
def venue_row(venues: Venues, place: Place) -> int:
    """The row of `venues.rows` for a place, or -1 if it is no venue."""
    if place.kind <= PlaceKind.HOME:
        return -1
    if not is_generated(space_of(place.corner)):
        for row in range(len(venues.rows)):
            if venues.rows[row].place == place.id:
                return row
    row = venues.by_building[place.building] if place.building >= 0 else -1
    return int(venues.by_building[-1] if row < 0 and place.kind == PlaceKind.SOCIAL else row)


def check_venues(pack: Pack) -> Iterator[Finding]:
    for key, venue in VENUES.of(pack).items():
        if key != OTHERS and not place_named(pack, key):
            yield from unknown(("venues", key), key, pack.buildings, "building or drawn place")
        yield from unknown(("venues", key, "staff_role"), venue.staff_role, pack.roles, "role")
        if venue.staff and not venue.staff_role:
            yield ("venues", key, "staff"), "say what they are, with `staff_role`"
        for number, time in enumerate(venue.hours):
            if pack.minute_at(time) is None:
                yield ("venues", key, "hours", number), pack.not_a_time(time)
    if len(_services(pack)) > _MOST_SERVICES:
        yield ("venues",), f"they serve over {_MOST_SERVICES} different things"
