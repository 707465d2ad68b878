"""Following a route: a waypoint is a portal some way along it, and the waypoint's shared field leads there.

A waypoint on another floor means that the walker is to take the stairs or the lift that they stand on.
"""

import numpy as np

from ...state.compiling.kernels import compiled_on_demand, kernel
from ...state.spots import corner_of, neighbour, on_floor, same_floor, x_of, y_of, z_of
from ...state.tables.records import Ints
from ..map.atlas import Atlas, tile_at
from ..map.passages import is_shaft, landing_of
from .distance_fields import OPEN_STEP, SECTOR, UNREACHED, downhill, field_cost
from .routes import Router, search_route

NOWHERE = 0
LONG_JOURNEY_TILES = 256  # beyond which a Background journey is not traced, since too little of it is loaded
_LOOK_AHEAD = 10 * OPEN_STEP  # turn for the next waypoint this early, which rounds off the corners


@kernel
def _in_line(spot: int, other: int) -> bool:
    """Whether they are in the same square metre, or in ones that lie over each other."""
    return corner_of(on_floor(other, z_of(spot)), 2) == corner_of(spot, 2)


@kernel
def _next_waypoint(atlas: Atlas, router: Router, start: int, goal: int) -> int:
    """The farthest portal on the way whose window holds the whole way to it."""
    if field_cost(atlas, router.fields, goal, start) < UNREACHED:
        return goal
    waypoint = NOWHERE
    west = east = x_of(start) // SECTOR
    north = south = y_of(start) // SECTOR
    for step in range(search_route(atlas, router, start, goal) - 1, -1, -1):
        at = router.portals[router.path[step]].at
        if not same_floor(at, start):
            return at if _in_line(start, at) else waypoint
        x, y = x_of(at) // SECTOR, y_of(at) // SECTOR
        if max(x - west, east - x, y - north, south - y) > 1:
            break
        waypoint, west, east, north, south = at, min(west, x), max(east, x), min(north, y), max(south, y)
    return waypoint


@kernel
def steer(atlas: Atlas, router: Router, spot: int, waypoint: int, goal: int) -> int:
    """The waypoint to head for now, or NOWHERE if `goal` cannot be reached. Pass NOWHERE to start a route."""
    if waypoint != NOWHERE and not same_floor(waypoint, spot) and _in_line(spot, waypoint):
        return waypoint
    left = UNREACHED if waypoint == NOWHERE else field_cost(atlas, router.fields, waypoint, spot)
    is_landing = is_shaft(tile_at(atlas, waypoint).passage)
    if left < UNREACHED and (waypoint == goal or (not _in_line(spot, waypoint) if is_landing else left > _LOOK_AHEAD)):
        return waypoint
    # Planning on from the waypoint, not from the walker, means that every new waypoint is nearer the goal.
    ahead = left < UNREACHED and not is_landing
    onward = _next_waypoint(atlas, router, waypoint if ahead else spot, goal)
    if ahead and left and (onward == NOWHERE or field_cost(atlas, router.fields, onward, spot) == UNREACHED):
        return waypoint
    return onward


@kernel
def spot_along(atlas: Atlas, router: Router, start: int, goal: int, done: int, whole: int) -> int:
    """Where a walker is after `done / whole` of the way, or NOWHERE if there is none."""
    spot, target = start, goal
    left = field_cost(atlas, router.fields, goal, start)
    if left < UNREACHED:
        left -= left * done // whole
    else:
        step = search_route(atlas, router, start, goal) - 1
        if step < 0:
            return NOWHERE
        total = router.search[0].cost
        while step >= 0 and router.portals[router.path[step]].cost <= total * done // whole:
            spot, step = router.portals[router.path[step]].at, step - 1
        left = total - total * done // whole
        if step >= 0:
            target = router.portals[router.path[step]].at
            left = router.portals[router.path[step]].cost - total * done // whole
    while left < field_cost(atlas, router.fields, target, spot) < UNREACHED:
        spot = neighbour(spot, downhill(atlas, router.fields, target, spot, 0))
    return spot


def trace(atlas: Atlas, router: Router, start: int, goal: int) -> list[int] | None:
    """Every tile that a lone walker would tread, both ends included."""
    spots = np.empty(1024, np.int64)
    while (count := _trace(atlas, router, start, goal, spots)) > len(spots):
        spots = np.empty(count, np.int64)
    return [int(spot) for spot in spots[:count]] or None


@compiled_on_demand
def _trace(atlas: Atlas, router: Router, spot: int, goal: int, spots: Ints) -> int:
    count, waypoint = 0, NOWHERE
    while True:
        waypoint = steer(atlas, router, spot, waypoint, goal)
        if waypoint == NOWHERE:
            return 0
        if count < len(spots):
            spots[count] = spot
        count += 1
        if spot == goal:
            return count
        if same_floor(spot, waypoint):
            spot = neighbour(spot, downhill(atlas, router.fields, waypoint, spot, 0))
        else:
            spot = landing_of(atlas, spot, z_of(waypoint))
