"""Which chunks are loaded: those round the Active, and where they are bound. The set is state, like any table.

What a focus could see is loaded at once. The rest is filled by workers, a few chunks a tick, before anyone gets there.
"""

from typing import NamedTuple

import numpy as np

from ...content.schema.drawn_maps import Passage
from ...state.characters import Body, Control, Directive, Whereabouts, estimated_spot, is_street
from ...state.compiling.kernels import compiled, kernel
from ...state.limits import Limit, Policy
from ...state.spaces import is_generated
from ...state.spots import corner_of, on_floor, shifted, space_of, x_of, y_of, z_of
from ...state.tables.layout import Batch
from ...state.tables.records import Ints, Rows
from ...state.terrain import Loaded
from ...workers.context import Context
from ...world.map.atlas import CHUNK, Atlas, place_of, tile_at
from ...world.map.regions import is_unfilled
from ...world.navigation.waypoints import LONG_JOURNEY_TILES
from ...world.senses.sight import sight_range
from ..characters import Characters
from .ground import Ground

AHEAD_TILES = 64
FILLS_PER_TICK = 4
SWEEP_TICKS = 200  # how often chunks are unloaded, and the least that one stays
_WALKER_TILES, _DOORSTEP_TILES = 40, 16

CHUNK_FILLS = Limit("chunk_fills", Policy.CARRY_OVER, "workers fill 4 chunks of the map on one tick")


class _Tally(NamedTuple):
    corners: Ints  # as many as fit, with repeats
    total: Ints
    margin: int
    loaded_too: int


def focus_tiles(context: Context) -> int:
    """How far a focus can come to see before the next review."""
    return sight_range(context.sight) + context.tiers.review_ticks + 2


def load_for_foci(characters: Characters, ground: Ground) -> None:
    ground.load(_wanted(characters, only_in_view=True))


def load_for_arrivals(ground: Ground, newcomers: Batch) -> None:
    """Wherever their journeys may have brought them."""
    atlas, tally = ground.context.loaded_map.atlas, _tally(256, 0)
    while (count := _tally_journeys(atlas, newcomers[Whereabouts], ground.tick, tally)) > len(tally.corners):
        tally = _tally(count, 0)
    ground.load(sorted(set(tally.corners[:count].tolist())))


