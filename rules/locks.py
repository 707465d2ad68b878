"""A lock opens for those on its access list and for whoever carries its key. Anyone else can try to pick it.

One that is unlocked or picked stays open to all for a while, and then locks itself.
"""

from ..content.lookup.catalog import Catalog
from ..content.lookup.script import Script, code_of
from ..state.characters import Control, Me
from ..state.clock import Now, dice, ticks_in
from ..state.compiling.kernels import kernel
from ..state.limits import Limit, Limits, Policy, count_hit
from ..state.rng import purpose
from ..state.rules.declaration import Everyone, When, Write, reason, rule
from ..state.rules.tuning import Amount, Positive, SkillKey, Tuning
from ..state.rules.verbs import Deed, On, Verb, refuse
from ..state.spots import corner_of, neighbour
from ..state.tables.components import Component
from ..state.tables.records import Int64, Rows, Spot, Tick
from ..world.gear import Gear
from ..world.map.atlas import Atlas, Place, place_of, tile_at
from .acoustics import Happening, expose
from .gates import belongs
from .lives import Person
from .talents import Item, Skill, count_of, level_of

UNLOCK = Verb("unlock", on=On.LOCK, reach_tiles=3, ticks=3)
LOCK = Verb("lock", on=On.LOCK, reach_tiles=3, ticks=3)
PICK = Verb("pick", on=On.LOCK, reach_tiles=3, ticks=20)
LOCKED = reason("locked", "it is locked", stored_as=603729024)
NO_KEY = reason("no_key", "you have no key to it", stored_as=118232776)
_UNLOCKED, _SHUT, _PICKED, _HELD = map(code_of, ("unlocked", "locked", "picked", "not-picked"))
_PICKING = purpose("picking")

OPEN_LOCKS = Limit("open_locks", Policy.KEEP_BEST, "65,536 locks can stand open")


class Keyring(Component):
    barred: Int64  # a bit for each lock that does not open for them


class Latch(Component, world=True, rows=64, max_rows=1 << 16):
    """A lock that stands open."""

    at: Spot
    until: Tick


class LockTuning(Tuning, section="locks"):
    skill: SkillKey
    open_minutes: Positive
    picking_tiles: Amount


@rule(When.BIRTH | When.ACTIVE_TICK | When.BACKGROUND_MINUTE)
def keys(
    me: Me, person: Person, control: Control, items: Rows[Item], keyring: Write[Keyring], script: Script, gear: Gear
) -> None:
    keyring.barred = 0
    for bit in range(len(gear.locks)):
        lock = gear.locks[bit]
        if not (count_of(items, lock.key) or (lock.people and belongs(script, lock.people, me, person, control))):
            keyring.barred |= 1 << bit


@rule(When.WORLD, verbs=[UNLOCK, LOCK, PICK])
def locks(
    everyone: Everyone[Me],
    deeds: Write[Everyone[Deed]],
    controls: Write[Everyone[Control]],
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
    for row in range(len(deeds)):
        deed, who, until = deeds[row], everyone[row].id, now.tick + ticks_in(now, tuning.open_minutes)
        if deed.tick != now.tick or not (deed.verb == UNLOCK or deed.verb == LOCK or deed.verb == PICK):
            continue
        tile, deed.item = tile_at(atlas, deed.at), 0
        has_key = not tile.lock & keyrings[row].barred
        if deed.verb == PICK:
            chance = min(95, 50 + level_of(skills[row], tuning.skill) - tile.lock_difficulty)
            deed.outcome = _PICKED if dice(now, who, _PICKING) % 100 < chance else _HELD
            if not has_key:
                expose(happenings, catalog.basics[0].burglary, who, 0, tuning.picking_tiles, now)
        elif has_key:
            deed.outcome = _UNLOCKED if deed.verb == UNLOCK else _SHUT
        else:
            refuse(deed, controls[row], NO_KEY)
        if deed.outcome in (_PICKED, _UNLOCKED, _SHUT):
            _set_latch(latches, corner_of(deed.at, 2), now.tick if deed.outcome == _SHUT else until, now, limits)


@kernel
def is_shut(atlas: Atlas, latches: Rows[Latch], keyring: Keyring, spot: int, now: Now) -> bool:
    if not tile_at(atlas, spot).lock & keyring.barred:
        return False
    for latch in latches:
        if latch.at == corner_of(spot, 2) and now.tick < latch.until:
            return False
    return True


@kernel
def bars_the_way(atlas: Atlas, latches: Rows[Latch], keyring: Keyring, spot: int, direction: int, now: Now) -> bool:
    """Whoever is in a doorway when it locks can still leave it."""
    ahead = neighbour(spot, direction)
    return corner_of(ahead, 2) != corner_of(spot, 2) and is_shut(atlas, latches, keyring, ahead, now)


@kernel
def is_locked_out(atlas: Atlas, place: Place, person: Person, keyring: Keyring) -> bool:
    """Without tiles: whether a lock that they cannot open lies between their home and a place."""
    return (place.locks ^ (place_of(atlas, person.home).locks if person.home else 0)) & keyring.barred != 0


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
