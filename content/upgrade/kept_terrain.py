"""What an edited pack cannot change, because a game's ground is made of it."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

from ...state.errors import BadInputError
from ..schema.drawn_maps import Location, Tile
from ..schema.fields import Model
from ..schema.pack import Pack, moving_sections

M = TypeVar("M", bound=Model)
# The fields that may change. They bear only on districts that are yet to be planned, or on people.
_FREE = {
    "buildings": {"share", "crowding_percent", "wealth_percent", "l_shaped_percent", "turned_percent"},
    "terrains": {"share"},
    "modifiers": {"share", "terrains", "dress", "wealth_percent", "public_roof_percent", "conduits"},
    "maps": {"residents", "rings", "lots", "organic_percent", "open_blocks", "terrains", "barrier_percent", "full"}
    | {"hub", "watch", "landmarks", "spanning", "crises", "variety_percent", "street_drift", "empty_homes"},
}


class KeptTerrain:
    def __init__(self, old: Pack, new: Pack, notes: list[str], kept_tile: Callable[[Tile], Tile]) -> None:
        self._old, self._new, self._notes, self._kept_tile = old, new, notes, kept_tile

    def sections(self) -> dict[str, Any]:
        old, new = self._old, self._new
        kept = (
            {
                "palette": self._palette(),
                "gates": old.gates,
            }
            | self._moving()
            | self._overlays()
        )
        if new.gates != old.gates:
            self._notes.append("gates: a game keeps those that it began with")
        if bool(old.districts) != bool(new.districts):
            self._notes.append("districts: a game cannot gain or lose them")
        if not old.districts:
            gone = {key: one.model_copy(update={"share": 0}) for key, one in old.buildings.items()}
            return kept | {"districts": None, "maps": {}, "buildings": gone | new.buildings}
        maps = self._only("maps", old.generated, new.generated or old.generated, _FREE["maps"])
        kept |= {section: self._templates(section) for section in ("buildings", "terrains", "modifiers")}
        if new.fittings not in (None, old.fittings):
            self._notes.append("fittings: districts are built of them, so they cannot change")
        return kept | {"districts": maps.pop(next(iter(maps))), "maps": maps, "fittings": old.fittings}

    def _merged(self, section: str, key: str, was: M, now: M, free: Collection[str]) -> M:
        if fixed := [name for name, value in now if name not in free and value != getattr(was, name)]:
            self._notes.append(f"{section}.{key}: the game's ground is made of it, so it keeps its {', '.join(fixed)}")
        return was.model_copy(update={name: getattr(now, name) for name in free})

    def _only(self, section: str, old: dict[str, M], new: dict[str, M], free: Collection[str]) -> dict[str, M]:
        self._notes += [f"{section}.{key}: a game cannot gain or lose one" for key in sorted(old.keys() ^ new.keys())]
        return {key: self._merged(section, key, was, new.get(key, was), free) for key, was in old.items()}

    def _templates(self, section: str) -> dict[str, Any]:
        """In their old order, since plans count into it. One that is gone is built no more."""
        old, new = getattr(self._old, section), getattr(self._new, section)
        gone = {key: was.model_copy(update={"share": 0}) if self._new.districts else was for key, was in old.items()}
        kept = {
            key: self._merged(section, key, was, new.get(key, gone[key]), _FREE[section]) for key, was in old.items()
        }
        return kept | {key: now for key, now in new.items() if key not in kept}

    def _palette(self) -> dict[str, Tile]:
        palette = dict(self._new.palette)
        for key, tile in self._old.palette.items():
            if key not in palette:
                palette[key] = self._kept_tile(tile)
            elif self._old.districts and (palette[key].walkable, palette[key].passage) != (tile.walkable, tile.passage):
                self._notes.append(
                    f"palette.{key}: districts are built of it, so `walkable` and `passage` cannot change"
                )
                palette[key] = self._kept_tile(tile)
        return palette

    def _moving(self) -> dict[str, Any]:
        """What a feature adds to a moving location can change. Its drawing and its docks cannot."""
        sections = moving_sections(type(self._new))
        if lost := [section for section, _ in self._old.moving if section not in sections]:
            raise BadInputError(f"the game's world holds its {lost[0]}, so it must keep the feature for them")
        kept = {}
        for section in sections:
            old, new = getattr(self._old, section, {}), getattr(self._new, section)
            free = {name for one in old.values() for name in type(one).model_fields} - set(Location.model_fields)
            merged = self._only(section, old, new, free)
            for key, was in old.items():
                before, now = (
                    [(dock.at, dock.district) for dock in one.docks().values()] for one in (was, merged[key])
                )
                if before != now:
                    self._notes.append(f"{section}.{key}: its docks are built, so it keeps its calls")
                    merged[key] = was
            kept[section] = {key: self._drawing(one) for key, one in merged.items()}
        return kept

    def _overlays(self) -> dict[str, Any]:
        """Rows of the game may name any of them, and ids follow from annexes and from migrations."""
        kept = {section: dict(getattr(self._new, section)) for section in ("damage", "shocks", "annexes")}
        for section, own in kept.items():
            for key, was in getattr(self._old, section).items():
                now = self._new.overlays.get(key)
                alike = type(now) is type(was) and getattr(now, "kind", None) == getattr(was, "kind", None)
                if now not in (None, was) and (section == "annexes" or not alike):
                    self._notes.append(f"{section}.{key}: the game keeps it as it was; give the new one another key")
                if section == "annexes" or not alike:
                    for other in kept.keys() - {section}:
                        kept[other].pop(key, None)
                    own[key] = self._drawing(was) if section == "annexes" else was
        fresh = [key for key, one in self._new.annexes.items() if one.district and key not in self._old.overlays]
        self._notes += [f"annexes.{key}: it is not built; lay it with an event or an `Overlay` input" for key in fresh]
        return kept

    def _drawing(self, location: Location) -> Location:
        return location.model_copy(
            update={"palette": {key: self._kept_tile(one) for key, one in location.palette.items()}}
        )
