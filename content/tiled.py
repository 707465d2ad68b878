"""Reads a map drawn in Tiled as a location. One of its tiles is a square metre.

A tile's custom properties are those of a palette. An object's class says what it is.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytiled_parser as tiled

from .documents import KeyPath, Origins, PackError, Problem, bounded_bytes
from .fields import MAX_LOCATION_METRES
from .findings import closest, suggest
from .schema import DrawnPlace, Override, Tile

TILED_SUFFIXES = ".tmx", ".tmj", ".json"
_FIRST_KEY = 0xF0000  # palette keys come from a private plane of Unicode
_UNFLIPPED = (1 << 28) - 1
_CLASSES = "home", "work", "social", "zone", "spawn", "override"


def read_tiled(file: Path, origins: Origins, under: KeyPath) -> dict[str, Any]:
    def refuse(message: str) -> PackError:
        return PackError(Problem(str(file), None, message))

    bounded_bytes(file)
    try:
        drawing = tiled.parse_map(file, "utf-8-sig")
    except Exception as error:  # the parser lets through whatever a damaged file makes it meet
        raise refuse(f"not a Tiled map that can be read ({type(error).__name__}: {error})") from None
    if drawing.infinite or drawing.orientation != "orthogonal" or max(drawing.map_size) > MAX_LOCATION_METRES:
        raise refuse(f"save it as an orthogonal map of fixed size, at most {MAX_LOCATION_METRES} tiles a side")

    grids: dict[int, Any] = {}
    floors: dict[int, dict[str, Any]] = {}
    for z, layer in _layers(drawing.layers, 0):
        floor = floors.setdefault(z, {"overrides": [], "places": {}, "zones": {}, "spawns": {}})
        if isinstance(layer, tiled.TileLayer):
            if [len(row) for row in layer.data or []] != [drawing.map_size.width] * int(drawing.map_size.height):
                raise refuse(f"the layer {layer.name!r} is not the size of the map; save it again from Tiled")
            ids = np.array(layer.data) & _UNFLIPPED
            grids[z] = np.where(ids, ids, grids.get(z, 0))
        for thing in layer.tiled_objects if isinstance(layer, tiled.ObjectLayer) else ():
            if problem := _add_object(floor, thing, drawing.tile_size):
                origins.problems.append(Problem(str(file), None, f"object {thing.id} {thing.name!r}: {problem}"))
    if not grids:
        raise refuse("it has no tile layer; add one")

    used = sorted({number for grid in grids.values() for number in np.unique(grid).tolist()} - {0})
    keys = {0: "V"} | {number: chr(_FIRST_KEY + index) for index, number in enumerate(used[:0xFFFE])}
    for z, grid in grids.items():
        floors[z]["tiles"] = ["".join(keys.get(number, "V") for number in row) for row in grid.tolist()]
    ground = min(grids, key=abs)
    palette = {key: _tile(drawing, number) for number, key in keys.items() if number}
    return floors.pop(ground) | {"z": ground, "palette": palette, "floors": floors}


def _layers(layers: list[Any], z: int) -> Iterator[tuple[int, Any]]:
    """Bottom first. A layer or a group is on the floor of its property `z`."""
    for layer in layers:
        own = (layer.properties or {}).get("z", z)
        own = int(own) if isinstance(own, float) or str(own).lstrip("-").isdecimal() else own
        if isinstance(layer, tiled.LayerGroup):
            yield from _layers(layer.layers or [], own)
        elif not isinstance(layer, tiled.ImageLayer):
            yield own, layer


def _tile(drawing: tiled.TiledMap, number: int) -> dict[str, Any]:
    first = max((start for start in drawing.tilesets if start <= number), default=None)
    if first is None:
        return {"walkable": True}
    tileset = drawing.tilesets[first]
    described = (tileset.tiles or {}).get(number - first)
    tile = {"visual_base": f"{tileset.name}:{number - first}"} | _own(described and described.properties, Tile)
    kind = str(tile.get("kind") or (described and described.class_) or "").lower()
    solid = {"wall": {"walkable": False, "los_blocking": True}, "void": {"walkable": False}}.get(kind, {})
    return {"walkable": True, "kind": kind if kind in ("wall", "void", "door", "object") else "floor", **solid, **tile}


def _add_object(floor: dict[str, Any], thing: Any, tile_size: tiled.Size) -> str | None:
    kind, (x, y), (width, height) = thing.class_.lower(), thing.coordinates, thing.size
    if kind not in _CLASSES:
        return closest(kind, _CLASSES) and f"there is no class {kind!r}{suggest(kind, _CLASSES)}"
    y -= height if isinstance(thing, tiled.tiled_object.Tile) else 0  # those are placed by their lower corner
    at = {"x": int((x + width / 2) // tile_size.width), "y": int((y + height / 2) // tile_size.height)}
    if kind == "override":
        floor["overrides"].append(_own(thing.properties, Override) | at)
        return None
    if not thing.name or any(thing.name in floor[section] for section in ("places", "zones", "spawns")):
        return "give it a name of its own"
    west, north = round(x / tile_size.width), round(y / tile_size.height)
    across, down = round((x + width) / tile_size.width) - west, round((y + height) / tile_size.height) - north
    area = {"x": west, "y": north, "width": across, "height": down} if across and down else at
    if kind == "spawn":
        floor["spawns"][thing.name] = list(at.values())
    elif kind == "zone":
        floor["zones"][thing.name] = area
    else:
        floor["places"][thing.name] = _own(thing.properties, DrawnPlace) | area | {"kind": kind}
    return None


def _own(properties: Any, model: Any) -> dict[str, Any]:
    """A game keeps properties of its own on tiles and objects too."""
    return {name: value for name, value in (properties or {}).items() if name in model.model_fields}
