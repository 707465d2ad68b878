"""A region's skeleton: its places, and for a district, all that its tiles are filled in from. Lengths are in metres."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from ...state.characters import REGION_SIZE
from ...state.spots import Direction
from ...state.tables.records import Array, Int8, Int16, Int64, Record
from .atlas import Place

METRES = 256  # along a district's side
BLOCK = 64
BLOCKS = METRES // BLOCK  # along a side
VACANT = -1  # in place of a building


class Layout(IntEnum):
    GRID = 0
    ORGANIC = 1


class Roof(IntEnum):
    BARE = 0
    RESTRICTED = 1
    PUBLIC = 2


class Marking(IntEnum):
    VIEW = 0
    LOOKOUT = 1
    ARCH = 2
    GATE = 3
    DOCK = 4


class Setting(Record):
    luck: Int64
    modifiers: Int64
    terrain: Int8
    layout: Int8 = Layout.GRID


class Barrier(Record):
    """Water or mountains along one side."""

    luck: Int64
    side: Int8 = Direction.N
    terrain: Int8
    opens: Int8  # whether it begins in this district, rather than running on from the last
    closes: Int8


class Street(Record):
    x0: Int16
    y0: Int16
    x1: Int16
    y1: Int16
    width: Int8
    main: Int8


class Structure(Record):
    """Its rectangle includes its walls, which neighbours may share."""

    luck: Int64
    modifiers: Int64
    x: Int16
    y: Int16
    width: Int16
    height: Int16
    door: Int16  # how far along its front
    setback: Int8  # from its door to the street
    front: Int8 = Direction.N
    building: Int8
    storeys: Int8
    basements: Int8
    roof: Int8 = Roof.BARE
    notch: Int8  # the width of the yard in a back corner: at the far end of its front, or if negative the near one
    turn: Int8  # degrees


class Mark(Record):
    x: Int16
    y: Int16
    width: Int16 = 1
    height: Int16 = 1
    kind: Int8 = Marking.VIEW


PARTS = Place, Setting, Barrier, Street, Structure, Mark


class Region(NamedTuple):
    places: Array
    setting: Array = Setting.array(0)
    barriers: Array = Barrier.array(0)
    streets: Array = Street.array(0)
    structures: Array = Structure.array(0)
    marks: Array = Mark.array(0)

    @property
    def number(self) -> int:
        return int(self.places["id"][0]) // REGION_SIZE


def numbered(places: Array, region: int) -> Array:
    """Give a region's places their ids, and its homes their residents'."""
    places["id"] = region * REGION_SIZE + np.arange(len(places))
    places["first_resident"] = region * REGION_SIZE + 1 + places["residents"].cumsum() - places["residents"]
    places["place_count"][0] = len(places)
    return places
