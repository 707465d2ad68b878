"""What danger or duty has someone doing instead of their plan. The rules of fighting and of the law share it."""

from enum import IntEnum
from typing import NamedTuple

from reachsim.api import (
    LAST_TICK,
    NEVER,
    WALKING,
    ActivityNumber,
    Amount,
    Component,
    Gear,
    Id,
    Int8,
    Item,
    Now,
    OccurrenceId,
    PerMille,
    Positive,
    Reason,
    Rows,
    Signed,
    Skill,
    StanceKey,
    Tick,
    Tuning,
    Write,
    group,
    kernel,
    purpose,
    ticks_in,
)
from reachsim.game.people import Motives, Urgency, propose
from reachsim.game.skills_and_items import Talents

from .wounds import FightTuning, Health

ALARM = purpose("alarm")  # the source of its motive


class Aim(IntEnum):
    """What an alarmed character is trying to do."""

    CALM = 0
    FIGHT = 1
    HUNT = 2
    FETCH = 3
    FLEE = 4


class Alarm(Component):
    """Whom a character fears or fights, and what they are doing about it."""

    foe: Id
    refuge: Id  # the place that they run to
    tried: Id  # a place where the foe was not
    until: Tick
    decided: Tick = NEVER
    searching: Tick  # since when, at the place where they believe the foe to be; 0 until they are there
    aim: Int8 = Aim.CALM
    aggressor: Int8  # whether they are starting it, and nobody has seen that yet
    # The plan that they were taken from.
    activity: ActivityNumber = WALKING
    reason: Reason
    place: Id
    cause: OccurrenceId  # or a `reason`, of a fight that they start


class CourageTuning(Tuning, section="nerve"):
    hurry: StanceKey
    fight_above: Signed
    fetch_above: Signed
    guard_courage: Signed
    friend_affinity: Signed
    report_per_mille: PerMille
    feud_affinity: Signed
    feud_per_mille: PerMille
    alarm_minutes: Positive
    search_minutes: Amount


@kernel
def raise_alarm(alarm: Alarm, aim: int, foe: int, minutes: int, now: Now) -> None:
    if aim != alarm.aim or foe != alarm.foe:
        alarm.aim, alarm.foe = aim, foe
        alarm.refuge = alarm.tried = alarm.searching = alarm.aggressor = alarm.cause = 0
    alarm.until, alarm.decided = now.tick + ticks_in(now, minutes), now.tick


@kernel
def start_fight(alarm: Alarm, foe: int, cause: int, minutes: int, now: Now) -> None:
    raise_alarm(alarm, Aim.FIGHT.value, foe, minutes, now)
    alarm.aggressor, alarm.cause = 1, cause


@kernel
def is_hostile(alarm: Alarm) -> bool:
    return alarm.aim in (Aim.FIGHT.value, Aim.HUNT.value)


@kernel
def divert(motives: Motives, alarm: Alarm, place: int, spot: int, activity: int, why: int) -> None:
    plan = motives.plan
    if not plan.alarmed:
        alarm.place, alarm.activity, alarm.reason = plan.place, plan.activity, plan.reason
    propose(motives, ALARM, place, activity, Urgency.DANGER.value, LAST_TICK, why).at = spot


@group
class Fighter(NamedTuple):
    """What a character brings to a fight."""

    health: Write[Health]
    alarm: Write[Alarm]
    talents: Talents
    skills: Rows[Skill]
    items: Rows[Item]
    gear: Gear
    tuning: FightTuning
