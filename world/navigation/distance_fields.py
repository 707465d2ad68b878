"""Distance fields: the cost of walking from each tile of a small window to one target.

The world is cut into 16×16 sectors. A target's window is its own sector and the eight around it, and everyone who is
heading for that target shares the field. Fields are a cache: each is a pure function of the tiles, and of
which of the locks in its window are barred to the walker, and of what they are avoiding there.
"""

from typing import Annotated, NamedTuple

import numpy as np

from ...state.compiling.kernels import kernel
from ...state.rng import mix
from ...state.spots import EAST, SOUTH, corner_of, neighbour, same_floor, shifted, x_of, y_of
from ...state.tables.fast_words import LANES, lower_lanes
from ...state.tables.hash_map import ABSENT, clear, drop, find, new_index, put
from ...state.tables.records import Array, Grid, Ints, Shape, sparse_zeros
from ..map.atlas import CHUNK, Atlas, can_step, cost_for, tile_at

SECTOR = 16
WINDOW = 3 * SECTOR
UNREACHED = 1 << 30
STRAIGHT, DIAGONAL = 5, 7
OPEN_STEP = 2 * 100 * STRAIGHT  # one straight step across open ground

_STRIDE = WINDOW + 2  # a rim of wall saves checking the edges
_CELLS = _STRIDE * _STRIDE
_QUEUE = 4096
_KEPT = 1024
MOST_AVOIDED = 6

Costs = Annotated[Array, Shape(np.int32, 1)]
_Lanes = Annotated[Array, Shape(np.int32, 2)]


class Fields(NamedTuple):
    barred: int  # the locks that do not open for whoever is asking
    obstacles: int  # how many of `avoided` they go round
    avoided: Ints  # the corners of square metres
    rows: Grid  # an index from a target to its row of `costs`
    costs: Annotated[Array, Shape(np.int32, 2)]
    about: Grid  # for each row that has been used: its target, its key in the index, and the locks in its window
    used: Ints
    work: Annotated[Array, Shape(np.int32, 2)]  # the ground, a queue, and which cells are in it
    sources: Ints  # room for those of one flood
    lanes: _Lanes  # for each cell of the last sector that was flooded, its cost from each source


def new_fields() -> Fields:
    costs = sparse_zeros((_KEPT, _CELLS), np.int32)
    about, used = np.zeros((_KEPT, 3), np.int64), np.zeros(1, np.int64)
    work, lanes = np.zeros((3, _QUEUE), np.int32), sparse_zeros((_CELLS, LANES), np.int32)
    avoided, sources = np.zeros(MOST_AVOIDED, np.int64), np.zeros(LANES, np.int64)
    return Fields(0, 0, avoided, new_index(_KEPT), costs, about, used, work, sources, lanes)


@kernel
def forget_fields(fields: Fields, chunk: int) -> None:
    """Drop those whose windows touch the chunk with this corner."""
    for row in range(fields.used[0]):
        target, key = int(fields.about[row, 0]), int(fields.about[row, 1])
        east, south = x_of(target) - x_of(chunk), y_of(target) - y_of(chunk)
        near = same_floor(target, chunk) and min(east, south) >= -SECTOR and max(east, south) < CHUNK + SECTOR
        if near and find(fields.rows, key) == row:
            drop(fields.rows, key)


@kernel
def is_passable(atlas: Atlas, fields: Fields, spot: int) -> bool:
    for number in range(fields.obstacles):
        if fields.avoided[number] == corner_of(spot, 2):
            return False
    return cost_for(atlas, fields.barred, spot) > 0


@kernel
def obstacles_key(fields: Fields, corner: int, size: int) -> int:
    """It stands for those that are in a square, and is 0 if none is."""
    key = 0
    for number in range(fields.obstacles):
        key ^= mix(fields.avoided[number]) * _is_within(fields.avoided[number], corner, size)
    return key


@kernel
def _is_within(spot: int, corner: int, size: int) -> bool:
    east, south = x_of(spot) - x_of(corner), y_of(spot) - y_of(corner)
    return same_floor(spot, corner) and 0 <= east < size and 0 <= south < size


@kernel
def _cell(corner: int, spot: int) -> int:
    return (y_of(spot) - y_of(corner) + 1) * _STRIDE + x_of(spot) - x_of(corner) + 1


@kernel
def _read_ground(atlas: Atlas, fields: Fields, corner: int, size: int, is_own: bool) -> int:
    """Unless it `is_own`, it is for a walker whom nothing bars. Returns the locks in the square and round it."""
    ground, locks = fields.work[0], 0
    for y in range(-2, size + 1, 2):
        for x in range(-2, size + 1, 2):
            tile, here = tile_at(atlas, shifted(corner, x, y)), (y + 1) * _STRIDE + x + 1
            locks |= tile.lock
            if 0 <= x < size and 0 <= y < size:
                cost = 0 if tile.lock & fields.barred * is_own else tile.cost
                ground[here] = ground[here + 1] = ground[here + _STRIDE] = ground[here + _STRIDE + 1] = cost
    for along in range(size + 2):
        ground[along] = ground[(size + 1) * _STRIDE + along] = 0
        ground[along * _STRIDE] = ground[along * _STRIDE + size + 1] = 0
    for number in range(fields.obstacles * is_own):
        if _is_within(fields.avoided[number], corner, size):
            here = _cell(corner, fields.avoided[number])
            ground[here] = ground[here + 1] = ground[here + _STRIDE] = ground[here + _STRIDE + 1] = 0
    return locks


