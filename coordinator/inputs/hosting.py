"""What a host, which is a game engine that moves bodies itself, says of where they are and of the map."""

import numpy as np

from ...state.characters import WALKING, Action, Body, Control, Controller, Me, Posture, is_street, row_of
from ...state.compiling.kernels import compiled_on_demand
from ...state.errors import RefusedError
from ...state.features.inputs import position
from ...state.limits import Limit, Policy
from ...state.spaces import is_generated
from ...state.spots import LIMIT, corner_of, direction_to, position_of, same_floor, space_of, spot_at
from ...state.tables.records import Grid, Ints, Rows, as_ints
from ...world.map.atlas import CHUNK, VOID, Atlas, contains, place_of, walkable
from ...world.map.regions import place_at, region_at
from ...world.senses.sight import steps_between
from ..characters import Characters
from ..terrain.ground import TILE_EDITS, Ground
from .joining import make_active
from .positions import spot_in_world
from .types import NOT_GIVEN, HandBack, Refusal, Relocate, RelocateAll, SetTile

_ORIGIN = position((0, 0))  # whose floor and space are those that an input may leave out
_JUMP_TILES = 8  # beyond which a focus has come out somewhere else, and the tiers follow at once

NEW_GROUND = Limit("new_ground", Policy.REFUSE, "one input of a host's reaches into one district that is not yet built")


def relocate(characters: Characters, ground: Ground, item: Relocate) -> None:
    x, y, z, space = position_of(spot_in_world(characters.context, item.at))
    row = item.character, x, y, z, NOT_GIVEN if item.facing is None else int(item.facing)
    for refusal in relocate_all(characters, ground, RelocateAll([row], space)):
        raise RefusedError(refusal.code, refusal.reason)


def relocate_all(characters: Characters, ground: Ground, item: RelocateAll) -> list[Refusal]:
    """Those who are Active and on loaded ground take one pass. The rest are seen to one by one, and take a second."""
    origin = position_of(spot_in_world(characters.context, _ORIGIN))
    rows, space = item.array.copy(), origin.space if item.space is None else item.space
    rows[rows[:, 3] == NOT_GIVEN, 3] = origin.z if space == origin.space else 0
    left, refusals, ready = rows[_move(characters, rows, space)], [], []
    built = len(ground.landscape.plans)
    for row in left.tolist():
        try:
            _prepare(characters, ground, row, space, may_build=len(ground.landscape.plans) == built)
            ready.append(row)
        except RefusedError as error:
            refusals.append(Refusal(characters.tick, RelocateAll([row], space), str(error), error.code))
            characters.runner.count_hit(error.limit, error.limit != 0)
    if ready:
        _move(characters, as_ints(ready), space)
    return refusals


def hand_back(characters: Characters, item: HandBack) -> None:
    is_active = item.character in characters.active
    batch = characters.active.checkout(as_ints([item.character] * is_active), minds=False)
    if not batch[Control]["driven"].any():
        raise RefusedError("not_driven", f"no host drives {item.character}")
    batch[Control]["driven"] = 0
    characters.active.commit(batch)


def set_tile(characters: Characters, ground: Ground, item: SetTile) -> None:
    spot = spot_in_world(characters.context, item.at)
    _reach(ground, spot, may_build=True)
    if (number := ground.landscape.palette_at(spot).get(item.tile)) is None:
        raise RefusedError("unknown_tile", f"the tile {item.tile!r} belongs to another location")
    if not ground.edit(corner_of(spot, 2), number):
        raise RefusedError("full", "this game has had all the changes to tiles that it can hold", TILE_EDITS)


def _prepare(characters: Characters, ground: Ground, row: list[int], space: int, *, may_build: bool) -> None:
    who, x, y, z, facing = row
    if not (-LIMIT <= x < LIMIT and -LIMIT <= y < LIMIT and -128 <= z <= 127):
        raise RefusedError("off_map", f"{x, y, z} is off the map")
    if facing != NOT_GIVEN and not -1 <= facing < 8:
        raise RefusedError("bad_facing", "a facing is from 0, north, round to 7, or -1 for the way that they move")
    if not 0 < who < 1 << 53:
        raise RefusedError("nobody", f"{who} is nobody's id")
    _reach(ground, spot := spot_at(x, y, z, space), may_build=may_build)
    if not walkable(characters.context.loaded_map.atlas, spot):
        raise RefusedError("solid", f"nobody can stand at {x, y, z}")
    make_active(characters, ground, who, at=spot)


def _reach(ground: Ground, spot: int, *, may_build: bool) -> None:
    where, loaded_map = tuple(position_of(spot)), ground.context.loaded_map
    if is_generated(space_of(spot)) and region_at(spot) not in ground.landscape.plans and not may_build:
        raise RefusedError("not_built", f"nothing has been built at {where} yet", NEW_GROUND)
    ground.reach(spot)
    if corner_of(spot, CHUNK) not in loaded_map.rows or loaded_map.tiles(spot, 1, 1)[0, 0] == VOID:
        raise RefusedError("off_map", f"{where} is off the map")


def _move(characters: Characters, rows: Grid, space: int) -> Ints:
    """Returns which rows could not be carried out as things stand."""
    everyone, left, context = characters.everyone(), np.empty(len(rows), np.int64), characters.context
    columns, felled = (everyone[Me], everyone[Body], everyone[Control]), context.catalog.basics[0].felled
    count = _put(context.loaded_map.atlas, *columns, rows, space, characters.tick, felled, left)
    characters.active.commit(everyone)
    return left[:count]


@compiled_on_demand
def _put(
    atlas: Atlas,
    everyone: Rows[Me],
    bodies: Rows[Body],
    controls: Rows[Control],
    rows: Grid,
    space: int,
    tick: int,
    felled: int,
    left: Ints,
) -> int:
    count = 0
    for number in range(len(rows)):
        row, x, y, z, facing = (
            row_of(everyone, rows[number, 0]),
            rows[number, 1],
            rows[number, 2],
            rows[number, 3],
            rows[number, 4],
        )
        is_sound = max(abs(x), abs(y)) < LIMIT and min(x, y) >= -LIMIT and -128 <= z <= 127
        is_sound = is_sound and (facing == NOT_GIVEN or -1 <= facing < 8)
        spot = spot_at(x, y, z, space) if is_sound else 0
        if row < 0 or not is_sound or not walkable(atlas, spot):
            left[count], count = number, count + 1
            continue
        body, control = bodies[row], controls[row]
        if not control.driven:
            control.driven, control.action, control.goal, control.steps = 1, Action.WAIT, 0, 0
        if spot != body.at:
            is_jump = not same_floor(body.at, spot) or steps_between(body.at, spot) > _JUMP_TILES
            control.landed = tick if is_jump and control.controller != Controller.NOBODY else control.landed
            if is_street(body.place) or not contains(place_of(atlas, body.place), spot):
                body.place = place_at(atlas, spot)
            body.at, body.facing, body.company = spot, body.facing if is_jump else direction_to(body.at, spot), 0
            if body.activity != felled or felled == WALKING:
                body.posture, body.activity, body.ready = Posture.STANDING, WALKING, tick + 1
        body.facing = facing if facing >= 0 else body.facing
    return count
