"""Remembered tiles: taking in what is in view, and finding a way over nothing but what is remembered."""

from typing import Annotated, NamedTuple

import numpy as np

from ..state.compiling.kernels import compiled_on_demand, kernel
from ..state.player_memory import PAGE, Page, Remembered, memory_id
from ..state.spots import EAST, SOUTH, corner_of, neighbour, shifted, x_of, y_of
from ..state.tables.hash_map import ABSENT, find
from ..state.tables.records import Array, Grid, Ints, Rows, Shape, sparse_zeros
from ..state.tables.table import Table
from ..world.map.atlas import TileType
from ..world.navigation.distance_fields import DIAGONAL, STRAIGHT
from ..world.navigation.heap import pop, push

STEPS_AHEAD = 20  # as many as one word holds
MOST_TILES_SEARCHED = 60_000
TOO_FAR = -1
_BERTH = 12  # how many tiles someone will go out of their way rather than push past a person


def remember(pages: Table, owner: int, corner: int, seen: Array, tick: int) -> None:
    """`seen` holds palette numbers for whole pages, [y, x] from `corner`, and 0 where nothing is in view."""
    down, across = (size // PAGE for size in seen.shape)
    leaves = seen.reshape(down, PAGE, across, PAGE).swapaxes(1, 2).reshape(down * across, PAGE * PAGE)
    shown = np.flatnonzero(leaves.any(axis=1))
    corners: Ints = shifted(corner, shown % across * PAGE, shown // across * PAGE)  # type: ignore[assignment]
    ids = np.empty_like(corners)
    _page_ids(owner, corners, ids)
    if len(fresh := ids[~pages.holds(ids)]):
        pages.insert(fresh, pages.layout.blank(len(fresh)))
    batch, leaves = pages.borrow(ids), leaves[shown]
    tiles, page = batch[Remembered]["tile"], batch[Page]
    if (news := (leaves != 0) & (leaves != tiles)).any():
        np.copyto(tiles, leaves, where=news)
        page["owner"], page["corner"], page["changed"][news.any(axis=1)] = owner, corners, tick
        pages.commit(batch)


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
def _page_ids(owner: int, corners: Ints, ids: Ints) -> None:
    for number in range(len(corners)):
        ids[number] = memory_id(owner, corners[number])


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
