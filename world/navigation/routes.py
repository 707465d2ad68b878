"""Routes: A* over the portals between sectors.

Geometry is at least two tiles thick, so a sector's side has at most four openings, long ones counted as two. Stairs and
lifts are portals too. Ground that is not loaded is taken to be open, so a route may end at its edge for now.
A sector's portals and the costs between them are worked out when a search first enters it, and again for someone to
whom its locks open differently. Ties go by the order of
discovery, never by where a chunk happens to be stored, so a cold cache gives the same route as a warm one.
"""

from typing import Annotated, NamedTuple

import numpy as np

from ...content.schema.drawn_maps import Passage
from ...state.compiling.kernels import compiled, kernel
from ...state.spaces import is_generated
from ...state.spots import corner_of, floors_apart, neighbour, on_floor, shifted, space_of, x_of, y_of, z_of
from ...state.tables.fast_words import LANES
from ...state.tables.hash_map import ABSENT, find
from ...state.tables.records import Array, Grid, Int32, Int64, Ints, Record, Rows, Shape, Spot, sparse_zeros
from ..map.atlas import CHUNK, Atlas, tile_at, walkable
from ..map.passages import is_shaft, steps_through
from ..map.regions import is_unfilled
from .distance_fields import (
    DIAGONAL,
    MOST_AVOIDED,
    OPEN_STEP,
    SECTOR,
    STRAIGHT,
    UNREACHED,
    Fields,
    flood_sector,
    forget_fields,
    is_passable,
    new_fields,
    obstacles_key,
    sector_cost,
)
from .heap import pop, push

_SIDES = 16  # portals in a sector: four on each of its north, east, south and west sides
_PORTALS = _SIDES + 32  # and its stairs and lifts
_QUEUED = 420  # entries of the heap, for each sector
# On a generated map, how much more than thrice the straight line a route may cost: enough to go round a landmark.
_SLACK = 1200 * OPEN_STEP


class _Portal(Record):
    at: Spot
    search: Int64  # the search that `cost` and `parent` belong to
    cost: Int64
    parent: Int32
    # Of a sector's first portal: how many it has, or 0 until it is worked out; its locks; and what was barred then.
    count: Int32
    locks: Int64
    barred: Int64


class _Search(Record):
    number: Int64
    cheapest_ground: Int64
    heap_size: Int64
    pushes: Int64
    cost: Int64  # of the route that was found


