"""The state of the ground. Generated tiles never change: these rows say which are loaded, and what lies over them."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from .spots import Direction
from .tables.components import Component
from .tables.records import Int8, Int16, Int64, Spot, Tick


class DamageStage(IntEnum):
    ACTIVE = 0
    AFTERMATH = 1
    STABILISED = 2
    RECONSTRUCTION = 3
    SCAR = 4


class Loaded(Component):
    """A chunk of a generated map that is in memory. Its id is its corner."""

    since: Tick


class TileEdit(Component, table="tile_edits"):
    """A metre that a host has changed. Its id is its corner."""

    tile: Annotated[int, np.int16, "tiles"]


class OpenDoor(Component, world=True, rows=16, max_rows=1 << 16):
    """In a game with `doors_shut`, the doors that stand open. Sight follows once the tick's world rules have run."""

    at: Spot  # the corner of its metre
    until: Tick


class Overlay(Component):
    """Damage, a shock or an annex. Their ids count from 1, and a later one lies over an earlier."""

    at: Spot
    luck: Int64
    began: Tick
    due: Tick  # when it next changes, or 0 for never
    kind: Annotated[int, np.int16, "overlays"]  # counting from 1
    radius: Int16  # in tiles, like the next
    extent: Int16  # how far it has spread
    intensity: Int8
    direction: Int8 = Direction.N
    stage: Int8 = DamageStage.ACTIVE
