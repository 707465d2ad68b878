"""What the guarantees are judged from: tiles, routes and where people go, and never the generator's plan."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ...content.lookup.walkable_areas import connected
from ...content.schema.drawn_maps import PlaceKind, TileKind, Use
from ...state.spots import on_floor, tiles_apart
from ...state.tables.records import Array
from ..map.atlas import Place
from ..map.region_preview import Cell, RegionPreview

_HUB_SEATS, _HUB_METRES = 20, 4
_HOMES_FOLLOWED = 40
_GAP_METRES, _DETOUR_METRES, _GAP_PERCENT = 3, 12, 10


def grown(mask: Array) -> Array:
    """With the metres next to it on the same floor."""
    more = mask.copy()
    more[..., 1:, :] |= mask[..., :-1, :]
    more[..., :-1, :] |= mask[..., 1:, :]
    more[..., 1:] |= mask[..., :-1]
    more[..., :-1] |= mask[..., 1:]
    return more


def areas_of(mask: Array, at_least: int) -> Iterator[Array]:
    """The cells of each connected area that has so many square metres."""
    for level in np.flatnonzero(mask.any(axis=(1, 2))):
        areas = connected(mask[level])
        for area in np.flatnonzero(np.bincount(areas[areas > 0]) >= at_least):
            yield np.insert(np.argwhere(areas == area), 0, level, axis=1)


class Findings:
    def __init__(self, preview: RegionPreview, seed: int) -> None:
        self.preview, self.seed, self.ground = preview, seed, -preview.floors[0]
        places = preview.region.places[1:]
        self.places = places[places["width"] > 0]
        self.homes = self.places[self.places["residents"] > 0]
        self._traffic: dict[int, Array] = {}

    def within(self, place: Place) -> tuple[int, slice, slice]:
        level, y, x = self.preview.cell(place.corner)
        return level, slice(y, y + place.height // 2), slice(x, x + place.width // 2)

    @cached_property
    def secluded(self) -> Array:
        """What no line of sight from a street leads to."""
        hidden = np.ones(self.preview.tiles.shape, bool)
        views = connected(~self.preview.where(los_blocking=True)[self.ground])
        hidden[self.ground] = ~np.isin(views, views[self.preview.streets[self.ground]])
        return hidden

    @cached_property
    def hubs(self) -> list[Place]:
        """Meeting places with many seats that open onto a street, from the most seats to the fewest."""
        seats, preview = self.preview.reachable & ~self.preview.where(furniture=None), self.preview
        counted = [
            (int(seats[self.within(place)].sum()), place)
            for place in self.places[self.places["kind"] == PlaceKind.SOCIAL]
            if 0 <= preview.steps[preview.cell(place.entrance)] <= _HUB_METRES + 4
        ]
        return [place for count, place in sorted(counted, key=lambda pair: -pair[0]) if count >= _HUB_SEATS]

    def traffic_to(self, hub: Place) -> Array:
        """For each metre of the ground, the percent of residents whose route to the hub passes over or beside it."""
        if hub.id not in self._traffic:
            doors = np.repeat(self.homes["entrance"], self.homes["residents"])
            doors = doors[np.arange(_HOMES_FOLLOWED) * len(doors) // _HOMES_FOLLOWED].tolist()
            traffic = np.zeros(self.preview.tiles.shape[1:], np.int64)
            for door in doors:
                trodden = np.zeros(traffic.shape, bool)
                for spot in self.preview.route(on_floor(door, 0), hub.entrance) or ():
                    trodden[self.preview.cell(spot)[1:]] = True
                traffic += grown(trodden)
            self._traffic[hub.id] = 100 * traffic // _HOMES_FOLLOWED
        return self._traffic[hub.id]

    @cached_property
    def chokepoints(self) -> list[Cell]:
        """Narrow gaps in a street that are a long way round, and that many pass through to the nearest hub."""
        found = []
        for gap, before, after in self._gaps() if self.hubs else ():
            ends, barred = np.zeros((2, *self.preview.tiles.shape), bool)
            ends[before], barred[gap] = True, True
            cell: Cell = tuple(np.argwhere(barred)[0].tolist())
            if not 0 <= self.preview.steps_from(ends, barred)[after] < _DETOUR_METRES:
                hubs = sorted(self.hubs, key=lambda hub: tiles_apart(hub.entrance, self.preview.spot(cell)))
                found += [cell] * any(self.traffic_to(hub)[gap[1:]].max() >= _GAP_PERCENT for hub in hubs[:2])
        return found

    def _gaps(self) -> Iterator[tuple[tuple[int, slice, slice], Cell, Cell]]:
        """Each with the metres of street on either side of it."""
        streets, walls = self.preview.streets[self.ground], self.preview.where(kind=TileKind.WALL)[self.ground]
        for turn in 1, -1:
            street, wall = (streets, walls) if turn > 0 else (streets.T, walls.T)
            for row, start in np.argwhere(wall[1:-1, :-1] & street[1:-1, 1:]) + 1:
                stop = start + np.append(street[row, start : start + _GAP_METRES + 1], False).argmin()
                if (
                    stop - start <= _GAP_METRES
                    and wall[row, stop : stop + 1].any()
                    and street[[row - 1, row + 1], start].all()
                ):
                    spans = slice(row, row + 1), slice(start, stop)
                    before, after = ((self.ground, *(row + side, start)[::turn]) for side in (-1, 1))
                    yield (self.ground, *spans[::turn]), before, after  # type: ignore[misc]

    def reached(self, use: Use, at_least: int, among: Array | bool = True) -> list[Array]:
        """Areas of one use that a way leads to. Furniture does not split them."""
        return list(areas_of(self.preview.where(use=use) & self.preview.reachable & among, at_least))
