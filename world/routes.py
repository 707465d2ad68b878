"""Routes: A* over the portals between sectors picks a waypoint, and the waypoint's shared field leads there.

Geometry is at least two tiles thick, so a sector's side has at most four openings, long ones counted as two.
A sector's portals and the costs between them are worked out when a search first enters it. Ties go by the order of
discovery, never by where a chunk happens to be stored, so a cold cache gives the same route as a warm one.
"""

from typing import Annotated, NamedTuple

import numpy as np

from ..state.index import ABSENT, find
from ..state.kernels import compiled_on_demand, kernel
from ..state.records import Array, Grid, Int32, Int64, Ints, Record, Rows, Shape, Spot, sparse_zeros
from ..state.spots import corner_of, neighbour, same_floor, shifted, x_of, y_of
from .atlas import CHUNK, Atlas, tile_at, walkable
from .fields import (
    DIAGONAL,
    OPEN_STEP,
    SECTOR,
    STRAIGHT,
    UNREACHED,
    Fields,
    downhill,
    field_cost,
    flood_sector,
    new_fields,
    sector_cost,
)
from .heap import pop, push

NOWHERE = 0
_PORTALS = 16  # in a sector: four on each of its north, east, south and west sides
_LOOK_AHEAD = 10 * OPEN_STEP  # turn for the next waypoint this early, which rounds off the corners


class _Portal(Record):
    at: Spot
    search: Int64  # the search that `cost` and `parent` belong to
    cost: Int64
    parent: Int32
    mapped: Int32  # of a sector's first portal: whether the sector has been worked out


class _Search(Record):
    number: Int64
    cheapest_ground: Int64
    heap_size: Int64
    pushes: Int64


class Router(NamedTuple):
    fields: Fields
    portals: Rows[_Portal]
    crossings: Annotated[Array, Shape(np.int32, 2)]  # [portal, other portal of its sector]
    heap: Grid
    path: Ints
    to_goal: Ints  # from each portal of the goal's sector
    search: Rows[_Search]


