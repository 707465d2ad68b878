"""The second phase: tiles for any window on any floor of a planned district.

Each metre depends on the plan and on where it is, never on the window, so chunks can be filled in any order.
"""

from functools import cache, partial

import numpy as np

from ...content.schema.generated_maps import Terrain
from ...content.schema.pack import Pack
from ...state.spots import x_of, y_of, z_of
from ...state.tables.records import Array, plain_rows, take_rows
from ..map.atlas import CHUNK_METRES
from ..map.palette import Palette
from ..map.plans import METRES, VACANT, Marking, Region, Structure
from .building import Draughtsman, in_district, turned
from .districts import districts_of
from .land import SHORE, inland
from .noise import Window, paste, patches, speckle
from .shapes import is_shaped
from .streets import paving
from .styles import restyling

_FIELD = 32, 16  # metres


class Filler:
    def __init__(self, pack: Pack, palette: Palette) -> None:
        self._pack, self._palette, self._tiles = pack, palette, palette.shared
        self._restyling = cache(partial(restyling, pack, palette))
        self._hollowing = np.array(
            [palette.hollow.get(number, number) for number in range(len(palette.tiles))], np.int16
        )

    def chunk(self, region: Region, corner: int) -> Array:
        window = Window(x_of(corner) // 2 % METRES, y_of(corner) // 2 % METRES, CHUNK_METRES, CHUNK_METRES)
        return self.fill(region, window, z_of(corner))

    def fill(self, region: Region, window: Window, z: int) -> Array:
        """`window` counts from the district's corner."""
        fittings = self._pack.fittings
        assert fittings
        everything = region.structures
        margin = everything["setback"].astype(np.int64) if z == 0 else 0  # for the paths to their doors
        near = (everything["x"] < window.x + window.width + margin) & (
            everything["y"] < window.y + window.height + margin
        )
        near &= everything["x"] + everything["width"] > window.x - margin
        near &= everything["y"] + everything["height"] > window.y - margin
        structures = plain_rows(
            take_rows(everything, near & (-everything["basements"] <= z) & (z <= everything["storeys"]))
        )
        if z == 0:
            tiles = self._ground(region, window, structures)
        else:
            tiles = np.full(
                (window.height, window.width), self._tiles[fittings.sky if z > 0 else fittings.earth], np.int16
            )
        draughtsman = Draughtsman(self._pack, self._palette, districts_of(self._pack, region.number).scenario)
        # Of a shared wall, the taller building's side stands.
        for structure in sorted(structures, key=lambda structure: structure.storeys):
            area = Window(structure.x, structure.y, structure.width, structure.height)
            if structure.building != VACANT and area.overlap(window):
                plot, hollow = draughtsman.draw(structure, z)
                plot = self._restyling(structure.modifiers)[plot]
                plot[hollow] = self._hollowing[plot[hollow]]
                paste(tiles, window, turned(structure, plot), area)
        for x, y, width, height, kind in region.marks.tolist() if z == 0 else ():
            if kind != Marking.VIEW and (part := Window(x, y, width, height).overlap(window)):
                tile = self._tiles[getattr(fittings, Marking(kind).name.lower())]
                tiles[part.within(window)] = self._restyling(region.setting[0].modifiers)[tile]
        return tiles

    def _ground(self, region: Region, window: Window, structures: list[Structure]) -> Array:
        assert self._pack.fittings
        setting, terrains, districts = region.setting[0], self._pack.terrains, districts_of(self._pack, region.number)
        land, pavement = list(terrains.values())[setting.terrain], self._tiles[districts.pavement]
        tiles, barred = self._growing(land, setting.luck, window), np.zeros((window.height, window.width), bool)
        for barrier in region.barriers:
            distance, terrain = inland(barrier, window), list(terrains.values())[barrier.terrain]
            if terrain.shore and (shore := (distance < SHORE) & ~barred).any():
                tiles[shore] = self._growing(terrains[terrain.shore], setting.luck, window)[shore]
            if (under := distance < 0).any():
                tiles[under] = self._growing(terrain, setting.luck, window, distance)[under]
                barred |= under
        for x, y, width, height, kind in region.marks.tolist():
            if kind == Marking.VIEW and (part := Window(x, y, width, height).overlap(window)):
                tiles[part.within(window)][~barred[part.within(window)]] = pavement
        for structure in structures:
            area = Window(structure.x, structure.y, structure.width, structure.height)
            if part := area.overlap(window):
                tiles[part.within(window)] = self._tiles[land.ground]
        for structure in filter(is_shaped, structures):  # a low wall round its plot, wherever no building's stands
            edge = np.full((structure.height, structure.width), self._tiles[self._pack.fittings.parapet], np.int16)
            edge[1:-1, 1:-1] = -1
            paste(tiles, window, edge, Window(structure.x, structure.y, structure.width, structure.height))
        for structure in structures:
            if part := in_district(structure, -structure.setback, structure.door, structure.setback).overlap(window):
                tiles[part.within(window)] = pavement
        paved = paving(region.streets, window)
        tiles[paved == 1], tiles[paved == 2] = pavement, self._tiles[districts.street]
        tiles[barred & (paved > 0)] = self._tiles[self._pack.fittings.bridge]
        styled: Array = self._restyling(setting.modifiers)[tiles]
        return styled

    def _growing(self, terrain: Terrain, luck: int, window: Window, inland_metres: Array | None = None) -> Array:
        tiles = np.full((window.height, window.width), self._tiles[terrain.ground], np.int16)
        if not terrain.growth:
            return tiles
        xs, ys = window.xs, window.ys
        if inland_metres is not None:  # deep water, or snow on the heights
            grown = -inland_metres + patches(luck, window, 8) // 8 > (100 - terrain.growth_percent) * 45 // 100
        elif terrain.rows:
            field = speckle(luck, xs // _FIELD[0], ys // _FIELD[1])
            grown = (field < terrain.growth_percent) & (np.where(field % 2, xs, ys) % 2 == 0)
            grown &= (xs % _FIELD[0] > 1) & (ys % _FIELD[1] > 1)
        else:
            grown = 2500 * speckle(luck, xs, ys) < terrain.growth_percent * patches(luck, window, 24) ** 2
            if not self._pack.palette[terrain.growth].walkable:  # apart, so that it never closes a way
                grown &= (xs % 2 == 0) & (ys % 2 == 0)
        tiles[grown] = self._tiles[terrain.growth]
        return tiles
