"""Decides what stands where in a district: first what every district is promised, and then rows of buildings."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from ...content.lookup.society import Society
from ...content.schema.drawn_maps import PlaceKind
from ...content.schema.generated_maps import Building, Districts
from ...content.schema.overlays import ANNEX_METRES, VACANT_LOTS
from ...content.schema.pack import Pack
from ...state.errors import BadInputError
from ...state.rng import Dice
from ...state.tables.records import Array, as_ints
from ..map.plans import BLOCK, BLOCKS, METRES, VACANT, Barrier, Marking
from .building import HALL_DOOR
from .land import inland
from .noise import Window
from .plots import (
    Frontage,
    Plot,
    away_from,
    block_behind,
    cells_of,
    fit,
    is_clear,
    is_level,
    middle_of,
    new_plots,
    opposite,
    take,
    whole_side,
    window_on,
)
from .streets import Point, Streets
from .terraces import PLOT_COLUMNS, Choices, build_up

VIEW_METRES = 8
_VACANT_METRES = ANNEX_METRES + 4  # a way round the annex, and its neighbours' walls
_ARCH_METRES = 2
_TRIES = 400
_ZONE_PULL = 3  # how much likelier a block makes the kind of building that it is zoned for


class Siting:
    def __init__(
        self,
        pack: Pack,
        dice: Dice,
        streets: Streets,
        sides: list[Frontage],
        paved: Array,
        barred: Array,
        organic: bool,
    ) -> None:
        self._keys, self._buildings = list(pack.buildings), list(pack.buildings.values())
        self._dice, self._streets, self._sides, self._organic = dice, streets, sides, organic
        self._paved, self._plots = paved, new_plots(paved, barred)
        self._spanned, self._open = streets.spanned, streets.open
        self._crowded: list[Point] = []  # the blocks that have a landmark
        self.sited: list[tuple[Plot, int]] = []  # with the number of the building
        self.marks: list[tuple[Window, Marking]] = []

    def view(self, coast: Barrier) -> None:
        """Keep a lane clear from a street to the water."""
        front = whole_side(coast.side)
        edge = 0 if away_from(front) > 0 else METRES - 1
        for _ in range(_TRIES):
            along = self._dice.between(BLOCK, METRES - BLOCK - VIEW_METRES)
            line = window_on(front, along + VIEW_METRES // 2, 0, 1, METRES)
            shore = int((inland(coast, line) < 0).sum())
            paved = self._paved[line.within(Window(0, 0, METRES, METRES))].ravel()[:: away_from(front)]
            length = int(paved[shore:].argmax()) + 1
            if VIEW_METRES + 1 < length <= BLOCK and abs(along + VIEW_METRES // 2 - METRES // 2) > 2 * VIEW_METRES:
                near, far = edge + away_from(front) * (shore - 4), edge + away_from(front) * (shore + length + 4)
                self._keep(lane := window_on(front, along - 1, min(near, far), VIEW_METRES + 2, length + 9))
                lookout = window_on(front, along + VIEW_METRES // 2, edge + away_from(front) * shore, 1, 1)
                self.marks += [(lane, Marking.VIEW), (lookout, Marking.LOOKOUT)]
                return

    def spanning(self, keys: list[str]) -> None:
        if not self._spanned:
            return
        number = self._keys.index(keys[self._dice.between(0, len(keys) - 1)])
        level = self._spanned[0][1] == self._spanned[1][1]
        first = min(block[not level] for block in self._spanned) * BLOCK
        sides = [
            side
            for side in self._sides
            if is_level(side) == level and block_behind(side, side.start + 1) in self._spanned
        ]
        wide, deep, door = self._size(self._buildings[number])
        for side in sorted(sides, key=lambda _: self._dice.between(0, 1 << 30)):
            if plot := self._fit(side, first + BLOCK - wide // 2, wide, deep, door):
                self._take(plot, number)
                self._crowded += self._spanned
                return

    def hub(self, key: str, watch: str | None) -> None:
        """With an arch across its street, on the side towards the middle, and a house that overlooks the arch."""
        number = self._keys.index(key)
        for side, plot in self._candidates(self._buildings[number], main=True):
            first, _, wide, _ = window_on(side, *plot.area)
            way = 1 if first + plot.door < METRES // 2 else -1
            along = first + plot.door + way * self._dice.between(3, 6)
            middle, verge = middle_of(side, along), side.verge + 1
            beside = [window_on(side, along - 3, middle + away * (verge + 1), 7, 1) for away in (-1, 1)]
            between = max(first, side.start + 2) <= along < min(first + wide, side.stop - 2)
            if not between or not all(is_clear(self._plots.kept, one) for one in beside):
                continue
            house = self._beside_the_arch(opposite(side), along, way, watch) if watch else None
            if watch and not house:
                continue
            # It runs from wall to wall, so that there is no way round.
            ends = (
                _front_of(side, plot) - away_from(side),
                _front_of(opposite(side), house) if house else middle - away_from(side) * verge,
            )
            low, high, gap = min(ends), max(ends) + 1, _ARCH_METRES // 2
            walls = (
                window_on(side, along, low, 1, middle - gap - low),
                window_on(side, along, middle + gap, 1, high - middle - gap),
            )
            self._take(plot, number)
            for part in walls:
                self._plots.kept[cells_of(part)] = self._plots.solid[cells_of(part)] = 1
            self._keep(window_on(side, along - 1, middle - verge, 3, 2 * verge))
            self.marks += [(part, Marking.ARCH) for part in walls]
            return

    def _beside_the_arch(self, side: Frontage, arch: int, way: int, key: str) -> Plot | None:
        wide, deep, door = self._size(self._buildings[number := self._keys.index(key)])
        if house := self._fit(side, arch + 1 if way > 0 else arch - wide, wide, deep, door):
            self._take(house, number)
        return house

    def landmark(self, key: str) -> Plot | None:
        number = self._keys.index(key)
        for _, plot in self._candidates(self._buildings[number]):
            self._take(plot, number)
            return plot
        return None

    def terminal(self, key: str, berths: list[Marking]) -> None:
        if not (plot := self.landmark(key)):
            raise BadInputError(f"buildings.{key}: there is no room for this terminal; make it smaller")
        side = whole_side(plot.front)
        along, across, _, deep = window_on(side, *plot.area)
        across += 2 if away_from(side) > 0 else deep - 3
        self.marks += [
            (window_on(side, along + 2 + 2 * place, across, 1, 1), kind) for place, kind in enumerate(berths)
        ]

    def vacant_lots(self) -> None:
        lot = Building.model_construct(frontage=(_VACANT_METRES,) * 2, depth=(_VACANT_METRES,) * 2)
        for _ in range(VACANT_LOTS):
            for _, plot in self._candidates(lot):
                self._take(plot, VACANT)
                break

    def rows(self, districts: Districts, society: Society) -> None:
        """Streets that run with the grain are built up first, so that rows are long."""
        dice, shares = self._dice, self._shares(districts, society)
        kinds = list(shares)
        zones = [kinds[dice.weighted([sum(shares[kind]) for kind in kinds])] for _ in range(BLOCKS * BLOCKS)]
        by_zone = {
            zone: sum(as_ints(shares[kind]) * (_ZONE_PULL if kind == zone else 1) for kind in kinds) for zone in kinds
        }
        choices = Choices(
            as_ints([(*one.frontage, *one.depth, one.has_stairs) for one in self._buildings]),
            as_ints([*(by_zone[zone] for zone in zones), shares[PlaceKind.HOME]]),
            as_ints([block in self._open for block in product(range(BLOCKS), repeat=2)]),
            as_ints([dice.key, dice.count]),
            int(self._organic),
        )
        # A plot covers a metre of its street, at the least.
        built, count = np.empty((sum(side.stop - side.start + 3 for side in self._sides), PLOT_COLUMNS), np.int64), 0
        for side in sorted(self._sides, key=lambda side: is_level(side) == self._streets.turned):
            first, count = count, build_up(self._plots, side, choices, built, count)
            rows = built[first:count].tolist()
            self.sited += [(Plot(Window(*row[:4]), side.front, row[8], Window(*row[4:8])), row[9]) for row in rows]
        dice.count = int(choices.dice[1])

    def _shares(self, districts: Districts, society: Society) -> dict[PlaceKind, list[int]]:
        """For each kind, each building's chance, such that `lots` shares out the length of the streets."""
        shares = {}
        for kind, lots in districts.lots.items():
            own = [
                society.buildings[key] * (one.kind == kind)
                for key, one in zip(self._keys, self._buildings, strict=True)
            ]
            if lots and (
                length := sum(share * sum(one.frontage) for share, one in zip(own, self._buildings, strict=True))
            ):
                shares[kind] = [-(-100_000 * lots * share // length) for share in own]
        return shares

    def _candidates(self, building: Building, *, main: bool = False) -> Iterator[tuple[Frontage, Plot]]:
        """At first, only in blocks that have no landmark yet. `main` asks for a straight street."""
        sides = [side for side in self._sides if not main or (side.main and side.first == side.last)]
        lengths = [side.stop - side.start for side in sides]
        for attempt in range(_TRIES):
            side, (wide, deep, door) = sides[self._dice.weighted(lengths)], self._size(building)
            if attempt > _TRIES // 4:
                wide, deep, door = building.frontage[0], building.depth[0], self._door(building, building.frontage[0])
            along = self._dice.between(side.start, side.stop - 1)
            if block_behind(side, along) in (*self._open, *self._crowded) and attempt < _TRIES // 2:
                continue
            if plot := self._fit(side, along - door, wide, deep, door):
                yield side, plot

    def _size(self, building: Building) -> tuple[int, int, int]:
        wide = self._dice.between(*building.frontage)
        return wide, self._dice.between(*building.depth), self._door(building, wide)

    def _door(self, building: Building, wide: int) -> int:
        return HALL_DOOR if building.has_stairs else self._dice.between(2, wide - 3)

    def _fit(self, side: Frontage, along: int, wide: int, deep: int, door: int) -> Plot | None:
        area, path = fit(self._plots, side, along, wide, deep, door, 0)
        return Plot(area, side.front, door, path) if area.width else None

    def _keep(self, area: Window) -> None:
        self._plots.kept[cells_of(area)] = 1

    def _take(self, plot: Plot, number: int) -> None:
        take(self._plots, plot.area, plot.path)
        self.sited.append((plot, number))
        x, y, width, height = plot.area
        self._crowded.append(((x + width // 2) // BLOCK, (y + height // 2) // BLOCK))


def _front_of(side: Frontage, plot: Plot) -> int:
    """Where its street wall is, across."""
    _, across, _, deep = window_on(side, *plot.area)
    return across if away_from(side) > 0 else across + deep - 1
