"""The built-in focus. It strolls from one public place to the next: out on one bearing for hours, and then back."""

from reachsim.api import (
    EAST,
    FAR,
    LAST_TICK,
    SOUTH,
    TOWN_CENTRE,
    Amount,
    Atlas,
    Body,
    Catalog,
    Control,
    Controller,
    Me,
    Now,
    Phase,
    PlaceKind,
    Positive,
    Tuning,
    When,
    dice,
    direction_to,
    has_region,
    kernel,
    mix,
    place_of,
    places_in,
    purpose,
    reason,
    region_at,
    roll,
    rule,
    same_floor,
    shifted,
    space_of,
    spot_within,
    streets_at,
    ticks_in,
    tiles_apart,
)
from reachsim.game.movement import NO_WAY, Intent
from reachsim.game.people import Motives, Urgency, begin_stay, motive_row, propose

_BEARING, _AIM, _WANDER = purpose("bearing"), purpose("aim"), purpose("wander")
LOOKING_AROUND = reason("wander", "they are looking around", stored_as=1415032574)


class WanderTuning(Tuning, section="wander"):
    stride_tiles: Amount
    linger_minutes: Amount
    bearing_minutes: Positive


@rule(When.ACTIVE_MINUTE, order=Phase.PLAN + 50)
def wander(
    me: Me,
    body: Body,
    control: Control,
    motives: Motives,
    intent: Intent,
    atlas: Atlas,
    catalog: Catalog,
    tuning: WanderTuning,
) -> None:
    if control.controller != Controller.WANDERER or motives.plan.alarmed:
        return
    now, row = motives.now, motive_row(motives, _WANDER)
    if row < 0:
        place = _public_place_near(atlas, _aim(me, body, atlas, tuning, now), motives.plan.place)
        propose(motives, _WANDER, place, catalog.basics[0].wandering, Urgency.PRESSING.value, LAST_TICK, LOOKING_AROUND)
    elif not begin_stay(motives, _WANDER, tuning.linger_minutes) and intent.reason == NO_WAY:
        motives.rows[row].until = min(motives.rows[row].until, now.tick + ticks_in(now, tuning.linger_minutes))


@kernel
def _aim(me: Me, body: Body, atlas: Atlas, tuning: WanderTuning, now: Now) -> int:
    luck = dice(now, me.id, _AIM)
    if space_of(body.at):
        return spot_within(place_of(atlas, streets_at(body.at)), luck)
    leg = now.tick // now.ticks_per_minute // tuning.bearing_minutes
    bearing = direction_to(body.at, TOWN_CENTRE) if leg % 2 else roll(now.seed, leg, me.id, _BEARING) % 8
    direction, stride = (bearing + mix(luck) % 3 + 7) % 8, min(tuning.stride_tiles, 2048)
    while not has_region(atlas, region_at(shifted(body.at, EAST[direction] * stride, SOUTH[direction] * stride))):
        stride //= 2
    return shifted(body.at, EAST[direction] * stride, SOUTH[direction] * stride)


@kernel
def _public_place_near(atlas: Atlas, aim: int, leaving: int) -> int:
    """The streets themselves will do in a region that has nothing else."""
    streets = place_of(atlas, streets_at(aim))
    nearest, least = streets.id, FAR
    for row in places_in(atlas, streets.id):
        place = atlas.places[row]
        is_open = place.kind > PlaceKind.HOME and not place.closed and not place.locks
        is_open = is_open and same_floor(place.corner, streets.corner)
        if is_open and place.id != leaving and tiles_apart(aim, place.entrance) < least:
            nearest, least = place.id, tiles_apart(aim, place.entrance)
    return nearest
