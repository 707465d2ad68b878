"""What a character has in view: tiles, worked out again only when they have moved or turned, and people."""

import numpy as np

from ...content.schema.skills_and_items import Detail
from ...state.characters import Body
from ...state.compiling.kernels import compiled_on_demand
from ...state.player_memory import PAGE
from ...state.spots import corner_of, on_floor, shifted, x_of, y_of, z_of
from ...state.tables.records import Array, Grid, Rows, as_ints
from ...workers.active.snapshots.percept import FieldOfView
from ...workers.context import Context
from ...world.gear_lookup import SenseRow
from ...world.map.atlas import Atlas
from ...world.map.loaded_map import LoadedMap
from ...world.senses.detection import UNSENSED, is_unconscious, sense_of
from ...world.senses.sight import Cones, in_view, in_view_on, within_view
from .player_memory import PlayerMemory


def field_of_view(memory: PlayerMemory, who: int, body: Body) -> FieldOfView:
    loaded_map, asleep = memory.context.loaded_map, is_unconscious(body, memory.context.catalog)
    stance = int(body.at), int(body.facing), int(body.senses), asleep, loaded_map.version
    if (known := memory.fields_of_view.get(who)) and known.stance == stance:
        return known
    eye, cones = int(body.at), _cones(memory.context.gear.senses, int(body.senses))
    seen = in_view(loaded_map.atlas, cones, eye, int(body.facing)) & (not asleep)
    memory.fields_of_view[who] = view = FieldOfView(stance, *_pages(loaded_map, eye, seen), asleep)
    if loaded_map.palette.types["air"][view.tiles].any():
        seen = in_view_on(loaded_map.atlas, cones, eye, int(body.facing), z_of(eye) - 1)
        view.below = _pages(loaded_map, on_floor(eye, z_of(eye) - 1), seen)
    return view


def sees_tile(memory: PlayerMemory, who: int, body: Body, spot: int) -> bool:
    """On their own floor."""
    return bool(field_of_view(memory, who, body).shows(as_ints([spot]))[0])


def sensed_by(context: Context, own: Array, others: Array) -> list[list[int]]:
    """For the one body in `own`: the row of each other that it senses, the sense that does so best, and the detail."""
    found, stage = np.empty((len(others), 3), np.int64), context
    if is_unconscious(own[0], stage.catalog):
        return []
    rows: list[list[int]] = found[: _sense_all(stage.loaded_map.atlas, stage.gear.senses, own, others, found)].tolist()
    return rows


@compiled_on_demand
def _sense_all(atlas: Atlas, senses: Rows[SenseRow], own: Rows[Body], others: Rows[Body], found: Grid) -> int:
    count = farthest = 0
    for one in senses:
        farthest = max(farthest, one.range_tiles, one.all_round_tiles)
    for row in range(len(others)):
        other = others[row]
        if within_view(own[0].at, other.at, 2 + farthest * max(100, other.exposure) // 100):
            sense = sense_of(atlas, senses, own[0], other.at, other.exposure)
            if sense != UNSENSED and senses[sense].shows != Detail.NOTHING:
                found[count, 0], found[count, 1], found[count, 2] = row, sense, senses[sense].shows
                count += 1
    return count


def _cones(senses: Rows[SenseRow], bits: int) -> Cones:
    had = [one for number, one in enumerate(senses) if (bits << 1 | 1) >> number & 1 and one.shows == Detail.EVERYTHING]
    return (had[0].all_round_tiles, 360), *((one.range_tiles, one.cone_degrees) for one in had)


def _pages(loaded_map: LoadedMap, centre: int, seen: Array) -> tuple[int, Array]:
    """The corner and the tiles of the whole pages round `centre`, with 0 for what is not `seen`."""
    radius = len(seen) // 2
    first = shifted(centre, -radius, -radius)
    west, north, side = x_of(first) % PAGE, y_of(first) % PAGE, 2 * radius + 1
    corner = corner_of(first, PAGE)
    around = loaded_map.tiles(corner, -(-(west + side) // PAGE) * PAGE, -(-(north + side) // PAGE) * PAGE)
    tiles, square = np.zeros_like(around), np.s_[north : north + side, west : west + side]
    tiles[square] = around[square] * seen
    return corner, tiles
