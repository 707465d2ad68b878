"""The pack as arrays that kernels can read. Names become positions in the pack's own order."""

from typing import NamedTuple

from ..state.characters import Posture
from ..state.records import Array, Int8, Int16, Int32, Int64, Record, Rows
from .schema import Pack, PlaceKind

NO_FURNITURE = 0


class ActivityRow(Record):
    posture: Int8 = Posture.STANDING
    furniture: Int16
    roams: Int8
    asleep: Int8
    works: Int8
    chats_per_hour: Int8
    mood_per_hour: Int16


class StepRow(Record):
    minute: Int16
    place_kind: Int8 = PlaceKind.HOME
    activity: Int8


class RoleRow(Record):
    share: Int32
    first_step: Int32  # its schedule is these steps, in order of time
    step_count: Int16
    employed: Int8
    buildings: Int64  # a bit for each building that it works in; 0 for any


class Basics(Record):
    given_names: Int32
    family_names: Int32
    at_home: Int8
    wandering: Int8


class Catalog(NamedTuple):
    activities: Rows[ActivityRow]
    steps: Rows[StepRow]
    roles: Rows[RoleRow]
    basics: Rows[Basics]


def furniture_number(pack: Pack, name: str | None) -> int:
    """Furniture matters only where an activity asks for it, so those are the names that get numbers."""
    wanted = list(dict.fromkeys(activity.furniture for activity in pack.activities.values() if activity.furniture))
    return wanted.index(name) + 1 if name in wanted else NO_FURNITURE


def build_catalog(pack: Pack) -> Catalog:
    activity_numbers = {name: number for number, name in enumerate(pack.activities)}
    activities = [
        activity.model_dump() | {"posture": activity.posture, "furniture": furniture_number(pack, activity.furniture)}
        for activity in pack.activities.values()
    ]
    steps: list[dict[str, int]] = []
    roles = []
    for role in pack.roles.values():
        schedule = pack.schedules[role.schedule]
        roles.append(
            {
                "share": role.share,
                "first_step": len(steps),
                "step_count": len(schedule),
                "employed": any(step.at == PlaceKind.WORK for step in schedule),
                "buildings": sum(1 << list(pack.buildings).index(name) for name in set(role.works_in)),
            }
        )
        timed = sorted((pack.minute_at(step.start) or 0, step.at, activity_numbers[step.do]) for step in schedule)
        steps += [{"minute": minute, "place_kind": kind, "activity": activity} for minute, kind, activity in timed]
    basics = Basics.array(
        given_names=len(pack.names.given),
        family_names=len(pack.names.family),
        at_home=activity_numbers[pack.pastimes.at_home],
        wandering=activity_numbers[pack.pastimes.wandering],
    )
    return Catalog(rows_from(ActivityRow, activities), rows_from(StepRow, steps), rows_from(RoleRow, roles), basics)


def rows_from(record: type[Record], rows: list[dict[str, int]]) -> Array:
    columns = {column.name: [row.get(column.name, column.default) for row in rows] for column in record.columns}
    return record.array(len(rows), **columns)
