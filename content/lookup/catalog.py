"""The pack as arrays that kernels can read. Names become positions in the pack's own order."""

from collections.abc import Iterable
from typing import NamedTuple

from ...state.characters import Posture
from ...state.clock import MINUTES_PER_DAY
from ...state.tables.records import Array, Int8, Int16, Int32, Int64, Record, Rows, rows_from
from ..schema.drawn_maps import PlaceKind
from ..schema.fields import day_bits
from ..schema.pack import Pack, Step
from ..schema.story import Disclosure
from .sites import place_named
from .society import Society, society_of

NO_FURNITURE = 0


class ActivityRow(Record):
    posture: Int8 = Posture.STANDING
    furniture: Int16
    roams: Int8
    asleep: Int8
    works: Int8
    backs_up: Int8
    chats_per_hour: Int8
    mood_per_hour: Int16


class StepRow(Record):
    minute: Int16
    place_kind: Int8 = PlaceKind.HOME
    activity: Int8
    days: Int8  # as from `day_bits`
    building: Int8 = -1  # if it is spent at one, like the next
    place: Int64


class RoleRow(Record):
    share: Int64
    means: Int32
    first_step: Int32  # its schedule is these steps, in order of time
    step_count: Int16
    employed: Int8
    guards: Int8
    rota: Int8
    buildings: Int64  # a bit for each building that it works in; 0 for any


class FactRow(Record):
    about: Int64
    known_minutes: Int32  # how old the news is when the game begins
    known_per_mille: Int16
    values: Int8  # how many it has, of which one is so; 0 if its value is a person, and any number may be
    disclosure: Int8 = Disclosure.SURFACE
    salience: Int8
    pinned: Int8
    changes: Int8
    frightening: Int8
    crime: Int8
    occurs: Int8  # whether it is a kind of occurrence, in a game that keeps a history
    about_target: Int8  # whether it is then about the target, and not the actor
    private: Int8
    everyday: Int8


class FactionRow(Record):
    per_mille: Int16


class RegardRow(Record):
    faction: Int16
    other: Int16
    warmth: Int16


class StartRow(Record):
    role: Int16
    faction: Int16
    means: Int32


class Basics(Record):
    given_names: Int32
    family_names: Int32
    at_home: Int8
    wandering: Int8
    felled: Int8 = -2  # which is nobody's activity
    posts: Int64  # a bit for each building where guards are looked for
    dismissal: Int16  # the facts for built-in happenings; 0 for none
    confrontation: Int16
    closeness: Int16
    theft: Int16
    loss: Int16
    burglary: Int16
    assault: Int16
    killing: Int16
    arrest: Int16


class Catalog(NamedTuple):
    """The pack's activities, schedules, roles, facts, starts and factions, each by its number."""

    activities: Rows[ActivityRow]
    steps: Rows[StepRow]
    roles: Rows[RoleRow]
    facts: Rows[FactRow]  # from 1, since fact 0 is someone's whereabouts
    starts: Rows[StartRow]  # from 1
    factions: Rows[FactionRow]  # from 1
    regards: Rows[RegardRow]
    basics: Rows[Basics]


def furniture_number(pack: Pack, name: str | None) -> int:
    """Furniture matters only where an activity asks for it, so those are the names that get numbers."""
    wanted = list(dict.fromkeys(activity.furniture for activity in pack.activities.values() if activity.furniture))
    return wanted.index(name) + 1 if name in wanted else NO_FURNITURE


def number_in(keys: Iterable[str], key: str | None) -> int:
    """The number of a key in a section of the pack, such as `facts` or `items`: from 1, and 0 if it is not there."""
    return next((number for number, other in enumerate(keys, 1) if other == key), 0)


def fact_number(pack: Pack, key: str | None) -> int:
    return number_in(pack.facts, key)


def cast_id(pack: Pack, key: str | None) -> int:
    return (pack.cast[key].resident or 0) if key else 0


def build_catalog(pack: Pack, seed: int, *, keeps_history: bool = False) -> Catalog:
    society = society_of(pack, seed)
    activity_numbers = {name: number for number, name in enumerate(pack.activities)}
    activities = [
        activity.model_dump() | {"posture": activity.posture, "furniture": furniture_number(pack, activity.furniture)}
        for activity in pack.activities.values()
    ]
    steps: list[dict[str, int]] = []
    roles = []
    for name, role in pack.roles.items():
        schedule = pack.schedules[role.schedule] if role.schedule else []
        roles.append(
            {
                "share": society.roles[name],
                "means": role.means,
                "first_step": len(steps),
                "step_count": len(schedule),
                "employed": any(step.at == PlaceKind.WORK for step in schedule),
                "guards": role.guards,
                "rota": role.rota,
                "buildings": _building_bits(pack, role.works_in),
            }
        )
        steps += sorted((_step(pack, step) for step in schedule), key=lambda step: step["minute"])
    basics = Basics.array(
        given_names=len(pack.names.given),
        family_names=len(pack.names.family),
        posts=_building_bits(pack, [key for role in pack.roles.values() if role.guards for key in role.works_in[:1]]),
        **{pastime: activity_numbers[key] for pastime, key in pack.pastimes if key},
        **{what: fact_number(pack, key) for what, key in pack.news if what != "departure"},
    )
    people = rows_from(ActivityRow, activities), rows_from(StepRow, steps), rows_from(RoleRow, roles)
    return Catalog(*people, *_story(pack, society, keeps_history), basics)


def _step(pack: Pack, step: Step) -> dict[str, int]:
    place = place_named(pack, step.place) if step.place else 0
    return {
        "minute": pack.minute_at(step.start) or 0,
        "place_kind": step.at,
        "activity": list(pack.activities).index(step.do),
        "days": day_bits(step.days),
        "building": number_in(pack.buildings, None if place else step.place) - 1,
        "place": place,
    }


def _building_bits(pack: Pack, keys: list[str]) -> int:
    return sum(1 << list(pack.buildings).index(key) for key in set(keys))


def _story(pack: Pack, society: Society, keeps_history: bool) -> tuple[Array, Array, Array, Array]:
    facts = [
        dict(fact) | {"about": cast_id(pack, fact.about), "values": len(fact.values)} for fact in pack.facts.values()
    ]
    for row, fact in zip(facts, pack.facts.values(), strict=True):
        if keeps_history and (kind := fact.occurrence):
            row.update(occurs=True, about_target=kind.about == "target", private=kind.private, everyday=kind.everyday)
    for crisis in (pack.crises[key] for key in society.crises):
        if crisis.fact in pack.facts:
            known = {"known_per_mille": crisis.known_per_mille, "known_minutes": crisis.days_ago * MINUTES_PER_DAY}
            facts[fact_number(pack, crisis.fact) - 1] |= known
    starts = [
        {"role": list(pack.roles).index(one.role), "faction": number_in(pack.factions, one.faction), "means": one.means}
        for one in pack.starts.values()
    ]
    regards = [
        {"faction": number, "other": number_in(pack.factions, other), "warmth": warmth}
        for number, faction in enumerate(pack.factions.values(), 1)
        for other, warmth in faction.regard.items()
    ]
    factions = rows_from(FactionRow, [{}, *({"per_mille": share} for share in society.factions.values())])
    return rows_from(FactRow, [{}, *facts]), rows_from(StartRow, [{}, *starts]), factions, rows_from(RegardRow, regards)
