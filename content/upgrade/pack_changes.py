"""What a game's pack becomes when the pack is edited, and which old key stands for which new one.

The result is the edited pack, but for what the world's ground and clock already depend on.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Any, TypeVar

from ...state.errors import BadInputError
from ..lookup.sites import places_of
from ..lookup.walkable_areas import Survey
from ..schema.drawn_maps import Floor, Location, Override, Tile
from ..schema.pack import Pack
from ..schema.skills_and_items import Gifts
from ..schema.story import Member
from .kept_terrain import KeptTerrain

T = TypeVar("T", Tile, Override)
_LIFE = "home", "work", "haunt", "role", "faction", "means", "appearance", "relationships", "dishonesty"
_BORN_WITH = *_LIFE, *Gifts.model_fields


def followed(key: str, renames: dict[str, str], present: Collection[str]) -> str:
    """What a key that is no longer in use has become, through any number of renamings."""
    for _ in renames:
        key = key if key in present else renames.get(key, key)
    return key


def successors(
    what: str, keys: Iterable[str], renames: dict[str, str], seen: dict[str, str], present: Collection[str]
) -> dict[str, str]:
    """What each old key is called now. A renaming that the game has not `seen` holds even if its key is used again."""
    now = {
        key: followed(key if seen.get(key) == renames.get(key) else renames.get(key, key), renames, present)
        for key in keys
    }
    if merged := [key for key, count in Counter(now.values()).items() if count > 1]:
        olds = " and ".join(key for key in now if now[key] == merged[0])
        raise BadInputError(
            f"renames.{what}: the game has {olds}, and both would become {merged[0]}; two cannot be merged"
        )
    return now


class PackChanges:
    def __init__(self, old: Pack, edited: Pack) -> None:
        self.old, self._edited = old, edited
        self.not_carried: list[str] = []
        self._keys: dict[str, dict[str, str]] = {}
        kept = {"time": self._time(), "locations": self._locations(), "cast": self._cast()}
        kept |= KeptTerrain(old, edited, self.not_carried, self._kept).sections()
        self.pack = edited.model_copy(update=kept)

    def key(self, section: str, key: str) -> str:
        if section not in self._keys:
            old, new = self.old, self._edited
            renames = getattr(new.renames, section), getattr(old.renames, section)
            self._keys[section] = successors(section, getattr(old, section), *renames, getattr(new, section))
        return self._keys[section].get(key, key)

    def values(self, old_fact: str) -> dict[str, str]:
        fact = self.key("facts", old_fact)
        renames = self._edited.renames.values.get(fact, {}), self.old.renames.values.get(old_fact, {})
        present = self._edited.facts[fact].values if fact in self._edited.facts else []
        return successors(f"values.{fact}", self.old.facts[old_fact].values, *renames, present)

    def numbers(self, section: str) -> list[int]:
        """For each old key, its place among the new, or -1."""
        places = {key: number for number, key in enumerate(getattr(self._edited, section))}
        return [places.get(self.key(section, key), -1) for key in getattr(self.old, section)]

    def added(self, section: str) -> list[str]:
        carried = {self.key(section, key) for key in getattr(self.old, section)}
        return [key for key in getattr(self._edited, section) if key not in carried]

    def removed(self, section: str) -> list[str]:
        return [
            key for key, number in zip(getattr(self.old, section), self.numbers(section), strict=True) if number < 0
        ]

    def changed(self) -> list[str]:
        """The sections that differ in content, or in an order that matters."""
        old, new = (pack.model_dump(mode="json") for pack in (self.old, self.pack))
        return [
            section
            for section in old | new
            if old.get(section) != new.get(section)
            or (section not in ("lines", "tuning") and repr(old.get(section)) != repr(new.get(section)))
        ]

    def _time(self) -> Any:
        old, new = self.old.time, self._edited.time
        start = self.old.minute_at(old.start) or 0
        if (old.ticks_per_minute, start) == (new.ticks_per_minute, self._edited.minute_at(new.start)):
            return new
        self.not_carried.append("time: the game keeps its `start` and `ticks_per_minute`, which its clock counts from")
        return new.model_copy(
            update={"ticks_per_minute": old.ticks_per_minute, "start": f"{start // 60}:{start % 60:02}"}
        )

    def _cast(self) -> dict[str, Member]:
        cast = dict(self._edited.cast)
        for old_key, was in self.old.cast.items():
            if (key := self.key("cast", old_key)) in cast:
                if fixed := [name for name in _BORN_WITH if self._renamed(was, name) != getattr(cast[key], name)]:
                    self.not_carried.append(f"cast.{key}: they keep the {', '.join(fixed)} that they have")
                cast[key] = cast[key].model_copy(update={"resident": was.resident})
        return cast

    def _renamed(self, member: Member, field: str) -> Any:
        value = getattr(member, field)
        if field == "relationships":
            return {self.key("cast", other): feelings for other, feelings in value.items()}
        if field == "skills":
            return {self.key(field, skill): level for skill, level in value.items()}
        if field in ("senses", "items"):
            return [self.key(field, name) for name in value]
        if value and field in ("role", "faction"):
            return self.key(f"{field}s", value)
        return self._edited.renames.places.get(value, value) if isinstance(value, str) else value

    def _locations(self) -> dict[str, Location]:
        """In their old order, like their places, since ids and positions follow from it."""
        locations = {}
        for old_key, was in self.old.locations.items():
            key = self.key("locations", old_key)
            edited = self._edited.locations.get(key)
            names = [name for name, _, _ in places_of(edited)] if edited else []
            was = self._as_it_stands(was, names)
            now = edited and _in_order_of(was, edited)
            if why := next(self._obstacles(was, now), None) if now else "it is gone, or renamed without `renames`":
                self.not_carried.append(f"locations.{key}: the game keeps its old map, since {why}")
            locations[key] = now if now and not why else _with_sites_of(was, now)
        return locations | {key: new for key, new in self._edited.locations.items() if key not in locations}

    def _as_it_stands(self, location: Location, names: list[str]) -> Location:
        """An old location, in the new pack's terms."""
        renames = {old: new for old, new in self._edited.renames.places.items() if new in names or old not in names}
        keys = [name for name, _, _ in places_of(location)]
        renamed = successors("places", keys, renames, self.old.renames.places, names)

        def changes(floor: Floor) -> dict[str, Any]:
            places = {renamed[key]: place for key, place in floor.places.items()}
            return {"places": places, "overrides": [self._kept(override) for override in floor.overrides]}

        drawn = {key for floor in location.levels.values() for row in floor.tiles for key in row}
        shared = {key: tile for key, tile in self.old.palette.items() if key in drawn}
        palette = {key: self._kept(tile) for key, tile in (shared | location.palette).items()}
        floors = {z: floor.model_copy(update=changes(floor)) for z, floor in location.floors.items()}
        return location.model_copy(update=changes(location) | {"palette": palette, "floors": floors})

    def _obstacles(self, was: Location, now: Location) -> Iterator[str]:
        if was.z != now.z or was.floors.keys() - now.floors.keys():
            yield "a floor has been moved or removed"
        old, new = (
            [(name, z, dict(place) | {"building": 0}) for name, z, place in places_of(one)] for one in (was, now)
        )
        for number, place in enumerate(old):
            if new[number : number + 1] != [place]:
                yield f"the place {place[0]} has been moved, changed or removed, or a new one comes before it"
        for z, floor in was.levels.items():
            palette = self._edited.palette | now.palette
            if point := Survey(floor, was.palette).lost_in(Survey(now.levels[z], palette)):
                yield f"someone may be standing at {point}, which is no longer walkable"

    def _kept(self, thing: T) -> T:
        """Without what the edited pack no longer has."""
        fact = thing.teaches and self.key("facts", thing.teaches)
        key, holds = thing.key and self.key("items", thing.key), [self.key("items", one) for one in thing.holds or ()]
        known = {
            "teaches": fact if fact in self._edited.facts else None,
            "key": key if key in self._edited.items else None,
            "holds": thing.holds and [item for item in holds if item in self._edited.items],
        }
        return thing.model_copy(
            update=known | ({} if thing.description in self._edited.lines else {"description": None})
        )


def _in_order_of(was: Location, edited: Location) -> Location:
    def places(z: int) -> dict[str, Any]:
        new, old = edited.levels[z].places, was.levels[z].places if z in was.levels else {}
        return {"places": {name: new[name] for name in old | new if name in new}}

    floors = {
        z: edited.floors[z].model_copy(update=places(z)) for z in was.floors | edited.floors if z in edited.floors
    }
    return edited.model_copy(update=places(edited.z) | {"floors": floors})


def _with_sites_of(was: Location, edited: Location | None) -> Location:
    """Nothing stands on zones and spawn points, so those can always change."""

    def sites(z: int) -> dict[str, Any]:
        floor = edited.levels.get(z) if edited else None
        return {"zones": floor.zones, "spawns": floor.spawns} if floor else {}

    floors = {z: floor.model_copy(update=sites(z)) for z, floor in was.floors.items()}
    return was.model_copy(update=sites(was.z) | {"floors": floors})
