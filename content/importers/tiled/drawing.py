"""A map with all that it refers to: its tilesets and templates read, and its groups flattened into their layers."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ....state.tables.records import Array
from ...reading.yaml_files import MAX_DEPTH
from .document import Document, Layer, Object, Template, TileEntry, Tileset
from .files import read_file, refusal, tiles_of

MAX_TILES, MAX_OBJECTS, MAX_FILES = 8_000_000, 50_000, 1000
UNFLIPPED = (1 << 28) - 1


@dataclass(frozen=True, eq=False)
class TileType:
    """One tile of a tileset. Its `properties` include those of the tileset."""

    name: str
    class_name: str = ""
    properties: dict[str, Any] = field(default_factory=dict)
    size: tuple[float, float] = 0, 0
    shapes: list[Object] = field(default_factory=list)
    tileset: Tileset = field(default_factory=Tileset)


class Thing(NamedTuple):
    """An object, with what it inherits from its template and its tile."""

    drawn: Object
    tile: TileType | None

    @property
    def label(self) -> str:
        return f"object {self.drawn.id} {self.drawn.name!r}"


class FlatLayer(NamedTuple):
    """A layer that is no group, with what it inherits from those that it is in."""

    own: Layer
    names: list[str]  # its name and class, and then those of its groups
    properties: dict[str, Any]
    offset: tuple[float, float]
    visible: bool
    chunks: list[tuple[int, int, Array]]  # x, y and global tile ids
    things: list[Thing]


class _Tilesets:
    def __init__(self, tilesets: list[Tileset]) -> None:
        self._tilesets = sorted(tilesets, key=lambda one: one.firstgid)
        self._firsts = [one.firstgid for one in self._tilesets]
        self._entries = [{entry.id: entry for entry in one.tiles} for one in self._tilesets]
        self._types: dict[int, TileType] = {}

    def __getitem__(self, gid: int) -> TileType:
        if (gid := gid & UNFLIPPED) not in self._types:
            self._types[gid] = self._type(gid)
        return self._types[gid]

    def _type(self, gid: int) -> TileType:
        if not (after := bisect_right(self._firsts, gid)):
            return TileType(f"unknown:{gid}")
        tileset, number = self._tilesets[after - 1], gid - self._firsts[after - 1]
        entry = self._entries[after - 1].get(number, TileEntry())
        properties = tileset.properties | tileset.tileproperties.get(number, {}) | entry.properties
        size = entry.width or tileset.tilewidth, entry.height or tileset.tileheight
        shapes = entry.objectgroup.objects if entry.objectgroup else []
        return TileType(f"{tileset.name}:{number}", entry.class_name, properties, size, shapes, tileset)


class Drawing:
    def __init__(self, file: Path) -> None:
        self.file, self.map = file, read_file(file, Document, "map")
        if self.map.orientation != "orthogonal":
            raise refusal(file, f"it is {self.map.orientation[:40]}, and only orthogonal maps are supported")
        self._files: dict[Path, Any] = {}
        self._templates: dict[Path, tuple[Object, _Tilesets]] = {}
        self._tiles = self._objects = 0
        self.tiles = _Tilesets([self._whole(one, file) for one in self.map.tilesets])
        self.layers = list(self._flattened(self.map.layers, FlatLayer(Layer(), [], {}, (0, 0), True, [], [])))

    def _read(self, name: str, beside: Path, model: Any, what: str) -> Any:
        if "\0" in name or not (file := (beside.parent / name.replace("\\", "/")).resolve()).is_file():
            raise refusal(beside, f"there is no {what} at {name[:200]!r}; put it there, or embed it in the map")
        if len(self._files) >= MAX_FILES:
            raise refusal(self.file, f"it refers to over {MAX_FILES:,} files")
        if file not in self._files:
            self._files[file] = read_file(file, model, what)
        if not isinstance(self._files[file], model):
            raise refusal(beside, f"{name[:200]!r} is not a {what}")
        return self._files[file]

    def _whole(self, tileset: Tileset, beside: Path) -> Tileset:
        if not tileset.source:
            return tileset
        found: Tileset = self._read(tileset.source, beside, Tileset, "tileset")
        return found.model_copy(update={"firstgid": tileset.firstgid})

    def _flattened(self, layers: list[Layer], group: FlatLayer) -> Iterator[FlatLayer]:
        """Bottom first."""
        if len(group.names) > 2 * MAX_DEPTH:
            raise refusal(self.file, f"its groups are nested over {MAX_DEPTH} deep")
        for layer in layers:
            flat = FlatLayer(
                layer,
                [layer.name, layer.class_name, *group.names],
                group.properties | layer.properties,
                (group.offset[0] + layer.offsetx, group.offset[1] + layer.offsety),
                group.visible and layer.visible,
                list(self._chunks(layer)),
                [self._thing(one) for one in layer.objects],
            )
            yield from self._flattened(layer.layers, flat) if layer.type == "group" else [flat]

    def _chunks(self, layer: Layer) -> Iterator[tuple[int, int, Array]]:
        is_empty = self.map.infinite and not str(layer.data).strip()
        for chunk in layer.chunks or [layer] * (layer.type == "tilelayer" and not is_empty):
            self._tiles += max(1, chunk.width) * max(1, chunk.height)
            if self._tiles > MAX_TILES:
                raise refusal(self.file, f"its layers hold over {MAX_TILES:,} tiles in all")
            try:
                yield chunk.x, chunk.y, tiles_of(chunk, layer)
            except ValueError as error:
                raise refusal(self.file, f"the layer {layer.name!r} {error}; save it again from Tiled") from None

    def _thing(self, drawn: Object) -> Thing:
        self._objects += 1
        if self._objects > MAX_OBJECTS:
            raise refusal(self.file, f"it has over {MAX_OBJECTS:,} objects")
        tiles = self.tiles
        if drawn.template:
            model, own_tiles = self._template(drawn.template)
            changes = {key: getattr(drawn, key) for key in drawn.model_fields_set}
            tiles = tiles if drawn.gid else own_tiles
            drawn = model.model_copy(update=changes | {"properties": model.properties | drawn.properties})
        if not drawn.gid:
            return Thing(drawn, None)
        tile = tiles[drawn.gid]
        inherited = {
            "class_name": drawn.class_name or tile.class_name,
            "properties": tile.properties | drawn.properties,
        }
        size = {"width": drawn.width or tile.size[0], "height": drawn.height or tile.size[1]}
        return Thing(drawn.model_copy(update=inherited | size), tile)

    def _template(self, name: str) -> tuple[Object, _Tilesets]:
        if (file := self.file.parent / name) not in self._templates:
            found: Template = self._read(name, self.file, Template, "template")
            self._templates[file] = found.object, _Tilesets([self._whole(found.tileset, file)] if found.tileset else [])
        return self._templates[file]
