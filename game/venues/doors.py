"""At the door people find that a venue is full or shut, and try one other that they know of. At closing they leave."""

from reachsim.api import (
    LAST_TICK,
    Catalog,
    Character,
    Now,
    Phase,
    Place,
    Rosters,
    Tier,
    When,
    dice,
    headcount,
    kernel,
    place_of,
    purpose,
    reason,
    rule,
    tiles_outside,
)
from reachsim.game.people import Job, Motives, Urgency, redirect

from .choosing import Guide, choose_other_venue, is_open
from .pack_section import venue_row

_ELSEWHERE = purpose("elsewhere")
_DOOR_TILES, _ELSEWHERE_MINUTES = 12, 30

FULL = reason("doors", "the place that they tried first was full", stored_as="venue full")
SHUT = reason("doors", "the place that they tried first was shut", stored_as="venue shut")
GAVE_UP = reason("doors", "nowhere that they knew of was open and had room", stored_as="no venue")


@rule(When.MINUTE | When.THAW, order=Phase.PLAN + 75)
def check_the_door(
    own: Character, job: Job, motives: Motives, guide: Guide, rosters: Rosters, catalog: Catalog
) -> None:
    where, now = own.where, guide.now
    if own.control.controller or own.person.home == 0:
        return
    for motive in motives.rows:
        is_customer = motive.place not in (0, job.workplace, own.person.home) and motive.urgency < Urgency.ORDERS - 10
        if not is_customer or now.tick >= motive.until:
            continue
        place = place_of(guide.atlas, motive.place)
        row = venue_row(guide.venues, place)
        if row < 0 or not (where.place == place.id or _is_at_the_door(own, place, now)):
            continue
        venue, is_inside = guide.venues.rows[row], where.place == place.id and own.presence.tier >= Tier.BACKGROUND
        is_full = 400 * headcount(rosters, place.id) >= place.width * place.height * venue.capacity_percent
        if is_open(venue, now.minute) and (is_inside or not is_full):
            continue
        other = 0
        if motive.reason not in (FULL, SHUT) and not is_inside:
            luck = dice(now, own.me.id, _ELSEWHERE)
            other = choose_other_venue(
                guide, venue.serves, place.id, _ELSEWHERE_MINUTES, now.minute, 20, luck, place.id
            )
        if other:
            redirect(motive, other, motive.activity, FULL if is_open(venue, now.minute) else SHUT, now)
        elif motive.until == LAST_TICK:
            redirect(motive, own.person.home, catalog.basics[0].at_home, GAVE_UP, now)
        else:
            motive.until = now.tick


@kernel
def _is_at_the_door(own: Character, place: Place, now: Now) -> bool:
    """Someone who is being thawed may turn out to be there already."""
    if own.presence.tier < Tier.BACKGROUND:
        return True
    if own.where.destination != place.id:
        return False
    if own.presence.tier == Tier.ACTIVE:
        return tiles_outside(place, own.body.at) <= _DOOR_TILES
    return now.tick >= own.where.arrives
