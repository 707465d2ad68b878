"""How a pack's Tiled maps are to be read, where their own names do not say."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from .drawn_maps import DrawnPlace, Tile
from .fields import Model, Name

_MOST_SCALE = 8
IGNORE, COLLISION = "ignore", "collision"
PROPERTIES = *dict.fromkeys([*Tile.model_fields, *DrawnPlace.model_fields]), COLLISION, IGNORE
TileClass = Literal["floor", "wall", "void", "door", "object"]
ObjectClass = Literal["home", "work", "social", "zone", "spawn", "override"]


def _whole_or_a_part(metres: float) -> float:
    times = max(metres, 1 / metres)
    if abs(times - round(times)) > 0.05:
        raise ValueError("it must be a whole number of metres, or a half, a third, a quarter or so of one")
    return metres


def _one_of_ours(name: str) -> str:
    if name not in PROPERTIES:
        raise ValueError(f"it must be `{COLLISION}`, `{IGNORE}`, or a key of a palette or a place")
    return name


TileMetres = Annotated[float, Field(ge=1 / _MOST_SCALE, le=_MOST_SCALE), AfterValidator(_whole_or_a_part)]


class TiledNames(Model):
    layers: dict[Name, Literal["collision", "ignore", "plain"]] = {}
    """By a layer's name or class. `plain` is for one whose name only sounds like collision."""
    classes: dict[Name, Literal["collision", "ignore"] | TileClass | ObjectClass] = {}
    """What the class of a tile or an object stands for."""
    properties: dict[Name, Annotated[str, AfterValidator(_one_of_ours)]] = {}
    """What a custom property stands for."""
    tile_metres: TileMetres = 1
    """The side of one of Tiled's tiles. A map's own property of this name comes first."""
    collision_blocks_sight: bool = True
