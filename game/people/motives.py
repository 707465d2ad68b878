"""The arbiter. Features propose motives, and the most urgent becomes the `Plan`, with a bias for carrying on.

Each source has one motive at a time, which stands until it runs out, is withdrawn or is proposed anew. The plan is
written only when the choice changes.
"""

from enum import IntEnum
from typing import NamedTuple

from reachsim.api import (
    LAST_TICK,
    NEVER,
    WALKING,
    ActivityNumber,
    Component,
    Control,
    Controller,
    Id,
    Int8,
    Int32,
    Limit,
    Limits,
    Me,
    Milestone,
    Now,
    Phase,
    PlaceKind,
    PlanLog,
    Policy,
    Presence,
    Reason,
    Rows,
    Spot,
    Tick,
    Tier,
    When,
    Whereabouts,
    Write,
    count_hit,
    group,
    kernel,
    log_plan,
    rule,
    ticks_in,
)

from .components import Plan, arrived

_CARRY_ON = 5  # the urgency that the motive in force is given on top of its own

MOTIVES = Limit("motives", Policy.KEEP_BEST, "a character weighs 6 motives at a time")


class Urgency(IntEnum):
    """The scale that the shipped features propose on. Any number from 1 to 120 will do."""

    FREE_TIME = 10
    WHIM = 25
    NEED = 40
    SLEEP = 50
    DUTY = 60
    PRESSING = 70
    ORDERS = 85
    DANGER = 95  # from which they are `alarmed`


class Motive(Component, rows=6, stored_as="people_motive"):
    """Something that they would do: where, how urgently, until when, and why."""

    source: Int32  # a `purpose`, for whoever proposed it
    reason: Reason
    place: Id
    at: Spot  # the very tile, if it matters
    other: Id  # with whom, or after whom
    since: Tick
    until: Tick
    activity: ActivityNumber = WALKING
    urgency: Int8
    begun: Int8  # whether `begin_stay` has found them there


class Agenda(Component, stored_as="people_agenda"):
    """The step of their schedule, and what the arbiter last chose."""

    place: Id
    at: Spot
    source: Int32
    reason: Reason
    began: Int32 = NEVER  # the minute that the step began, and the next the one that it ends
    ends: Int32 = NEVER
    called_for: Int8 = PlaceKind.HOME
    is_new_step: Int8
    activity: ActivityNumber = WALKING
    urgency: Int8
    logged: Int8  # whether the plan log has their arrival


@group
class Motives(NamedTuple):
    """What a rule needs in order to `propose`. It should run before `Phase.PLAN + 95`, when the arbiter does."""

    rows: Write[Rows[Motive]]
    agenda: Agenda
    plan: Plan
    where: Whereabouts
    now: Now
    limits: Limits


@kernel
def motive_row(motives: Motives, source: int) -> int:
    """The row of the motive that `source` has standing, or -1."""
    for row in range(len(motives.rows)):
        if motives.rows[row].source == source and motives.now.tick < motives.rows[row].until:
            return row
    return -1


@kernel
def propose(motives: Motives, source: int, place: int, activity: int, urgency: int, until: int, why: int) -> Motive:
    """Returns it, for its `at` and `other`. If there are six already, the least urgent gives way."""
    motive, least = motives.rows[0], 128
    for other in motives.rows:
        rank = -2 if other.source == source else other.urgency if motives.now.tick < other.until else -1
        if rank < least:
            motive, least = other, rank
    count_hit(motives.limits, MOTIVES, least >= 0)
    if motive.source != source or motive.place != place or motive.until <= motives.now.tick:
        motive.since, motive.begun = motives.now.tick, 0
    motive.source, motive.place, motive.at, motive.other = source, place, 0, 0
    motive.activity, motive.urgency, motive.until, motive.reason = activity, urgency, min(until, LAST_TICK), why
    return motive


@kernel
def withdraw(motives: Motives, source: int) -> None:
    row = motive_row(motives, source)
    if row >= 0:
        motives.rows[row].until = motives.now.tick


@kernel
def redirect(motive: Motive, place: int, activity: int, why: int, now: Now) -> None:
    """For a rule that finds out that a motive's place will not do."""
    motive.place, motive.at, motive.activity, motive.reason, motive.since = place, 0, activity, why, now.tick


