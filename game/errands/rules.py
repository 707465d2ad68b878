"""Beliefs that change plans: people look for someone where they believe them to be, and keep away from the feared.

They confront a person of interest wherever they meet, but leave what they are doing only in their own time.
"""

from reachsim.api import (
    NEVER,
    WALKING,
    ActivityNumber,
    Amount,
    Belief,
    BeliefState,
    Catalog,
    Component,
    Control,
    Id,
    Int32,
    LetterKind,
    PerMille,
    Person,
    Phase,
    PlaceKind,
    Reach,
    Reason,
    Rows,
    Tick,
    Tuning,
    When,
    Write,
    belief_about,
    happens,
    is_street,
    kernel,
    purpose,
    reason,
    rule,
    streets_of,
    ticks_in,
)
from reachsim.game.people import (
    Bond,
    Motives,
    Regard,
    Surroundings,
    Urgency,
    bond_row,
    is_acting_on,
    is_here,
    motive_row,
    propose,
    withdraw,
)
from reachsim.game.witnesses import Voice, make_scene

_MISS, _ERRAND = purpose("miss a friend"), purpose("errand")
_SEARCH_URGENCY, _FEAR_URGENCY = Urgency.NEED + 4, Urgency.NEED + 9

AFTER_A_LIAR = reason(
    "errands", "they want a word with someone who misled them, and believe them to be there", stored_as=1161476891
)
AFTER_A_FRIEND = reason("errands", "they believe that a friend is there", stored_as=907905117)
KEEPING_AWAY = reason("errands", "they believe that someone they fear is where they meant to go", stored_as=684797267)
LIED_TO = reason("errands", "they had been told something that turned out not to be so", stored_as="lied to")


class Errand(Component, reach=Reach.MIND):
    """Whom they are looking for, and where."""

    quarry: Id
    tried: Id  # a place where they were not
    place: Id
    began: Int32 = NEVER  # the step of the schedule that this belongs to; there is at most one errand in each
    until: Tick
    reason: Reason
    activity: ActivityNumber = WALKING
    waiting: Tick  # there, since when


class Accusation(LetterKind, says="accusation", lost_on_restore=True):
    """Of having lied to the sender."""


class ErrandTuning(Tuning, section="motives"):
    search_minutes: Amount
    wait_minutes: Amount
    seek_friend_per_mille: PerMille
    fear_above: Amount


@rule(When.MINUTE, order=Phase.PLAN + 40)
def errands(
    voice: Voice,
    around: Surroundings,
    person: Person,
    control: Control,
    motives: Motives,
    errand: Write[Errand],
    bonds: Write[Rows[Bond]],
    beliefs: Write[Rows[Belief]],
    catalog: Catalog,
    tuning: ErrandTuning,
) -> None:
    where, now, plan, agenda = voice.where, voice.now, motives.plan, motives.agenda
    if errand.quarry and (errand.began != agenda.began or now.tick >= errand.until):
        errand.quarry = 0
    if person.home == 0 or control.owned or plan.at or plan.alarmed or catalog.activities[plan.activity].asleep:
        return
    liar, friend, fondest, afraid = 0, 0, 0, False
    for bond in bonds:
        if bond.fear > tuning.fear_above:
            afraid = afraid or _believed_at(where.place, beliefs, bond, 0) == plan.place
        elif bond.regard == Regard.PERSON_OF_INTEREST:
            liar = bond.other
            if is_here(around, liar):
                _confront(voice, bond, catalog)
                errand.until, liar = now.tick if errand.quarry == liar else errand.until, 0
                break
        elif bond.affinity > fondest:
            friend, fondest = bond.other, bond.affinity
    if agenda.called_for == PlaceKind.WORK:
        return
    step_ends = now.tick + ticks_in(now, agenda.ends - now.minute)
    if afraid and plan.place != person.home:
        errand.quarry, errand.began = 0, agenda.began
        propose(motives, _ERRAND, person.home, catalog.basics[0].at_home, _FEAR_URGENCY, step_ends, KEEPING_AWAY)
        return
    if errand.began != agenda.began:
        outing = agenda.called_for == PlaceKind.SOCIAL and now.minute == agenda.began
        quarry = liar or (friend if outing and happens(now, voice.me.id, _MISS, tuning.seek_friend_per_mille) else 0)
        if quarry:
            errand.quarry, errand.tried, errand.began = quarry, 0, agenda.began
            errand.until = min(step_ends, now.tick + ticks_in(now, tuning.search_minutes))
    if errand.quarry == 0:
        return
    row = bond_row(bonds, errand.quarry)
    if row < 0 or now.tick >= errand.until:
        errand.quarry = 0
        withdraw(motives, _ERRAND)
        return
    if not is_acting_on(motives, _ERRAND):
        errand.waiting = now.tick
    if is_here(around, errand.quarry):
        return
    if now.tick - errand.waiting > ticks_in(now, tuning.wait_minutes):
        errand.tried, known = plan.place, belief_about(beliefs, errand.quarry)
        if known >= 0 and beliefs[known].place == plan.place and beliefs[known].state == BeliefState.ACTIVE:
            beliefs[known].state = BeliefState.STALE
    place = _believed_at(where.place, beliefs, bonds[row], errand.tried)
    if place and (place != errand.place or motive_row(motives, _ERRAND) < 0):
        why = AFTER_A_LIAR if bonds[row].regard == Regard.PERSON_OF_INTEREST else AFTER_A_FRIEND
        errand.place, errand.activity, errand.reason = place, catalog.basics[0].wandering, why
        propose(motives, _ERRAND, place, errand.activity, _SEARCH_URGENCY, errand.until, why).other = errand.quarry


@kernel
def _believed_at(here: int, beliefs: Rows[Belief], bond: Bond, tried: int) -> int:
    """Where they were last known to be, or else their haunt, or else 0. Nobody leaves the region."""
    row, haunt = belief_about(beliefs, bond.other), bond.haunt
    if row >= 0:
        belief = beliefs[row]
        known = not is_street(belief.place) and belief.state != BeliefState.STALE
        if known and streets_of(belief.place) == streets_of(here):
            return belief.place
        haunt = belief.haunt or haunt
    return haunt if haunt != tried and streets_of(haunt) == streets_of(here) else 0


@kernel
def _confront(voice: Voice, bond: Bond, catalog: Catalog) -> None:
    bond.regard = Regard.CONFRONTED
    Accusation.send(voice.outbox, voice.me.id, bond.other)
    fact, loudness = catalog.basics[0].confrontation, 2 * voice.hearing.speech_tiles
    make_scene(voice, bond.other, fact, voice.me.id, bond.other, loudness, LIED_TO, catalog)
