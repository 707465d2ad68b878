"""Chance as a function of position, in integers, so that any window on it agrees with any other."""

from typing import Any, NamedTuple

import numpy as np

from ...state.rng import mix
from ...state.tables.records import Array


class Window(NamedTuple):
    """A rectangle of metres."""

    x: int
    y: int
    width: int
    height: int

    @property
    def xs(self) -> Array:
        return np.arange(self.x, self.x + self.width)[np.newaxis, :]

    @property
    def ys(self) -> Array:
        return np.arange(self.y, self.y + self.height)[:, np.newaxis]

    def overlap(self, other: "Window") -> "Window | None":
        x, y = max(self.x, other.x), max(self.y, other.y)
        width = min(self.x + self.width, other.x + other.width) - x
        height = min(self.y + self.height, other.y + other.height) - y
        return Window(x, y, width, height) if width > 0 and height > 0 else None

    def within(self, outer: "Window") -> tuple[slice, slice]:
        """Its part of an array that covers `outer`."""
        x, y = self.x - outer.x, self.y - outer.y
        return slice(y, y + self.height), slice(x, x + self.width)


def speckle(luck: int, xs: Any, ys: Any) -> Array:
    """From 0 to 99 at each point, unrelated to its neighbours."""
    rolls: Any = mix(luck ^ (((ys & 0xFFFFFF) << 24) + (xs & 0xFFFFFF)))
    return np.asarray(rolls % 100)


def patches(luck: int, window: Window, size: int) -> Array:
    """From 0 to 99, changing smoothly over `size` metres."""
    (columns, east), (rows, south) = np.divmod(window.xs, size), np.divmod(window.ys, size)
    lattice = Window(int(columns.min()), int(rows.min()), int(np.ptp(columns)) + 2, int(np.ptp(rows)) + 2)
    knots, columns, rows = speckle(luck, lattice.xs, lattice.ys), columns - lattice.x, rows - lattice.y
    upper, lower = (knots[row, columns] * (size - east) + knots[row, columns + 1] * east for row in (rows, rows + 1))
    blended: Array = (upper * (size - south) + lower * south) // size**2
    return blended


def paste(tiles: Array, window: Window, drawing: Array, at: Window) -> None:
    """Copy what falls within the window of a drawing that covers `at`, except where it is negative."""
    if part := at.overlap(window):
        piece = drawing[part.within(at)]
        np.copyto(tiles[part.within(window)], piece, where=piece >= 0)
