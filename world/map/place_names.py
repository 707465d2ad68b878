"""What places are called. A generated one's name and address follow from its district's plan and the pack."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import cycle
from typing import NamedTuple

import numpy as np

from ...content.lookup.sites import places_of
from ...content.schema.drawn_maps import PlaceKind
from ...content.schema.overlays import Annex
from ...content.schema.pack import Pack
from ...state.characters import FIRST_DISTRICT, REGION_SIZE
from ...state.rng import mix
from ...state.spots import Direction, space_of, x_of, y_of, z_of
from ...state.tables.records import Array
from .locations import drawn_spaces
from .plans import BLOCK, METRES, Region

_STREET_METRES = BLOCK // 2  # between two streets that run the same way
_LINES = METRES // _STREET_METRES + 1


class PlaceName(NamedTuple):
    name: str | None  # without "the"
    address: str | None
    noun: str  # its name, or else its building or its kind

    @property
    def phrase(self) -> str:
        """As it stands in a sentence, such as "the Blue Anchor" or "12 Mill Street"."""
        return self.address if self.address and not self.name else f"the {self.noun}"


class PlaceNames:
    def __init__(self, pack: Pack, region_of: Callable[[int], Region | None]) -> None:
        self._pack, self._region_of = pack, region_of
        self._names: dict[int, list[PlaceName]] = {}

    def of(self, place: int) -> PlaceName:
        number, index = divmod(place, REGION_SIZE)
        if index >= len(self._names.get(number, ())) and (region := self._region_of(number)):  # an annex adds places
            self._names[number] = _named(self._pack, region)
        names = self._names.get(number, ())
        return names[index] if index < len(names) else PlaceName(None, None, "streets")


def _named(pack: Pack, region: Region) -> list[PlaceName]:
    buildings = list(pack.buildings)
    plain = [buildings[one] if one >= 0 else PlaceKind(kind).name.lower() for one, kind in _kinds(region)]
    if region.number < FIRST_DISTRICT:
        drawing = drawn_spaces(pack)[space_of(int(region.places["corner"][0]))]
        names = [None, *(key for key, _, _ in places_of(pack.drawn[drawing])), *[None] * len(plain)]
        return [PlaceName(name, None, name or noun) for name, noun in zip(names, plain, strict=False)]
    luck, found, used = int(region.setting["luck"][0]), [], Counter[int]()
    for (building, _), noun, (address, street) in zip(_kinds(region), plain, _addresses(pack, region), strict=True):
        name = None
        if building >= 0 and (choices := pack.buildings[buildings[building]].names):
            name = choices[(mix(luck + building) + used[building]) % len(choices)]
            family = pack.names.family[(mix(luck) + used.total()) % len(pack.names.family)]
            name, used[building] = name.replace("{street}", street).replace("{family}", family), used[building] + 1
        found.append(PlaceName(name, address, name or noun))
    for row, name in _annex_names(pack, region):
        found[row] = PlaceName(name, found[row].address, name)
    return found


def _annex_names(pack: Pack, region: Region) -> Iterator[tuple[int, str]]:
    """An annex's places, but for homes with residents, are called as they are in its drawing."""
    for number, annex in enumerate(pack.overlays.values(), 1):
        if isinstance(annex, Annex):
            rows = np.flatnonzero((region.places["overlay"] == number) & (region.places["residents"] == 0)).tolist()
            yield from zip(rows, cycle(key for key, _, place in places_of(annex) if not place.residents), strict=False)


def _kinds(region: Region) -> list[tuple[int, int]]:
    kinds: list[tuple[int, int]] = region.places[["building", "kind"]].tolist()
    return kinds


def _addresses(pack: Pack, region: Region) -> list[tuple[str | None, str]]:
    """With each, its street. Odd numbers are on one side, and a flat has its floor and a letter."""
    plots, places, streets = region.structures, region.places, pack.names.streets
    if not streets or not len(plots):
        return [(None, "")] * len(places)
    lines, numbers = _house_numbers(plots)
    x, y = (part(places["entrance"])[:, np.newaxis] // 2 % METRES for part in (x_of, y_of))  # type: ignore[arg-type, index]
    inside = (
        (plots["x"] < x) & (x < plots["x"] + plots["width"]) & (plots["y"] < y) & (y < plots["y"] + plots["height"])
    )
    homes = np.where(inside.any(axis=1) & (places["building"] >= 0), inside.argmax(axis=1), -1).tolist()
    first, shared, floors = mix(int(region.setting["luck"][0])), Counter(homes), Counter[tuple[int, int]]()
    found: list[tuple[str | None, str]] = []
    for plot, z in zip(homes, map(z_of, places["entrance"].tolist()), strict=True):
        street = streets[(first + lines[plot]) % len(streets)]
        flat = f"{z + 1}{chr(ord('A') + floors[plot, z] % 26)}, " * (shared[plot] > 1)
        floors[plot, z] += 1
        found.append((f"{flat}{numbers[plot]} {street}" if plot >= 0 else None, street))
    return found


def _house_numbers(plots: Array) -> tuple[list[int], list[int]]:
    """For each building, which of the district's streets it faces, and its number there."""
    is_level, faces_on = (np.isin(plots["front"], (way, Direction.S)) for way in (Direction.N, Direction.E))
    across = np.where(is_level, plots["y"] + faces_on * plots["height"], plots["x"] + faces_on * plots["width"])
    lines = (is_level * _LINES + (across + _STREET_METRES // 2) // _STREET_METRES).tolist()
    numbers, counts = [0] * len(plots), Counter[tuple[int, int]]()
    for plot in np.argsort(np.where(is_level, plots["x"], plots["y"]), kind="stable").tolist():
        side = lines[plot], int(faces_on[plot])
        counts[side] += 1
        numbers[plot] = 2 * counts[side] - side[1]
    return lines, numbers
