"""At a place, people find something to do it on: a bed, a desk, a seat. They learn that one is taken by seeing it."""

from reachsim.api import (
    WALKING,
    ActivityNumber,
    Amount,
    Atlas,
    Belief,
    Body,
    Catalog,
    Component,
    Confidence,
    Id,
    Int16,
    Me,
    Now,
    Phase,
    Place,
    Positive,
    Presence,
    Rows,
    Spot,
    TileKind,
    Tuning,
    When,
    Whereabouts,
    Write,
    dice,
    kernel,
    mix,
    place_of,
    purpose,
    rule,
    shifted,
    tile_at,
    touching,
    walkable,
    x_of,
    y_of,
)
from reachsim.game.people import Plan, arrived

from .steps import NOWHERE

_STATION, _ROAM = purpose("station"), purpose("roam")
_STROLL_TILES = 48


class TargetSpot(Component, stored_as="station"):
    """The tile that an Active character is making for, and what it is for."""

    at: Spot
    waypoint: Spot
    place: Id
    failed: Id  # the last place to which they found no way
    tries: Int16
    activity: ActivityNumber = WALKING


class StationTuning(Tuning, section="stations"):
    tries: Amount
    roam_minutes: Positive


@rule(When.ACTIVE_TICK, order=Phase.STEER + 20, stored_as="stations")
def choose_spot(
    me: Me,
    body: Body,
    presence: Presence,
    plan: Plan,
    where: Whereabouts,
    station: Write[TargetSpot],
    beliefs: Rows[Belief],
    atlas: Atlas,
    catalog: Catalog,
    tuning: StationTuning,
    now: Now,
) -> None:
    if plan.place == 0:
        station.place = 0
        return
    if plan.at:
        beside = touching(body.at, plan.at) and _seen_taken(beliefs, plan.at)
        spot = body.at if beside else plan.at
        if station.at != spot or station.activity != plan.activity:
            _make_for(station, spot, plan.place, plan.activity, 0)
        return
    promoted, activity = presence.since == now.tick or station.place == 0, catalog.activities[plan.activity]
    settled = station.place == plan.place and station.activity == plan.activity
    if promoted and arrived(plan, where) and body.activity == plan.activity:
        _make_for(station, body.at, plan.place, plan.activity, 0)
        return
    if not arrived(plan, where) and (promoted or not settled):
        door = place_of(atlas, plan.place).entrance
        if promoted or station.at != door or station.place != plan.place:
            _make_for(station, door, plan.place, WALKING, 0)
        return

    restless = activity.roams and dice(now, me.id, _ROAM) % (tuning.roam_minutes * now.ticks_per_minute) == 0
    in_place = body.at == station.at and body.activity == plan.activity
    if not settled or promoted or (in_place and restless):
        tries = 0
    elif not in_place and (not walkable(atlas, station.at) or _seen_taken(beliefs, station.at)):
        tries = min(station.tries + 1, 32_767)
    else:
        return
    spot = station_in(atlas, place_of(atlas, plan.place), body.at, activity.furniture, me.id, tries, tuning, now)
    _make_for(station, spot, plan.place, plan.activity, tries)


@kernel
def station_in(
    atlas: Atlas, place: Place, near: int, furniture: int, who: int, tries: int, tuning: StationTuning, now: Now
) -> int:
    """Their own piece of furniture, then the next ones, then a share of one, then the floor `near` a spot."""
    if furniture and tries < tuning.tries:
        pieces = _count_furniture(atlas, place, furniture, -1)[0]
        if pieces:
            corner = _count_furniture(atlas, place, furniture, (who + tries) % pieces)[1]
            return corner if 2 * tries < tuning.tries else shifted(corner, 1, 1)
    luck, spot = dice(now, who, _STATION + tries), place.entrance
    for attempt in range(32):
        candidate = _spot_near(place, near, mix(luck + attempt))
        tile = tile_at(atlas, candidate)
        if tile.cost > 0 and tile.kind != TileKind.DOOR:
            spot = candidate
            if not tile.furniture:
                break
    return spot


@kernel
def _spot_near(place: Place, near: int, dice: int) -> int:
    """Anywhere in a small place. Crossing a large one would take an hour."""
    width, height = min(place.width, _STROLL_TILES), min(place.height, _STROLL_TILES)
    west = max(0, min(place.width - width, x_of(near) - x_of(place.corner) - width // 2))
    north = max(0, min(place.height - height, y_of(near) - y_of(place.corner) - height // 2))
    return shifted(place.corner, west + dice % width, north + dice // width % height)


@kernel
def _count_furniture(atlas: Atlas, place: Place, furniture: int, until: int) -> tuple[int, int]:
    """Count the pieces, stopping at number `until`. Returns the count and the spot where it stopped."""
    count = 0
    for south in range(0, place.height, 2):
        for east in range(0, place.width, 2):
            tile = tile_at(atlas, shifted(place.corner, east, south))
            if tile.furniture == furniture and tile.cost > 0:
                if count == until:
                    return count, shifted(place.corner, east, south)
                count += 1
    return count, NOWHERE


@kernel
def _make_for(station: TargetSpot, spot: int, place: int, activity: int, tries: int) -> None:
    station.at, station.waypoint, station.place, station.activity, station.tries = spot, NOWHERE, place, activity, tries


@kernel
def _seen_taken(beliefs: Rows[Belief], spot: int) -> bool:
    for belief in beliefs:
        if belief.at == spot and belief.confidence == Confidence.DIRECT and belief.activity != WALKING:
            return True
    return False
