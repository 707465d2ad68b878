"""Buildings that do not fill their plot: L-shaped ones, and those that stand at an angle.

Like `building.py` it works in [how deep, how far along the front]. Every row of rooms crosses one column, the spine,
and the doors between them are on it. So any shape is connected.
"""

from typing import Any

import numpy as np

from ...content.schema.generated_maps import Building
from ...state.rng import Dice
from ...state.tables.records import Array
from ..map.plans import Structure

_L_DEPTH, _L_FRONTAGE, _TURNED_METRES = 10, 12, 16
_GARDEN = 2  # metres round a turned building: its wall, and a path
_COSINE_AND_SINE = {15: (966, 259), 30: (866, 500), 45: (707, 707)}  # in thousandths


def choose_shape(building: Building, depth: int, frontage: int, luck: int) -> dict[str, int]:
    """Columns of a `Structure`."""
    dice = Dice(luck, 0, "shape")
    side = 2 * dice.between(0, 1) - 1
    if dice.between(0, 99) < building.turned_percent and min(depth, frontage) >= _TURNED_METRES:
        return {"turn": side * 15 * dice.between(1, 3)}
    if dice.between(0, 99) < building.l_shaped_percent and depth >= _L_DEPTH and frontage >= _L_FRONTAGE:
        return {"notch": side * dice.between(4, min(frontage // 2, 20))}
    return {}


def is_shaped(structure: Structure) -> bool:
    return bool(structure.notch or structure.turn)


def footprint(structure: Structure, depth: int, frontage: int) -> Array:
    """Which metres of its plot it covers."""
    if not structure.turn:
        covered = np.ones((depth, frontage), bool)
        covered[depth // 2 + 1 :, _yard(structure, frontage)] = False
        return covered
    (cosine, sine), deep, wide = _COSINE_AND_SINE[abs(structure.turn)], depth - 2 * _GARDEN, frontage - 2 * _GARDEN
    scale = min(10**6 * wide // (wide * cosine + deep * sine), 10**6 * deep // (wide * sine + deep * cosine))
    y, x = np.mgrid[1 - depth : depth : 2, 1 - frontage : frontage : 2]  # half metres from the middle
    x *= 1 if structure.turn > 0 else -1
    inside: Array = (abs(x * cosine + y * sine) <= wide * scale) & (abs(y * cosine - x * sine) <= deep * scale)
    return inside


def cut_to_shape(plot: Array, structure: Structure, wall: int, door: int, floor: int) -> Array:
    """Change a furnished rectangle in place. Returns a view of its widest row of floor."""
    depth, frontage = plot.shape
    covered, spine = footprint(structure, depth, frontage), (frontage - structure.notch) // 2
    rooms: Any = np.lib.stride_tricks.sliding_window_view(np.pad(covered, 1), (3, 3)).all(axis=(2, 3))
    rooms &= rooms[:, spine, np.newaxis]
    partitions = (plot[:, 1:-1] == wall).any(axis=1) & rooms[:, spine]
    plot[partitions], plot[~rooms] = wall, wall
    plot[partitions, spine], plot[~covered] = door, -1
    if structure.turn:
        front, inside = covered[:, spine].argmax(), rooms[:, spine].argmax()
        plot[front:inside, spine], plot[front, spine] = floor, door
    else:
        yard = _yard(structure, frontage)
        middle = (yard.start + yard.stop) // 2
        plot[depth // 2 - 1, middle], plot[depth // 2, middle] = floor, door
    widths = rooms.sum(axis=1) * ~partitions
    row = depth - 1 - widths[::-1].argmax()
    first = rooms[row].argmax()
    return plot[row : row + 1, first : first + widths[row]]


def _yard(structure: Structure, frontage: int) -> slice:
    return slice(frontage - structure.notch, frontage) if structure.notch > 0 else slice(0, -structure.notch)
