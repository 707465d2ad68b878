"""What the schema cannot see in stances, senses, items, locks and containers."""

from collections.abc import Iterator, Mapping

from ...state.skills_and_items import MAX_KINDS_HELD
from ..lookup.script import group_name, group_names
from ..reading.findings import Finding, suggest, under, unknown
from ..reading.yaml_files import KeyPath
from ..schema.drawn_maps import Override, Tile
from ..schema.pack import Pack
from ..schema.skills_and_items import MAX_LOCKS, Detail, Gifts

Things = Mapping[KeyPath, Tile | Override]


def stakes_errors(pack: Pack, things: Things) -> Iterator[Finding]:
    key, first = next(iter(pack.stances.items()))
    if first.posture != "standing" or first.heedless:
        yield ("stances", key), "everyone has the first stance, so it must be standing, and not heedless"
    if (felled := pack.activities.get(pack.pastimes.felled or "")) and not felled.asleep:
        yield ("pastimes", "felled"), "those who are down perceive nothing; name an activity with `asleep: true`"
    yield from _senses(pack)
    for section in "roles", "starts", "cast":
        for key, gifts in getattr(pack, section).items():
            yield from under((section, key), _gifts(pack, gifts))
    for path, thing in things.items():
        yield from unknown((*path, "key"), thing.key, pack.items, "item")
        yield from _items(pack, (*path, "holds"), thing.holds or [])
    locks = {(*sorted(one.door_access or ()), one.key) for one in things.values() if one.door_access or one.key}
    if len(locks) >= MAX_LOCKS:
        yield ("palette",), f"there are {len(locks)} different access lists and keys; the limit is {MAX_LOCKS - 1}"


def stakes_warnings(pack: Pack, things: Things) -> Iterator[Finding]:
    groups = dict.fromkeys(group_names(pack))
    for path, thing in things.items():
        for field in "door_access", "owners":
            for number, name in enumerate(getattr(thing, field) or ()):
                if group_name(name) not in groups:
                    yield (*path, field, number), f"{name!r} names nobody in this pack{suggest(name, groups)}"


def _senses(pack: Pack) -> Iterator[Finding]:
    for key, sense in pack.senses.items():
        if sense.walls and sense.shows == Detail.EVERYTHING:
            yield ("senses", key, "shows"), "through a wall, a sense shows a presence or an outline"
    for key, item in pack.items.items():
        for number, name in enumerate(item.senses):
            yield from unknown(("items", key, "senses", number), name, pack.senses, "sense")
        if not item.damage and (item.range_tiles or item.lethal):
            yield ("items", key), "a weapon needs `damage`"


def _gifts(pack: Pack, gifts: Gifts) -> Iterator[Finding]:
    for name in gifts.skills:
        yield from unknown(("skills", name), name, pack.skills, "skill")
    for number, name in enumerate(gifts.senses):
        yield from unknown(("senses", number), name, pack.senses, "sense")
    role = pack.roles.get(getattr(gifts, "role", None) or "")
    yield from _items(pack, ("items",), [*gifts.items, *(set(role.items) & pack.items.keys() if role else ())])


def _items(pack: Pack, path: KeyPath, names: list[str]) -> Iterator[Finding]:
    for number, name in enumerate(names):
        yield from unknown((*path, number), name, pack.items, "item")
    if len(set(names)) > MAX_KINDS_HELD:
        yield path, f"a person or a container holds at most {MAX_KINDS_HELD} kinds of item"
