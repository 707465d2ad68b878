"""As each step of their schedule begins, people decide where to spend it. Mood, work and company all have a say."""

from collections.abc import Iterator

from reachsim.api import (
    LAST_TICK,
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
    Setting,
    Signed,
    Tuning,
    When,
    Write,
    happens,
    kernel,
    place_at,
    place_of,
    purpose,
    reason,
    rule,
    trait,
)
from reachsim.game.jobs import JobTuning
from reachsim.game.people import (
    Agenda,
    Bond,
    Job,
    Mood,
    Motives,
    PeopleTuning,
    Urgency,
    place_near,
    propose,
    step_at,
    withdraw,
)

_SKIP, _STAY_IN, _HAUNT, _FOLLOW = purpose("skip"), purpose("stay in"), purpose("haunt"), purpose("follow")
SCHEDULE, _ORDERS = purpose("schedule"), purpose("directive")  # the sources of its motives
_OUTING_URGENCY = Urgency.NEED - 2  # only hunger calls them away

DIRECTED = reason("schedule", "they were sent there", stored_as=2070905724)
HOME_TIME = reason("schedule", "it is time to be at home", stored_as=1607119684)
BEDTIME = reason("schedule", "it is time for bed", stored_as="bedtime")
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
    motives: Motives,
    agenda: Write[Agenda],
    mood: Mood,
    job: Job,
    bonds: Rows[Bond],
    setting: Setting,
    people: PeopleTuning,
    tuning: ScheduleTuning,
    work: JobTuning,
) -> None:
    me, person, now, atlas, catalog = own.me, own.person, motives.now, setting.atlas, setting.catalog
    if own.control.controller == Controller.INPUTS:
        return
    if now.tick < directive.until:
        place, urgency = place_at(atlas, directive.at), Urgency.ORDERS.value
        propose(motives, _ORDERS, place, directive.activity, urgency, directive.until, DIRECTED).at = directive.at
    else:
        withdraw(motives, _ORDERS)
    if person.home == 0 or (now.minute < agenda.ends and motives.plan.began == agenda.began):
        return
    number, agenda.began, agenda.ends = step_at(me.id, person, catalog, now.minute)
    step = catalog.steps[number]
    agenda.called_for, agenda.is_new_step = step.place_kind, 1
    place, why, urgency = person.home, HOME_TIME, Urgency.FREE_TIME.value
    if step.place_kind == PlaceKind.WORK:
        if not job.employed:
            why = OUT_OF_WORK
        elif mood.value < work.sour_below and happens(now, me.id, _SKIP, work.skip_per_mille):
            why = SKIPPING
        else:
            place, why, urgency = job.workplace, SHIFT, Urgency.DUTY.value
    elif step.place_kind == PlaceKind.SOCIAL:
        place, why = _outing(me, person, mood, bonds, tuning, now)
        urgency = urgency if place == person.home else _OUTING_URGENCY
    elif catalog.activities[step.activity].asleep:
        why, urgency = BEDTIME, Urgency.SLEEP.value
    is_kept = place != person.home or step.place_kind == PlaceKind.HOME
    if is_kept and step.building >= 0:
        home, luck = place_of(atlas, person.home), trait(now, me.id, _HAUNT)
        near = place_near(atlas, home, home.entrance, step.place_kind, 1 << step.building, people.commute_tiles, luck)
        place = near or place
    place = step.place if is_kept and step.place else place
    activity = step.activity if is_kept else catalog.basics[0].at_home
    motive = propose(motives, SCHEDULE, place, activity, urgency, LAST_TICK, why)
    motive.since = now.tick - (now.minute - agenda.began) * now.ticks_per_minute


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
