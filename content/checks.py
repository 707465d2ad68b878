"""What the schema cannot see: references between parts of a pack, and the shape of maps."""

import difflib
from collections.abc import Iterable, Iterator

from .documents import KeyPath
from .schema import MAX_LOCATION_METRES, RESERVED_TILES, Location, Override, Pack, PlaceKind, Tile, minute_of

Finding = tuple[KeyPath, str]
_MAX_TILE_TYPES = 30_000


def suggest(name: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(name, list(known), n=1)
    return f"; did you mean {close[0]!r}?" if close else ""


def pack_errors(pack: Pack) -> Iterator[Finding]:
    yield from _times(pack)
    yield from _people(pack)
    yield from _districts(pack)
    yield from _facts(pack)
    yield from _starts(pack)
    yield from _things(pack)
    for key, location in pack.locations.items():
        yield from ((("locations", key, *path), message) for path, message in location_errors(location))
        for name, place in location.places.items():
            yield from _known(
                ("locations", key, "places", name, "building"), place.building, pack.buildings, "building"
            )
    yield from _known(("start_in",), pack.start_in, pack.locations, "location")
    if not pack.districts and not pack.locations:
        yield (), "there is no world: give `districts`, `locations` or both"
    drawn = sum(len(location.palette) + len(location.overrides) for location in pack.locations.values())
    if len(pack.palette) + drawn > _MAX_TILE_TYPES:
        yield ("palette",), f"the palettes and overrides hold over {_MAX_TILE_TYPES:,} tiles in all"


def location_errors(location: Location) -> Iterator[Finding]:
    width, height = len(location.tiles[0]), len(location.tiles)
    if not 1 <= width <= MAX_LOCATION_METRES:
        yield ("tiles", 0), f"a row must be from 1 to {MAX_LOCATION_METRES} tiles long"
    for y, row in enumerate(location.tiles):
        if len(row) != width:
            yield ("tiles", y), f"this row is {len(row)} tiles long, but the first is {width}"
    for key in location.palette:
        if len(key) != 1:
            yield ("palette", key), "a key in a location's palette is one character"
    for number, override in enumerate(location.overrides):
        if override.x >= width or override.y >= height:
            yield ("overrides", number), f"({override.x}, {override.y}) is off the {width}×{height} map"
    for name, place in location.places.items():
        if place.x + place.width > width or place.y + place.height > height:
            yield ("places", name), f"it runs off the {width}×{height} map"
        if place.residents and place.kind != PlaceKind.HOME:
            yield ("places", name, "residents"), "only a home has residents"
    if sum(place.residents for place in location.places.values()) > 9000:
        yield ("places",), "a location houses at most 9,000 residents"


def location_warnings(location: Location, shared: dict[str, Tile]) -> Iterator[Finding]:
    known = {*RESERVED_TILES, *shared, *location.palette}
    for y, row in enumerate(location.tiles):
        for key in sorted(set(row) - known):
            known.add(key)
            yield ("tiles", y), f"{key!r} is not in the palette, and is read as floor"


def _known(path: KeyPath, name: str | None, known: Iterable[str], what: str) -> Iterator[Finding]:
    if name is not None and name not in known:
        yield path, f"there is no {what} named {name!r}{suggest(name, known)}"


def _times(pack: Pack) -> Iterator[Finding]:
    unknown = f"is neither a time such as 18:30 nor one of {', '.join(pack.time.phases)}"
    for phase, time in pack.time.phases.items():
        if minute_of(time) is None:
            yield ("time", "phases", phase), f"{time!r} is not a time such as 18:30"
    if pack.minute_at(pack.time.start) is None:
        yield ("time", "start"), f"{pack.time.start!r} {unknown}"
    for name, steps in pack.schedules.items():
        minutes = [pack.minute_at(step.start) for step in steps]
        for number, (step, minute) in enumerate(zip(steps, minutes, strict=True)):
            if minute is None:
                yield ("schedules", name, number, "from"), f"{step.start!r} {unknown}"
            elif minute in minutes[:number]:
                yield ("schedules", name, number, "from"), f"an earlier step also starts at {step.start}"


def _people(pack: Pack) -> Iterator[Finding]:
    for name, steps in pack.schedules.items():
        for number, step in enumerate(steps):
            yield from _known(("schedules", name, number, "do"), step.do, pack.activities, "activity")
    for key, activity in pack.pastimes:
        yield from _known(("pastimes", key), activity, pack.activities, "activity")
    for name, role in pack.roles.items():
        yield from _known(("roles", name, "schedule"), role.schedule, pack.schedules, "schedule")
        for number, building in enumerate(role.works_in):
            yield from _known(("roles", name, "works_in", number), building, pack.buildings, "building")
    if not any(role.share for role in pack.roles.values()):
        yield ("roles",), "every share is 0"


def _facts(pack: Pack) -> Iterator[Finding]:
    for key, member in pack.cast.items():
        if (member.resident is None) == (member.nearest is None):
            yield ("cast", key), "give either `resident` or `nearest`"
    for key, fact in pack.facts.items():
        if ":" in key or key == "whereabouts":
            yield ("facts", key), "a fact's key cannot be `whereabouts`, or hold the colon that introduces a subject"
        if len(set(fact.values)) < len(fact.values):
            yield ("facts", key, "values"), "a value is listed twice"
        yield from _known(("facts", key, "about"), fact.about, pack.cast, "member of the cast")
        for number, holder in enumerate(fact.known_by):
            yield from _known(("facts", key, "known_by", number), holder, pack.cast, "member of the cast")
    for event, name in pack.events:
        yield from _known(("events", event), name, pack.facts, "fact")
        if name in pack.facts and bool(pack.facts[name].values) != (event in ("dismissal", "departure")):
            wanted = (
                "no values, since its value is a person" if pack.facts[name].values else "values such as [true, false]"
            )
            yield ("events", event), f"the fact for this event must have {wanted}"


def _starts(pack: Pack) -> Iterator[Finding]:
    for key, start in pack.starts.items():
        path = ("starts", key)
        if key in pack.cast:
            yield path, "a member of the cast has this key too, and players choose either by key"
        yield from _known((*path, "role"), start.role, pack.roles, "role")
        yield from _known((*path, "location"), start.location, pack.locations, "location")
        for number, fact in enumerate(start.knows):
            yield from _known((*path, "knows", number), fact, pack.facts, "fact")
        if start.at and not start.location:
            yield (*path, "at"), "say which `location` this is in"


def _things(pack: Pack) -> Iterator[Finding]:
    things: dict[KeyPath, Tile | Override] = {("palette", key): tile for key, tile in pack.palette.items()}
    for name, location in pack.locations.items():
        things |= {("locations", name, "palette", key): tile for key, tile in location.palette.items()}
        things |= {("locations", name, "overrides", number): each for number, each in enumerate(location.overrides)}
    for path, thing in things.items():
        yield from _known((*path, "description"), thing.description, pack.lines, "line")
        yield from _known((*path, "teaches"), thing.teaches, pack.facts, "fact")


def _districts(pack: Pack) -> Iterator[Finding]:
    def tile(path: KeyPath, name: str | None, *, trodden: bool) -> Iterator[Finding]:
        yield from _known(path, name, pack.palette, "tile")
        if trodden and name in pack.palette and not pack.palette[name].walkable:
            yield path, f"{name!r} is not walkable, so there would be places that nobody can reach"

    for name, building in pack.buildings.items():
        path = ("buildings", name)
        yield from tile((*path, "wall"), building.wall, trodden=False)
        yield from tile((*path, "scatter"), building.scatter, trodden=False)
        yield from tile((*path, "door"), building.door, trodden=True)
        for number, room in enumerate(building.rooms):
            yield from tile((*path, "rooms", number, "floor"), room.floor, trodden=True)
            yield from tile((*path, "rooms", number, "furniture"), room.furniture, trodden=True)
            yield from tile((*path, "rooms", number, "fixture"), room.fixture, trodden=True)
        if building.wall and not building.door:
            yield path, "it has walls and no door, so nobody can reach it"
        if building.frontage and building.frontage[0] > building.frontage[1]:
            yield (*path, "frontage"), "give the least width first"
    if pack.districts:
        yield from tile(("districts", "street"), pack.districts.street, trodden=True)
        yield from tile(("districts", "pavement"), pack.districts.pavement, trodden=True)
        if not pack.districts.lots.get(PlaceKind.HOME):
            yield ("districts", "lots"), "some lots must be homes"
        for kind, share in pack.districts.lots.items():
            if share and not any(b.kind == kind and b.share for b in pack.buildings.values()):
                yield ("districts", "lots", kind.name.lower()), "no building is of this kind"
