"""How a scheme comes about: slowly from debt, grudges and fear, or at once from what someone has just learned."""

from typing import NamedTuple

from reachsim.api import (
    FIRST_ALIAS,
    Catalog,
    Character,
    Claim,
    Confidence,
    Gear,
    Item,
    Mail,
    Manner,
    Now,
    Part,
    Phase,
    Rows,
    Script,
    Setting,
    Tier,
    When,
    Write,
    believed,
    dice,
    group,
    is_believed,
    is_due,
    kernel,
    minutes_away,
    mix,
    purpose,
    rule,
    stow,
    ticks_in,
    trait,
)
from reachsim.game.households import Biography
from reachsim.game.occurrences import Recall, tell_account
from reachsim.game.people import (
    Bond,
    Mood,
    Plan,
    Surroundings,
    Tie,
    asleep,
    bond_row,
    bond_with,
    cheer,
    clamp_feeling,
    is_here,
    part_of_cast,
    sway,
)
from reachsim.game.skills_and_items import best_weapon
from reachsim.game.witnesses import Voice

from .blackmail import is_leverage
from .schemes import (
    AFRAID,
    BAD_DAY,
    GRUDGE,
    IN_DEBT,
    Misdeed,
    Scheme,
    TroubleTuning,
    is_tempted,
    may_offend,
    resolve_on,
)

_BROOD, _REACT, _ARMED = purpose("brood"), purpose("react"), purpose("armed")
_QUARREL, _THEFT, _ASSAULT = Misdeed.QUARREL.value, Misdeed.THEFT.value, Misdeed.ASSAULT.value
_BLACKMAIL_FRIGHT = 5000
_NEEDY_SUMS = 3  # of hush money, that someone must be short of to ask for it


@group
class _Temper(NamedTuple):
    scheme: Write[Scheme]
    items: Rows[Item]
    gear: Gear
    tuning: TroubleTuning
    now: Now


@rule(When.BIRTH, order=Phase.PREPARE + 15)
def arm_a_few(
    own: Character,
    life: Biography,
    items: Write[Rows[Item]],
    setting: Setting,
    script: Script,
    tuning: TroubleTuning,
    now: Now,
) -> None:
    """With the cheapest weapon that kills. Nobody else's fights end in a death."""
    is_armed = trait(now, own.me.id, _ARMED) % 1000 < tuning.armed_per_mille and part_of_cast(script, own.me.id) < 0
    weapon, kinds = 0, setting.gear.items
    for item in range(1, len(kinds) if is_armed and may_offend(own, life, setting.catalog) else 0):
        if (
            kinds[item].lethal
            and not kinds[item].range_tiles
            and (weapon == 0 or kinds[item].worth < kinds[weapon].worth)
        ):
            weapon = item
    if weapon:
        stow(items, weapon, 1)


@rule(When.MINUTE, order=Phase.PLAN + 16)
def brood(
    own: Character,
    life: Biography,
    voice: Voice,
    recall: Recall,
    around: Surroundings,
    plan: Plan,
    mood: Mood,
    temper: _Temper,
) -> None:
    me, now, tuning = own.me.id, temper.now, temper.tuning
    if not is_due(now, me, 60) or not may_offend(own, life, recall.catalog) or asleep(plan, own.where, recall.catalog):
        return
    luck = dice(now, me, _BROOD)
    _think_of_debts(temper, own.person.means, luck)
    for bond in recall.bonds:
        draw = mix(luck ^ bond.other)
        if bond.other == 0:
            continue
        if not _acts_on_a_grudge(temper, bond, draw) and bond.tie == Tie.PARTNER and is_here(around, bond.other):
            if (own.person.means < 0 or mood.value < 0) and is_tempted(draw, tuning.domestic_per_million, tuning):
                resolve_on(
                    temper.scheme, _QUARREL, bond.other, IN_DEBT if own.person.means < 0 else BAD_DAY, tuning, now
                )
            _let_slip(voice, recall, bond.other, mix(draw), tuning)
    for claim in recall.claims:
        if claim.part == Part.ACTOR and is_leverage(recall, claim, me) and claim.confidence >= Confidence.KNOWS_DETAILS:
            is_needy = own.person.means < _NEEDY_SUMS * tuning.hush_money
            if (
                is_needy
                and tuning.blackmail
                and is_tempted(mix(luck + claim.value), tuning.blackmail_per_million, tuning)
            ):
                resolve_on(temper.scheme, Misdeed.BLACKMAIL.value, claim.value, claim.occurrence, tuning, now)


