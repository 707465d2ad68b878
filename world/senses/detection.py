"""How much one character makes out of another: by sight, which stealth shortens, or by a sense of the pack's."""

from ...content.lookup.catalog import Catalog
from ...content.schema.skills_and_items import Detail
from ...state.characters import WALKING, Body
from ...state.compiling.kernels import kernel
from ...state.spots import same_floor, touching
from ...state.tables.records import Rows
from ..gear_lookup import SenseRow
from ..map.atlas import Atlas, tile_at
from .sight import along_line, clear_line, in_cone, steps_between, within_view

UNSENSED = -1
_WALL_TILES = 3  # that a line may cross for each wall, which is two thick, so that it need not go straight through


@kernel
def sense_of(atlas: Atlas, senses: Rows[SenseRow], body: Body, spot: int, exposure: int) -> int:
    """The row of the sense that shows them most of what is at `spot`, or UNSENSED."""
    best = UNSENSED
    usable = len(senses) if body.senses else 1  # most have only sight
    for number in range(usable):
        sense = senses[number]
        if number and not (body.senses >> number - 1 & 1 and (best < 0 or sense.shows > senses[best].shows)):
            continue
        percent = 100 if sense.shows == Detail.PRESENCE else exposure  # no stance hides a body's warmth
        near = within_view(body.at, spot, sense.all_round_tiles * percent // 100)
        near = near or (sense.all_round_tiles > 1 and touching(body.at, spot))
        ahead = within_view(body.at, spot, sense.range_tiles * percent // 100)
        if not (near or (ahead and in_cone(body.at, body.facing, sense.cone_degrees, spot))):
            continue
        if clear_line(atlas, body.at, spot) or (sense.walls and _pierces(atlas, body.at, spot, sense.walls)):
            best = number
    return best


@kernel
def makes_out(atlas: Atlas, senses: Rows[SenseRow], body: Body, spot: int, exposure: int) -> bool:
    """Whether they could say who or what is at `spot`."""
    sense = sense_of(atlas, senses, body, spot, exposure)
    return sense != UNSENSED and senses[sense].shows == Detail.EVERYTHING


@kernel
def _pierces(atlas: Atlas, start: int, end: int, walls: int) -> bool:
    opaque = 0
    for step in range(1, steps_between(start, end)):
        opaque += tile_at(atlas, along_line(start, end, step)).opaque
    return same_floor(start, end) and opaque <= walls * _WALL_TILES


@kernel
def is_unconscious(body: Body, catalog: Catalog) -> bool:
    """On tiles: asleep, or down."""
    return body.activity != WALKING and catalog.activities[body.activity].asleep == 1