def new_router(chunks: int, palette: Array) -> Router:
    portals = chunks * (CHUNK // SECTOR) ** 2 * _PORTALS
    return Router(
        new_fields(),
        sparse_zeros((portals,), _Portal.dtype),
        sparse_zeros((portals, _PORTALS), np.int32),
        sparse_zeros((portals * (_PORTALS + 1), 2), np.int64),
        sparse_zeros((portals + _PORTALS,), np.int64),
        np.empty(_PORTALS, np.int64),
        _Search.array(cheapest_ground=palette["cost"][palette["cost"] > 0].min()),
    )


@kernel
def _sector(atlas: Atlas, router: Router, spot: int) -> int:
    """The first portal of the sector that holds a walkable `spot`."""
    chunk = find(atlas.chunk_rows, corner_of(spot, CHUNK))
    first = ((chunk * 4 + y_of(spot) % CHUNK // SECTOR) * 4 + x_of(spot) % CHUNK // SECTOR) * _PORTALS
    if router.portals[first].mapped:
        return first
    router.portals[first].mapped = 1
    corner = corner_of(spot, SECTOR)
    for side in range(4):
        edge = shifted(corner, SECTOR - 1 if side == 1 else 0, SECTOR - 1 if side == 2 else 0)
        along = shifted(0, 1 - side % 2, side % 2)
        portal, run = first + 4 * side, 0
        for offset in range(0, SECTOR + 1, 2):
            here = edge + offset * along
            is_open = offset < SECTOR and walkable(atlas, here) and walkable(atlas, neighbour(here, 2 * side))
            if run and (not is_open or run == SECTOR // 2):
                router.portals[portal].at = here - run // 2 * along
                portal, run = portal + 1, 0
            run += 2 * is_open
    for portal in range(first, first + _PORTALS):
        if router.portals[portal].at:
            flood_sector(atlas, router.fields, router.portals[portal].at)
            for other in range(_PORTALS):
                router.crossings[portal, other] = sector_cost(router.fields, router.portals[first + other].at)
    return first


@kernel
def _reach(router: Router, number: int, so_far: int, step: int, parent: int, goal: int) -> None:
    """Queue a portal, if this is the best way to it so far."""
    portal, search = router.portals[number], router.search[0]
    cost = so_far + int(step)
    if step == UNREACHED or (portal.search == search.number and portal.cost <= cost):
        return
    portal.search, portal.cost, portal.parent = search.number, cost, parent
    east, south = abs(x_of(goal) - x_of(portal.at)), abs(y_of(goal) - y_of(portal.at))
    left = 2 * search.cheapest_ground * (STRAIGHT * max(east, south) + (DIAGONAL - STRAIGHT) * min(east, south))
    search.pushes += 1
    push(router.heap, search.heap_size, ((cost + left) << 26) - search.pushes, number)
    search.heap_size += 1


@kernel
def _search(atlas: Atlas, router: Router, start: int, goal: int) -> int:
    """Fill `path` with the portals from the goal back to the start. Returns how many: 0 if there is no way."""
    if not (same_floor(start, goal) and walkable(atlas, start) and walkable(atlas, goal)):
        return 0
    search, portals = router.search[0], router.portals
    search.number, search.heap_size, search.pushes = search.number + 1, 0, 0
    first, last = _sector(atlas, router, start), _sector(atlas, router, goal)
    flood_sector(atlas, router.fields, start)
    for number in range(first, first + _PORTALS):
        _reach(router, number, 0, sector_cost(router.fields, portals[number].at), ABSENT, goal)
    flood_sector(atlas, router.fields, goal)
    for offset in range(_PORTALS):
        router.to_goal[offset] = sector_cost(router.fields, portals[last + offset].at)

    best, best_cost = ABSENT, 1 << 36
    while search.heap_size and router.heap[0, 0] >> 26 < best_cost - 1:
        number = int(router.heap[0, 1])
        search.heap_size -= 1
        pop(router.heap, search.heap_size)
        at, cost, offset = portals[number].at, portals[number].cost, number % _PORTALS
        to_goal = router.to_goal[offset] if number - offset == last else UNREACHED
        if to_goal < UNREACHED and cost + to_goal < best_cost:
            best, best_cost = number, cost + to_goal
        for other in range(_PORTALS):
            _reach(router, number - offset + other, cost, router.crossings[number, other], number, goal)
        across = neighbour(at, offset // 4 * 2)
        step = (tile_at(atlas, at).cost + tile_at(atlas, across).cost) * STRAIGHT
        _reach(router, _sector(atlas, router, across) + (offset + 8) % _PORTALS, cost, step, number, goal)

    count = 0
    while best != ABSENT:
        router.path[count] = best
        best, count = portals[best].parent, count + 1
    return count


@kernel
def _next_waypoint(atlas: Atlas, router: Router, start: int, goal: int) -> int:
    """The farthest portal on the way whose window holds the whole way to it."""
    if field_cost(atlas, router.fields, goal, start) < UNREACHED:
        return goal
    waypoint = NOWHERE
    west = east = x_of(start) // SECTOR
    north = south = y_of(start) // SECTOR
    for step in range(_search(atlas, router, start, goal) - 1, -1, -1):
        at = router.portals[router.path[step]].at
        x, y = x_of(at) // SECTOR, y_of(at) // SECTOR
        if max(x - west, east - x, y - north, south - y) > 1:
            break
        waypoint, west, east, north, south = at, min(west, x), max(east, x), min(north, y), max(south, y)
    return waypoint


@kernel
def steer(atlas: Atlas, router: Router, spot: int, waypoint: int, goal: int) -> int:
    """The waypoint to head for now, or NOWHERE if `goal` cannot be reached. Pass NOWHERE to start a route."""
    left = UNREACHED if waypoint == NOWHERE else field_cost(atlas, router.fields, waypoint, spot)
    if left < UNREACHED and (waypoint == goal or left > _LOOK_AHEAD):
        return waypoint
    # Planning on from the waypoint, not from the walker, means that every new waypoint is nearer the goal.
    onward = _next_waypoint(atlas, router, waypoint if left < UNREACHED else spot, goal)
    if onward != NOWHERE and field_cost(atlas, router.fields, onward, spot) == UNREACHED:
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
        step = _search(atlas, router, start, goal) - 1
        if step < 0:
            return NOWHERE
        last = router.portals[router.path[0]]
        total = last.cost + field_cost(atlas, router.fields, goal, last.at)
        while step >= 0 and router.portals[router.path[step]].cost <= total * done // whole:
            spot, step = router.portals[router.path[step]].at, step - 1
        left = total - total * done // whole
        if step >= 0:
            target = router.portals[router.path[step]].at
            left = router.portals[router.path[step]].cost - total * done // whole
    while field_cost(atlas, router.fields, target, spot) > left:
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
        spot = neighbour(spot, downhill(atlas, router.fields, waypoint, spot, 0))