@rule(When.THAW, order=Phase.LIVE + 20)
def brood_after_absence(own: Character, life: Biography, bonds: Rows[Bond], catalog: Catalog, temper: _Temper) -> None:
    """A scheme takes hours to carry out. Without this, the newly thawed would keep the peace for as long."""
    now, scheme, is_new = temper.now, temper.scheme, own.presence.tier == Tier.UNGENERATED
    minutes = now.tick // now.ticks_per_minute if is_new else minutes_away(own.presence, now)
    if not may_offend(own, life, catalog):
        return
    for hours_ago in range(min(minutes, temper.tuning.brooding_minutes) // 60, 0, -1):
        luck = mix(dice(now, own.me.id, _BROOD) + hours_ago)
        _think_of_debts(temper, own.person.means, luck)
        for bond in bonds:
            if bond.other:
                _acts_on_a_grudge(temper, bond, mix(luck ^ bond.other))
        if scheme.since == now.tick:
            scheme.since -= ticks_in(now, 60 * hours_ago)


@kernel
def _think_of_debts(temper: _Temper, means: int, luck: int) -> None:
    if means < 0 and is_tempted(luck, temper.tuning.theft_per_million, temper.tuning):
        resolve_on(temper.scheme, _THEFT, 0, IN_DEBT, temper.tuning, temper.now)


@kernel
def _acts_on_a_grudge(temper: _Temper, bond: Bond, draw: int) -> bool:
    tuning, hates = temper.tuning, bond.affinity <= temper.tuning.hatred_below
    if hates and bond.fear > tuning.terror_above and is_tempted(draw, tuning.assault_per_million, tuning):
        _turn_violent(temper, bond, AFRAID)
    elif hates and is_tempted(mix(draw), tuning.assault_per_million, tuning):
        _turn_violent(temper, bond, GRUDGE)
    elif bond.affinity <= tuning.grudge_below and is_tempted(draw, tuning.quarrel_per_million, tuning):
        resolve_on(temper.scheme, _QUARREL, bond.other, GRUDGE, tuning, temper.now)
    else:
        return False
    return True


@rule(When.MINUTE, order=Phase.NOTICE + 55)
def take_it_to_heart(
    own: Character, life: Biography, recall: Recall, mood: Write[Mood], inbox: Rows[Mail], temper: _Temper
) -> None:
    """On learning who has wronged them, or that their partner has strayed."""
    me, now, tuning, catalog = own.me.id, temper.now, temper.tuning, recall.catalog
    if inbox[0].sender == 0 or own.control.owned:
        return
    for claim in recall.claims:
        if claim.learned != now.tick or claim.part != Part.ACTOR or not is_believed(claim):
            continue
        actor, target = claim.value, believed(recall.claims, claim.occurrence, Part.TARGET.value)
        luck, may_act = dice(now, me, _REACT), may_offend(own, life, catalog) and tuning.rate_percent > 0
        if claim.kind == catalog.basics[0].confrontation and me in (actor, target) and target:
            sway(bond_with(recall.bonds, actor + target - me, recall.limits), tuning.quarrel_affinity)
            cheer(mood, tuning.quarrel_affinity)
        elif claim.kind == tuning.affair and me not in (actor, target):
            _feel_betrayed(recall, mood, temper, claim, target, may_act, luck)
        elif catalog.facts[claim.kind].crime and target == me != actor and actor < FIRST_ALIAS:
            bond = bond_with(recall.bonds, actor, recall.limits)
            sway(bond, tuning.wronged_affinity)
            cheer(mood, tuning.wronged_affinity // 2)
            bond.fear = clamp_feeling(bond.fear + _BLACKMAIL_FRIGHT * (claim.kind == tuning.blackmail))
            if may_act and luck % 100 < tuning.revenge_percent:
                _turn_violent(temper, bond, claim.occurrence)


@kernel
def _feel_betrayed(
    recall: Recall, mood: Mood, temper: _Temper, claim: Claim, target: int, may_act: bool, luck: int
) -> None:
    tuning = temper.tuning
    for partner, lover in (claim.value, target), (target, claim.value):
        row = bond_row(recall.bonds, partner) if partner else -1
        if row < 0 or recall.bonds[row].tie != Tie.PARTNER:
            continue
        sway(recall.bonds[row], tuning.betrayed_affinity)
        cheer(mood, tuning.betrayed_affinity // 2)
        if may_act:
            resolve_on(temper.scheme, _QUARREL, partner, claim.occurrence, tuning, temper.now)
        if lover:
            rival = bond_with(recall.bonds, lover, recall.limits)
            sway(rival, tuning.betrayed_affinity - max(0, rival.affinity))
            if may_act and luck % 100 < 2 * tuning.revenge_percent:
                _turn_violent(temper, rival, claim.occurrence)


@kernel
def _turn_violent(temper: _Temper, bond: Bond, cause: int) -> None:
    """As far as they hate them. Someone whose weapon would kill holds back, short of the deepest hatred."""
    kills, tuning = temper.gear.items[best_weapon(temper.items, temper.gear, False)].lethal, temper.tuning
    is_enough = bond.affinity <= (tuning.murder_below if kills else tuning.hatred_below) and bond.tie != Tie.CHILD
    resolve_on(temper.scheme, _ASSAULT if is_enough else _QUARREL, bond.other, cause, tuning, temper.now)


@kernel
def _let_slip(voice: Voice, recall: Recall, partner: int, luck: int, tuning: TroubleTuning) -> None:
    for claim in recall.claims:
        is_own = claim.kind == tuning.affair != 0 and claim.part == Part.ACTOR and claim.value == voice.me.id
        if is_own and is_believed(claim) and luck % 1000 < tuning.slip_per_mille:
            tell_account(voice, recall, claim.occurrence, partner, Manner.IN_EARNEST.value, True)
            return
