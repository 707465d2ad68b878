"""Searching, taking, putting, giving and picking pockets. Taking what is another's is theft, for whoever sees it."""

from typing import NamedTuple

from ..content.lookup.catalog import Catalog
from ..content.lookup.script import Script, code_of
from ..knowledge.terms import GIFT
from ..state.characters import Body, Control, Controller, Me, row_of
from ..state.clock import Now, dice, in_turn
from ..state.compiling.kernels import kernel
from ..state.limits import Limits, count_hit
from ..state.mail.letters import Mail, Outbox, send
from ..state.rng import purpose
from ..state.rules.declaration import Everyone, When, Write, reason, rule
from ..state.rules.tuning import Amount, Percent, SkillKey, Tuning
from ..state.rules.verbs import Deed, On, Topic, Verb, refuse
from ..state.spots import corner_of, direction_to
from ..state.tables.records import Rows
from ..world.gear import Gear
from ..world.map.atlas import Atlas, place_of, tile_at
from ..world.map.regions import place_at
from .acoustics import Happening, expose
from .containers import Stock, count_in, dearest_in, is_dearer, is_whole, restock
from .lives import Bond, Job, Person, bond_with, bounded, is_out
from .locks import LOCKED, Keyring, Latch, is_shut
from .losses import Loss, has_owners, is_owner, make_good, note_loss
from .talents import POCKETS, Item, Skill, count_of, has_room_for, level_of, stow

SEARCH = Verb("search", on=On.CONTAINER | On.FALLEN, reach_tiles=3, ticks=3)
TAKE = Verb("take", on=On.CONTAINER | On.FALLEN, reach_tiles=3, ticks=3)
PUT = Verb("put", on=On.CONTAINER, reach_tiles=3, ticks=3, topic=Topic.ITEM)
GIVE = Verb("give", on=On.PERSON, reach_tiles=3, ticks=3, topic=Topic.ITEM)
STEAL = Verb("steal", on=On.PERSON, reach_tiles=3, ticks=10)
NOT_THERE = reason("no_item", "there is no such thing there", stored_as=460587644)
NO_ROOM = reason("no_room", "there is no room for it", stored_as=1374875626)
_TOOK, _PUT, _GAVE, _FUMBLED, _EMPTY = map(code_of, ("took", "put", "gave", "fumbled", "empty-pockets"))
_TURNS, _SLEIGHT = purpose("first to it"), purpose("sleight")


class BelongingsTuning(Tuning, section="belongings"):
    skill: SkillKey
    sleeper_percent: Percent
    gratitude_per_worth: Amount


class _Goods(NamedTuple):
    stocks: Rows[Stock]
    losses: Rows[Loss]
    happenings: Rows[Happening]
    theft: int
    now: Now
    limits: Limits


@rule(When.WORLD, verbs=[SEARCH, TAKE, PUT, GIVE, STEAL])
def belongings(
    everyone: Everyone[Me],
    bodies: Write[Everyone[Body]],
    deeds: Write[Everyone[Deed]],
    controls: Write[Everyone[Control]],
    carried: Write[Everyone[Rows[Item]]],
    people: Everyone[Person],
    jobs: Everyone[Job],
    keyrings: Everyone[Keyring],
    skills: Everyone[Rows[Skill]],
    stocks: Write[Rows[Stock]],
    losses: Write[Rows[Loss]],
    happenings: Write[Rows[Happening]],
    latches: Rows[Latch],
    outbox: Outbox,
    atlas: Atlas,
    catalog: Catalog,
    script: Script,
    gear: Gear,
    tuning: BelongingsTuning,
    now: Now,
    limits: Limits,
) -> None:
    goods = _Goods(stocks, losses, happenings, catalog.basics[0].theft, now, limits)
    for turn in range(len(deeds)):
        row = in_turn(now, _TURNS, turn, len(deeds))
        deed, who, own, why = deeds[row], everyone[row].id, carried[row], 0
        if deed.tick != now.tick:
            continue
        other, rummages = row_of(everyone, deed.target), deed.verb == SEARCH or deed.verb == TAKE or deed.verb == PUT
        if rummages and deed.target == 0 and is_shut(atlas, latches, keyrings[row], deed.at, now):
            why = LOCKED
        elif deed.verb == TAKE and deed.target == 0:
            why = _take_out(goods, deed, own, atlas, gear)
            owners, place = gear.hoards[tile_at(atlas, deed.at).hoard].owners, place_at(atlas, deed.at)
            is_theirs = is_owner(script, owners, place, everyone[row], people[row], jobs[row], controls[row])
            if not why and not is_theirs and has_owners(owners, place_of(atlas, place)):
                _rob(goods, who, corner_of(deed.at, 2), place, owners, 0)
        elif deed.verb == PUT:
            why = _put_in(goods, deed, own)
        elif deed.verb == GIVE and other >= 0:
            why = _hand_over(goods, deed, own, carried[other], gear, _GAVE)
            if not why:
                send(outbox, who, deed.target, GIFT).value = deed.item
        elif (deed.verb == TAKE or deed.verb == STEAL) and other >= 0:
            victim, chance = bodies[other], level_of(skills[row], tuning.skill)
            chance += tuning.sleeper_percent * is_out(victim, catalog)
            is_deft = dice(now, who, _SLEIGHT) % 100 < chance
            if deed.verb == STEAL:
                why = _pick_pocket(goods, deed, who, own, carried[other], gear, is_deft)
            else:
                why = _hand_over(goods, deed, carried[other], own, gear, _TOOK)
            if deed.outcome == _TOOK:
                _rob(goods, who, victim.at, victim.place, 0, deed.target)
            elif (
                deed.outcome == _FUMBLED
                and controls[other].controller != Controller.INPUTS
                and not is_out(victim, catalog)
            ):
                victim.facing = direction_to(victim.at, bodies[row].at)
        elif deed.verb == SEARCH:
            deed.item = 0
        if why:
            refuse(deed, controls[row], why)


