"""Whether to fight, to fetch help or to flee. People judge a foe by the blows that they have had, and by their fear."""

from ..content.lookup.catalog import Catalog
from ..knowledge.facts import FactBelief
from ..knowledge.terms import INCITED, Confidence, Source
from ..state.characters import Control, Controller, Me
from ..state.clock import Now, happens
from ..state.compiling.kernels import kernel
from ..state.mail.letters import Mail
from ..state.rng import purpose
from ..state.rules.declaration import When, Write, rule
from ..state.tables.records import Rows
from ..world.gear import Gear
from .alarms import Aim, Alarm, NerveTuning, is_hostile, raise_alarm
from .lives import Bond, Mood, Person, bond_row
from .relationships import is_talk
from .talents import ORDINARY, Item, Skill, best_weapon, level_of
from .wounds import FightTuning, Health, is_down

_REPORT, _FEUD = purpose("report"), purpose("feud")
_FIGHT, _FETCH, _FLEE = Aim.FIGHT.value, Aim.FETCH.value, Aim.FLEE.value


@rule(When.MINUTE)
def nerve(
    me: Me,
    person: Person,
    control: Control,
    alarm: Write[Alarm],
    health: Health,
    mood: Mood,
    facts: Rows[FactBelief],
    bonds: Rows[Bond],
    skills: Rows[Skill],
    items: Rows[Item],
    inbox: Rows[Mail],
    catalog: Catalog,
    gear: Gear,
    tuning: NerveTuning,
    fighting: FightTuning,
    now: Now,
) -> None:
    if control.controller == Controller.INPUTS or is_down(health):
        return
    is_guard = person.role >= 0 and catalog.roles[person.role].guards == 1
    if health.struck > alarm.decided:
        courage = _boldness(person, is_guard, skills, items, gear, tuning, fighting) - _dread(bonds, health.attacker)
        courage += 100 - 100 * (health.harm + 2 * health.blow) // fighting.health
        aim = _FIGHT if courage > tuning.fight_above else _FETCH if courage > tuning.fetch_above else _FLEE
        if aim == _FIGHT and is_hostile(alarm) and (alarm.foe == health.attacker or health.attacker == 0):
            alarm.decided = now.tick
        else:
            raise_alarm(alarm, aim if health.attacker else _FLEE, health.attacker, tuning.alarm_minutes, now)

    for mail in inbox:
        row = bond_row(bonds, mail.sender) if is_talk(mail) and alarm.aim == Aim.CALM and not control.owned else -1
        bitter = row >= 0 and bonds[row].affinity + mood.value // 2 < tuning.feud_affinity and not is_guard
        if mail.kind == INCITED or (bitter and happens(now, me.id, _FEUD, tuning.feud_per_mille)):
            raise_alarm(alarm, _FIGHT, mail.subject if mail.kind == INCITED else mail.sender, tuning.alarm_minutes, now)
            alarm.aggressor = 1

    for row in range(len(facts) if alarm.aim == Aim.CALM and not is_guard and not control.owned else 0):
        belief = facts[row]
        if belief.learned != now.tick or belief.fact == 0 or not catalog.facts[belief.fact].crime:
            continue
        sure = belief.source == Source.INFERRED and belief.confidence > Confidence.SUSPECTS
        if belief.about in (0, me.id) or not (sure or belief.source == Source.DIRECT_OBSERVATION):
            continue
        violent = catalog.facts[belief.fact].frightening == 1
        victim = bond_row(bonds, belief.value) if violent and belief.value else -1
        courage = _boldness(person, is_guard, skills, items, gear, tuning, fighting) + 100 - _dread(bonds, belief.about)
        if victim >= 0 and bonds[victim].affinity >= tuning.friend_affinity and courage > tuning.fight_above:
            raise_alarm(alarm, _FIGHT, belief.about, tuning.alarm_minutes, now)
        elif sure or happens(now, me.id, _REPORT, tuning.report_per_mille):
            raise_alarm(alarm, _FETCH, belief.about, tuning.alarm_minutes, now)
        elif violent:
            raise_alarm(alarm, _FLEE, belief.about, tuning.alarm_minutes, now)


@kernel
def _boldness(
    person: Person,
    is_guard: bool,
    skills: Rows[Skill],
    items: Rows[Item],
    gear: Gear,
    tuning: NerveTuning,
    fighting: FightTuning,
) -> int:
    """Courage is counted in percent of health."""
    damage = max(gear.items[best_weapon(items, gear, False)].damage, gear.items[best_weapon(items, gear, True)].damage)
    prowess = level_of(skills, fighting.melee_skill) - ORDINARY + 100 * damage // fighting.health
    return prowess + person.temperament // 100 + tuning.guard_courage * is_guard


@kernel
def _dread(bonds: Rows[Bond], foe: int) -> int:
    row = bond_row(bonds, foe) if foe else -1
    return bonds[row].fear // 100 if row >= 0 else 0
