"""What the schema cannot see: references between the parts of a pack."""

import re
from collections.abc import Collection, Iterator

from ..lookup.sites import places_of
from ..reading.findings import Finding, under, unknown
from ..reading.yaml_files import KeyPath
from ..schema.drawn_maps import Override, Tile
from ..schema.fields import day_bits, minute_of
from ..schema.pack import Pack
from ..upgrade.pack_changes import followed
from .drawn_maps import floors_of, location_errors, location_warnings
from .gates import transport_errors
from .generated_maps import generator_errors
from .overlays import overlay_errors
from .skills_and_items import Things, stakes_errors, stakes_warnings
from .story import StoryChecks

_MAX_TILE_TYPES = 30_000


def pack_errors(pack: Pack) -> Iterator[Finding]:
    yield from _times(pack)
    yield from _people(pack)
    yield from generator_errors(pack)
    yield from transport_errors(pack)
    yield from overlay_errors(pack)
    yield from _ground(pack)
    yield from stakes_errors(pack, _things(pack))
    yield from StoryChecks(pack).errors()
    yield from _renames(pack)


def pack_warnings(pack: Pack) -> Iterator[Finding]:
    for drawn, location in pack.drawn.items():
        yield from under(drawn, location_warnings(location, pack.palette))
    yield from stakes_warnings(pack, _things(pack))
    texts: dict[KeyPath, tuple[str, tuple[str, ...]]] = {
        ("facts", key, "text"): (fact.text, ("about", "value")) for key, fact in pack.facts.items()
    }
    for section in "dialogue", "monologue":
        texts |= {(section, key, "says"): (line.says, ("who",)) for key, line in getattr(pack, section).items()}
    for path, (text, filled) in texts.items():
        for slot in sorted(set(re.findall(r"\{([^{}]+)\}", text)) - set(filled)):
            yield path, f"players will read {{{slot}}} as it stands; only {{{'} and {'.join(filled)}}} can be filled in"
    for key, event in pack.events.items():
        if event.day == 1 and (pack.minute_at(event.time or "") or 0) < (pack.minute_at(pack.time.start) or 0):
            yield ("events", key, "time"), "this is before the game begins, so it never happens; make it later"


def misnamed(path: KeyPath, renames: dict[str, str], present: Collection[str], what: str) -> Iterator[Finding]:
    for old, new in renames.items():
        yield from unknown(("renames", *path, old), followed(new, renames, present), present, what)


def _renames(pack: Pack) -> Iterator[Finding]:
    for section, renames in pack.renames:
        if section in Pack.model_fields:
            yield from misnamed((section,), renames, getattr(pack, section), f"key of `{section}`")
    places = [name for location in pack.locations.values() for name, _, _ in places_of(location)]
    yield from misnamed(("places",), pack.renames.places, places, "place")
    for fact, renames in pack.renames.values.items():
        yield from unknown(("renames", "values", fact), fact, pack.facts, "fact, by its present key,")
        if fact in pack.facts:
            yield from misnamed(("values", fact), renames, pack.facts[fact].values, "value")


def _things(pack: Pack) -> Things:
    things: dict[KeyPath, Tile | Override] = {("palette", key): tile for key, tile in pack.palette.items()}
    for drawn, location in pack.drawn.items():
        things |= {(*drawn, "palette", name): tile for name, tile in location.palette.items()}
        for within, floor in floors_of(location).items():
            things |= {(*drawn, *within, "overrides", number): each for number, each in enumerate(floor.overrides)}
    return things


def _ground(pack: Pack) -> Iterator[Finding]:
    things = _things(pack)
    for drawn, location in pack.drawn.items():
        yield from under(drawn, location_errors(location, pack.palette))
        for within, floor in floors_of(location).items():
            for name, place in floor.places.items():
                path = *drawn, *within, "places", name, "building"
                yield from unknown(path, place.building, pack.buildings, "building")
    for where, thing in things.items():
        yield from unknown((*where, "description"), thing.description, pack.lines, "line")
        yield from unknown((*where, "teaches"), thing.teaches, pack.facts, "fact")
        if isinstance(thing, Tile) and thing.passage and not thing.walkable:
            yield (*where, "walkable"), "nobody can use stairs, a lift or a gate that they cannot stand on"
    if len(things) + len(pack.palette) > _MAX_TILE_TYPES:
        yield ("palette",), f"the palettes and overrides hold over {_MAX_TILE_TYPES:,} tiles in all"
    yield from unknown(("start_in",), pack.start_in, pack.locations, "location")
    if not pack.districts and not pack.locations:
        yield (), "there is no world: give `districts`, `locations` or both"


def _times(pack: Pack) -> Iterator[Finding]:
    phases = pack.time.phases
    for phase, time in phases.items():
        if minute_of(time) is None:
            yield ("time", "phases", phase), f"{time!r} is not a time such as 18:30"
    if pack.minute_at(pack.time.start) is None:
        yield ("time", "start"), pack.not_a_time(pack.time.start)
    for key, event in pack.events.items():
        if event.time and pack.minute_at(event.time) is None:
            yield ("events", key, "time"), pack.not_a_time(event.time)
    for name, steps in pack.schedules.items():
        minutes = [pack.minute_at(step.start) for step in steps]
        for number, (step, minute) in enumerate(zip(steps, minutes, strict=True)):
            if minute is None:
                yield ("schedules", name, number, "from"), pack.not_a_time(step.start)
            elif any(
                minute == earlier and day_bits(step.days) & day_bits(other.days)
                for other, earlier in zip(steps[:number], minutes, strict=False)
            ):
                yield ("schedules", name, number, "from"), f"an earlier step also starts at {step.start}"


def _people(pack: Pack) -> Iterator[Finding]:
    places = [*(name for location in pack.locations.values() for name, _, _ in places_of(location)), *pack.buildings]
    for name, steps in pack.schedules.items():
        for number, step in enumerate(steps):
            yield from unknown(("schedules", name, number, "do"), step.do, pack.activities, "activity")
            yield from unknown(("schedules", name, number, "place"), step.place, places, "drawn place or building")
    for key, activity in pack.pastimes:
        yield from unknown(("pastimes", key), activity, pack.activities, "activity")
    for name, role in pack.roles.items():
        yield from unknown(("roles", name, "schedule"), role.schedule, pack.schedules, "schedule")
        for number, building in enumerate(role.works_in):
            yield from unknown(("roles", name, "works_in", number), building, pack.buildings, "building")
    if not any(role.share for role in pack.roles.values()):
        yield ("roles",), "every share is 0; give one of them a share"
