"""Settles blows and shots on tiles, and lays down whoever they have felled. A tick's blows all land at once."""

from typing import NamedTuple

from reachsim.api import (
    AVERAGE_SKILL,
    WALKING,
    Actors,
    Atlas,
    Body,
    Catalog,
    Controller,
    Everyone,
    Happening,
    Item,
    Me,
    Now,
    On,
    Phase,
    Rows,
    Scratch,
    Setting,
    Skill,
    Verb,
    When,
    Work,
    Write,
    along_line,
    dice,
    direction_to,
    expose,
    group,
    is_unconscious,
    kernel,
    level_of,
    makes_out,
    mix,
    purpose,
    reason,
    refuse,
    row_of,
    rule,
    steps_between,
    ticks_in,
    tile_at,
    tiles_apart,
)
from reachsim.game.movement import note_bodies, pose
from reachsim.game.skills_and_items import Talents, best_weapon
from reachsim.game.witnesses import Provocation, give_cause

from .alarms import Aim, Alarm
from .wounds import Blows, Condition, FightTuning, Health, damage_of, is_down, melee_chance

MELEE_TILES = 2
ATTACK = Verb("attack", on=On.PERSON, reach_tiles=MELEE_TILES)
SHOOT = Verb("shoot", on=On.PERSON, reach_tiles=None)
DOWN = reason("down", "you are down", stored_as=1392115178)

_AIM = purpose("aim a blow")
_COVER_TILES = 3  # how near its target something must stand to be cover
SAME_FIGHT_MINUTES = 10


@group
class _Fighters(NamedTuple):
    blows: Write[Everyone[Blows]]
    alarms: Everyone[Alarm]
    provocations: Write[Everyone[Provocation]]
    healths: Everyone[Health]
    skills: Everyone[Rows[Skill]]
    talents: Everyone[Talents]
    carried: Everyone[Rows[Item]]


@rule(When.WORLD, verbs=[ATTACK, SHOOT], order=Phase.ACT + 20)
def combat(
    actors: Actors,
    setting: Setting,
    fighters: _Fighters,
    happenings: Write[Rows[Happening]],
    tuning: FightTuning,
    now: Now,
    work: Work,
) -> None:
    everyone, bodies, atlas, gear = actors.everyone, actors.bodies, setting.atlas, setting.gear
    blows, skills = fighters.blows, fighters.skills
    for row in range(len(actors.deeds)):
        deed, body, who = actors.deeds[row], bodies[row], everyone[row].id
        is_blow = deed.tick == now.tick and (deed.verb == ATTACK or deed.verb == SHOOT)
        other = row_of(everyone, deed.target) if is_blow else -1
        if other < 0:
            continue
        if is_down(fighters.healths[row]):  # they fell as they were about to strike
            refuse(deed, actors.controls[row], DOWN)
            continue
        work.blows += 1
        victim, own, theirs, ranged = bodies[other], blows[row], blows[other], deed.verb == SHOOT
        weapon, luck = best_weapon(fighters.carried[row], gear, ranged), dice(now, who, _AIM)
        if ranged:
            chance = _shot_chance(body, victim, level_of(skills[row], tuning.ranged_skill), tuning)
        else:
            chance = melee_chance(
                level_of(skills[row], tuning.melee_skill), level_of(skills[other], tuning.melee_skill), tuning
            )
        if is_unconscious(victim, setting.catalog) or not makes_out(atlas, gear.senses, victim, body.at, body.exposure):
            chance += tuning.surprise_percent
        own.landed = luck % 100 < (chance * (100 - _cover(atlas, victim.at, body.at)) // 100 if ranged else chance)
        if own.landed:
            theirs.taken += damage_of(
                gear, weapon, fighters.talents[row].power - fighters.talents[other].power, mix(luck), tuning
            )
            theirs.slain = now.tick if gear.items[weapon].lethal else theirs.slain
        deed.until = now.tick + (gear.items[weapon].ticks if weapon else tuning.fist_ticks)
        own.weapon, own.loudness = weapon, gear.items[weapon].loudness if weapon else min(tuning.fist_tiles, 1000)
        theirs.striker, theirs.struck, theirs.lawful = who, now.tick, fighters.alarms[row].aim == Aim.HUNT
        theirs.alias = body.alias
        since = now.tick - ticks_in(now, SAME_FIGHT_MINUTES)
        is_news = own.announced < since or own.foe != deed.target
        in_defence = (theirs.foe == who and theirs.dealt > since) or (own.striker == deed.target and own.struck > since)
        own.foe, own.dealt = deed.target, now.tick
        if is_news and not in_defence and not theirs.lawful:
            if fighters.alarms[row].cause:
                give_cause(fighters.provocations[row], fighters.alarms[row].cause, deed.target, now)
            noticed = expose(happenings, setting.catalog.basics[0].assault, who, deed.target, own.loudness, now)
            own.announced = now.tick if noticed else since - 1

    for row in range(len(bodies)):
        body, taken = bodies[row], blows[row]
        if taken.struck == now.tick and not is_down(fighters.healths[row]):
            body.activity = WALKING  # which wakes a sleeper
            if row_of(everyone, taken.striker) < 0:  # a host can hurt someone by a fall or a fire
                continue
            striker = bodies[row_of(everyone, taken.striker)]
            if actors.controls[row].controller != Controller.INPUTS and striker.at != body.at:
                body.facing = direction_to(body.at, striker.at)
            taken.recognised = makes_out(atlas, gear.senses, body, striker.at, striker.exposure)


@rule(When.WORLD, order=Phase.PREPARE + 20, stored_as="falling")
def knock_down(
    everyone: Everyone[Me],
    bodies: Write[Everyone[Body]],
    blows: Write[Everyone[Blows]],
    healths: Everyone[Health],
    happenings: Write[Rows[Happening]],
    catalog: Catalog,
    scratch: Scratch,
    now: Now,
) -> None:
    basics = catalog.basics[0]
    for row in range(len(bodies)):
        body, health, taken, who = bodies[row], healths[row], blows[row], everyone[row].id
        if not is_down(health):
            taken.fallen = 0
            if body.activity == basics.felled:
                body.activity, body.ready = WALKING, now.tick
            continue
        if body.activity != basics.felled:
            note_bodies(scratch.lookup, bodies)
            pose(scratch.lookup, body, row, catalog.activities[basics.felled].posture, basics.felled)
        body.activity, body.ready = basics.felled, max(health.until, now.tick) + 2
        if taken.fallen != health.condition and taken.struck == now.tick - 1:
            if health.condition == Condition.DEAD and taken.striker:
                expose(happenings, basics.killing, taken.striker, who, 0, now)
            elif taken.lawful:
                expose(happenings, basics.arrest, who, 0, 0, now)
        taken.fallen = health.condition


@kernel
def _shot_chance(body: Body, victim: Body, skill: int, tuning: FightTuning) -> int:
    """Whoever is hard to see is hard to hit."""
    chance = (
        melee_chance(skill, AVERAGE_SKILL, tuning)
        - tiles_apart(body.at, victim.at) * tuning.miss_per_mille_a_tile // 10
    )
    return max(0, chance) * (100 + victim.exposure) // 200


@kernel
def _cover(atlas: Atlas, target: int, shooter: int) -> int:
    """The best of what stands just in front of the target, on their own floor."""
    best = 0
    for step in range(1, min(_COVER_TILES + 1, steps_between(target, shooter) - _COVER_TILES // 2)):
        best = max(best, tile_at(atlas, along_line(target, shooter, step)).cover_percent)
    return best
