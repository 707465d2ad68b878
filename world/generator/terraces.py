"""Builds up one side of a street, house by house. It is most of the work of planning a district, so it is compiled."""

from typing import NamedTuple

from ...state.compiling.kernels import compiled, kernel
from ...state.rng import between, mix
from ...state.tables.records import Grid, Ints
from ...state.tables.wrapping_math import plus
from ..map.plans import BLOCKS
from .building import HALL_DOOR
from .noise import Window
from .plots import Frontage, Plots, block_behind, fit, is_level, room_along, take

PLOT_COLUMNS = 10  # its area, its path, its door, and the number of the building
_NARROWEST, _WIDEST, _SHALLOWEST, _DEEPEST, _HAS_STAIRS = range(5)


class Choices(NamedTuple):
    sizes: Grid  # for each building: its least and greatest frontage, the same for its depth, and if it has stairs
    weights: Grid  # of each building, for each block; and last, for the first building of all, which is a home
    is_open: Ints  # for each block
    dice: Ints  # the key and the count of a `Dice`
    is_organic: int


@compiled
def build_up(plots: Plots, side: Frontage, choices: Choices, built: Grid, count: int) -> int:
    """Adds rows to the `count` that `built` has, and returns how many it has then."""
    along = max(0, side.start - 2)
    while along < side.stop:
        along, room = room_along(plots, side, along)
        east, south = block_behind(side, along)
        if along >= side.stop or choices.is_open[east * BLOCKS + south]:
            break
        number = _choose(choices, choices.weights[east * BLOCKS + south if count else -1], room)
        if number < 0:
            along += room + 1
        elif _build(plots, side, choices, along, room, number, built[count]):
            along += built[count, 2 if is_level(side) else 3] - 1
            along, count = along + (max(0, _roll(choices.dice, -4, 3)) if choices.is_organic else 0), count + 1
        else:
            along += 2
    return count


@kernel
def _roll(dice: Ints, low: int, high: int) -> int:
    dice[1] += 1
    return between(mix(plus(int(dice[0]), int(dice[1]))), int(low), int(high))


@kernel
def _choose(choices: Choices, weights: Ints, room: int) -> int:
    """A building that fits, or -1."""
    left = 0
    for number in range(len(weights)):
        left += weights[number] * (choices.sizes[number, _NARROWEST] <= room)
    if left:
        left = _roll(choices.dice, 0, left - 1)
        for number in range(len(weights)):
            left -= weights[number] * (choices.sizes[number, _NARROWEST] <= room)
            if left < 0:
                return number
    return -1


@kernel
def _door(dice: Ints, size: Ints, wide: int) -> int:
    return HALL_DOOR if size[_HAS_STAIRS] else _roll(dice, 2, wide - 3)


@kernel
def _build(plots: Plots, side: Frontage, choices: Choices, along: int, room: int, number: int, row: Ints) -> bool:
    """If its first size does not fit, it is made shallower, and then narrower."""
    size, dice = choices.sizes[number], choices.dice
    wide = _roll(dice, size[_NARROWEST], size[_WIDEST])
    deep = _roll(dice, size[_SHALLOWEST], size[_DEEPEST])
    _door(dice, size, wide)  # unused, but every later roll would differ without it
    wide = room if room - wide < 4 and room <= size[_WIDEST] + 3 else min(wide, room)
    setback = _roll(dice, 0, 2) if choices.is_organic else 0
    for tried in range(3):
        wide = int(size[_NARROWEST]) if tried == 2 else wide
        door = _door(dice, size, wide)
        area, path = fit(plots, side, along, wide, deep, door, setback)
        if area.width:
            take(plots, area, path)
            _write(row, 0, area)
            _write(row, 4, path)
            row[8], row[9] = door, number
            return True
        deep, setback = int(size[_SHALLOWEST]), 0
    return False


@kernel
def _write(row: Ints, start: int, area: Window) -> None:
    row[start], row[start + 1], row[start + 2], row[start + 3] = area.x, area.y, area.width, area.height