@kernel
def is_acting_on(motives: Motives, source: int) -> bool:
    """Whether that motive is in force, and they have got to its place."""
    return motives.agenda.source == source and arrived(motives.plan, motives.where) and motive_row(motives, source) >= 0


@kernel
def begin_stay(motives: Motives, source: int, minutes: int) -> bool:
    """True once, when they first act on it. It then runs out after so many minutes."""
    if not is_acting_on(motives, source):
        return False
    motive = motives.rows[motive_row(motives, source)]
    if motive.begun or motive.place != motives.where.place:
        return False
    motive.begun, motive.until = 1, motives.now.tick + ticks_in(motives.now, minutes)
    return True


@rule(When.MINUTE | When.ACTIVE_TICK | When.THAW, order=Phase.PLAN + 95)
def choose_plan(
    me: Me,
    control: Control,
    where: Whereabouts,
    motives: Write[Rows[Motive]],
    agenda: Write[Agenda],
    plan: Write[Plan],
    log: PlanLog,
    now: Now,
) -> None:
    is_player, winner, best, freed = control.controller == Controller.INPUTS, -1, 0, NEVER
    for row in range(len(motives)):
        motive = motives[row]
        if motive.source == 0:
            continue
        is_in_force = motive.source == agenda.source
        if is_player or now.tick >= motive.until:
            freed = motive.until if is_in_force else freed
            _clear(motive)
        elif motive.urgency + _CARRY_ON * is_in_force > best:
            winner, best = row, motive.urgency + _CARRY_ON * is_in_force
    if winner < 0:
        if is_player or agenda.source:
            _stop(agenda, plan)
        return
    motive = motives[winner]
    is_another = motive.place != agenda.place or motive.reason != agenda.reason or motive.activity != agenda.activity
    if is_another or motive.at != agenda.at or motive.source != agenda.source or agenda.is_new_step:
        if motive.place != plan.place:
            plan.since = max(motive.since, freed)  # so that someone who is thawed is as far along as they would be
            if motive.place not in (0, where.place):
                _log(log, me, motive, Milestone.SET_OUT.value, now)
        _adopt(motive, agenda, plan)
        agenda.logged *= not is_another
    agenda.urgency = motive.urgency
    if not agenda.logged and (motive.place == 0 or arrived(plan, where)):
        agenda.logged = 1
        _log(log, me, motive, Milestone.ARRIVED.value, now)


@rule(When.THAW, order=Phase.PREPARE)
def log_absence(me: Me, presence: Presence, agenda: Write[Agenda], log: PlanLog, now: Now) -> None:
    if presence.tier == Tier.SAVED:
        log_plan(log, me.id, Milestone.FROZEN.value, presence.since)
    log_plan(log, me.id, Milestone.THAWED.value, now.tick)
    agenda.logged = 0


@kernel
def _adopt(motive: Motive, agenda: Agenda, plan: Plan) -> None:
    plan.place, plan.at, plan.activity, plan.reason = motive.place, motive.at, motive.activity, motive.reason
    agenda.place, agenda.at, agenda.activity, agenda.reason = motive.place, motive.at, motive.activity, motive.reason
    plan.began, plan.called_for, plan.alarmed = agenda.began, agenda.called_for, motive.urgency >= Urgency.DANGER
    agenda.source, agenda.is_new_step = motive.source, 0


@kernel
def _stop(agenda: Agenda, plan: Plan) -> None:
    plan.place = plan.at = plan.reason = plan.alarmed = agenda.source = agenda.reason = agenda.urgency = 0
    plan.began = agenda.ends = NEVER
    plan.called_for = PlaceKind.HOME


@kernel
def _clear(motive: Motive) -> None:
    motive.source = motive.reason = motive.place = motive.at = motive.other = 0
    motive.since = motive.until = motive.urgency = motive.begun = 0


@kernel
def _log(log: PlanLog, me: Me, motive: Motive, milestone: int, now: Now) -> None:
    entry = log_plan(log, me.id, milestone, now.tick)
    entry.place, entry.other, entry.activity, entry.reason = motive.place, motive.other, motive.activity, motive.reason
