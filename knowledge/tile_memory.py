"""Remembered tiles: taking in what is in view, and finding a way over nothing but what is remembered."""

from typing import Annotated, NamedTuple

import numpy as np

from ..state.compiling.kernels import compiled_on_demand, kernel
from ..state.player_memory import PAGE, Page, Remembered, Tiles, memory_id
from ..state.spots import EAST, SOUTH, corner_of, neighbour, shifted, x_of, y_of
from ..state.tables.hash_map import ABSENT, find
from ..state.tables.records import Array, Grid, Rows, Shape, sparse_zeros
from ..state.tables.table import Table
from ..world.map.atlas import TileType
from ..world.navigation.distance_fields import DIAGONAL, STRAIGHT
from ..world.navigation.heap import pop, push

STEPS_AHEAD = 20  # as many as one word holds
MOST_TILES_SEARCHED = 60_000
TOO_FAR = -1
_BERTH = 12  # how many tiles someone will go out of their way rather than push past a person


def remember(pages: Table, views: list[tuple[int, int, Array]], tick: int) -> list[list[int]]:
    """Each view is an owner, a corner, and palette numbers for whole pages from there, with 0 for what is not seen.

    Returns the id, the owner and the corner of each page that has changed.
    """
    room, count, held = sum(seen.size for *_, seen in views) // PAGE**2, 0, pages.column(Remembered)
    found, leaves = np.empty((room, 3), np.int64), np.empty((room, PAGE**2), np.int16)
    for owner, corner, seen in views:
        count = _pages_with_news(pages.index, held, owner, corner, seen, found, leaves, count)
    if count:
        ids = found[:count, 0].copy()
        if len(fresh := ids[~pages.holds(ids)]):
            pages.insert(fresh, pages.layout.blank(len(fresh)))
        batch = pages.borrow(ids)
        _take_in(found, leaves, tick, batch[Page], batch[Remembered])
        pages.commit(batch)
    changed: list[list[int]] = found[:count].tolist()
    return changed


def remembered_tile(pages: Table, owner: int, spot: int) -> int:
    slot = find(pages.index, memory_id(owner, corner_of(spot, PAGE)))
    return 0 if slot == ABSENT else int(pages.column(Remembered)["tile"][slot, _cell(spot)])


def steps_towards(pages: Table, palette: Array, owner: int, start: int, goal: int, crowded: int, barred: int) -> int:
    """The first steps of the best remembered way, packed as in `Control.steps`, or 0 if there is none, or TOO_FAR.

    `crowded` has a bit for each direction in which somebody stands next to `start`; `barred`, for each lock to avoid.
    """
    heap = sparse_zeros((8 * MOST_TILES_SEARCHED + 1, 2), np.int64)
    trail = _Trail(pages.index, palette, sparse_zeros((len(pages) * PAGE * PAGE, 2), np.int64), heap, owner, barred)
    return _search(trail, pages.column(Remembered), start, goal, crowded)


class _Trail(NamedTuple):
    slots: Grid
    palette: Rows[TileType]
    marks: Annotated[Array, Shape(np.int64, 2)]  # for each remembered tile: 1 + its cost from the goal, and the way on
    heap: Grid
    owner: int
    barred: int


@compiled_on_demand
def _pages_with_news(
    slots: Grid,
    held: Rows[Rows[Remembered]],
    owner: int,
    corner: int,
    seen: Tiles,
    found: Grid,
    leaves: Tiles,
    count: int,
) -> int:
    for north in range(0, seen.shape[0], PAGE):
        for west in range(0, seen.shape[1], PAGE):
            page, leaf, in_view = shifted(corner, west, north), leaves[count], 0
            for y in range(PAGE):
                line = seen[north + y, west : west + PAGE]
                for x in range(PAGE):
                    leaf[y * PAGE + x] = line[x]
                    in_view |= line[x]
            slot = find(slots, memory_id(owner, page)) if in_view else ABSENT
            has_news = in_view != 0 and (slot == ABSENT or _has_news(leaf, held[slot]))
            found[count, 0], found[count, 1], found[count, 2] = memory_id(owner, page), owner, page
            count += has_news
    return count


@kernel
def _has_news(seen: Array, held: Rows[Remembered]) -> bool:
    for cell in range(PAGE * PAGE):
        if seen[cell] and seen[cell] != held[cell].tile:
            return True
    return False


@compiled_on_demand
def _take_in(found: Grid, leaves: Tiles, tick: int, pages: Rows[Page], held: Rows[Rows[Remembered]]) -> None:
    for row in range(len(pages)):
        pages[row].owner, pages[row].corner, pages[row].changed = found[row, 1], found[row, 2], tick
        for cell in range(PAGE * PAGE):
            held[row][cell].tile = leaves[row, cell] or held[row][cell].tile


@kernel
def _cell(spot: int) -> int:
    return y_of(spot) % PAGE * PAGE + x_of(spot) % PAGE


@kernel
def _ground(trail: _Trail, tiles: Rows[Rows[Remembered]], spot: int) -> tuple[int, int]:
    """A tile's row of `marks`, and its cost: 0 if it is unknown, or known to be solid."""
    slot = find(trail.slots, memory_id(trail.owner, corner_of(spot, PAGE)))
    if slot == ABSENT:
        return 0, 0
    tile = trail.palette[tiles[slot][_cell(spot)].tile]
    return slot * PAGE * PAGE + _cell(spot), 0 if tile.lock & trail.barred else int(tile.cost)


@compiled_on_demand
def _search(trail: _Trail, tiles: Rows[Rows[Remembered]], start: int, goal: int, crowded: int) -> int:
    """A* from the goal, so that the marks lead forwards. Ties go by order of discovery, never by slot."""
    marks, heap = trail.marks, trail.heap
    marks[_ground(trail, tiles, goal)[0], 0], heap[0, 1] = 1, goal
    size = pushes = 1
    for _ in range(MOST_TILES_SEARCHED):
        if size == 0 or heap[0, 1] == start:
            break
        here, size = heap[0, 1], size - 1
        pop(heap, size)
        node, ground = _ground(trail, tiles, here)
        for way in range(8):
            there = neighbour(here, way)
            other, beyond = _ground(trail, tiles, there)
            if way % 2 and beyond:
                beyond *= _ground(trail, tiles, shifted(here, EAST[way], 0))[1] > 0
                beyond *= _ground(trail, tiles, shifted(here, 0, SOUTH[way]))[1] > 0
            cost = marks[node, 0] + (ground + beyond) * (DIAGONAL if way % 2 else STRAIGHT)
            cost += _BERTH * 200 * STRAIGHT * (there == start and crowded >> (way + 4) % 8 & 1)
            if beyond and (marks[other, 0] == 0 or cost < marks[other, 0]):
                east, south = abs(x_of(start) - x_of(there)), abs(y_of(start) - y_of(there))
                left = 200 * (STRAIGHT * max(east, south) + (DIAGONAL - STRAIGHT) * min(east, south))
                marks[other, 0], marks[other, 1] = cost, (way + 4) % 8
                push(heap, size, ((cost + left) << 20) - pushes, there)
                size, pushes = size + 1, pushes + 1
    if size == 0 or heap[0, 1] != start:
        return TOO_FAR if size else 0
    steps = count = 0
    while start != goal and count < STEPS_AHEAD:
        way = marks[_ground(trail, tiles, start)[0], 1]
        steps, count, start = steps | way << 3 * count, count + 1, neighbour(start, way)
    return steps | 1 << 3 * count
