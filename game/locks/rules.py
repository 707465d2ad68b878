"""A lock opens for those on its access list and for whoever carries its key. Anyone else can try to pick it.

One that is unlocked stays open to all for a while, and then locks itself. A picked one stays open until someone locks
it, as does any NPC with a key who comes to it.
"""

from reachsim.api import (
    LAST_TICK,
    Actors,
    Amount,
    Atlas,
    Catalog,
    Control,
    Controller,
    Everyone,
    Gear,
    Happening,
    Item,
    Keyring,
    Limit,
    Limits,
    Me,
    Now,
    On,
    Person,
    Phase,
    Policy,
    Positive,
    Rows,
    Script,
    Skill,
    SkillKey,
    Tuning,
    Verb,
    When,
    Write,
    belongs,
    code_of,
    corner_of,
    count_hit,
    count_of,
    dice,
    expose,
    kernel,
    level_of,
    purpose,
    reason,
    refuse,
    rule,
    ticks_in,
    tile_at,
)
from reachsim.game.movement import Latch

UNLOCK = Verb("unlock", on=On.LOCK, reach_tiles=3, ticks=3)
LOCK = Verb("lock", on=On.LOCK, reach_tiles=3, ticks=3)
PICK = Verb("pick", on=On.LOCK | On.SHUT_DOOR, reach_tiles=3, ticks=20)
NO_KEY = reason("no_key", "you have no key to it", stored_as=118232776)
_UNLOCKED, _SHUT, _PICKED, _HELD = map(code_of, ("unlocked", "locked", "picked", "not-picked"))
_PICKING = purpose("picking")

OPEN_LOCKS = Limit("open_locks", Policy.KEEP_BEST, "65,536 locks can stand open")


class LockTuning(Tuning, section="locks"):
    skill: SkillKey
    open_minutes: Positive
    picking_tiles: Amount


@rule(When.BIRTH | When.ACTIVE_TICK | When.BACKGROUND_MINUTE, order=Phase.ACT + 10, stored_as="keys")
def update_keyring(
    me: Me, person: Person, control: Control, items: Rows[Item], keyring: Write[Keyring], script: Script, gear: Gear
) -> None:
    keyring.barred = 0
    for bit in range(len(gear.locks)):
        lock = gear.locks[bit]
        if not (count_of(items, lock.key) or (lock.people and belongs(script, lock.people, me, person, control))):
            keyring.barred |= 1 << bit


@rule(When.WORLD, verbs=[UNLOCK, LOCK, PICK], order=Phase.ACT + 10)
def locks(
    actors: Actors,
    keyrings: Everyone[Keyring],
    skills: Everyone[Rows[Skill]],
    latches: Write[Rows[Latch]],
    happenings: Write[Rows[Happening]],
    atlas: Atlas,
    catalog: Catalog,
    tuning: LockTuning,
    now: Now,
    limits: Limits,
) -> None:
    for row in range(len(actors.deeds)):
        deed, who, at = actors.deeds[row], actors.everyone[row].id, actors.bodies[row].at
        lock = tile_at(atlas, at).lock
        if lock and not lock & keyrings[row].barred and actors.controls[row].controller != Controller.INPUTS:
            lock_if_picked(latches, corner_of(at, 2))
        if deed.tick != now.tick or not (deed.verb == UNLOCK or deed.verb == LOCK or deed.verb == PICK):
            continue
        tile, deed.item = tile_at(atlas, deed.at), 0
        has_key = not tile.lock & keyrings[row].barred
        if deed.verb == PICK:
            chance = min(95, 50 + level_of(skills[row], tuning.skill) - tile.lock_difficulty)
            deed.outcome = _PICKED if dice(now, who, _PICKING) % 100 < chance else _HELD
            if not (has_key and tile.lock):
                expose(happenings, catalog.basics[0].burglary, who, 0, tuning.picking_tiles, now)
        elif has_key:
            deed.outcome = _UNLOCKED if deed.verb == UNLOCK else _SHUT
        else:
            refuse(deed, actors.controls[row], NO_KEY)
        if deed.outcome in (_PICKED, _UNLOCKED, _SHUT):
            until = now.tick + ticks_in(now, tuning.open_minutes) * (deed.outcome == _UNLOCKED)
            _set_latch(latches, corner_of(deed.at, 2), LAST_TICK if deed.outcome == _PICKED else until, now, limits)


@kernel
def lock_if_picked(latches: Rows[Latch], spot: int) -> None:
    for latch in latches:
        if latch.at == spot and latch.until == LAST_TICK:
            latch.at = latch.until = 0


@kernel
def _set_latch(latches: Rows[Latch], spot: int, until: int, now: Now, limits: Limits) -> None:
    """If too many stand open, the one whose time is nearest locks early."""
    chosen = latches[0]
    for latch in latches:
        if latch.until <= now.tick:
            latch.at = latch.until = 0
        if chosen.at != spot and (latch.at == spot or latch.until < chosen.until):
            chosen = latch
    count_hit(limits, OPEN_LOCKS, chosen.at not in (0, spot))
    chosen.at, chosen.until = spot, until
