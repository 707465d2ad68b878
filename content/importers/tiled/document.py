"""What Tiled saves, in the shape of its JSON. XML is brought to the same shape, and only what is used is kept."""

from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field

Pixels = Annotated[float, Field(ge=-1e7, le=1e7)]
Size = Annotated[int, Field(ge=1, le=100_000)]
Cells = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Gid = Annotated[int, Field(ge=0, lt=1 << 32)]
Alignment = Literal[
    "unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"
]


def _flat(properties: Any) -> Any:
    """Before Tiled 1.2 they were a mapping. The members of one that is a class count as the owner's own."""
    if not isinstance(properties, list) or not all(isinstance(one, dict) for one in properties):
        return properties
    flat: dict[Any, Any] = {}
    for one in properties:
        value = one.get("value", "")
        if one.get("type") == "color" and isinstance(value, str) and len(value) == len("#aarrggbb"):
            value = f"#{value[3:]}"
        flat |= value if isinstance(value, dict) else {str(one.get("name", "")): value}
    return flat


Properties = Annotated[dict[str, Any], BeforeValidator(_flat)]
ClassName = Annotated[str, Field(validation_alias=AliasChoices("class", "type"))]


class Point(BaseModel):
    x: Pixels = 0
    y: Pixels = 0


class Object(Point):
    id: int = 0
    name: str = ""
    class_name: ClassName = ""
    width: Pixels = 0
    height: Pixels = 0
    rotation: Annotated[float, Field(ge=-1e6, le=1e6)] = 0
    gid: Gid = 0
    template: str = ""
    ellipse: bool = False
    point: bool = False
    polygon: list[Point] | None = None
    polyline: list[Point] | None = None
    text: Any = None
    properties: Properties = {}


class Chunk(BaseModel):
    x: Cells = 0
    y: Cells = 0
    width: Annotated[int, Field(ge=0)] = 0
    height: Annotated[int, Field(ge=0)] = 0
    data: str | list[Gid] = ""


class Layer(Chunk):
    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"] = "objectgroup"
    name: str = ""
    class_name: Annotated[str, Field(validation_alias="class")] = ""
    visible: bool = True
    offsetx: Pixels = 0
    offsety: Pixels = 0
    encoding: str = "csv"
    compression: str = ""
    image: str = ""
    chunks: list[Chunk] | None = None
    objects: list[Object] = []
    layers: list["Layer"] = []
    properties: Properties = {}


class TileEntry(BaseModel):
    id: int = 0
    class_name: ClassName = ""
    width: Annotated[Pixels, Field(validation_alias=AliasChoices("width", "imagewidth"))] = 0
    height: Annotated[Pixels, Field(validation_alias=AliasChoices("height", "imageheight"))] = 0
    objectgroup: Layer | None = None
    properties: Properties = {}


def _listed(tiles: Any) -> Any:
    """Before Tiled 1.2 they were a mapping, by id."""
    is_old = isinstance(tiles, dict) and all(isinstance(one, dict) for one in tiles.values())
    return [one | {"id": number} for number, one in tiles.items()] if is_old else tiles


class Tileset(BaseModel):
    firstgid: Gid = 1
    source: str = ""
    name: str = ""
    tilewidth: Pixels = 0
    tileheight: Pixels = 0
    tileoffset: Point = Point()
    objectalignment: Alignment = "unspecified"
    tilerendersize: Literal["tile", "grid"] = "tile"
    tiles: Annotated[list[TileEntry], BeforeValidator(_listed)] = []
    tileproperties: dict[int, Properties] = {}  # before Tiled 1.2
    properties: Properties = {}


class Template(BaseModel):
    object: Object
    tileset: Tileset | None = None


class Document(BaseModel):
    orientation: str = "orthogonal"
    infinite: bool = False
    width: Annotated[int, Field(ge=0)]
    height: Annotated[int, Field(ge=0)]
    tilewidth: Size
    tileheight: Size
    tilesets: list[Tileset] = []
    layers: list[Layer] = []
    properties: Properties = {}
