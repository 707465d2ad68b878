"""The pack's stances, senses, skills, items, locks and containers, and the rules' verbs, as arrays for kernels."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..content.lookup.catalog import cast_id, number_in
from ..content.lookup.script import ScriptBuilder, group_name
from ..content.schema.pack import Pack
from ..content.schema.skills_and_items import Detail, Gait, Gifts
from ..state.characters import Posture
from ..state.rules.tuning import SightTuning
from ..state.rules.verbs import Verb
from ..state.tables.records import Array, Id, Int8, Int16, Int32, Int64, Record, Rows, rows_from
from .map.palette import Palette

RANGED = -1  # in place of a verb's reach


class GaitRow(Record):
    step_percent: Int32
    noise_percent: Int16
    visible_percent: Int8


class StanceRow(GaitRow):
    posture: Int8 = Posture.STANDING
    heedless: Int8


class SenseRow(Record):
    """One sense in `Gear.senses`: how far it reaches, through how many walls, and what it shows."""

    range_tiles: Int16
    cone_degrees: Int16
    all_round_tiles: Int16
    walls: Int8
    shows: Int8 = Detail.EVERYTHING


class SkillRow(Record):
    lowest: Int8
    highest: Int8


class ItemRow(Record):
    worth: Int32
    damage: Int16
    range_tiles: Int16
    ticks: Int16
    loudness: Int16
    lethal: Int8
    senses: Int8


class LockRow(Record):
    people: Int64  # 0 for nobody
    key: Int16


class HoardRow(Record):
    owners: Int64
    first: Int32  # its rows of `Gear.holdings`
    stop: Int32


class HoldingRow(Record):
    item: Int16
    count: Int16


class GiftRow(HoldingRow):
    """One thing that those with a role, or from a start, or one of the cast begin with. Later rows outrank earlier."""

    who: Id
    role: Int16 = -1
    start: Int16 = -1
    skill: Int8
    level: Int8
    senses: Int8
    power: Int8 = -1


class VerbRow(Record):
    verb: Int32
    on: Int32
    reach_tiles: Int32
    ticks: Int32
    skill: Int8  # that gates it
    level: Int8


class Gear(NamedTuple):
    """The pack's stances, senses, skills, items, locks and verbs, each by its number."""

    stances: Rows[StanceRow]
    postures: Rows[GaitRow]
    senses: Rows[SenseRow]  # sight, and then the pack's
    skills: Rows[SkillRow]  # from 1, like the next and `hoards`
    items: Rows[ItemRow]  # the first is none, and the last stands for any name that the pack lacks
    locks: Rows[LockRow]  # by bit
    hoards: Rows[HoardRow]
    holdings: Rows[HoldingRow]
    gifts: Rows[GiftRow]
    verbs: Rows[VerbRow]


def build_gear(pack: Pack, palette: Palette, writer: ScriptBuilder, sight: SightTuning, verbs: Iterable[Verb]) -> Gear:
    gaits = {Posture[name.upper()]: gait for name, gait in pack.postures.items()}
    postures = [dict(gaits.get(posture, Gait())) for posture in Posture]
    stances = [dict(stance) | {"posture": Posture[stance.posture.upper()]} for stance in pack.stances.values()]
    eyes = {column.name: getattr(sight, column.name) for column in SightTuning.columns}
    senses = [dict(one) | {"range_tiles": min(one.range_tiles, sight.range_tiles)} for one in pack.senses.values()]
    skills = [{"lowest": skill.level[0], "highest": skill.level[1]} for skill in pack.skills.values()]
    items = [dict(item) | {"senses": _sense_bits(pack, item.senses)} for item in pack.items.values()]
    locks = [
        {"people": writer.people(map(group_name, lock.access)), "key": number_in(pack.items, lock.key)}
        for lock in palette.locks
    ]
    return Gear(
        rows_from(StanceRow, stances),
        rows_from(GaitRow, postures),
        rows_from(SenseRow, [eyes, *senses]),
        rows_from(SkillRow, [{}, *skills]),
        rows_from(ItemRow, [{}, *items, {}]),
        rows_from(LockRow, locks),
        *_hoards(pack, palette, writer),
        rows_from(GiftRow, [whose | gift for whose, gifts in _gifted(pack) for gift in _gifts(pack, gifts)]),
        rows_from(VerbRow, [_verb(pack, verb) for verb in verbs]),
    )


def _sense_bits(pack: Pack, keys: list[str]) -> int:
    return sum(1 << number for number, key in enumerate(pack.senses) if key in keys)


def _holdings(pack: Pack, items: Iterable[str]) -> list[dict[str, int]]:
    return [{"item": number_in(pack.items, key), "count": count} for key, count in Counter(items).items()]


def _hoards(pack: Pack, palette: Palette, writer: ScriptBuilder) -> tuple[Array, Array]:
    hoards, holdings = [dict[str, int]()], list[dict[str, int]]()
    for hoard in palette.hoards:
        first, owners = len(holdings), writer.people(map(group_name, hoard.owners))
        holdings += _holdings(pack, hoard.items)
        hoards.append({"owners": owners, "first": first, "stop": len(holdings)})
    return rows_from(HoardRow, hoards), rows_from(HoldingRow, holdings)


def _gifted(pack: Pack) -> Iterator[tuple[dict[str, int], Gifts]]:
    yield from (({"role": number}, role) for number, role in enumerate(pack.roles.values()))
    yield from (({"start": number}, start) for number, start in enumerate(pack.starts.values(), 1))
    yield from (({"who": cast_id(pack, key)}, member) for key, member in pack.cast.items())


def _gifts(pack: Pack, gifts: Gifts) -> Iterator[dict[str, int]]:
    yield from _holdings(pack, gifts.items)
    yield from ({"skill": number_in(pack.skills, key), "level": level} for key, level in gifts.skills.items())
    if gifts.senses:
        yield {"senses": _sense_bits(pack, gifts.senses)}
    if gifts.power is not None:
        yield {"power": gifts.power}


def _verb(pack: Pack, verb: Verb) -> dict[str, int]:
    reach = RANGED if verb.reach_tiles is None else min(verb.reach_tiles, 1 << 15)
    row = {"verb": int(verb), "on": verb.on.value, "reach_tiles": reach, "ticks": min(verb.ticks, 1 << 26)}
    for number, skill in enumerate(pack.skills.values(), 1):
        if gates := [skill.gates[name] for name in (verb.name, verb.stored_name) if name in skill.gates]:
            row |= {"skill": number, "level": gates[0]}
    return row
