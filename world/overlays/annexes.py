"""How an annex lies on its lot: as drawn, or turned to its street and up against it."""

from typing import NamedTuple

import numpy as np

from ...content.schema.overlays import ANNEX_METRES, Annex
from ...state.spots import Direction, shifted, x_of, y_of
from ...state.tables.records import Array
from ...state.terrain import Overlay
from ..generator.noise import Window


class Placement(NamedTuple):
    lot: int  # its corner
    drawn: tuple[int, int]  # the width and height of the drawing, in metres
    turns: int  # quarters, clockwise
    shift: tuple[int, int]

    def moved(self, area: Window) -> Window:
        """From metres of the drawing to metres of the lot."""
        width, height = self.drawn
        for _ in range(self.turns):
            area, width, height = Window(height - area.y - area.height, area.x, area.height, area.width), height, width
        return Window(area.x + self.shift[0], area.y + self.shift[1], area.width, area.height)

    def floor(self, tiles: Array) -> tuple[Array, Window]:
        """With where it lies on the map."""
        x, y, width, height = self.moved(Window(0, 0, tiles.shape[1], tiles.shape[0]))
        return np.rot90(tiles, -self.turns), Window(x_of(self.lot) // 2 + x, y_of(self.lot) // 2 + y, width, height)

    def place(self, row: dict[str, int]) -> dict[str, int]:
        """One that was laid out from the lot's corner, as drawn."""
        corner, area = self._spot(row["corner"], row["width"] // 2, row["height"] // 2)
        entrance = self._spot(row["entrance"], 1, 1)[0]
        return row | {"corner": corner, "entrance": entrance, "width": 2 * area.width, "height": 2 * area.height}

    def _spot(self, spot: int, width: int, height: int) -> tuple[int, Window]:
        x, y = (x_of(spot) - x_of(self.lot)) // 2, (y_of(spot) - y_of(self.lot)) // 2
        area = self.moved(Window(x, y, width, height))
        return shifted(spot, 2 * (area.x - x), 2 * (area.y - y)), area


def placement_of(annex: Annex, overlay: Overlay) -> Placement:
    """The overlay's `direction` is the way that its lot faces."""
    floors = annex.levels.values()
    drawn = max(len(floor.tiles[0]) for floor in floors), max(len(floor.tiles) for floor in floors)
    if annex.front is None:
        return Placement(int(overlay.at), drawn, 0, (0, 0))
    street = int(overlay.direction)
    turns = (street - Direction[annex.front[0].upper()]) // 2 % 4
    east, south = (ANNEX_METRES - side for side in drawn[:: -1 if turns % 2 else 1])
    shift = (east // 2, 0), (east, south // 2), (east // 2, south), (0, south // 2)
    return Placement(int(overlay.at), drawn, turns, shift[street // 2])
