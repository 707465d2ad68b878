"""Gives each character who enters the Active tier a spot: where their day has brought them, out of every focus's sight.

Anyone for whom there is no such spot is left unplaced, and stays in Background.
"""

from typing import NamedTuple

from reachsim.api import (
    ABSENT,
    LONG_JOURNEY_TILES,
    WALKING,
    Actors,
    Atlas,
    Body,
    Catalog,
    Controller,
    Everyone,
    Grid,
    Ints,
    Keyring,
    Now,
    Passage,
    Phase,
    Presence,
    Router,
    Scratch,
    SightTuning,
    When,
    Whereabouts,
    clear_line,
    contains,
    direction_to,
    estimated_spot,
    find,
    for_someone,
    group,
    is_generated,
    kernel,
    on_floor,
    place_at,
    place_of,
    put,
    ring_step,
    rule,
    shifted,
    sight_range,
    space_of,
    spot_along,
    streets_of,
    tile_at,
    tiles_along_axes,
    walkable,
    within_view,
    x_of,
    y_of,
)
from reachsim.game.people import Plan, arrived

from .steps import NOWHERE, STANDING, layer_of, nearest_free, note_bodies
from .target_spots import StationTuning, station_in

_FLOOR_TRIES = 24
_JOIN_RINGS = 48


class _Scene(NamedTuple):
    taken: Grid
    eyes: Ints
    watchers: int
    range_tiles: int


@group
class _Travellers(NamedTuple):
    presences: Everyone[Presence]
    plans: Everyone[Plan]
    wheres: Everyone[Whereabouts]
    keyrings: Everyone[Keyring]


@rule(When.PROMOTION, order=Phase.MOVE, stored_as="arrival")
def place_arrivals(
    actors: Actors,
    travellers: _Travellers,
    atlas: Atlas,
    router: Router,
    catalog: Catalog,
    scratch: Scratch,
    sight: SightTuning,
    tuning: StationTuning,
    now: Now,
) -> None:
    bodies, controls = actors.bodies, actors.controls
    note_bodies(scratch.lookup, bodies)
    watchers = 0
    for row in range(len(bodies)):
        # A focus that has joined or landed on this tick has seen nothing yet, and should find the place full.
        if (
            controls[row].controller != Controller.NOBODY
            and max(travellers.presences[row].since, controls[row].landed) < now.tick
        ):
            scratch.numbers[watchers] = bodies[row].at
            watchers += 1
    scene = _Scene(scratch.lookup, scratch.numbers, watchers, sight_range(sight))

    for row in range(len(bodies)):
        body, plan, where = bodies[row], travellers.plans[row], travellers.wheres[row]
        if body.placed:
            continue
        spot, posture, activity = NOWHERE, STANDING, WALKING
        if controls[row].controller != Controller.NOBODY:
            spot = nearest_free(atlas, scene.taken, where.target, _JOIN_RINGS)
        elif arrived(plan, where):
            spot = _at_station(atlas, scene, actors.everyone[row].id, body, plan, catalog, tuning, now)
            if spot != NOWHERE:
                posture, activity = catalog.activities[plan.activity].posture, plan.activity
        if spot == NOWHERE and controls[row].controller == Controller.NOBODY:
            spot = _on_the_way(atlas, for_someone(router, travellers.keyrings[row].barred), scene, where, now)
        if spot == NOWHERE:
            continue
        if spot != body.at:
            body.facing = direction_to(spot, where.target)
        body.at, body.posture, body.activity, body.placed = spot, posture, activity, 1
        body.place, body.company = place_at(atlas, spot), 0
        put(scene.taken, layer_of(spot, posture), row)


@kernel
def _fits(atlas: Atlas, scene: _Scene, spot: int, posture: int) -> bool:
    if not walkable(atlas, spot) or find(scene.taken, layer_of(spot, posture)) != ABSENT:
        return False
    for watcher in range(scene.watchers):
        eye = int(scene.eyes[watcher])
        if within_view(eye, spot, scene.range_tiles) and clear_line(atlas, eye, spot):
            return False
    return True


@kernel
def _at_station(
    atlas: Atlas, scene: _Scene, who: int, body: Body, plan: Plan, catalog: Catalog, tuning: StationTuning, now: Now
) -> int:
    place, activity = place_of(atlas, plan.place), catalog.activities[plan.activity]
    if body.activity == plan.activity and contains(place, body.at) and _fits(atlas, scene, body.at, activity.posture):
        return body.at
    for tries in range(tuning.tries + _FLOOR_TRIES):
        spot = station_in(atlas, place, place.entrance, activity.furniture, who, tries, tuning, now)
        if _fits(atlas, scene, spot, activity.posture):
            return spot
    return NOWHERE


@kernel
def _on_the_way(atlas: Atlas, router: Router, scene: _Scene, where: Whereabouts, now: Now) -> int:
    """As far along the real route as the journey has come, or as near to that as will do."""
    origin, whole = where.origin, where.arrives - where.departed
    done = min(now.tick - where.departed, whole)
    if origin == where.target:  # there already, but in plain sight: they come in from the street instead
        origin = place_of(atlas, streets_of(where.place)).entrance
        done = whole = 2 * tiles_along_axes(origin, where.target) + 1
    shift, east, south = 0, x_of(where.target) - x_of(origin), y_of(where.target) - y_of(origin)
    generated = is_generated(space_of(origin))
    while abs(shift) <= 2 * whole and not (generated and max(abs(east), abs(south)) > LONG_JOURNEY_TILES):
        spot = spot_along(atlas, router, origin, where.target, max(0, min(whole, done + shift)), whole)
        if spot == NOWHERE:
            break
        if _fits(atlas, scene, spot, STANDING):
            return spot
        shift = -shift if shift < 0 else -(shift + shift // 2 + 2)
    if tile_at(atlas, origin).passage == Passage.GATE:  # which anyone may be seen to come through
        return nearest_free(atlas, scene.taken, origin, 2)
    return _out_of_doors(atlas, scene, on_floor(estimated_spot(where, now.tick), 0)) if generated else NOWHERE


@kernel
def _out_of_doors(atlas: Atlas, scene: _Scene, near: int) -> int:
    for ring in range(0, _JOIN_RINGS, 2):
        for south in range(-ring, ring + 1, 2):
            for east in range(-ring, ring + 1, max(2, ring_step(ring, south))):
                spot = shifted(near, east, south)
                if tile_at(atlas, spot).outdoors and walkable(atlas, spot) and _fits(atlas, scene, spot, STANDING):
                    return spot
    return NOWHERE
