"""A region's map, to look at and to ask about sight and routes."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL.Image import Image

from ..content.loader import LoadedPack, read_location
from ..coordinator.inputs import MAX_SEED, whole
from ..state.characters import FIRST_DISTRICT
from ..state.errors import BadInputError
from ..state.records import Array
from ..state.spots import Position, position_of, spot_at, x_of, y_of
from ..state.tuning import MAX_SIGHT_TILES
from ..world.atlas import Place
from ..world.building import build_district
from ..world.drawing import as_picture, as_text
from ..world.geography import Geography
from ..world.locations import build_location
from ..world.palette import Palette
from ..world.routes import trace
from ..world.sight import clear_line, field_of_view
from .packs import PathText, open_pack, warned
from .reading import flattened

Point = tuple[int, int]


class Map:
    """Coordinates are tiles, counted as in the simulation. Arrays are [y, x], from `corner`."""

    def __init__(self, geography: Geography, region: int, z: int | None = None) -> None:
        self._geography, places = geography, geography.regions[region]
        self.corner: Position = position_of(places["corner"][0])
        self.corner = self.corner if z is None else self.corner._replace(z=whole("the floor", z, -128, 127))
        self.width, self.height = int(places["width"][0]), int(places["height"][0])
        self.places: Array = flattened(Place, places)
        self._tiles = geography.tiles(spot_at(*self.corner), self.width, self.height)
        if not self._tiles.any():
            raise BadInputError(f"there is no floor {z} here")
        self.cost: Array = geography.palette.types["cost"][self._tiles]  # percent of open ground; 0 is not walkable
        self.opaque: Array = geography.palette.types["opaque"][self._tiles] != 0

    @classmethod
    def generate(cls, seed: int = 1, pack: PathText | None = None, floor: int | None = None) -> "Map":
        """Where a game with this seed and pack begins."""
        loaded, seed = open_pack(pack), whole("seed", seed, 0, MAX_SEED)
        if loaded.pack.begins_in:
            return cls._drawn(loaded, loaded.pack.begins_in, floor)
        geography = Geography(Palette(loaded.pack))
        geography.add([build_district(loaded.pack, geography.palette, seed, FIRST_DISTRICT)])
        return cls(geography, FIRST_DISTRICT, floor)

    @classmethod
    def read(cls, location_file: PathText, pack: PathText | None = None, floor: int | None = None) -> "Map":
        loaded = warned(read_location(Path(location_file), open_pack(pack).pack))
        return cls._drawn(loaded, next(iter(loaded.pack.locations)), floor)

    @classmethod
    def _drawn(cls, loaded: LoadedPack, key: str, floor: int | None) -> "Map":
        geography = Geography(Palette(loaded.pack))
        geography.add([region := build_location(loaded.pack, geography.palette, key)])
        return cls(geography, region.number, floor)

    def visible(self, eye: Point, radius: int) -> list[Point]:
        """The tiles in sight all round, walls included, by symmetric shadowcasting."""
        seen = field_of_view(self._geography.atlas, self._spot(eye), whole("radius", radius, 0, MAX_SIGHT_TILES))
        points = [(eye[0] + east, eye[1] + south) for south, east in (np.argwhere(seen) - radius).tolist()]
        return [point for point in points if self._holds(point)]

    def in_line_of_sight(self, one: Point, other: Point) -> bool:
        """The test that characters use on each other. For open tiles it agrees with `visible`."""
        return clear_line(self._geography.atlas, self._spot(one), self._spot(other))

    def path(self, start: Point, goal: Point) -> list[Point] | None:
        """The tiles that a character would tread, both ends included, or None if there is no way."""
        spots = trace(self._geography.atlas, self._geography.router, self._spot(start), self._spot(goal))
        return None if spots is None else [(x_of(spot), y_of(spot)) for spot in spots]

    def text(self, visible: Iterable[Point] | None = None, path: Iterable[Point] = ()) -> str:
        """One character for each metre, as maps are drawn."""
        return as_text(
            self._tiles, self._geography.palette, visible and self._local(visible), self._local(path), step=2
        )

    def picture(self, visible: Iterable[Point] | None = None, path: Iterable[Point] = ()) -> Image:
        return as_picture(self._tiles, self._geography.palette, visible and self._local(visible), self._local(path))

    def _local(self, points: Iterable[Point]) -> list[Point]:
        return [(x - self.corner.x, y - self.corner.y) for x, y in points if self._holds((x, y))]

    def _holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.corner.x < self.width and 0 <= point[1] - self.corner.y < self.height

    def _spot(self, point: Point) -> int:
        if not self._holds(point):
            raise BadInputError(f"({point[0]}, {point[1]}) is off the map, which is {self.width}×{self.height} tiles")
        return spot_at(int(point[0]), int(point[1]), self.corner.z, self.corner.space)
