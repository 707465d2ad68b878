"""Harm, and what comes of it. A lethal weapon kills whom it fells; anything else knocks them out, unless it goes on."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from reachsim.api import (
    NEVER,
    Amount,
    Component,
    Gear,
    Id,
    Int8,
    Int16,
    Int32,
    Int64,
    ItemNumber,
    Now,
    Percent,
    Phase,
    Positive,
    Presence,
    Rows,
    Shown,
    SkillKey,
    Thought,
    Tick,
    Tuning,
    When,
    Within,
    World,
    Write,
    Writer,
    code_of,
    kernel,
    rule,
    think,
    ticks_in,
)

_RESTORED = code_of("restored")
_MOST_DAMAGE = 1 << 24


class Condition(IntEnum):
    """How badly someone is hurt."""

    WELL = 0
    HURT = 1
    DOWN = 2
    DEAD = 3


class Health(Component):
    """A character's wounds, and who gave the last."""

    attacker: Id  # who last struck at them, or 0 if they could not tell
    counted: Int64  # of `Blows.taken`
    struck: Tick = NEVER
    mending: Tick  # since when
    until: Tick  # they lie, if they are down or dead
    harm: Int32
    blow: Int32  # the harm that the last one did
    condition: Annotated[Int8, Shown(key="condition")] = Condition.WELL


class Blows(Component, writer=Writer.RESOLVE):
    """On tiles: the last that they dealt, and the last that they took."""

    foe: Id
    striker: Id
    taken: Int64  # damage, in all
    dealt: Tick = NEVER
    announced: Tick = NEVER
    struck: Tick = NEVER
    slain: Tick = NEVER  # when the blow was from a lethal weapon
    weapon: ItemNumber
    loudness: Int16
    landed: Int8
    recognised: Int8  # whether they made out the striker
    lawful: Int8  # whether that was a guard on the hunt
    fallen: Int8  # the `Condition` that onlookers have been shown
    alias: Id  # the striker's, if they were in disguise


class FightTuning(Tuning, section="fighting"):
    melee_skill: SkillKey
    ranged_skill: SkillKey
    health: Annotated[int, np.int64, Within(1, 1_000_000)]
    fist_damage: Amount
    fist_ticks: Positive
    fist_tiles: Amount
    hit_percent: Percent
    surprise_percent: Percent
    miss_per_mille_a_tile: Amount
    power_factor: Annotated[int, np.int64, Within(1, 100)]
    heal_per_hour: Amount
    down_minutes: Positive
    dead_minutes: Amount


@rule(When.ACTIVE_TICK | When.BACKGROUND_MINUTE | When.THAW, order=Phase.ACT + 20)
def wounds(
    health: Write[Health],
    blows: Blows,
    presence: Presence,
    thoughts: Write[Rows[Thought]],
    tuning: FightTuning,
    now: Now,
) -> None:
    if health.mending < presence.restored:
        health.harm, health.condition, health.counted, health.struck = 0, Condition.WELL, blows.taken, NEVER
        health.mending = now.tick
        think(thoughts, _RESTORED, now)
    if blows.struck > max(health.struck, presence.restored):
        attacker, lethal = (blows.alias or blows.striker) * blows.recognised, blows.slain == blows.struck
        suffer(health, blows.taken - health.counted, lethal, attacker, tuning, now)
        health.counted = blows.taken
    if health.condition == Condition.DOWN and now.tick >= health.until:
        health.condition, health.harm, health.mending = Condition.HURT, tuning.health * 3 // 4, health.until
    if health.condition == Condition.HURT:
        healed = (now.tick - health.mending) * tuning.heal_per_hour // ticks_in(now, 60)
        if healed:
            health.harm, health.mending = max(0, health.harm - healed), now.tick
            health.condition = Condition.HURT if health.harm else Condition.WELL


@kernel
def suffer(health: Health, damage: int, lethal: bool, attacker: int, tuning: FightTuning, now: Now) -> None:
    """A miss counts too, as a blow that does no damage."""
    if health.condition == Condition.DEAD:
        return
    health.attacker, health.struck, health.blow = attacker, now.tick, min(damage, tuning.health)
    if damage == 0:
        return
    health.mending = max(health.mending, now.tick) if health.condition == Condition.WELL else health.mending
    health.harm = min(health.harm + damage, tuning.health * (1 + is_down(health)))
    if health.harm >= tuning.health * (1 if lethal else 2):
        health.condition, health.until = Condition.DEAD, now.tick + ticks_in(now, tuning.dead_minutes)
    elif health.harm >= tuning.health:
        health.condition, health.until = Condition.DOWN, now.tick + ticks_in(now, tuning.down_minutes)
    else:
        health.condition = Condition.HURT


@kernel
def is_down(health: Health) -> bool:
    return health.condition >= Condition.DOWN


@kernel
def melee_chance(skill: int, their_skill: int, tuning: FightTuning) -> int:
    """In percent, against someone who sees it coming."""
    return tuning.hit_percent + (skill - their_skill) // 2


@kernel
def damage_of(gear: Gear, weapon: int, tiers_above: int, luck: int, tuning: FightTuning) -> int:
    """From three to five quarters of the weapon's. Far enough below the other's power, it comes to nothing."""
    damage = (gear.items[weapon].damage if weapon else tuning.fist_damage) * (75 + luck % 51) // 100
    for _ in range(abs(tiers_above)):
        damage = min(damage * tuning.power_factor, _MOST_DAMAGE) if tiers_above > 0 else damage // tuning.power_factor
    return damage


def slay(world: World, victim: int) -> None:
    """Kill someone in any tier. It shows nobody anything, so `report` it."""
    with world.edit(Blows, victim) as blows:
        blows.taken += world.lookup(FightTuning).health
        blows.struck = blows.slain = world.tick - 1  # too long ago for `knock_down` to put it down to a blow
        blows.recognised = blows.lawful = 0
