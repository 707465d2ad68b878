"""Sound goes in a straight line, and loses a tile of loudness for each tile, and more for each wall and closed door.

Between floors it takes the easiest of three ways: open air, a stairwell, or through the floor.
"""

from ...content.schema.drawn_maps import Passage, TileKind
from ...state.characters import Body
from ...state.compiling.kernels import kernel
from ...state.rules.tuning import Amount, Percent, PerMille, Tuning
from ...state.spots import corner_of, floors_apart, on_floor, shifted, tiles_apart, z_of
from ...state.tables.records import Rows
from ..map.atlas import Atlas, tile_at
from .sight import along_line, clear_line, steps_between

_STOREY_TILES = 6  # how high one is
_STAIRWELL_TILES = 8  # how far from a sound a stairwell takes it up


class HearingTuning(Tuning, section="hearing"):
    """How far sounds carry, and how many tiles of that each wall, door and floor takes away."""

    speech_tiles: Amount
    whisper_tiles: Amount
    footstep_tiles: Amount
    wall_tiles: Amount
    door_tiles: Amount
    floor_tiles: Amount
    waking_tiles: Amount
    attention_per_mille: PerMille
    earshot_percent: Percent


@kernel
def loudness_at(atlas: Atlas, bodies: Rows[Body], hearing: HearingTuning, source: int, loudness: int, ear: int) -> int:
    """What is left of a sound where it is heard: below 0 if nothing."""
    floors = floors_apart(source, ear)
    if floors == 0:
        return _along(atlas, bodies, hearing, source, loudness, ear)
    loudness -= floors * _STOREY_TILES
    if loudness < tiles_apart(source, ear):
        return -1
    if clear_line(atlas, source, ear):
        return loudness - tiles_apart(source, ear)
    left = _along(atlas, bodies, hearing, on_floor(source, z_of(ear)), loudness - floors * hearing.floor_tiles, ear)
    for south in range(-_STAIRWELL_TILES, _STAIRWELL_TILES + 1, 2):
        for east in range(-_STAIRWELL_TILES, _STAIRWELL_TILES + 1, 2):
            foot = shifted(source, east, south)
            head = on_floor(foot, z_of(ear))
            if tile_at(atlas, foot).passage == Passage.STAIRS and tile_at(atlas, head).passage == Passage.STAIRS:
                rising = _along(atlas, bodies, hearing, source, loudness, foot)
                left = max(left, _along(atlas, bodies, hearing, head, rising, ear))
    return left


@kernel
def _along(atlas: Atlas, bodies: Rows[Body], hearing: HearingTuning, source: int, loudness: int, ear: int) -> int:
    left = loudness - tiles_apart(source, ear)
    steps, step = steps_between(source, ear), 1
    while step < steps and left >= 0:
        spot = along_line(source, ear, step)
        tile = tile_at(atlas, spot)
        if tile.kind == TileKind.DOOR:
            left -= 0 if tile.is_open or _held_open(bodies, spot) else hearing.door_tiles
        elif tile.kind == TileKind.WALL or (tile.opaque and tile.kind != TileKind.OBJECT):
            left -= hearing.wall_tiles
        step += 1
    return left


@kernel
def _held_open(bodies: Rows[Body], door: int) -> bool:
    """Also in a game where no rule opens doors."""
    for body in bodies:
        if corner_of(body.at, 2) == corner_of(door, 2):
            return True
    return False
