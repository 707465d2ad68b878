"""A fight without tiles. Those at one place trade a minute's blows by mail, with the odds and the harm of melee."""

from typing import Annotated

from reachsim.api import (
    Catalog,
    Control,
    Controller,
    Everyone,
    Id,
    Int8,
    Int32,
    LetterKind,
    Mail,
    Me,
    OccurrenceId,
    Phase,
    Rows,
    StoredAs,
    Tier,
    When,
    Work,
    attends,
    dice,
    is_street,
    level_of,
    mix,
    purpose,
    row_of,
    rule,
    share_of,
)
from reachsim.game.people import Plan, asleep
from reachsim.game.skills_and_items import best_weapon
from reachsim.game.witnesses import Voice, make_scene

from .alarms import Aim, Fighter, is_hostile
from .wounds import Condition, damage_of, is_down, melee_chance, suffer

_ROUNDS = purpose("rounds")


class Blow(LetterKind):
    """A minute's attack on someone at the same place."""

    place: Annotated[Id, StoredAs("value")]
    weapon: Annotated[Int32, StoredAs("detail")]
    power: Annotated[Int32, StoredAs("root")]
    skill: Annotated[Int8, StoredAs("confidence")]
    lawful: Annotated[Int8, StoredAs("subject")]  # whether it is a guard's, on the hunt
    cause: Annotated[OccurrenceId, StoredAs("third")]


class Felled(LetterKind):
    """To an attacker, from someone who is down."""


@rule(When.MINUTE, order=Phase.ACT + 30, stored_as="scuffling")
def background_combat(
    voice: Voice,
    fighter: Fighter,
    control: Control,
    plan: Plan,
    inbox: Rows[Mail],
    everyone: Everyone[Me],
    catalog: Catalog,
    work: Work,
) -> None:
    me, where, now, health = voice.me, voice.where, voice.now, fighter.health
    alarm, gear, tuning = fighter.alarm, fighter.gear, fighter.tuning
    basics = catalog.basics[0]
    for mail in inbox:
        if mail.kind == Felled.kind and mail.sender == alarm.foe and alarm.aim == Aim.FIGHT:
            alarm.aim = Aim.CALM
        blow = Blow.of(mail)
        if mail.kind != Blow.kind or blow.place != where.place or now.tick - mail.sent > now.ticks_per_minute:
            continue
        if control.controller == Controller.INPUTS or blow.weapon >= len(gear.items):
            continue
        chance = melee_chance(blow.skill, level_of(fighter.skills, tuning.melee_skill), tuning)
        chance += tuning.surprise_percent * asleep(plan, where, catalog)
        was_down, ticks = is_down(health), gear.items[blow.weapon].ticks if blow.weapon else tuning.fist_ticks
        for number in range(share_of(now, mail.sender, _ROUNDS, now.ticks_per_minute, ticks)):
            luck = mix(dice(now, mail.sender, Blow.kind) + number)
            damage = damage_of(gear, blow.weapon, blow.power - fighter.talents.power, mix(luck), tuning) * (
                luck % 100 < chance
            )
            if not is_down(health):
                suffer(health, damage, gear.items[blow.weapon].lethal == 1, mail.sender, tuning, now)
                work.blows += 1
        if is_down(health):
            Felled.send(voice.outbox, me.id, mail.sender)
        if health.condition == Condition.DEAD and not was_down:
            make_scene(voice, mail.sender, basics.killing, mail.sender, me.id, 0, blow.cause, catalog)
        elif is_down(health) and not was_down and blow.lawful:
            make_scene(voice, mail.sender, basics.arrest, me.id, 0, 0, 0, catalog)

    if not is_hostile(alarm) or is_down(health) or is_street(where.place):
        return
    on_tiles = voice.presence.tier == Tier.ACTIVE and row_of(everyone, alarm.foe) >= 0
    if not on_tiles and attends(voice.rosters, where.place, alarm.foe):
        melee, ranged = best_weapon(fighter.items, gear, False), best_weapon(fighter.items, gear, True)
        shoots = gear.items[ranged].damage > gear.items[melee].damage
        attack = Blow.send(voice.outbox, me.id, alarm.foe)
        attack.place, attack.weapon, attack.power = where.place, ranged if shoots else melee, fighter.talents.power
        attack.skill = level_of(fighter.skills, tuning.ranged_skill if shoots else tuning.melee_skill)
        attack.lawful, attack.cause = alarm.aim == Aim.HUNT, alarm.cause
        if alarm.aggressor:
            make_scene(voice, alarm.foe, basics.assault, me.id, alarm.foe, 0, alarm.cause, catalog)
            alarm.aggressor = 0
