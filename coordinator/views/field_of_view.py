"""The tiles that a character has in view, worked out again only when they have moved or turned."""

from typing import Annotated

import numpy as np

from ...state.characters import Body
from ...state.compiling.kernels import compiled_on_demand
from ...state.player_memory import PAGE, Tiles
from ...state.spots import corner_of, on_floor, shifted, x_of, y_of, z_of
from ...state.tables.hash_map import ABSENT, find
from ...state.tables.records import Array, Shape, as_ints
from ...workers.active.snapshots.percept import FieldOfView
from ...world.map.atlas import CHUNK, Atlas, number_in
from ...world.senses.detection import is_unconscious
from ...world.senses.sight import in_view, in_view_on
from .player_memory import PlayerMemory


def field_of_view(memory: PlayerMemory, who: int, body: Body) -> FieldOfView:
    loaded_map, asleep = memory.context.loaded_map, is_unconscious(body, memory.context.catalog)
    eye, facing, senses = body.at, body.facing, body.senses
    stance = eye, facing, senses, asleep, loaded_map.version
    if (known := memory.fields_of_view.get(who)) and known.stance == stance:
        return known
    atlas, cones = loaded_map.atlas, memory.cones(senses)
    seen = in_view(atlas, cones, eye, facing)
    corner, tiles, has_air = _pages(atlas, eye, np.zeros_like(seen) if asleep else seen)
    memory.fields_of_view[who] = view = FieldOfView(stance, corner, tiles, asleep)
    if has_air:
        view.below = _pages(atlas, on_floor(eye, z_of(eye) - 1), in_view_on(atlas, cones, eye, facing, z_of(eye) - 1))[
            :2
        ]
    return view


def sees_tile(memory: PlayerMemory, who: int, body: Body, spot: int) -> bool:
    """On their own floor."""
    return bool(field_of_view(memory, who, body).shows(as_ints([spot]))[0])


def _pages(atlas: Atlas, centre: int, seen: Array) -> tuple[int, Array, int]:
    """The corner and the tiles of the whole pages round `centre`, with 0 for what is not `seen`, and if any is air."""
    side = len(seen)
    first = shifted(centre, -(side // 2), -(side // 2))
    tiles = np.zeros([-(-(start % PAGE + side) // PAGE) * PAGE for start in (y_of(first), x_of(first))], np.int16)
    return corner_of(first, PAGE), tiles, _look_up(atlas, first, seen.view(np.int8), tiles)


@compiled_on_demand
def _look_up(atlas: Atlas, first: int, seen: Annotated[Array, Shape(np.int8, 2)], tiles: Tiles) -> int:
    has_air, corner, chunk = 0, 0, ABSENT
    for y in range(len(seen)):
        for x in range(len(seen)):
            if seen[y, x]:
                spot = shifted(first, x, y)
                if corner_of(spot, CHUNK) != corner:
                    corner = corner_of(spot, CHUNK)
                    chunk = find(atlas.chunk_rows, corner)
                number = number_in(atlas, chunk, spot)
                tiles[y_of(first) % PAGE + y, x_of(first) % PAGE + x] = number
                has_air |= atlas.palette[number].air
    return has_air