class Router(NamedTuple):
    """The pathfinder's caches and working space. A rule asks for it to pass it to `steer`."""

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
        sparse_zeros((max(portals // _PORTALS * _QUEUED, 1 << 16), 2), np.int64),
        sparse_zeros((portals + _PORTALS,), np.int64),
        np.empty(_PORTALS, np.int64),
        _Search.array(cheapest_ground=palette["cost"][palette["cost"] > 0].min()),
    )


@kernel
def for_someone(router: Router, barred: int) -> Router:
    """The same caches, for a walker to whom these locks do not open."""
    return _with(router, barred, 0)


@kernel
def avoiding(router: Router, spot: int) -> Router:
    """The same, for a walker who also keeps off the square metre of `spot`. It takes up to six."""
    old, count = router.fields, min(router.fields.obstacles + 1, MOST_AVOIDED)
    old.avoided[count - 1] = corner_of(spot, 2)
    return _with(router, old.barred, count)


@kernel
def _with(router: Router, barred: int, obstacles: int) -> Router:
    old, portals, crossings, heap, path, to_goal, search = router
    fields = Fields(
        barred, obstacles, old.avoided, old.rows, old.costs, old.about, old.used, old.work, old.sources, old.lanes
    )
    return Router(fields, portals, crossings, heap, path, to_goal, search)


@compiled
def forget_around(atlas: Atlas, router: Router, chunks: Ints) -> None:
    """Drop whatever was worked out from the chunks with these corners, which have come, gone or changed."""
    for chunk in chunks:
        forget_fields(router.fields, chunk)
        for south in range(-SECTOR, CHUNK + 1, SECTOR):
            for east in range(-SECTOR, CHUNK + 1, SECTOR):
                for z in range(max(-128, z_of(chunk) - 1), min(128, z_of(chunk) + 2)):  # for their shafts
                    first = _first_portal(atlas, on_floor(shifted(chunk, east, south), z))
                    if first >= 0 and router.portals[first].count:
                        router.portals[first].count = 0


@kernel
def _first_portal(atlas: Atlas, spot: int) -> int:
    """Below 0 if its chunk is not loaded."""
    chunk = find(atlas.chunk_rows, corner_of(spot, CHUNK))
    return ((chunk * 4 + y_of(spot) % CHUNK // SECTOR) * 4 + x_of(spot) % CHUNK // SECTOR) * _PORTALS


@kernel
def _sector(atlas: Atlas, router: Router, spot: int) -> int:
    """The first portal of the sector that holds a walkable `spot`."""
    first = _first_portal(atlas, spot)
    head = router.portals[first]
    obstacles = obstacles_key(router.fields, shifted(corner_of(spot, SECTOR), -2, -2), SECTOR + 4)
    if head.count and head.barred == head.locks & router.fields.barred ^ obstacles:
        return first
    head.locks = 0
    for south in range(-2, SECTOR + 1, 2):
        for east in range(-2, SECTOR + 1, 2):
            head.locks |= tile_at(atlas, shifted(corner_of(spot, SECTOR), east, south)).lock
    head.barred = head.locks & router.fields.barred ^ obstacles
    for portal in range(first, first + _SIDES):
        router.portals[portal].at = 0
    _find_openings(atlas, router, corner_of(spot, SECTOR), first)
    head.count = _SIDES + _find_shafts(atlas, router, corner_of(spot, SECTOR), first + _SIDES)
    for start in range(first, first + head.count, LANES):
        count = min(LANES, first + head.count - start)
        for lane in range(count):
            router.fields.sources[lane] = router.portals[start + lane].at
        flood_sector(atlas, router.fields, corner_of(spot, SECTOR), router.fields.sources[:count])
        for lane in range(count):
            for other in range(head.count if router.fields.sources[lane] else 0):
                cost = sector_cost(router.fields, lane, router.portals[first + other].at)
                router.crossings[start + lane, other] = cost
    return first


@kernel
def _flood_from(atlas: Atlas, router: Router, spot: int) -> None:
    router.fields.sources[0] = spot
    flood_sector(atlas, router.fields, corner_of(spot, SECTOR), router.fields.sources[:1])


@kernel
def _find_openings(atlas: Atlas, router: Router, corner: int, first: int) -> None:
    for side in range(4):
        edge = shifted(corner, SECTOR - 1 if side == 1 else 0, SECTOR - 1 if side == 2 else 0)
        along, unfilled = shifted(0, 1 - side % 2, side % 2), _is_frontier(atlas, neighbour(edge, 2 * side))
        portal, run = first + 4 * side, 0
        for offset in range(0, SECTOR + 1, 2):
            here = edge + offset * along
            is_open = offset < SECTOR and is_passable(atlas, router.fields, here)
            is_open = is_open and (unfilled or is_passable(atlas, router.fields, neighbour(here, 2 * side)))
            if run and (not is_open or run == SECTOR // 2):
                router.portals[portal].at = here - run // 2 * along
                portal, run = portal + 1, 0
            run += 2 * is_open


@kernel
def _find_shafts(atlas: Atlas, router: Router, corner: int, first: int) -> int:
    """Of metres side by side that lead to the same floor, the north-west one stands for all. Returns how many."""
    count = 0
    for south in range(0, SECTOR, 2):
        for east in range(0, SECTOR, 2):
            spot, is_needed = shifted(corner, east, south), False
            kind = tile_at(atlas, spot).passage
            for way in range(-1, 2 if is_shaft(kind) else -1):  # 0 is for floors that are not loaded
                follows = east > 0 and _leads(atlas, shifted(spot, -2, 0), kind, way, True)
                follows = follows or (south > 0 and _leads(atlas, shifted(spot, 0, -2), kind, way, True))
                is_needed = is_needed or (not follows and _leads(atlas, spot, kind, way, False))
            if is_needed and count < _PORTALS - _SIDES:
                router.portals[first + count].at = spot
                count += 1
    return count


@kernel
def _leads(atlas: Atlas, spot: int, kind: int, way: int, for_all: bool) -> bool:
    """Whether such a shaft is open both here and so many floors up; with `for_all`, without a lock."""
    here, there = tile_at(atlas, spot), tile_at(atlas, on_floor(spot, max(-128, min(127, z_of(spot) + way))))
    is_open = here.passage == kind and there.passage == kind and here.cost > 0 and there.cost > 0
    return is_open and not (for_all and here.lock | there.lock)


@kernel
def _is_frontier(atlas: Atlas, spot: int) -> bool:
    return z_of(spot) == 0 and is_unfilled(atlas, spot)


@kernel
def least_cost(router: Router, start: int, goal: int) -> int:
    east, south = abs(x_of(goal) - x_of(start)), abs(y_of(goal) - y_of(start))
    level = STRAIGHT * max(east, south) + (DIAGONAL - STRAIGHT) * min(east, south)
    return 2 * router.search[0].cheapest_ground * level + floors_apart(start, goal) * OPEN_STEP


@kernel
def _reach(router: Router, number: int, so_far: int, step: int, parent: int, goal: int) -> None:
    """Queue a portal, if this is the best way to it so far."""
    portal, search = router.portals[number], router.search[0]
    cost = so_far + int(step)
    if (
        step == UNREACHED
        or search.heap_size == len(router.heap)
        or (portal.search == search.number and portal.cost <= cost)
    ):
        return
    portal.search, portal.cost, portal.parent = search.number, cost, parent
    search.pushes += 1
    push(router.heap, search.heap_size, ((cost + least_cost(router, portal.at, goal)) << 26) - search.pushes, number)
    search.heap_size += 1


@kernel
def _reach_floors(atlas: Atlas, router: Router, number: int, goal: int) -> None:
    """Queue a shaft's other landings. Between the street and the goal, it runs through floors that are not loaded."""
    at, cost = router.portals[number].at, router.portals[number].cost
    kind, low, high = tile_at(atlas, at).passage, min(0, z_of(goal)), max(0, z_of(goal))
    for way in (-1, 1):
        for z in range(z_of(at) + way, 128 if way > 0 else -129, way):
            landing = on_floor(at, z)
            if tile_at(atlas, landing).passage == kind:
                first = _sector(atlas, router, landing)
                for other in range(first + _SIDES, first + router.portals[first].count):
                    if router.portals[other].at == landing:
                        _reach(router, other, cost, steps_through(kind, abs(z - z_of(at))) * OPEN_STEP, number, goal)
            elif not (is_unfilled(atlas, landing) and (z > low if way < 0 else z < high)):
                break


@kernel
def search_route(atlas: Atlas, router: Router, start: int, goal: int) -> int:
    """Fill `path` with the portals from the last back to the first. Returns how many: 0 if there is no way."""
    is_there = walkable(atlas, goal)
    if space_of(start) != space_of(goal) or not (walkable(atlas, start) and (is_there or _is_frontier(atlas, goal))):
        return 0
    search, portals, straight = router.search[0], router.portals, least_cost(router, start, goal)
    search.number, search.heap_size, search.pushes = search.number + 1, 0, 0
    first, last = _sector(atlas, router, start), _sector(atlas, router, goal) if is_there else ABSENT
    _flood_from(atlas, router, start)
    for number in range(first, first + portals[first].count):
        _reach(router, number, 0, sector_cost(router.fields, 0, portals[number].at), ABSENT, goal)
    if is_there:
        _flood_from(atlas, router, goal)
        for offset in range(portals[last].count):
            router.to_goal[offset] = sector_cost(router.fields, 0, portals[last + offset].at)

    best, best_cost = ABSENT, 1 << 36
    if is_generated(space_of(start)):  # or the search for a place that is cut off would cover all that is loaded
        best_cost = (
            3 * straight + _SLACK + steps_through(Passage.STAIRS.value, abs(z_of(start)) + abs(z_of(goal))) * OPEN_STEP
        )
    while search.heap_size and router.heap[0, 0] >> 26 < best_cost - 1:
        promised, number = int(router.heap[0, 0]) >> 26, int(router.heap[0, 1])
        search.heap_size -= 1
        pop(router.heap, search.heap_size)
        at, cost, offset = portals[number].at, portals[number].cost, number % _PORTALS
        if promised >= cost + least_cost(router, at, goal):  # it has been reached by a better way since
            continue
        left = router.to_goal[offset] if number - offset == last else UNREACHED
        has_crossed = portals[number].parent // _PORTALS == number // _PORTALS  # then the way to the rest was shorter
        for other in range(0 if has_crossed else portals[number - offset].count):
            _reach(router, number - offset + other, cost, router.crossings[number, other], number, goal)
        across = neighbour(at, offset % _SIDES // 4 * 2)
        if offset >= _SIDES:
            _reach_floors(atlas, router, number, goal)
        elif walkable(atlas, across):
            step = (tile_at(atlas, at).cost + tile_at(atlas, across).cost) * STRAIGHT
            _reach(router, _sector(atlas, router, across) + (offset + 8) % _SIDES, cost, step, number, goal)
        elif least_cost(router, at, goal) < straight:
            left = min(left, least_cost(router, at, goal) * 5 // 4)
        if left < UNREACHED and cost + left < best_cost:
            best, best_cost = number, cost + left

    count, search.cost = 0, best_cost
    while best != ABSENT:
        router.path[count] = best
        best, count = portals[best].parent, count + 1
    return count
