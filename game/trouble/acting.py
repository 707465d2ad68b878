"""Carrying a scheme out. They go where they believe their target to be, and wait until few enough can see."""

from reachsim.api import (
    Catalog,
    Character,
    Now,
    Phase,
    Rows,
    When,
    Write,
    belief_about,
    dice,
    is_due,
    is_street,
    kernel,
    purpose,
    reason,
    rule,
    ticks_in,
)
from reachsim.game.combat import Alarm, start_fight
from reachsim.game.people import (
    Bond,
    Motives,
    Surroundings,
    Tie,
    Urgency,
    begin_stay,
    bond_row,
    home_of,
    is_free,
    is_here,
    onlookers,
    propose,
    someone_here,
    withdraw,
)
from reachsim.game.venues import Guide, choose_venue, minutes_to
from reachsim.game.witnesses import Voice

from .blackmail import demand, quarrel
from .schemes import Misdeed, Scheme, TroubleTuning
from .theft import Thief, steal_from

_PROWL, _MARK = purpose("prowl"), purpose("mark")
_LURK_MINUTES, _TRY_MINUTES, _BOLDER_MINUTES, _FIGHT_MINUTES = 30, 90, 120, 5
_URGENCY = Urgency.WHIM + 5

BIDING = reason("pick_the_moment", "they are looking for their chance", stored_as="biding")


@rule(When.MINUTE, order=Phase.PLAN + 17)
def pick_the_moment(
    own: Character,
    voice: Voice,
    around: Surroundings,
    thief: Thief,
    alarm: Write[Alarm],
    bonds: Rows[Bond],
    motives: Motives,
    guide: Guide,
    catalog: Catalog,
    tuning: TroubleTuning,
) -> None:
    scheme, me, now, plan = thief.scheme, own.me.id, motives.now, motives.plan
    if scheme.misdeed == Misdeed.NONE:
        return
    if now.tick >= scheme.until or own.control.owned:
        scheme.misdeed = Misdeed.NONE
        withdraw(motives, _PROWL)
        return
    if motives.agenda.urgency >= Urgency.ORDERS or catalog.activities[plan.activity].asleep:
        return
    begin_stay(motives, _PROWL, _LURK_MINUTES)
    target = scheme.target or _mark(own, around, bonds, dice(now, me, _MARK))
    if target and is_here(around, target) and _is_the_moment(around, scheme, tuning, now):
        withdraw(motives, _PROWL)
        if scheme.misdeed == Misdeed.THEFT:
            steal_from(thief, voice, target, catalog)
            return
        if scheme.misdeed == Misdeed.ASSAULT:
            start_fight(alarm, target, scheme.cause, _FIGHT_MINUTES, now)
        elif scheme.misdeed == Misdeed.BLACKMAIL:
            demand(voice, target, scheme.cause, tuning)
        else:
            quarrel(voice, target, scheme.cause, catalog)
        scheme.misdeed = Misdeed.NONE
    elif is_due(now, me, _TRY_MINUTES) and is_free(me, own.person, catalog, now.minute, _TRY_MINUTES):
        place = _where_to_look(own, around, bonds, scheme, guide)
        if place and place != own.person.home and minutes_to(guide, place) < _TRY_MINUTES:
            until = now.tick + ticks_in(now, _TRY_MINUTES)
            propose(motives, _PROWL, place, tuning.activity, _URGENCY, until, BIDING).other = scheme.target


@kernel
def _mark(own: Character, around: Surroundings, bonds: Rows[Bond], luck: int) -> int:
    """Someone to rob, at a venue or at work, who is nothing to them."""
    if own.where.place == own.person.home or is_street(own.where.place):
        return 0
    who = someone_here(around, luck)
    row = bond_row(bonds, who) if who else -1
    return who if row < 0 or bonds[row].tie < Tie.FRIEND else 0


@kernel
def _is_the_moment(around: Surroundings, scheme: Scheme, tuning: TroubleTuning, now: Now) -> bool:
    """Anyone may see a quarrel. For a crime they put up with more onlookers the longer they wait, and no guard."""
    if scheme.misdeed == Misdeed.QUARREL:
        return True
    for belief in around.beliefs:
        if belief.guard and belief.subject and is_here(around, belief.subject):
            return False
    return onlookers(around) - 1 <= tuning.onlookers + (now.tick - scheme.since) // ticks_in(now, _BOLDER_MINUTES)


@kernel
def _where_to_look(own: Character, around: Surroundings, bonds: Rows[Bond], scheme: Scheme, guide: Guide) -> int:
    now = guide.now
    if scheme.target == 0:
        return choose_venue(
            guide, -1, own.where.place, _TRY_MINUTES // 2, now.minute, _LURK_MINUTES, dice(now, own.me.id, _PROWL)
        )
    row = belief_about(around.beliefs, scheme.target)
    if (
        row >= 0
        and not is_street(around.beliefs[row].place)
        and now.tick - around.beliefs[row].observed < ticks_in(now, _TRY_MINUTES)
    ):
        return around.beliefs[row].place
    row = bond_row(bonds, scheme.target)
    return home_of(bonds[row], own.person) or bonds[row].haunt if row >= 0 else 0
