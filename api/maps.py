"""A region's map, to look at and to ask about sight and routes."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL.Image import Image

from ..content.loader import read_location
from ..content.lookup.sites import location_region
from ..content.reading.findings import suggest
from ..content.schema.fields import MAIN_MAP
from ..content.schema.pack import Pack
from ..coordinator.inputs.types import MAX_SEED
from ..state.errors import BadInputError
from ..state.features.inputs import member, whole
from ..state.rules.tuning import MAX_SIGHT_TILES
from ..state.spots import Direction, Position, position_of, spot_at
from ..state.tables.records import Array
from ..world.audit.guarantees import Verdict, audit
from ..world.audit.walls import Backside, behind
from ..world.generator.districts import plan_district, rings_of
from ..world.map.atlas import Place
from ..world.map.landscape import Landscape
from ..world.map.loaded_map import Chunks, doubled
from ..world.map.palette import Palette
from ..world.map.plans import Layout
from ..world.map.region_preview import RegionPreview
from ..world.map.regions import district_at
from ..world.map.rendering import as_picture, as_text
from ..world.senses.sight import clear_line, field_of_view
from .packs import PathText, open_pack, warned
from .table_reader import flattened

Point = tuple[int, ...]  # x and y, and z for a tile on another floor


class Map:
    """One floor of a region. Coordinates are tiles, counted as in the simulation. Arrays are [y, x], from `corner`."""

    def __init__(self, landscape: Landscape, region: int, seed: int, z: int | None, kept: Chunks) -> None:
        self._preview, self._seed, self._palette = RegionPreview(landscape, region, kept), seed, landscape.palette
        plan, streets = self._preview.region, self._preview.region.places[0]
        self.corner: Position = position_of(streets.corner)
        self.corner = self.corner if z is None else self.corner._replace(z=whole("the floor", z, -128, 127))
        self.width, self.height, self.floors = streets.width, streets.height, self._preview.floors
        self.places: Array = flattened(Place, plan.places[plan.places["lodging"] == 0])
        self.layout = Layout(plan.setting[0].layout).name.lower() if len(plan.setting) else None
        if self.corner.z not in self.floors or not self._preview.floor(self.corner.z).any():
            raise BadInputError(f"there is no floor {z} here")
        self._tiles = doubled(self._preview.floor(self.corner.z))
        self.cost: Array = self._palette.types["cost"][self._tiles]  # percent of open ground; 0 is not walkable
        self.opaque: Array = self._palette.types["opaque"][self._tiles] != 0

    @classmethod
    def generate(
        cls,
        seed: int = 1,
        pack: PathText | None = None,
        floor: int | None = None,
        *,
        district: tuple[int, int] | None = None,
        on: str | None = None,
    ) -> "Map":
        """Where a game with this seed and pack begins, or any `district` `on` any map, without overlays."""
        content, seed = open_pack(pack).pack, whole("seed", seed, 0, MAX_SEED)
        if content.begins_in and district is None and on is None:
            return cls._drawn(content, content.begins_in, floor)
        if (on := on or MAIN_MAP) not in content.generated:
            raise BadInputError(f"there is no generated map {on!r}{suggest(on, content.generated)}")
        rings = rings_of(content.generated[on])
        column, row = (whole("a district's column or row", part, -rings, rings) for part in district or (0, 0))
        landscape, region = (
            Landscape(content, Palette(content)),
            district_at(list(content.generated).index(on), column, row),
        )
        landscape.plans[region] = plan_district(content, seed, region)
        return cls(landscape, region, seed, floor, {})

    @classmethod
    def read(cls, location_file: PathText, pack: PathText | None = None, floor: int | None = None) -> "Map":
        """A drawn location, from its YAML or Tiled file."""
        content = warned(read_location(Path(location_file), open_pack(pack).pack)).pack
        return cls._drawn(content, next(iter(content.locations)), floor)

    @classmethod
    def _drawn(cls, pack: Pack, key: str, floor: int | None) -> "Map":
        return cls(Landscape(pack, Palette(pack)), location_region(pack, key), 0, floor, {})

    def visible(self, eye: Point, radius: int) -> list[Point]:
        """The tiles in sight all round, walls included, by symmetric shadowcasting."""
        spot = self._spot(eye)
        seen = field_of_view(self._preview.atlas_for(spot), spot, whole("radius", radius, 0, MAX_SIGHT_TILES))
        points = [(eye[0] + east, eye[1] + south) for south, east in (np.argwhere(seen) - radius).tolist()]
        return [point for point in points if self._holds(point)]

    def in_line_of_sight(self, one: Point, other: Point) -> bool:
        """The test that characters use on each other. For open tiles on one floor it agrees with `visible`."""
        spots = self._spot(one), self._spot(other)
        return clear_line(self._preview.atlas_for(*spots), *spots)

    def path(self, start: Point, goal: Point) -> list[Point] | None:
        """The tiles that a character would tread, both ends included, or None if there is no way."""
        if (spots := self._preview.route(self._spot(start), self._spot(goal))) is None:
            return None
        return [at[: 2 if at.z == self.corner.z else 3] for at in map(position_of, spots)]

    def behind(self, tile: Point, direction: Direction | str) -> Backside | None:
        """What lies behind the wall that is next to `tile` in that direction, or None if there is no wall."""
        if (way := member("direction", direction, Direction)) % 2:
            raise BadInputError("a wall faces n, e, s or w")
        return behind(self._preview, self._spot(tile), way)

    def audit(self) -> list[Verdict]:
        """Whether a district keeps each guarantee that applies to it, going by its tiles and routes."""
        if self.layout is None:
            raise BadInputError("only a generated district can be audited")
        return audit(self._preview, self._seed)

    def text(self, visible: Iterable[Point] | None = None, path: Iterable[Point] = ()) -> str:
        """One character for each metre, as maps are drawn."""
        return as_text(self._tiles, self._palette, self._local(visible) if visible else None, self._local(path), step=2)

    def picture(self, visible: Iterable[Point] | None = None, path: Iterable[Point] = ()) -> Image:
        """As a Pillow image, with any `visible` tiles and `path` marked."""
        return as_picture(self._tiles, self._palette, self._local(visible) if visible else None, self._local(path))

    def _local(self, points: Iterable[Point]) -> list[tuple[int, int]]:
        here = (point for point in points if self._holds(point) and self._floor_of(point) == self.corner.z)
        return [(point[0] - self.corner.x, point[1] - self.corner.y) for point in here]

    def _holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.corner.x < self.width and 0 <= point[1] - self.corner.y < self.height

    def _floor_of(self, point: Point) -> int:
        return int(point[2]) if len(point) > 2 else self.corner.z

    def _spot(self, point: Point) -> int:
        if not self._holds(point):
            raise BadInputError(f"({point[0]}, {point[1]}) is off the map, which is {self.width}×{self.height} tiles")
        if (z := self._floor_of(point)) not in self.floors:
            raise BadInputError(f"there is no floor {z} here")
        return spot_at(int(point[0]), int(point[1]), z, self.corner.space)
