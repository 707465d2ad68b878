"""Reads a map drawn in Tiled as a location. One of its tiles is a square metre.

A tile's custom properties are those of a palette. An object's class says what it is.
"""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np
import pytiled_parser as tiled

from ..reading.validation import validated
from ..reading.yaml_files import KeyPath, Origins, PackError, Problem, bounded_bytes
from ..schema.drawn_maps import DrawnPlace, Override, Tile
from ..schema.fields import MAX_LOCATION_METRES

_FIRST_KEY = 0xF0000  # palette keys come from a private plane of Unicode
_UNFLIPPED = (1 << 28) - 1
_NEARLY = 0.85
_KINDS: dict[str, dict[str, bool]] = {
    "floor": {},
    "wall": {"walkable": False, "los_blocking": True},
    "void": {"walkable": False},
    "door": {},
    "object": {},
}
_CLASSES = "home", "work", "social", "zone", "spawn", "override"


def read_tiled(file: Path, origins: Origins, under: KeyPath) -> dict[str, Any]:
    origins.note(under, str(file), None)
    return _Importer(file, origins).location()


class _Importer:
    def __init__(self, file: Path, origins: Origins) -> None:
        self._file, self._origins = str(file), origins
        bounded_bytes(file)
        try:
            self._map = drawing = tiled.parse_map(file, "utf-8-sig")
        except Exception as error:  # the parser lets through whatever a damaged file makes it meet
            raise self._refuse(f"not a Tiled map that can be read ({type(error).__name__}: {error})") from None
        if drawing.infinite or drawing.orientation != "orthogonal" or max(drawing.map_size) > MAX_LOCATION_METRES:
            raise self._refuse(
                f"save it as an orthogonal map of fixed size, at most {MAX_LOCATION_METRES} tiles a side"
            )

    def location(self) -> dict[str, Any]:
        grids: dict[int, Any] = {}
        floors: dict[int, dict[str, Any]] = {}
        width, height = map(int, self._map.map_size)
        for z, offset, layer in _layers(self._map.layers, 0, (0, 0)):
            floor = floors.setdefault(z, {"overrides": [], "places": {}, "zones": {}, "spawns": {}})
            if isinstance(layer, tiled.TileLayer):
                if [len(row) for row in layer.data or []] != [width] * height:
                    raise self._refuse(f"the layer {layer.name!r} is not the size of the map; save it again from Tiled")
                ids = np.array(layer.data) & _UNFLIPPED
                grids[z] = np.where(ids, ids, grids.get(z, 0))
            for thing in layer.tiled_objects if isinstance(layer, tiled.ObjectLayer) else ():
                self._add_object(floor, thing, offset)
        if not grids:
            raise self._refuse("it has no tile layer; add one")

        used = sorted({number for grid in grids.values() for number in np.unique(grid).tolist()} - {0})
        keys = {number: chr(_FIRST_KEY + index) for index, number in enumerate(used[:0xFFFE])}
        for z, grid in grids.items():
            floors[z]["tiles"] = ["".join(keys.get(number, "V") for number in row) for row in grid.tolist()]
        ground, palette = min(grids, key=abs), {key: self._tile(number) for number, key in keys.items()}
        return floors.pop(ground) | {"z": ground, "palette": palette, "floors": floors}

    def _tile(self, number: int) -> dict[str, Any]:
        if (first := max((start for start in self._map.tilesets if start <= number), default=None)) is None:
            return {"walkable": True}
        tileset = self._map.tilesets[first]
        name, described = f"{tileset.name}:{number - first}", (tileset.tiles or {}).get(number - first)
        own = self._own(f"tile {name}", described and described.properties, Tile)
        kind = self._class(f"tile {name}", str(own.pop("kind", None) or (described and described.class_) or ""), _KINDS)
        tile = {"walkable": True, "kind": kind or "floor", "visual_base": name, **_KINDS.get(kind, {}), **own}
        findings = validated(Tile, tile, Origins("")).findings
        for path, message in findings:
            self._report(f"tile {name}", f"{path[-1]}: {message}")
        return {"walkable": True} if findings else tile

    def _add_object(self, floor: dict[str, Any], thing: Any, offset: tuple[float, float]) -> None:
        label, (tile_width, tile_height) = f"object {thing.id} {thing.name!r}", self._map.tile_size
        if not (kind := self._class(label, thing.class_, _CLASSES)):
            return
        if thing.rotation or hasattr(thing, "points"):
            self._report(label, "it is rotated or a polygon; draw an upright rectangle or a point")
            return
        (x, y), (width, height) = np.add(thing.coordinates, offset).tolist(), thing.size
        y -= height if isinstance(thing, tiled.tiled_object.Tile) else 0  # those are placed by their lower corner
        at = {"x": int((x + width / 2) // tile_width), "y": int((y + height / 2) // tile_height)}
        west, north = round(x / tile_width), round(y / tile_height)
        across, down = round((x + width) / tile_width) - west, round((y + height) / tile_height) - north
        area = {"x": west, "y": north, "width": across, "height": down} if across and down else at
        if kind == "override":
            floor["overrides"].append(self._own(label, thing.properties, Override) | at)
        elif not thing.name or any(thing.name in floor[section] for section in ("places", "zones", "spawns")):
            self._report(label, "give it a name of its own")
        elif kind == "spawn":
            floor["spawns"][thing.name] = list(at.values())
        elif kind == "zone":
            floor["zones"][thing.name] = area
        else:
            floor["places"][thing.name] = self._own(label, thing.properties, DrawnPlace) | area | {"kind": kind}

    def _class(self, label: str, name: str, known: Collection[str]) -> str:
        """A game has classes and properties of its own too, so only what is nearly one of ours is a mistake."""
        if name.lower() not in known and (meant := get_close_matches(name.lower(), known, 1, _NEARLY)):
            self._report(label, f"{name!r} means nothing here; did you mean {meant[0]!r}?")
        return name.lower() if name.lower() in known else ""

    def _own(self, label: str, properties: Any, model: Any) -> dict[str, Any]:
        named = {self._class(label, name, model.model_fields): value for name, value in (properties or {}).items()}
        return {
            name: "#{:02x}{:02x}{:02x}".format(*value) if isinstance(value, tiled.Color) else value
            for name, value in named.items()
            if name
        }

    def _report(self, label: str, message: str) -> None:
        self._origins.problems.append(Problem(self._file, None, f"{label}: {message}"))

    def _refuse(self, message: str) -> PackError:
        return PackError(Problem(self._file, None, message))


def _layers(layers: list[Any], z: int, offset: tuple[float, float]) -> Iterator[tuple[int, tuple[float, float], Any]]:
    """Bottom first. A layer or a group is on the floor of its property `z`."""
    for layer in layers:
        own = (layer.properties or {}).get("z", z)
        own = int(own) if isinstance(own, float) or str(own).lstrip("-").isdecimal() else own
        moved = offset[0] + layer.offset.x, offset[1] + layer.offset.y
        if isinstance(layer, tiled.LayerGroup):
            yield from _layers(layer.layers or [], own, moved)
        elif not isinstance(layer, tiled.ImageLayer):
            yield own, moved, layer
