"""A victim calls the watch. The guard who answers goes to the scene, asks around, and calls at the suspect's home."""

from reachsim.api import (
    ACCOUNT,
    PERCEIVED,
    Account,
    BeliefState,
    Character,
    Component,
    Confidence,
    Int8,
    Mail,
    Manner,
    OccurrenceId,
    Part,
    Phase,
    Reach,
    Rows,
    Script,
    Tick,
    When,
    Write,
    attendee,
    believed,
    compare_looks,
    dice,
    happens,
    headcount,
    is_between,
    is_due,
    is_street,
    kernel,
    places_in,
    purpose,
    reason,
    rule,
    streets_of,
    ticks_in,
)
from reachsim.game.occurrences import Recall, conclude, has_done, infer_actor, tell_account
from reachsim.game.people import (
    Motives,
    Surroundings,
    Urgency,
    address_of,
    begin_stay,
    is_acting_on,
    is_guard,
    is_post,
    motive_row,
    propose,
    someone_here,
)
from reachsim.game.questions import Asking, Fits, ask
from reachsim.game.witnesses import Voice

from .rules import InvestigationTuning

_CALL, _CASE, _ASK = purpose("call the watch"), purpose("case"), purpose("ask around")
_SCENE_MINUTES, _DOORSTEP_MINUTES, _WALK_MINUTES, _URGENCY = 30, 10, 150, Urgency.DUTY + 6

AT_THE_SCENE = reason("work_a_case", "they are looking into a crime", stored_as="at the scene")
AT_THE_DOOR = reason("work_a_case", "a suspect lives there", stored_as="at the door")


class Case(Component, reach=Reach.MIND, stored_as="investigation_case"):
    occurrence: OccurrenceId
    until: Tick
    next_try: Tick
    at_scene: Int8  # whether they have been


@rule(When.MINUTE, order=Phase.NOTICE + 52)
def call_the_watch(
    own: Character, voice: Voice, recall: Recall, inbox: Rows[Mail], tuning: InvestigationTuning
) -> None:
    me, now = own.me.id, voice.now
    for mail in inbox:
        if mail.sender == 0:
            break
        account = Account.of(mail)
        if mail.kind != PERCEIVED or not recall.catalog.facts[account.of_kind].crime or own.control.owned:
            continue
        is_victim, is_grave = account.target == me, account.of_kind == recall.catalog.basics[0].killing
        chance = tuning.victim_calls_percent if is_victim or is_grave else tuning.witness_calls_percent
        if not has_done(recall.claims, account.occurrence, me) and happens(now, me, _CALL, 10 * chance):
            guard = _on_duty(own, voice, recall)
            if guard not in (0, me):
                tell_account(voice, recall, account.occurrence, guard, Manner.IN_EARNEST.value, False)


@kernel
def _on_duty(own: Character, voice: Voice, recall: Recall) -> int:
    """Whoever answers at one of the region's posts, or 0."""
    chosen, best = 0, -1
    for row in places_in(recall.atlas, own.where.place):
        post = recall.atlas.places[row]
        for seat in range(headcount(voice.rosters, post.id) if is_post(post, recall.catalog) else 0):
            who = attendee(voice.rosters, post.id, seat)
            if dice(voice.now, who, _CALL) > best:
                chosen, best = who, dice(voice.now, who, _CALL)
    return chosen


@rule(When.MINUTE, order=Phase.PLAN + 12)
def work_a_case(
    own: Character,
    voice: Voice,
    recall: Recall,
    around: Surroundings,
    case: Write[Case],
    motives: Motives,
    inbox: Rows[Mail],
    script: Script,
    tuning: InvestigationTuning,
) -> None:
    me, now, claims = own.me.id, voice.now, recall.claims
    if not is_guard(own.person, recall.catalog) or own.control.owned:
        return
    for mail in inbox:
        account = Account.of(mail)
        is_complaint = (
            mail.kind == ACCOUNT and account.manner == Manner.IN_EARNEST and account.occurrence != case.occurrence
        )
        if is_complaint and recall.catalog.facts[account.of_kind].crime and (now.tick >= case.until or case.at_scene):
            case.occurrence, case.until = account.occurrence, now.tick + ticks_in(now, tuning.open_minutes * 2)
            case.next_try, case.at_scene = now.tick, 0
        elif (
            mail.kind == Fits.kind
            and now.tick < case.until
            and believed(claims, case.occurrence, Part.ACTOR.value) == 0
        ):
            agree = compare_looks(believed(claims, case.occurrence, Part.DESCRIPTION.value), Fits.of(mail).looks)[0]
            if agree >= tuning.enough_traits and Fits.of(mail).person != believed(
                claims, case.occurrence, Part.TARGET.value
            ):
                infer_actor(
                    claims, case.occurrence, Fits.of(mail).person, Confidence.KNOWS_OF.value, now, recall.limits
                )
                conclude(claims, recall.facts, case.occurrence, recall.atlas, recall.catalog, recall.limits)
    if now.tick >= case.until:
        return
    suspect = believed(claims, case.occurrence, Part.ACTOR.value)
    if begin_stay(motives, _CASE, _DOORSTEP_MINUTES if motives.plan.reason == AT_THE_DOOR else _SCENE_MINUTES):
        case.at_scene, case.next_try = 1, now.tick + ticks_in(now, _SCENE_MINUTES if suspect == 0 else _WALK_MINUTES)
    if is_acting_on(motives, _CASE) and suspect == 0 and is_due(now, me, tuning.ask_minutes):
        _ask_around(voice, recall, someone_here(around, dice(now, me, _ASK)), case.occurrence, tuning)
    elif (
        now.tick >= case.next_try
        and motive_row(motives, _CASE) < 0
        and is_between(now.minute, tuning.first_hour, tuning.last_hour)
    ):
        is_wanted = suspect != 0 and _is_at_large(recall, suspect)
        place = believed(claims, case.occurrence, Part.WHERE.value) * (not case.at_scene and suspect == 0)
        place = address_of(script, recall.atlas, suspect) if is_wanted else place  # the watch has everyone's address
        if is_street(place) or streets_of(place) != streets_of(own.where.place):
            case.until = case.until if suspect == 0 else now.tick
        else:
            until = now.tick + ticks_in(now, _WALK_MINUTES)
            why = AT_THE_DOOR if is_wanted else AT_THE_SCENE
            propose(motives, _CASE, place, tuning.activity, _URGENCY, until, why).other = suspect


@kernel
def _is_at_large(recall: Recall, suspect: int) -> bool:
    for crime in recall.facts:
        if crime.about == suspect and recall.catalog.facts[crime.fact].crime and crime.state != BeliefState.STALE:
            return True
    return False


@kernel
def _ask_around(voice: Voice, recall: Recall, witness: int, occurrence: int, tuning: InvestigationTuning) -> None:
    looks = believed(recall.claims, occurrence, Part.DESCRIPTION.value)
    if witness:
        ask(voice, witness, Asking.NEWS.value).occurrence = occurrence
        if compare_looks(looks, looks)[0] >= tuning.enough_traits:
            ask(voice, witness, Asking.FITS.value).looks = looks