@rule(When.MINUTE)
def gratitude(
    bonds: Write[Rows[Bond]], inbox: Rows[Mail], gear: Gear, tuning: BelongingsTuning, limits: Limits
) -> None:
    for mail in inbox:
        if mail.kind == GIFT and mail.value < len(gear.items):
            bond = bond_with(bonds, mail.sender, limits)
            bond.affinity = bounded(bond.affinity + gear.items[mail.value].worth * tuning.gratitude_per_worth)


@kernel
def _take_out(goods: _Goods, deed: Deed, own: Rows[Item], atlas: Atlas, gear: Gear) -> int:
    """Like the next three, it returns why it cannot be done, or 0."""
    deed.item = deed.item or dearest_in(atlas, gear, goods.stocks, deed.at)
    if deed.item == 0 or count_in(atlas, gear, goods.stocks, deed.at, deed.item) == 0:
        return NOT_THERE
    if not stow(own, deed.item, 1):
        count_hit(goods.limits, POCKETS, 1)
        return NO_ROOM
    if not restock(goods.stocks, deed.at, deed.item, -1, goods.now.tick, goods.limits):
        stow(own, deed.item, -1)
        return NO_ROOM
    deed.outcome = _TOOK
    return 0


@kernel
def _put_in(goods: _Goods, deed: Deed, own: Rows[Item]) -> int:
    if count_of(own, deed.item) == 0:
        return NOT_THERE
    if not restock(goods.stocks, deed.at, deed.item, 1, goods.now.tick, goods.limits):
        return NO_ROOM
    stow(own, deed.item, -1)
    if is_whole(goods.stocks, deed.at):
        make_good(goods.losses, corner_of(deed.at, 2))
    deed.outcome = _PUT
    return 0


@kernel
def _pick_pocket(
    goods: _Goods, deed: Deed, thief: int, own: Rows[Item], pockets: Rows[Item], gear: Gear, is_deft: bool
) -> int:
    """Only getting an item tells that it was there: feeling for one that is not is a fumble like any other."""
    if not has_room_for(own, deed.item):
        count_hit(goods.limits, POCKETS, 1)
        return NO_ROOM
    is_named = deed.item != 0
    if not is_deft or _hand_over(goods, deed, pockets, own, gear, _TOOK):
        deed.item, deed.outcome = 0, _FUMBLED if is_named or not is_deft else _EMPTY
        expose(goods.happenings, goods.theft, thief, 0, 0, goods.now)
    return 0


@kernel
def _hand_over(goods: _Goods, deed: Deed, giver: Rows[Item], taker: Rows[Item], gear: Gear, outcome: int) -> int:
    for row in range(0 if deed.item else len(giver)):
        deed.item = giver[row].item if is_dearer(gear, giver[row].item, deed.item) else deed.item
    if count_of(giver, deed.item) == 0:
        return NOT_THERE
    # Whether someone has room for a gift must not tell the giver what they carry.
    if (deed.verb == GIVE and not has_room_for(taker, 0)) or not stow(taker, deed.item, 1):
        count_hit(goods.limits, POCKETS, 1)
        return NO_ROOM
    stow(giver, deed.item, -1)
    deed.outcome = outcome
    return 0


@kernel
def _rob(goods: _Goods, thief: int, spot: int, place: int, owners: int, victim: int) -> None:
    expose(goods.happenings, goods.theft, thief, 0, 0, goods.now)
    note_loss(goods.losses, spot, place, owners, victim, goods.now, goods.limits)
