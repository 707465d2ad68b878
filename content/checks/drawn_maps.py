"""What the schema cannot see in a drawn location: its shape, and whether people can get about in it."""

from collections.abc import Iterator

from ..lookup.sites import places_of
from ..lookup.walkable_areas import Surveys, squared, width_of
from ..reading.findings import Finding, under
from ..reading.yaml_files import KeyPath
from ..schema.drawn_maps import RESERVED_TILES, Floor, Location, PlaceKind, Tile
from ..schema.fields import MAX_LOCATION_METRES

MAX_PLACES, MAX_RESIDENTS = 5000, 9000


def floors_of(location: Location) -> dict[KeyPath, Floor]:
    return {(): location} | {("floors", z): floor for z, floor in location.floors.items()}


def is_rectangular(floor: Floor) -> bool:
    return len(set(map(len, floor.tiles))) == 1 and 1 <= len(floor.tiles[0]) <= MAX_LOCATION_METRES


def location_errors(location: Location, shared: dict[str, Tile]) -> Iterator[Finding]:
    for key in location.palette:
        if len(key) != 1:
            yield ("palette", key), "a key in a location's palette is one character; choose one, and draw with it"
    if location.z in location.floors:
        yield ("floors", location.z), "this is the location's own `z`; give the floor another"
    named, floors = set(), floors_of(location)
    yield from (found for path, floor in floors.items() for found in under(path, _shape_errors(floor)))
    if not all(1 <= width_of(floor) <= MAX_LOCATION_METRES for floor in floors.values()):
        return
    surveys = Surveys(squared(location), shared)
    for (path, floor), z in zip(floors.items(), [location.z, *location.floors], strict=True):
        if path != ("floors", location.z):
            yield from under(path, _floor_errors(floor, z, surveys))
        for section in "places", "zones", "spawns":
            for name in getattr(floor, section):
                if name in named:
                    yield (*path, section, name), "another place, zone or spawn point here has this name; rename one"
                named.add(name)
    places = [place for _, _, place in places_of(location)]
    if len(places) > MAX_PLACES or sum(place.residents for place in places) > MAX_RESIDENTS:
        yield ("places",), f"a location holds at most {MAX_PLACES:,} places and {MAX_RESIDENTS:,} residents; split it"


def location_warnings(location: Location, shared: dict[str, Tile]) -> Iterator[Finding]:
    known = {*RESERVED_TILES, *shared, *location.palette}
    for path, floor in floors_of(location).items():
        for y, row in enumerate(floor.tiles):
            for key in sorted(set(row) - known):
                known.add(key)
                yield (*path, "tiles", y), f"{key!r} is not in the palette, and is read as floor; add it there"


def _shape_errors(floor: Floor) -> Iterator[Finding]:
    if not 1 <= (width := width_of(floor)) <= MAX_LOCATION_METRES:
        yield ("tiles", 0), f"a row must be from 1 to {MAX_LOCATION_METRES} tiles long"
        return
    for y, row in enumerate(floor.tiles):
        if len(row) != width:
            mend = f"add {width - len(row)}" if len(row) < width else f"remove {len(row) - width}"
            yield ("tiles", y), f"this row is {len(row)} tiles long, but the others are {width}; {mend}"


def _floor_errors(floor: Floor, z: int, surveys: Surveys) -> Iterator[Finding]:
    width, height, survey = width_of(floor), len(floor.tiles), surveys[z]
    bounds = f"the {width}×{height} map; x runs from 0 to {width - 1} and y from 0 to {height - 1}"
    for number, override in enumerate(floor.overrides):
        if override.x >= width or override.y >= height:
            yield ("overrides", number), f"({override.x}, {override.y}) is off {bounds}"
    for section, zones in ("places", floor.places), ("zones", floor.zones), ("spawns", floor.spawn_zones):
        for name, zone in zones.items():
            if zone.x + zone.width > width or zone.y + zone.height > height:
                yield (section, name), f"it runs off {bounds}"
            elif not survey.middle_of(zone):
                yield (section, name), "nobody can reach it: it has no walkable tile; move it, or draw floor there"
            elif section == "places" and (point := surveys.cut_off(z, zone)):
                yield (
                    (section, name),
                    f"nobody can reach it: no way leads to {point} from the rest of the map; add a door",
                )
    for name, place in floor.places.items():
        if place.residents and place.kind != PlaceKind.HOME:
            yield ("places", name, "residents"), "only a home has residents; make its `kind` home, or remove them"
