"""Makes a location of a drawing, and says how it read the walls."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

from ....state.tables.records import Array
from ...reading.validation import validated
from ...reading.yaml_files import KeyPath, Origins, Problem
from ...schema.drawn_maps import DrawnPlace, Override
from ...schema.fields import MAX_LOCATION_METRES
from ...schema.tiled import COLLISION, IGNORE, TiledNames
from .drawing import Drawing, FlatLayer, Thing, TileType
from .files import refusal
from .floor import FloorPlan, Grid
from .meanings import OBJECT_CLASSES, TILE_CLASSES, Meaning, Meanings, sounds_like_collision, sounds_like_walls
from .shapes import Outline, bounds_of, on_object, outline_of

_FIRST_KEY = 0xF0000  # palette keys come from a private plane of Unicode
_MAX_KINDS, _MAX_CELLS, _MAX_FLOORS, _MAX_REMARKS, _MAX_POINTS = 20_000, 1024, 33, 200, 1_000_000
_SECTIONS = "places", "zones", "spawns"


def read_tiled(file: Path, names: TiledNames, origins: Origins, under: KeyPath) -> dict[str, Any]:
    origins.note(under, str(file), None)
    drawing = Drawing(file)
    importer = _Importer(drawing, names, takes_walls=False)
    if not importer.counts and any(sounds_like_walls(name) for layer in drawing.layers for name in layer.names):
        importer = _Importer(drawing, names, takes_walls=True)  # with nothing else to go by
    if sources := ", ".join(f"{count:,} by {source}" for source, count in importer.counts.items()):
        importer.notes.add(f"square metres that are blocked: {sources}")
    else:
        importer.warnings.add("it has no walls; name a layer `collision`, or say under `tiled` how they are marked")
    for problems, messages in zip(origins.remarks, (importer.errors, importer.warnings, importer.notes), strict=True):
        problems += (Problem(str(file), None, message) for message in sorted(messages)[:_MAX_REMARKS])
    return importer.location


class _Importer:
    def __init__(self, drawing: Drawing, names: TiledNames, *, takes_walls: bool) -> None:
        self.errors, self.warnings, self.notes = set[str](), set[str](), set[str]()
        self.counts, self._drawing, self._names, self._points = Counter[str](), drawing, names, 0
        self._means = Meanings(names, self.errors.add, self.warnings.add)
        self._meanings, self._numbers = [Meaning({"walkable": True}, "", frozenset(), None)], dict[Any, int]()
        filled = [layer for layer in drawing.layers if layer.chunks or layer.things or layer.own.image]
        layers = [(layer, use) for layer in filled if (use := self._means.of_layer(layer)) != IGNORE]
        if not any(layer.chunks or layer.own.image for layer, _ in layers):
            raise refusal(drawing.file, "it has no tile layer; add one")
        self._grid = self._measure([layer for layer, _ in layers])
        self._plans: dict[int, FloorPlan] = {}
        self._floors: dict[int, dict[str, Any]] = {}
        self._pictured: set[int] = set()  # floors whose ground is an image
        for layer, use in layers:
            is_walls = takes_walls and not use and any(map(sounds_like_walls, layer.names))
            self._add_layer(layer, self._floor_of(layer), use == COLLISION or is_walls)
        self.location = self._location()

    def _measure(self, layers: list[FlatLayer]) -> Grid:
        drawn = self._drawing.map
        own = {key: value for key, value in drawn.properties.items() if key == "tile_metres"}
        scaled, findings, _ = validated(TiledNames, {"tile_metres": self._names.tile_metres} | own, Origins(""))
        if findings or not scaled:
            raise refusal(self._drawing.file, f"the property `tile_metres`: {findings[0][1]}")
        metres, (x, y, width, height) = scaled.tile_metres, (0, 0, drawn.width, drawn.height)
        if drawn.infinite:
            chunks = [(np.add((x, y), self._shift(one)), ids) for one in layers for x, y, ids in one.chunks]
            used = [corner + np.argwhere(ids)[:, ::-1] for corner, ids in chunks]
            if not len(corners := np.concatenate([*used, np.zeros((0, 2), int)])):
                raise refusal(self._drawing.file, "it is infinite, and has no tiles; draw some")
            (x, y), (width, height) = corners.min(axis=0).tolist(), (np.ptp(corners, axis=0) + 1).tolist()
            if x or y:
                self.notes.add(f"it is infinite, and its tile ({x}, {y}) is the corner of the location")
        if not (width and height) or max(width, height) > min(_MAX_CELLS, MAX_LOCATION_METRES / metres):
            limits = f"{MAX_LOCATION_METRES} metres and {_MAX_CELLS:,} tiles a side"
            raise refusal(self._drawing.file, f"it is {width}×{height} tiles of {metres:g} m, and the most is {limits}")
        sizes = (drawn.tilewidth, drawn.tileheight), max(1, round(metres)), max(1, round(1 / metres))
        return Grid(x, y, width, height, *sizes)

    def _shift(self, layer: FlatLayer) -> tuple[int, int]:
        """Its offset, to the nearest tile."""
        drawn = self._drawing.map
        return round(layer.offset[0] / drawn.tilewidth), round(layer.offset[1] / drawn.tileheight)

    def _floor_of(self, layer: FlatLayer) -> int:
        try:
            z = int(float(layer.properties.get("z", 0)))
        except (ValueError, TypeError, OverflowError):
            raise refusal(self._drawing.file, f"the `z` of layer {layer.own.name!r} is not a whole number") from None
        if z not in self._plans:
            if len(self._plans) == _MAX_FLOORS:
                raise refusal(self._drawing.file, f"it has over {_MAX_FLOORS} floors")
            self._plans[z] = FloorPlan(self._grid, self._meanings)
            self._floors[z] = {"overrides": [], "places": {}, "zones": {}, "spawns": {}}
        return z

    def _add_layer(self, layer: FlatLayer, z: int, collides: bool) -> None:
        if layer.own.image:
            self._pictured.add(z)
        if layer.chunks:
            self._add_tiles(layer, self._plans[z], collides)
        for thing in layer.things:
            self._add_thing(thing, layer, z, collides)

    def _add_tiles(self, layer: FlatLayer, plan: FloorPlan, collides: bool) -> None:
        gids, where = np.unique(self._on_grid(layer), return_inverse=True)
        where, types = where.reshape(plan.tiles.shape), [self._drawing.tiles[gid] for gid in gids.tolist()]
        numbers = np.array([self._number(one.name, one.class_name, one.properties) for one in types]) * (gids != 0)
        meanings = [self._meanings[number] for number in numbers.tolist()]
        is_open = np.array([one.is_open for one in meanings])
        if collides:
            plan.paint(f"the layer {layer.own.name!r}", ((gids != 0) & ~is_open)[where])
            plan.lay((numbers * [bool(one.kind or one.says) for one in meanings])[where], layer.visible)
            return
        plan.lay(numbers[where], layer.visible)
        is_marked = np.array([bool(one.collides and one.entry["walkable"]) for one in meanings])
        plan.paint("tiles' classes and properties", is_marked[where])
        order = np.argsort(where, axis=None)
        ends = np.searchsorted(where.ravel()[order], np.arange(len(gids) + 1))
        for row, (gid, tile) in enumerate(zip(gids.tolist(), types, strict=True)):
            if gid and not is_open[row] and (shapes := self._shapes_of(tile)):
                plan.stamp(tile, shapes, gid, *np.divmod(order[ends[row] : ends[row + 1]], self._grid.width))

    def _on_grid(self, layer: FlatLayer) -> Array:
        grid, (east, south) = self._grid, self._shift(layer)
        gids = np.zeros((grid.height, grid.width), np.int64)
        for x, y, chunk in layer.chunks:
            ys, xs = np.nonzero(chunk)
            across, down = xs + x + east - grid.x, ys + y + south - grid.y
            is_on = (across >= 0) & (down >= 0) & (across < grid.width) & (down < grid.height)
            gids[down[is_on], across[is_on]] = chunk[ys[is_on], xs[is_on]]
            if not is_on.all():
                self.warnings.add(f"some of the layer {layer.own.name!r} lies off the map, and is left out")
        return gids

    def _number(self, name: str, class_name: str, properties: dict[str, Any]) -> int:
        if (key := (name, class_name, repr(properties))) not in self._numbers:
            if len(self._meanings) > _MAX_KINDS:
                raise refusal(self._drawing.file, f"it uses over {_MAX_KINDS:,} different tiles")
            self._numbers[key] = len(self._meanings)
            self._meanings.append(self._means.of_tile(name, class_name, properties))
        return self._numbers[key]

    def _shapes_of(self, tile: TileType) -> list[Outline]:
        shapes = [outline_of(shape) for shape in tile.shapes if self._means.is_solid(shape)]
        self._points += sum(len(shape.points) for shape in shapes)
        if self._points > _MAX_POINTS:
            raise refusal(self._drawing.file, f"its collision shapes have over {_MAX_POINTS:,} corners in all")
        return shapes

    def _add_thing(self, thing: Thing, layer: FlatLayer, z: int, on_collision_layer: bool) -> None:
        drawn, tile, plan = thing.drawn, thing.tile, self._plans[z]
        kind = self._means.of_class(thing.label, drawn.class_name, OBJECT_CLASSES + TILE_CLASSES * bool(tile))
        bounds = self._grid.in_cells(bounds_of(thing), layer.offset)
        if kind in OBJECT_CLASSES:
            self._add_site(thing, kind, bounds.points / self._grid.cells_a_metre, self._floors[z])
            return
        if kind == IGNORE or not self._means.is_solid(drawn):
            return
        is_named = not drawn.class_name and sounds_like_collision(drawn.name)
        collides = (
            on_collision_layer or is_named or kind in (COLLISION, "wall") or self._means.collides(drawn.properties)
        )
        if tile and kind != "door" and (shapes := self._shapes_of(tile)):
            placed = [on_object(shape, tile.size, thing, tile) for shape in shapes]
            plan.outline("objects", [self._grid.in_cells(shape, layer.offset) for shape in placed])
        elif collides and kind != "door":
            plan.outline("objects", [bounds])
        if tile and kind not in (COLLISION, "wall"):  # such as a door or a bed
            number = self._number(tile.name, drawn.class_name, drawn.properties)
            x, y = (bounds.points.mean(axis=0) // self._grid.cells_a_tile).astype(int).tolist()
            plan.put(number, x, y, layer.visible)

    def _add_site(self, thing: Thing, kind: str, points: Array, floor: dict[str, Any]) -> None:
        """`points` are in metres."""
        drawn, least, most = thing.drawn, points.min(axis=0), points.max(axis=0)
        at = dict(zip("xy", ((least + most) // 2).astype(int).tolist(), strict=True))
        (west, north), (east, south) = least.round().astype(int).tolist(), most.round().astype(int).tolist()
        area = {"x": west, "y": north, "width": east - west, "height": south - north}
        area = area if east > west and south > north else at
        if kind not in ("spawn", "override") and (drawn.polygon or drawn.polyline or drawn.rotation % 90):
            self.warnings.add(f"{thing.label}: it is read as the upright rectangle round it")
        if kind == "override":
            floor["overrides"].append(self._means.own(thing.label, drawn.properties, Override.model_fields) | at)
        elif not drawn.name or any(
            drawn.name in one[section] for one in self._floors.values() for section in _SECTIONS
        ):
            self.warnings.add(f"{thing.label}: it is left out, for want of a name of its own")
        elif kind in ("spawn", "zone"):
            floor[f"{kind}s"][drawn.name] = area if kind == "zone" else list(at.values())
        else:
            own = self._means.own(thing.label, drawn.properties, DrawnPlace.model_fields)
            floor["places"][drawn.name] = own | area | {"kind": kind}

    def _location(self) -> dict[str, Any]:
        keys, drawn = dict[int, str](), []
        for z, plan in self._plans.items():
            numbers, blocked, counts = plan.in_metres()
            self.counts += counts
            has_ground = numbers.any() and z not in self._pictured
            used, where = np.unique(2 * numbers + blocked, return_inverse=True)
            own = [keys.setdefault(code, chr(_FIRST_KEY + len(keys))) for code in used.tolist()]
            own[0] = "V" if has_ground and used[0] == 0 else own[0]
            self._floors[z]["tiles"] = list(map("".join, np.array(own)[where.reshape(numbers.shape)].tolist()))
            drawn += [z] * bool(numbers.any())
        ground, palette = min(drawn or self._floors, key=abs), {key: self._entry(code) for code, key in keys.items()}
        return self._floors.pop(ground) | {"z": ground, "palette": palette, "floors": self._floors}

    def _entry(self, code: int) -> dict[str, Any]:
        meaning = self._meanings[code // 2]
        if code % 2 == 0 or not meaning.entry["walkable"]:
            return meaning.entry
        hides = self._names.collision_blocks_sight and meaning.kind != "object"
        solid = {"walkable": False, "kind": "wall" if hides else "object", "passage": "none"}
        return {"los_blocking": hides} | meaning.entry | solid
