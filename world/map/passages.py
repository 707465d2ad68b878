"""Ways off a floor: stairs and lifts within a space, and gates between spaces."""

from collections import deque
from typing import NamedTuple

import numpy as np

from ...content.schema.drawn_maps import Passage
from ...state.compiling.kernels import kernel
from ...state.spots import corner_of, on_floor, space_of, z_of
from ...state.tables.hash_map import ABSENT, find, new_index, put
from ...state.tables.records import Grid, as_ints
from .atlas import Atlas, tile_at
from .regions import is_unfilled

_SPACE_BITS = 13


class Gates(NamedTuple):
    """Those that are open. A moving location's is one while it lies at a dock."""

    ends: Grid  # rows of (here, there), each way
    ways: Grid  # an index from two spaces to the row of the first gate on the way from one to the other


def gates_between(pairs: Grid) -> Gates:
    ends = as_ints(np.concatenate((pairs, pairs[:, ::-1])))
    into: dict[int, list[tuple[int, int]]] = {}
    for row, (here, there) in enumerate(ends.tolist()):
        into.setdefault(space_of(there), []).append((space_of(here), row))
    rows = {}
    for goal in into:
        reached, waiting = {goal}, deque([goal])
        while waiting:
            for space, row in into[waiting.popleft()]:
                if space not in reached:
                    reached.add(space)
                    waiting.append(space)
                    rows[_way(space, goal)] = row
    ways = new_index(len(rows))
    for key, row in rows.items():
        put(ways, key, row)
    return Gates(ends, ways)


@kernel
def _way(start: int, goal: int) -> int:
    return start << _SPACE_BITS | goal


@kernel
def towards(gates: Gates, spot: int, goal: int) -> int:
    """`goal` if it is in the same space, else the gate to take first, or 0 if none leads there now."""
    if space_of(spot) == space_of(goal):
        return goal
    row = find(gates.ways, _way(space_of(spot), space_of(goal)))
    return 0 if row == ABSENT else int(gates.ends[row, 0])


@kernel
def beyond(gates: Gates, spot: int) -> int:
    """The far end of the gate at `spot`, or 0."""
    for row in range(len(gates.ends)):
        if gates.ends[row, 0] == corner_of(spot, 2):
            return int(gates.ends[row, 1])
    return 0


@kernel
def is_shaft(passage: int) -> bool:
    """Whether a `Passage` leads to another floor: stairs or a lift."""
    return passage == Passage.STAIRS or passage == Passage.LIFT


@kernel
def landing_of(atlas: Atlas, spot: int, z: int) -> int:
    """Where the shaft at `spot` takes someone who is bound for floor `z`, or 0. Stairs go one floor at a time."""
    kind, way = tile_at(atlas, spot).passage, 1 if z > z_of(spot) else -1
    if not is_shaft(kind) or z == z_of(spot):
        return 0
    landing = on_floor(spot, z if kind == Passage.LIFT else z_of(spot) + way)
    for between in range(z_of(spot) + way, z_of(landing), way):
        if tile_at(atlas, on_floor(spot, between)).passage != kind and not is_unfilled(atlas, on_floor(spot, between)):
            return 0
    return landing if tile_at(atlas, landing).passage == kind else 0


@kernel
def steps_through(passage: int, floors: int) -> int:
    """How many steps on open ground take as long."""
    return 10 + floors if passage == Passage.LIFT else 6 * floors if passage == Passage.STAIRS else 4
