"""What the names in a map mean: ours, those that people commonly give to collision, and those that the pack maps."""

import re
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple, get_args

from ...reading.validation import validated
from ...reading.yaml_files import Origins
from ...schema.drawn_maps import Tile
from ...schema.tiled import COLLISION, IGNORE, ObjectClass, TileClass, TiledNames
from .document import Object
from .drawing import FlatLayer

TILE_CLASSES, OBJECT_CLASSES = get_args(TileClass), get_args(ObjectClass)
PLAIN = "plain"
_NEARLY = 0.85
# Not "block" or "blocks": maps use those for rooms, spawns and scenery too.
_COLLIDING = re.compile(r"colli(sion|der|de|dable)s?|block(ed|ing|ers?)|obstacles?|solids?|impass[ai]ble|unwalkable")
_NEGATIONS = {"no", "non", "not", "without"}
_FLAGS = {"is", "has", "can", "ge"}  # as in `isSolid` and `ge_collide`
_OPEN = {"walkable", "passable", "walk"}
_SUSPECT = re.compile(r"colli|solid|block(ed|ing|s?$)|obstacl|passab|walkab|barrier|hitbox|physic|navmesh|bound")
_TRUE, _FALSE = ("true", "1", "yes", "1.0"), ("false", "0", "no", "0.0", "")
_KINDS = {"wall": {"walkable": False, "los_blocking": True}, "void": {"walkable": False}}


class Meaning(NamedTuple):
    """Of a tile."""

    entry: dict[str, Any]  # for a palette
    kind: str  # its class, if that is one of ours
    says: frozenset[str]  # the keys that its author gave
    collides: bool | None

    @property
    def is_open(self) -> bool:
        """Whether its author has said that people pass, which outranks its shapes and its layer."""
        return self.kind == "door" or (self.entry["walkable"] and "walkable" in self.says)


@lru_cache(4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name[:200]))


def sounds_like_collision(name: str) -> bool:
    return any(map(_COLLIDING.fullmatch, _words(name))) and not _NEGATIONS.intersection(_words(name))


def sounds_like_walls(name: str) -> bool:
    return _words(name) in (("wall",), ("walls",))


@lru_cache(4096)
def _nearest(name: str, known: tuple[str, ...]) -> str:
    return next(iter(get_close_matches(name[:100], known, 1, _NEARLY)), "")


class Meanings:
    def __init__(self, names: TiledNames, error: Callable[[str], None], warn: Callable[[str], None]) -> None:
        self._error, self._warn = error, warn
        self._layers, self._classes, self._properties = (
            {name.casefold(): str(meant) for name, meant in mapping.items()}
            for mapping in (names.layers, names.classes, names.properties)
        )

    def of_layer(self, layer: FlatLayer) -> str:
        """`collision`, `ignore` or `plain` if that is said, and else nothing."""
        if mapped := next(
            (self._layers[name.casefold()] for name in layer.names if name.casefold() in self._layers), ""
        ):
            return mapped
        if (collides := self.collides(layer.properties)) is not None:
            return COLLISION if collides else PLAIN
        if any(map(sounds_like_collision, layer.names)):
            return COLLISION
        if _SUSPECT.search(layer.own.name.lower().removesuffix("blocks")) and not _NEGATIONS & {
            *_words(layer.own.name)
        }:
            self._warn(f"the layer {layer.own.name!r} is not read as collision; say what it is under `tiled.layers`")
        return ""

    def of_class(self, label: str, name: str, known: tuple[str, ...]) -> str:
        """A game has classes of its own too, so only what is nearly one of ours is a mistake."""
        if (meant := self._classes.get(name.casefold(), name.lower().removesuffix("s"))) in (*known, COLLISION, IGNORE):
            return meant
        if sounds_like_collision(name) or meant == "wall":
            return COLLISION
        if name.casefold() not in self._classes and (near := _nearest(meant, known)):
            self._error(f"{label}: {name!r} means nothing here; did you mean {near!r}?")
        return ""

    def collides(self, properties: Mapping[str, Any]) -> bool | None:
        """What they say of it, if anything."""
        found = None
        for name, value in properties.items():
            mapped, words = self._properties.get(name.casefold()), [one for one in _words(name) if one not in _FLAGS]
            text, word = str(value).strip().lower(), words[0] if len(words) == 1 and not mapped else ""
            is_open = mapped == "walkable" or word in _OPEN
            if (
                is_open or mapped == COLLISION or word == "wall" or _COLLIDING.fullmatch(word)
            ) and text in _TRUE + _FALSE:
                found = found or (text in _TRUE) != is_open
            elif not mapped and text not in _FALSE and name.lower() != "los_blocking" and _SUSPECT.search(name.lower()):
                self._warn(f"the property {name!r} is not read as collision; say what it is under `tiled.properties`")
        return found

    def is_solid(self, shape: Object) -> bool:
        """Whether a shape that stands where collision shapes do is one."""
        flags = {name.lower(): str(value).lower() for name, value in shape.properties.items()}
        is_sensor = any(flags.get(key) in _TRUE or key in _words(shape.class_name) for key in ("sensor", "trigger"))
        is_ignored = self._classes.get(shape.class_name.casefold()) == IGNORE
        return not (is_sensor or is_ignored or shape.point or shape.text or self.collides(shape.properties) is False)

    def own(self, label: str, properties: Mapping[str, Any], keys: Collection[str]) -> dict[str, Any]:
        """Those that are ours, by our names for them."""
        found = {}
        for name, value in properties.items():
            if (meant := self._properties.get(name.casefold(), name.lower())) in keys:
                found[meant] = value
            elif name.casefold() not in self._properties and (near := _nearest(meant, tuple(keys))):
                self._error(f"{label}: {name!r} means nothing here; did you mean {near!r}?")
        return found

    def of_tile(self, name: str, class_name: str, properties: Mapping[str, Any]) -> Meaning:
        label, collides = f"tile {name}", self.collides(properties)
        others = {key: value for key, value in properties.items() if key.lower() not in ("blocked", "blocker")}
        own = self.own(label, others, Tile.model_fields)  # of which those two are near to `locked`
        kind = self.of_class(label, str(own.pop("kind", None) or class_name), TILE_CLASSES)
        kind, collides = ("", True) if kind == COLLISION else ("", None) if kind == IGNORE else (kind, collides)
        entry = {"walkable": True, "kind": kind or "floor", "visual_base": name[:80], **_KINDS.get(kind, {}), **own}
        tile, findings, _ = validated(Tile, entry, Origins(""))
        for path, message in findings:
            self._error(f"{label}: {path[-1]}: {message}")
        if findings or not tile:
            return Meaning({"walkable": True}, "", frozenset(), None)
        return Meaning(entry | {"walkable": tile.walkable}, kind, frozenset(own), collides)
