"""Whether to fight, to fetch help or to flee. People judge a foe by the blows that they have had, and by their fear."""

from reachsim.api import (
    AVERAGE_SKILL,
    Catalog,
    Character,
    Confidence,
    Controller,
    FactBelief,
    Mail,
    Now,
    Person,
    Phase,
    Rows,
    Source,
    When,
    happens,
    kernel,
    level_of,
    purpose,
    reason,
    rule,
)
from reachsim.game.people import Bond, Mood, bond_row, is_guard
from reachsim.game.relationships import is_talk
from reachsim.game.skills_and_items import best_weapon

from .alarms import Aim, CourageTuning, Fighter, is_hostile, raise_alarm, start_fight
from .incite import Incited
from .wounds import is_down

_REPORT, _FEUD = purpose("report"), purpose("feud")
_FIGHT, _FETCH, _FLEE = Aim.FIGHT.value, Aim.FETCH.value, Aim.FLEE.value

FOUGHT_BACK = reason("fight_or_flee", "they had been attacked", stored_as="fought back")
STEPPED_IN = reason("fight_or_flee", "a friend had been attacked", stored_as="stepped in")
FEUD = reason("fight_or_flee", "a talk between enemies came to blows", stored_as="feud")


@rule(When.MINUTE, order=Phase.PLAN, stored_as="nerve")
def fight_or_flee(
    own: Character,
    fighter: Fighter,
    mood: Mood,
    facts: Rows[FactBelief],
    bonds: Rows[Bond],
    inbox: Rows[Mail],
    catalog: Catalog,
    tuning: CourageTuning,
    now: Now,
) -> None:
    me, person, control, health = own.me, own.person, own.control, fighter.health
    alarm = fighter.alarm
    if control.controller == Controller.INPUTS or is_down(health):
        return
    keeps_order = is_guard(person, catalog)
    if health.struck > alarm.decided:
        courage = _base_courage(person, keeps_order, fighter, tuning) - _fear_of(bonds, health.attacker)
        courage += 100 - 100 * (health.harm + 2 * health.blow) // fighter.tuning.health
        aim = _FIGHT if courage > tuning.fight_above else _FETCH if courage > tuning.fetch_above else _FLEE
        if aim == _FIGHT and is_hostile(alarm) and (alarm.foe == health.attacker or health.attacker == 0):
            alarm.decided = now.tick
        else:
            raise_alarm(alarm, aim if health.attacker else _FLEE, health.attacker, tuning.alarm_minutes, now)
            alarm.cause = FOUGHT_BACK * (aim == _FIGHT)

    for mail in inbox:
        row = bond_row(bonds, mail.sender) if is_talk(mail) and alarm.aim == Aim.CALM and not control.owned else -1
        bitter = row >= 0 and bonds[row].affinity + mood.value // 2 < tuning.feud_affinity and not keeps_order
        if mail.kind == Incited.kind:
            start_fight(alarm, Incited.of(mail).target, 0, tuning.alarm_minutes, now)
        elif bitter and happens(now, me.id, _FEUD, tuning.feud_per_mille):
            start_fight(alarm, mail.sender, FEUD, tuning.alarm_minutes, now)
    if alarm.aim == Aim.CALM and (not keeps_order) and (not control.owned):
        for row in range(len(facts)):
            belief = facts[row]
            if belief.learned != now.tick or belief.fact == 0 or not catalog.facts[belief.fact].crime:
                continue
            sure = belief.source == Source.INFERRED and belief.confidence > Confidence.SUSPECTS
            is_vague = belief.about == 0 and not belief.occurrence  # which leaves nothing to tell a guard
            if is_vague or belief.about == me.id or not (sure or belief.source == Source.DIRECT_OBSERVATION):
                continue
            violent = catalog.facts[belief.fact].frightening == 1
            victim = bond_row(bonds, belief.value) if violent and belief.value and belief.about else -1
            courage = _base_courage(person, keeps_order, fighter, tuning) + 100 - _fear_of(bonds, belief.about)
            if victim >= 0 and bonds[victim].affinity >= tuning.friend_affinity and courage > tuning.fight_above:
                raise_alarm(alarm, _FIGHT, belief.about, tuning.alarm_minutes, now)
                alarm.cause = STEPPED_IN
            elif sure or happens(now, me.id, _REPORT, tuning.report_per_mille):
                raise_alarm(alarm, _FETCH, belief.about, tuning.alarm_minutes, now)
            elif violent:
                raise_alarm(alarm, _FLEE, belief.about, tuning.alarm_minutes, now)


@kernel
def _base_courage(person: Person, keeps_order: bool, fighter: Fighter, tuning: CourageTuning) -> int:
    """Courage is counted in percent of health."""
    items, gear, fighting = fighter.items, fighter.gear, fighter.tuning
    damage = max(gear.items[best_weapon(items, gear, False)].damage, gear.items[best_weapon(items, gear, True)].damage)
    prowess = level_of(fighter.skills, fighting.melee_skill) - AVERAGE_SKILL + 100 * damage // fighting.health
    return prowess + person.temperament // 100 + tuning.guard_courage * keeps_order


@kernel
def _fear_of(bonds: Rows[Bond], foe: int) -> int:
    row = bond_row(bonds, foe) if foe else -1
    return bonds[row].fear // 100 if row >= 0 else 0
