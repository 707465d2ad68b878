"""Decides what stands where in a district: first what every district is promised, and then rows of buildings."""

from collections.abc import Iterator
from itertools import count

from ...content.lookup.society import Society
from ...content.schema.drawn_maps import PlaceKind
from ...content.schema.generated_maps import Building, Districts
from ...content.schema.overlays import ANNEX_METRES, VACANT_LOTS
from ...content.schema.pack import Pack
from ...state.errors import BadInputError
from ...state.rng import Dice
from ...state.spots import Direction
from ..map.plans import BLOCK, BLOCKS, METRES, VACANT, Barrier, Marking
from .building import HALL_DOOR
from .land import inland
from .noise import Window
from .plots import Frontage, Plot, Plots
from .streets import Point, Streets

VIEW_METRES = 8
_VACANT_METRES = ANNEX_METRES + 4  # a way round the annex, and its neighbours' walls
_ARCH_METRES = 2
_TRIES = 400
_ZONE_PULL = 3  # how much likelier a block makes the kind of building that it is zoned for


class Siting:
    def __init__(
        self, pack: Pack, dice: Dice, streets: Streets, sides: list[Frontage], plots: Plots, organic: bool
    ) -> None:
        self._keys, self._buildings = list(pack.buildings), list(pack.buildings.values())
        self._dice, self._streets, self._sides, self._plots, self._organic = dice, streets, sides, plots, organic
        self._spanned, self._open = streets.spanned, streets.open
        self._crowded: list[Point] = []  # the blocks that have a landmark
        self._housed = False
        self.sited: list[tuple[Plot, int]] = []  # with the number of the building
        self.marks: list[tuple[Window, Marking]] = []

    def view(self, coast: Barrier) -> None:
        """Keep a lane clear from a street to the water."""
        front = Frontage(Direction(coast.side), 0, METRES, 0, 0, 0, False)
        edge = 0 if front.away > 0 else METRES - 1
        for _ in range(_TRIES):
            along = self._dice.between(BLOCK, METRES - BLOCK - VIEW_METRES)
            line = front.window(along + VIEW_METRES // 2, 0, 1, METRES)
            shore = int((inland(coast, line) < 0).sum())
            paved = self._plots.paved[line.within(Window(0, 0, METRES, METRES))].ravel()[:: front.away]
            length = int(paved[shore:].argmax()) + 1
            if VIEW_METRES + 1 < length <= BLOCK and abs(along + VIEW_METRES // 2 - METRES // 2) > 2 * VIEW_METRES:
                near, far = edge + front.away * (shore - 4), edge + front.away * (shore + length + 4)
                self._plots.keep(lane := front.window(along - 1, min(near, far), VIEW_METRES + 2, length + 9))
                lookout = front.window(along + VIEW_METRES // 2, edge + front.away * shore, 1, 1)
                self.marks += [(lane, Marking.VIEW), (lookout, Marking.LOOKOUT)]
                return

    def spanning(self, keys: list[str]) -> None:
        if not self._spanned:
            return
        number = self._keys.index(keys[self._dice.between(0, len(keys) - 1)])
        level = self._spanned[0][1] == self._spanned[1][1]
        first = min(block[not level] for block in self._spanned) * BLOCK
        sides = [side for side in self._sides if side.is_level == level and side.block(side.start + 1) in self._spanned]
        wide, deep, door = self._size(self._buildings[number])
        for side in sorted(sides, key=lambda _: self._dice.between(0, 1 << 30)):
            if plot := self._plots.fit(side, first + BLOCK - wide // 2, wide, deep, door):
                self._take(plot, number)
                self._crowded += self._spanned
                return

    def hub(self, key: str, watch: str | None) -> None:
        """With an arch across its street, on the side towards the middle, and a house that overlooks the arch."""
        number = self._keys.index(key)
        for side, plot in self._candidates(self._buildings[number], main=True):
            first, _, wide, _ = side.window(*plot.area)
            way = 1 if first + plot.door < METRES // 2 else -1
            along = first + plot.door + way * self._dice.between(3, 6)
            middle, verge = side.middle(along), side.verge + 1
            beside = [side.window(along - 3, middle + away * (verge + 1), 7, 1) for away in (-1, 1)]
            between = max(first, side.start + 2) <= along < min(first + wide, side.stop - 2)
            if not between or not all(map(self._plots.is_free, beside)):
                continue
            house = self._beside_the_arch(side.opposite, along, way, watch) if watch else None
            if watch and not house:
                continue
            # It runs from wall to wall, so that there is no way round.
            ends = (
                _front_of(side, plot) - side.away,
                _front_of(side.opposite, house) if house else middle - side.away * verge,
            )
            low, high, gap = min(ends), max(ends) + 1, _ARCH_METRES // 2
            walls = (
                side.window(along, low, 1, middle - gap - low),
                side.window(along, middle + gap, 1, high - middle - gap),
            )
            self._take(plot, number)
            for part in walls:
                self._plots.block(part)
            self._plots.keep(side.window(along - 1, middle - verge, 3, 2 * verge))
            self.marks += [(part, Marking.ARCH) for part in walls]
            return

    def _beside_the_arch(self, side: Frontage, arch: int, way: int, key: str) -> Plot | None:
        wide, deep, door = self._size(self._buildings[number := self._keys.index(key)])
        if house := self._plots.fit(side, arch + 1 if way > 0 else arch - wide, wide, deep, door):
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
        side = Frontage(plot.front, 0, METRES, 0, 0, 0, False)
        along, across, _, deep = side.window(*plot.area)
        across += 2 if side.away > 0 else deep - 3
        self.marks += [(side.window(along + 2 + 2 * place, across, 1, 1), kind) for place, kind in enumerate(berths)]

    def vacant_lots(self) -> None:
        lot = Building.model_construct(frontage=(_VACANT_METRES,) * 2, depth=(_VACANT_METRES,) * 2)
        for _ in range(VACANT_LOTS):
            for _, plot in self._candidates(lot):
                self._take(plot, VACANT)
                break

    def rows(self, districts: Districts, society: Society, parts: int) -> Iterator[None]:
        """It pauses after each part. Streets that run with the grain are built up first, so that rows are long."""
        dice, shares = self._dice, self._shares(districts, society)
        kinds = list(shares)
        zones = [kinds[dice.weighted([sum(shares[kind]) for kind in kinds])] for _ in range(BLOCKS * BLOCKS)]
        by_zone = {
            zone: [
                sum(shares[kind][n] * (_ZONE_PULL if kind == zone else 1) for kind in kinds)
                for n in range(len(self._keys))
            ]
            for zone in kinds
        }
        sides = sorted(self._sides, key=lambda side: side.is_level == self._streets.turned)
        for part in range(parts):
            for side in sides[part * len(sides) // parts : (part + 1) * len(sides) // parts]:
                self._build_up(side, [by_zone[zone] for zone in zones], shares[PlaceKind.HOME])
            yield None

    def _build_up(self, side: Frontage, by_block: list[list[int]], homes: list[int]) -> None:
        """The first building of all is a home, so that there is one."""
        dice, along = self._dice, max(0, side.start - 2)
        while along < side.stop:
            along, room = self._plots.room_along(side, along, METRES)
            if along >= side.stop or (block := side.block(along)) in self._open:
                return
            weights = by_block[block[0] * BLOCKS + block[1]] if self._housed else homes
            fitting = [weight * (one.frontage[0] <= room) for weight, one in zip(weights, self._buildings, strict=True)]
            if not any(fitting):
                along += room + 1
                continue
            plot = self._in_a_row(side, along, room, number := dice.weighted(fitting))
            if plot:
                self._plots.take(plot)
                self.sited.append((plot, number))
                along += (plot.area.width if side.is_level else plot.area.height) - 1
                self._housed = True
            along += max(0, dice.between(-4, 3)) if self._organic and plot else 2 * (not plot)

    def _in_a_row(self, side: Frontage, along: int, room: int, number: int) -> Plot | None:
        building = self._buildings[number]
        wide, deep, _ = self._size(building)
        wide = room if room - wide < 4 and room <= building.frontage[1] + 3 else min(wide, room)
        setback = self._dice.between(0, 2) if self._organic else 0
        for size in (wide, deep), (wide, building.depth[0]), (building.frontage[0], building.depth[0]):
            if plot := self._plots.fit(side, along, *size, self._door(building, size[0]), setback):
                return plot
            setback = 0
        return None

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
        for attempt in count():
            if attempt == _TRIES:
                return
            side, (wide, deep, door) = sides[self._dice.weighted(lengths)], self._size(building)
            if attempt > _TRIES // 4:
                wide, deep, door = building.frontage[0], building.depth[0], self._door(building, building.frontage[0])
            along = self._dice.between(side.start, side.stop - 1)
            if side.block(along) in (*self._open, *self._crowded) and attempt < _TRIES // 2:
                continue
            if plot := self._plots.fit(side, along - door, wide, deep, door):
                yield side, plot

    def _size(self, building: Building) -> tuple[int, int, int]:
        wide = self._dice.between(*building.frontage)
        return wide, self._dice.between(*building.depth), self._door(building, wide)

    def _door(self, building: Building, wide: int) -> int:
        return HALL_DOOR if building.has_stairs else self._dice.between(2, wide - 3)

    def _take(self, plot: Plot, number: int) -> None:
        self._plots.take(plot)
        self.sited.append((plot, number))
        x, y, width, height = plot.area
        self._crowded.append(((x + width // 2) // BLOCK, (y + height // 2) // BLOCK))


def _front_of(side: Frontage, plot: Plot) -> int:
    """Where its street wall is, across."""
    _, across, _, deep = side.window(*plot.area)
    return across if side.away > 0 else across + deep - 1
