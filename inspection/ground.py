"""The whole map: regions, their places and their tiles."""

from typing import Any

import numpy as np

from ..coordinator.authority import Authority
from ..state.characters import REGION_SIZE
from ..state.errors import BadInputError
from ..state.spots import position_of, space_of, x_of, y_of, z_of
from ..state.tables.records import Array
from ..workers.active.snapshots.remembered_tiles import describe_look, describe_zone
from ..world.map.loaded_map import doubled
from . import Rows


def looks(authority: Authority) -> Rows:
    return [dict(describe_look(number, tile)) for number, tile in enumerate(authority.context.loaded_map.palette.tiles)]


def regions(authority: Authority) -> Rows:
    rows = []
    for region, found in authority.context.loaded_map.regions.items():
        streets = _place(authority, found.places[0])
        floors = list(authority.ground.landscape.floors(region))
        extent = {key: streets[key] for key in ("location", "x", "y", "space", "width", "height")}
        rows.append({"region": region, "floors": floors} | extent)
    return rows


def places(authority: Authority, region: int) -> Rows:
    return [_place(authority, place) for place in _places_of(authority, region) if place.width]


def tiles(authority: Authority, region: int, z: int) -> Rows:
    """One row for each line of tiles, as a look and a count in turn."""
    streets = _places_of(authority, region)[0]
    corner, width = position_of(streets["corner"])._replace(z=z), int(streets["width"])
    grid = doubled(authority.ground.floor(region, z))
    starts = np.flatnonzero(np.diff(grid, axis=1, prepend=-1))
    runs = np.column_stack((grid.ravel()[starts], np.diff(starts, append=grid.size))).ravel().tolist()
    bounds = (2 * np.searchsorted(starts, np.arange(len(grid) + 1) * width)).tolist()
    return [{"x": corner.x, "y": corner.y + y, "runs": runs[bounds[y] : bounds[y + 1]]} for y in range(len(grid))]


def points(spots: Any) -> list[list[int]]:
    """[x, y, z, space] for each of an array of spots."""
    found: list[list[int]] = np.column_stack([part(spots) for part in (x_of, y_of, z_of, space_of)]).tolist()
    return found


def _places_of(authority: Authority, region: int) -> Array:
    if (found := authority.context.loaded_map.regions.get(region)) is None:
        raise BadInputError(f"no region {region} has been built; a place's id is its region times {REGION_SIZE:,}")
    return found.places


def _place(authority: Authority, place: Any) -> dict[str, Any]:
    zone = describe_zone(authority.context, int(place["id"]))
    size = {"width": int(place["width"]), "height": int(place["height"])}
    return {**zone, **position_of(place["corner"])._asdict(), **size}