def chunks_to_fill(characters: Characters, ground: Ground) -> list[int]:
    """Load what has been filled before, unload what nobody is near, and return the jobs for this tick."""
    table = ground.chunks
    if characters.tick % SWEEP_TICKS < characters.context.tiers.review_ticks:
        old = table.ids[table.column(Loaded)["since"] <= characters.tick - SWEEP_TICKS]
        if len(idle := np.setdiff1d(old, _wanted(characters, margin=AHEAD_TILES // 2))):
            ground.unload(idle.tolist())
    if not (wanted := _wanted(characters)):
        characters.ledger.unfilled = 0
        return []
    load_for_foci(characters, ground)
    wanted = [corner for corner in wanted if corner not in characters.context.loaded_map.rows]
    unfilled = ground.unfilled(wanted)
    ground.load(sorted(set(wanted).difference(unfilled)))
    characters.ledger.unfilled = len(unfilled) > FILLS_PER_TICK
    characters.runner.count_hit(CHUNK_FILLS, characters.ledger.unfilled)
    return unfilled[:FILLS_PER_TICK]


def _tally(room: int, margin: int) -> _Tally:
    return _Tally(np.empty(room, np.int64), np.zeros(1, np.int64), margin, int(margin > 0))


def _wanted(characters: Characters, *, only_in_view: bool = False, margin: int = 0) -> list[int]:
    """Those that are not loaded, or with a margin, all."""
    atlas, tally = characters.context.loaded_map.atlas, _tally(256, margin)
    rows = [characters.active.column(component) for component in (Body, Control, Whereabouts, Directive)]
    bounds = focus_tiles(characters.context), int(only_in_view), characters.tick
    while (count := _tally_active(atlas, rows[0], rows[1], rows[2], rows[3], *bounds, tally)) > len(tally.corners):
        tally = _tally(count, margin)
    return sorted(set(tally.corners[:count].tolist()))


@kernel
def _note_box(atlas: Atlas, tally: _Tally, corner: int, width: int, height: int) -> None:
    if not is_generated(space_of(corner)):
        return
    first = shifted(corner, -tally.margin, -tally.margin)
    for south in range(0, y_of(first) % CHUNK + height + 2 * tally.margin, CHUNK):
        for east in range(0, x_of(first) % CHUNK + width + 2 * tally.margin, CHUNK):
            chunk = shifted(corner_of(first, CHUNK), east, south)
            if tally.loaded_too or is_unfilled(atlas, chunk):
                if tally.total[0] < len(tally.corners):
                    tally.corners[tally.total[0]] = chunk
                tally.total[0] += 1


@kernel
def _note_round(atlas: Atlas, tally: _Tally, spot: int, z: int, tiles: int) -> None:
    if spot:
        _note_box(atlas, tally, on_floor(shifted(spot, -tiles, -tiles), z), 2 * tiles + 1, 2 * tiles + 1)


@kernel
def _note_end(atlas: Atlas, tally: _Tally, spot: int) -> None:
    """One end of a route, and the street below it. A route passes over the floors between."""
    _note_round(atlas, tally, spot, z_of(spot), _DOORSTEP_TILES)
    if z_of(spot):
        _note_round(atlas, tally, spot, 0, _DOORSTEP_TILES)


@kernel
def _note_goal(atlas: Atlas, tally: _Tally, where: Whereabouts) -> None:
    _note_end(atlas, tally, where.target)
    if not is_street(where.destination):
        place = place_of(atlas, where.destination)
        _note_box(atlas, tally, place.corner, place.width, place.height)


@compiled
def _tally_active(
    atlas: Atlas,
    bodies: Rows[Body],
    controls: Rows[Control],
    wheres: Rows[Whereabouts],
    directives: Rows[Directive],
    view_tiles: int,
    only_in_view: int,
    tick: int,
    tally: _Tally,
) -> int:
    for slot in range(len(bodies)):
        at, is_focus = bodies[slot].at, controls[slot].controller != 0
        if is_focus:
            for z in range(z_of(at) - 1, z_of(at) + 2):
                _note_round(atlas, tally, at, z, view_tiles)
        if only_in_view:
            continue
        if is_focus:
            _note_round(atlas, tally, at, 0, view_tiles + AHEAD_TILES)
        _note_round(atlas, tally, at, z_of(at), _WALKER_TILES)
        _note_end(atlas, tally, at)
        if tile_at(atlas, at).passage == Passage.STAIRS:
            _note_round(atlas, tally, at, z_of(at) - 1, 0)
            _note_round(atlas, tally, at, z_of(at) + 1, 0)
        _note_goal(atlas, tally, wheres[slot])
        _note_end(atlas, tally, directives[slot].at * (directives[slot].until > tick))
    return int(tally.total[0])


@compiled
def _tally_journeys(atlas: Atlas, wheres: Rows[Whereabouts], tick: int, tally: _Tally) -> int:
    for where in wheres:
        _note_goal(atlas, tally, where)
        origin = where.origin or where.target
        east, south = x_of(where.target) - x_of(origin), y_of(where.target) - y_of(origin)
        if max(abs(east), abs(south)) > LONG_JOURNEY_TILES:
            _note_round(atlas, tally, estimated_spot(where, tick), 0, _WALKER_TILES)
        elif tick < where.arrives:
            _note_end(atlas, tally, origin)
            _note_box(atlas, tally, on_floor(shifted(origin, min(east, 0), min(south, 0)), 0), abs(east), abs(south))
    return int(tally.total[0])