@kernel
def _flood(atlas: Atlas, fields: Fields, corner: int, source: int, costs: Costs, is_own: bool) -> int:
    """A step costs the sum of its two tiles, so a field reads the same both ways. Returns the locks that it met."""
    ground, queue, queued = fields.work[0], fields.work[1], fields.work[2]
    locks = _read_ground(atlas, fields, corner, WINDOW, is_own)
    for here in range(_CELLS):
        costs[here] = UNREACHED
    head, tail = 0, 0
    if ground[_cell(corner, source)]:
        queue[0], tail = _cell(corner, source), 1
        costs[queue[0]] = 0
    while head != tail:
        here = queue[head]
        head = (head + 1) % _QUEUE
        queued[here] = 0
        for direction in range(8):
            east, south = EAST[direction], SOUTH[direction] * _STRIDE
            there = here + east + south
            cost = costs[here] + (ground[here] + ground[there]) * (DIAGONAL if direction % 2 else STRAIGHT)
            if cost < costs[there] and ground[there] and ground[here + east] and ground[here + south]:
                costs[there] = cost
                if not queued[there]:
                    queued[there], queue[tail] = 1, there
                    tail = (tail + 1) % _QUEUE
    return locks


@kernel
def flood_sector(atlas: Atlas, fields: Fields, corner: int, sources: Ints) -> None:
    """Work out the costs within a sector from up to `LANES` spots at once, for `sector_cost` to read."""
    ground, lanes = fields.work[0], fields.lanes
    _read_ground(atlas, fields, corner, SECTOR, True)
    for y in range(1, SECTOR + 1):
        for here in range(y * _STRIDE + 1, y * _STRIDE + SECTOR + 1):
            for lane in range(LANES):
                lanes[here, lane] = UNREACHED
    for lane in range(len(sources)):
        if sources[lane] and ground[_cell(corner, sources[lane])]:
            lanes[_cell(corner, sources[lane]), lane] = 0
    _sweep(ground, lanes, 1)
    way = -1
    while _sweep(ground, lanes, way):
        way = -way


@kernel
def _sweep(ground: Costs, lanes: _Lanes, way: int) -> int:
    """Through a sector from its first tile, or for -1 its last. Returns 0 if it found no shorter way."""
    shorter, first = 0, _STRIDE + 1 if way > 0 else SECTOR * (_STRIDE + 1)
    for y in range(SECTOR):
        for x in range(SECTOR):
            here = first + way * (y * _STRIDE + x)
            own, above = ground[here], here - way * _STRIDE
            if own and ground[above]:
                shorter |= lower_lanes(lanes, here, above, (own + ground[above]) * STRAIGHT)
                for side in (-1, 1):
                    if ground[here + side] and ground[above + side]:
                        shorter |= lower_lanes(lanes, here, above + side, (own + ground[above + side]) * DIAGONAL)
            if own and ground[here - way]:
                shorter |= lower_lanes(lanes, here, here - way, (own + ground[here - way]) * STRAIGHT)
    return shorter


@kernel
def sector_cost(fields: Fields, lane: int, spot: int) -> int:
    return int(fields.lanes[_cell(corner_of(spot, SECTOR), spot), lane]) if spot else UNREACHED


@kernel
def _window_corner(target: int) -> int:
    return shifted(corner_of(target, SECTOR), -SECTOR, -SECTOR)


@kernel
def field_cost(atlas: Atlas, fields: Fields, target: int, spot: int) -> int:
    """The cost of walking from `spot` to `target` without leaving the target's window, or UNREACHED."""
    corner = _window_corner(target)
    if not _is_within(spot, corner, WINDOW):
        return UNREACHED
    row = find(fields.rows, target)
    if row == ABSENT:
        row = _field(atlas, fields, target, target)
    barred = int(fields.about[row, 2]) & fields.barred ^ obstacles_key(fields, corner, WINDOW)
    if barred != 0:
        key = mix(mix(target) ^ barred) | 1 << 62  # above any spot
        row = find(fields.rows, key)
        if row == ABSENT:
            row = _field(atlas, fields, target, key)
    return int(fields.costs[row, _cell(corner, spot)])


@kernel
def _field(atlas: Atlas, fields: Fields, target: int, key: int) -> int:
    """Work one out, and return its row."""
    if fields.used[0] == _KEPT:
        clear(fields.rows)
        fields.used[0] = 0
    row = int(fields.used[0])
    fields.used[0] += 1
    put(fields.rows, key, row)
    locks = _flood(atlas, fields, _window_corner(target), target, fields.costs[row], key != target)
    fields.about[row, 0], fields.about[row, 1], fields.about[row, 2] = target, key, locks
    return row


@kernel
def downhill(atlas: Atlas, fields: Fields, target: int, spot: int, avoided: int) -> int:
    """The best direction that leads nearer to `target`, or -1. `avoided` has a bit for each direction to leave out."""
    best, best_cost = -1, UNREACHED
    now, ground = field_cost(atlas, fields, target, spot), tile_at(atlas, spot).cost
    for direction in range(8):
        there = neighbour(spot, direction)
        left = field_cost(atlas, fields, target, there)
        if left < now and not avoided >> direction & 1 and can_step(atlas, spot, direction):
            cost = left + (ground + tile_at(atlas, there).cost) * (DIAGONAL if direction % 2 else STRAIGHT)
            if cost < best_cost:
                best, best_cost = direction, cost
    return best
