"""The venues that someone knows of, and choosing one. They know its hours, and find out at the door if it is full."""

from typing import NamedTuple

from reachsim.api import (
    Atlas,
    Component,
    Limit,
    Limits,
    Now,
    PlaceId,
    Policy,
    Rows,
    Whereabouts,
    Write,
    count_hit,
    estimated_spot,
    group,
    is_between,
    kernel,
    mix,
    place_of,
    weekday,
)
from reachsim.game.money import Deal, Wallet, owner_of, pay
from reachsim.game.movement import MovementTuning, ticks_to_walk

from .pack_section import VenueRow, Venues, venue_row

KNOWN_VENUES = Limit("known_venues", Policy.KEEP_BEST, "a character knows of 14 venues")
_NEAR_MINUTES = 8  # within which one is as good as another


class KnownVenue(Component, rows=14, backed_up=True, stored_as="venues_known"):
    place: PlaceId


@group
class Guide(NamedTuple):
    """What a rule needs in order to choose a venue."""

    known: Write[Rows[KnownVenue]]
    where: Whereabouts
    venues: Venues
    atlas: Atlas
    movement: MovementTuning
    now: Now
    limits: Limits


@kernel
def is_open(venue: VenueRow, minute: int) -> bool:
    is_its_day = venue.days >> weekday(minute - venue.opens) & 1 == 1
    return is_its_day and is_between(minute, venue.opens, venue.closes)


@kernel
def minutes_between(guide: Guide, start: int, place: int) -> int:
    """On foot. From where they are, it counts from how far along their way they have come."""
    if start in (0, place):
        return 0
    here = (
        estimated_spot(guide.where, guide.now.tick)
        if start == guide.where.place
        else place_of(guide.atlas, start).entrance
    )
    return 1 + ticks_to_walk(here, place_of(guide.atlas, place).entrance, guide.movement) // guide.now.ticks_per_minute


@kernel
def minutes_to(guide: Guide, place: int) -> int:
    return minutes_between(guide, guide.where.place, place)


@kernel
def choose_venue(guide: Guide, serves: int, start: int, within: int, minute: int, minutes: int, luck: int) -> int:
    """One that is `within` so many minutes of the place `start`, and open for so many from when they would get there,
    setting out at a `minute`. The nearer, the likelier. 0 if they know of none.
    """
    return choose_other_venue(guide, serves, start, within, minute, minutes, luck, 0)


@kernel
def choose_other_venue(
    guide: Guide, serves: int, start: int, within: int, minute: int, minutes: int, luck: int, but: int
) -> int:
    chosen = total = 0
    for known in guide.known:
        row = venue_row(guide.venues, place_of(guide.atlas, known.place)) if known.place not in (0, but) else -1
        if row < 0 or not guide.venues.rows[row].serves & serves:
            continue
        walk, venue = minutes_between(guide, start, known.place), guide.venues.rows[row]
        if walk <= within and is_open(venue, minute + walk) and is_open(venue, minute + walk + minutes):
            weight = 1 + 100_000 // max(walk, _NEAR_MINUTES) ** 2
            total += weight
            if mix(luck ^ known.place) % total < weight:
                chosen = known.place
    return chosen


@kernel
def learn_venue(guide: Guide, place: int) -> None:
    """When they know their fill, it takes the place of the last that they learned of."""
    for known in guide.known:
        if known.place == place:
            return
    for known in guide.known:
        if known.place == 0:
            known.place = place
            return
    count_hit(guide.limits, KNOWN_VENUES, 1)
    guide.known[len(guide.known) - 1].place = place


@kernel
def forget_venue(guide: Guide, place: int) -> None:
    for known in guide.known:
        known.place *= known.place != place


@kernel
def buy(wallet: Wallet, guide: Guide, percent: int) -> None:
    """Pay the owner of the venue that they are at so many percent of its price."""
    place = place_of(guide.atlas, guide.where.place)
    row = venue_row(guide.venues, place)
    if row >= 0:
        pay(wallet, owner_of(guide.atlas, place), guide.venues.rows[row].price * percent // 100, Deal.PURCHASE.value)
