"""Whom each player's character senses and what they hear, worked out for all of them at once."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...content.schema.skills_and_items import Detail
from ...state.characters import Body
from ...state.compiling.kernels import compiled_on_demand
from ...state.spatial_grid import SpatialGrid, fill_grid, find_near, new_grid
from ...state.spots import direction_to, tiles_apart, x_of, y_of
from ...state.tables.records import Array, Grid, Ints, Rows
from ...workers.context import Context
from ...world.gear_lookup import SenseRow
from ...world.map.atlas import Atlas
from ...world.senses.detection import UNSENSED, is_unconscious, makes_out, sense_of
from ...world.senses.sight import within_view
from ...world.senses.sound import HearingTuning, loudness_at

NEAR_TILES = 4
_FIRST_ROOM = 32  # for each player

ByPlayer = defaultdict[int, list[list[int]]]  # by their row of `bodies`


class Noises(NamedTuple):
    kinds: Ints
    makers: Ints  # a row of the scene, or -1 for an event
    spots: Ints
    loudness: Ints


def who_is_sensed(context: Context, bodies: Array, awake: Ints) -> ByPlayer:
    """The row of each other, the sense that shows them best, and the detail."""
    atlas, senses, grid = context.loaded_map.atlas, context.gear.senses, new_grid(len(bodies))
    return _by_player(len(awake), 4, lambda found: _sense(atlas, senses, grid, bodies, awake, found))


def what_is_heard(context: Context, bodies: Array, noises: Noises, players: Ints, asleep: Ints) -> ByPlayer:
    """The kind, maker, spot and direction of each noise, and whether it is near."""
    atlas, hearing = context.loaded_map.atlas, context.shared[HearingTuning]
    return _by_player(len(players), 6, lambda found: _hear(atlas, bodies, hearing, noises, players, asleep, found))


def can_make_out(context: Context, own: Array, other: Array) -> bool:
    """Each array holds one body."""
    is_awake = not is_unconscious(own[0], context.catalog)
    return is_awake and bool(_makes_out(context.loaded_map.atlas, context.gear.senses, own, other))


def _by_player(players: int, columns: int, fill: Callable[[Grid], int]) -> ByPlayer:
    """`fill` writes as many rows as fit, each led by the player's, and returns how many there are."""
    found, shared_out = np.empty((_FIRST_ROOM * players, columns), np.int64), ByPlayer(list)
    if (count := fill(found)) > len(found):
        fill(found := np.empty((count, columns), np.int64))
    for player, *rest in found[:count].tolist():
        shared_out[player].append(rest)
    return shared_out


@compiled_on_demand
def _makes_out(atlas: Atlas, senses: Rows[SenseRow], own: Rows[Body], other: Rows[Body]) -> int:
    return makes_out(atlas, senses, own[0], other[0].at, other[0].exposure)


@compiled_on_demand
def _sense(atlas: Atlas, senses: Rows[SenseRow], grid: SpatialGrid, bodies: Rows[Body], eyes: Ints, found: Grid) -> int:
    count, farthest, most_exposed = 0, 0, 100
    for one in senses:
        farthest = max(farthest, one.range_tiles, one.all_round_tiles)
    for body in bodies:
        most_exposed = max(most_exposed, body.exposure)
    farthest = 2 + farthest * most_exposed // 100
    fill_grid(grid, bodies)
    for eye in eyes:
        for row in grid.rows[: find_near(grid, bodies[eye].at, farthest)]:
            if row != eye and within_view(bodies[eye].at, bodies[row].at, farthest):
                sense = sense_of(atlas, senses, bodies[eye], bodies[row].at, bodies[row].exposure)
                if sense != UNSENSED and senses[sense].shows != Detail.NOTHING:
                    if count < len(found):
                        line = found[count]
                        line[0], line[1], line[2], line[3] = eye, row, sense, senses[sense].shows
                    count += 1
    return count


@compiled_on_demand
def _hear(
    atlas: Atlas,
    bodies: Rows[Body],
    tunings: Rows[HearingTuning],
    noises: Noises,
    ears: Ints,
    asleep: Ints,
    found: Grid,
) -> int:
    count = 0
    for player in range(len(ears)):
        ear, least = bodies[ears[player]].at, tunings[0].waking_tiles * asleep[player]
        for number in range(len(noises.spots)):
            spot, loudness = noises.spots[number], noises.loudness[number]
            is_near = max(abs(x_of(spot) - x_of(ear)), abs(y_of(spot) - y_of(ear))) <= loudness
            if is_near and loudness_at(atlas, bodies, tunings[0], spot, loudness, ear) >= least:
                if count < len(found):
                    line = found[count]
                    line[0], line[1], line[2], line[3] = ears[player], noises.kinds[number], noises.makers[number], spot
                    line[4], line[5] = direction_to(ear, spot), tiles_apart(ear, spot) <= NEAR_TILES
                count += 1
    return count
