"""As each step of their schedule begins, people decide where to spend it. Mood, work and company all have a say."""

from collections.abc import Iterator

from reachsim.api import (
    MINUTES_PER_DAY,
    NEVER,
    Atlas,
    Catalog,
    Character,
    Controller,
    Directive,
    Finding,
    Me,
    Now,
    Pack,
    PerMille,
    Person,
    Phase,
    PlaceKind,
    Rows,
    Signed,
    Tuning,
    When,
    Write,
    happens,
    kernel,
    place_at,
    purpose,
    reason,
    rule,
)
from reachsim.game.jobs import JobTuning
from reachsim.game.people import Bond, Job, Mood, Plan

_SKIP, _STAY_IN, _HAUNT, _FOLLOW = purpose("skip"), purpose("stay in"), purpose("haunt"), purpose("follow")

DIRECTED = reason("schedule", "they were sent there", stored_as=2070905724)
HOME_TIME = reason("schedule", "it is time to be at home", stored_as=1607119684)
SHIFT = reason("schedule", "it is their shift", stored_as=1138754110)
OUT_OF_WORK = reason("schedule", "they have no job to go to", stored_as=225187620)
SKIPPING = reason("schedule", "they are too sour to face work", stored_as=1946215571)
OUTING = reason("schedule", "it is their time to go out", stored_as=1615675157)
STAYING_IN = reason("schedule", "they are in no mood for company", stored_as=1637722770)
NOWHERE_TO_GO = reason("schedule", "there is nowhere to go out to", stored_as=1326690464)
JOINING_A_FRIEND = reason("schedule", "a friend likes to go there", stored_as=946457670)
AVOIDING_A_RIVAL = reason("schedule", "a rival goes to their usual haunt", stored_as=1283777930)


class ScheduleTuning(Tuning, section="schedule"):
    stay_in_below: Signed
    stay_in_per_mille: PerMille
    friend_affinity: Signed
    follow_friend_per_mille: PerMille
    rival_affinity: Signed


@rule(When.MINUTE | When.THAW, order=Phase.PLAN + 30)
def schedule(
    own: Character,
    directive: Directive,
    plan: Write[Plan],
    mood: Mood,
    job: Job,
    bonds: Rows[Bond],
    atlas: Atlas,
    catalog: Catalog,
    tuning: ScheduleTuning,
    work: JobTuning,
    now: Now,
) -> None:
    person = own.person
    if own.control.controller == Controller.INPUTS or (plan.reason == DIRECTED and now.tick >= directive.until):
        plan.place, plan.reason, plan.began, plan.called_for = 0, 0, NEVER, PlaceKind.HOME
        plan.at = plan.alarmed = 0
    elif now.tick < directive.until and not plan.alarmed:
        place = place_at(atlas, directive.at)
        plan.since = plan.since if plan.place == place and plan.reason == DIRECTED else now.tick
        plan.place, plan.at, plan.activity, plan.reason = place, directive.at, directive.activity, DIRECTED
    if person.home == 0 or own.control.controller == Controller.INPUTS or plan.reason == DIRECTED or plan.alarmed:
        return
    role = catalog.roles[person.role]
    current, minutes_in = 0, MINUTES_PER_DAY
    for number in range(role.first_step, role.first_step + role.step_count):
        since = (now.minute - person.lateness - catalog.steps[number].minute) % MINUTES_PER_DAY
        if since < minutes_in:
            current, minutes_in = number, since
    if plan.began == now.minute - minutes_in:
        return

    step = catalog.steps[current]
    place, why = person.home, HOME_TIME
    if step.place_kind == PlaceKind.WORK:
        if not job.employed:
            why = OUT_OF_WORK
        elif mood.value < work.sour_below and happens(now, own.me.id, _SKIP, work.skip_per_mille):
            why = SKIPPING
        else:
            place, why = job.workplace, SHIFT
    elif step.place_kind == PlaceKind.SOCIAL:
        place, why = _outing(own.me, person, mood, bonds, tuning, now)
    plan.place, plan.reason, plan.began, plan.called_for = place, why, now.minute - minutes_in, step.place_kind
    plan.since = now.tick - minutes_in * now.ticks_per_minute
    plan.activity = step.activity if place != person.home or why == HOME_TIME else catalog.basics[0].at_home


@kernel
def _outing(me: Me, person: Person, mood: Mood, bonds: Rows[Bond], tuning: ScheduleTuning, now: Now) -> tuple[int, int]:
    if person.haunt == 0:
        return person.home, NOWHERE_TO_GO
    if mood.value < tuning.stay_in_below and happens(now, me.id, _STAY_IN, tuning.stay_in_per_mille):
        return person.home, STAYING_IN
    friend = rival = bonds[0]
    for bond in bonds:
        if bond.affinity > friend.affinity:
            friend = bond
        if bond.affinity < rival.affinity:
            rival = bond
    close = friend.haunt != 0 and friend.affinity >= tuning.friend_affinity
    if close and happens(now, me.id, _FOLLOW, tuning.follow_friend_per_mille):
        return friend.haunt, JOINING_A_FRIEND
    usual, other = person.haunt, person.other_haunt
    if happens(now, me.id, _HAUNT, 250):
        usual, other = other, usual
    if rival.haunt == usual and rival.affinity <= tuning.rival_affinity:
        return (other if other != usual else person.home), AVOIDING_A_RIVAL
    return usual, OUTING


def check_roles(pack: Pack) -> Iterator[Finding]:
    for key, role in pack.roles.items():
        if role.schedule is None:
            yield ("roles", key, "schedule"), "it is required; add it"
