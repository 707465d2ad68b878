"""Searching, taking, putting, giving and picking pockets. Taking what is another's is theft, for whoever sees it."""

from typing import Annotated, NamedTuple

from reachsim.api import (
    MOST_OF_A_KIND,
    Actors,
    Amount,
    Atlas,
    Catalog,
    Controller,
    Deed,
    Everyone,
    Gear,
    Happening,
    Item,
    ItemNumber,
    Keyring,
    LetterKind,
    Limits,
    Mail,
    Now,
    On,
    Outbox,
    Percent,
    Person,
    Phase,
    Rows,
    Script,
    Setting,
    Shown,
    Skill,
    SkillKey,
    StoredAs,
    Topic,
    Tuning,
    Verb,
    When,
    Write,
    code_of,
    corner_of,
    count_hit,
    count_of,
    dice,
    direction_to,
    expose,
    group,
    is_unconscious,
    kernel,
    level_of,
    place_at,
    place_of,
    purpose,
    reason,
    refuse,
    row_of,
    rule,
    stow,
    tile_at,
)
from reachsim.game.movement import LOCKED, Latch, is_shut
from reachsim.game.people import Bond, Job, bond_with, clamp_feeling
from reachsim.game.skills_and_items import POCKETS

from .containers import Stock, count_in, is_whole, is_worth_more, most_valuable_in, restock
from .thefts import Theft, cancel_theft, has_owners, is_owner, note_loss

SEARCH = Verb("search", on=On.CONTAINER | On.FALLEN, reach_tiles=3, ticks=3, default_on=On.CONTAINER | On.FALLEN)
TAKE = Verb("take", on=On.CONTAINER | On.FALLEN, reach_tiles=3, ticks=3)
PUT = Verb("put", on=On.CONTAINER, reach_tiles=3, ticks=3, topic=Topic.ITEM)
GIVE = Verb("give", on=On.PERSON, reach_tiles=3, ticks=3, topic=Topic.ITEM)
STEAL = Verb("steal", on=On.PERSON, reach_tiles=3, ticks=10)
NOT_THERE = reason("no_item", "there is no such thing there", stored_as=460587644)
NO_ROOM = reason("no_room", "there is no room for it", stored_as=1374875626)
_TOOK, _PUT, _GAVE, FUMBLED, _EMPTY = map(code_of, ("took", "put", "gave", "fumbled", "empty-pockets"))
_TURNS, _SLEIGHT = purpose("first to it"), purpose("sleight")


class Gift(LetterKind, says="gift", lost_on_restore=True):
    item: Annotated[ItemNumber, StoredAs("value"), Shown()]


class BelongingsTuning(Tuning, section="belongings"):
    skill: SkillKey
    sleeper_percent: Percent
    gratitude_per_worth: Amount


@group
class _Goods(NamedTuple):
    stocks: Write[Rows[Stock]]
    losses: Write[Rows[Theft]]
    happenings: Write[Rows[Happening]]
    catalog: Catalog
    now: Now
    limits: Limits


@group
class _Residents(NamedTuple):
    people: Everyone[Person]
    jobs: Everyone[Job]
    keyrings: Everyone[Keyring]
    script: Script


@rule(When.WORLD, verbs=[SEARCH, TAKE, PUT, GIVE, STEAL], order=Phase.ACT, stored_as="belongings")
def move_items(
    actors: Actors,
    setting: Setting,
    goods: _Goods,
    residents: _Residents,
    carried: Write[Everyone[Rows[Item]]],
    skills: Everyone[Rows[Skill]],
    latches: Rows[Latch],
    outbox: Outbox,
    tuning: BelongingsTuning,
) -> None:
    everyone, controls, deeds, atlas = actors.everyone, actors.controls, actors.deeds, setting.atlas
    gear, now = setting.gear, goods.now
    for turn in range(len(deeds)):
        row = _in_turn(now, _TURNS, turn, len(deeds))
        deed, who, own, why = deeds[row], everyone[row].id, carried[row], 0
        if deed.tick != now.tick:
            continue
        other, opens_it = row_of(everyone, deed.target), deed.verb == SEARCH or deed.verb == TAKE or deed.verb == PUT
        if opens_it and deed.target == 0 and is_shut(atlas, latches, residents.keyrings[row], deed.at, now):
            why = LOCKED
        elif deed.verb == TAKE and deed.target == 0:
            why = _take_out(goods, deed, own, atlas, gear)
            owners, place = gear.hoards[tile_at(atlas, deed.at).hoard].owners, place_at(atlas, deed.at)
            is_theirs = is_owner(
                residents.script,
                owners,
                place,
                everyone[row],
                residents.people[row],
                residents.jobs[row],
                controls[row],
            )
            if not why and not is_theirs and has_owners(owners, place_of(atlas, place)):
                _rob(goods, who, corner_of(deed.at, 2), place, owners, 0)
        elif deed.verb == PUT:
            why = _put_in(goods, deed, own)
        elif deed.verb == GIVE and other >= 0:
            why = _hand_over(goods, deed, own, carried[other], gear, _GAVE)
            if not why:
                Gift.send(outbox, actors.bodies[row].alias or who, deed.target).item = deed.item
        elif (deed.verb == TAKE or deed.verb == STEAL) and other >= 0:
            victim, chance = actors.bodies[other], level_of(skills[row], tuning.skill)
            chance += tuning.sleeper_percent * is_unconscious(victim, setting.catalog)
            succeeds = dice(now, who, _SLEIGHT) % 100 < chance
            if deed.verb == STEAL:
                why = _pick_pocket(goods, deed, who, own, carried[other], gear, succeeds)
            else:
                why = _hand_over(goods, deed, carried[other], own, gear, _TOOK)
            if deed.outcome == _TOOK:
                _rob(goods, who, victim.at, victim.place, 0, deed.target)
            elif (
                deed.outcome == FUMBLED
                and controls[other].controller != Controller.INPUTS
                and not is_unconscious(victim, setting.catalog)
            ):
                victim.facing = direction_to(victim.at, actors.bodies[row].at)
        elif deed.verb == SEARCH:
            deed.item = 0
        if why:
            refuse(deed, controls[row], why)


@rule(When.MINUTE, order=Phase.NOTICE + 20, stored_as="gratitude")
def receive_gifts(
    bonds: Write[Rows[Bond]], inbox: Rows[Mail], gear: Gear, tuning: BelongingsTuning, limits: Limits
) -> None:
    for mail in inbox:
        if mail.kind == Gift.kind and Gift.of(mail).item < len(gear.items):
            bond = bond_with(bonds, mail.sender, limits)
            bond.affinity = clamp_feeling(
                bond.affinity + gear.items[Gift.of(mail).item].worth * tuning.gratitude_per_worth
            )


@kernel
def _take_out(goods: _Goods, deed: Deed, own: Rows[Item], atlas: Atlas, gear: Gear) -> int:
    """Like the next three, it returns why it cannot be done, or 0."""
    deed.item = deed.item or most_valuable_in(atlas, gear, goods.stocks, deed.at)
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
        cancel_theft(goods.losses, corner_of(deed.at, 2))
    deed.outcome = _PUT
    return 0


@kernel
def _pick_pocket(
    goods: _Goods, deed: Deed, thief: int, own: Rows[Item], pockets: Rows[Item], gear: Gear, succeeds: bool
) -> int:
    """Only getting an item tells that it was there: feeling for one that is not is a fumble like any other."""
    if not _has_room_for(own, deed.item):
        count_hit(goods.limits, POCKETS, 1)
        return NO_ROOM
    is_named = deed.item != 0
    if not succeeds or _hand_over(goods, deed, pockets, own, gear, _TOOK):
        deed.item, deed.outcome = 0, FUMBLED if is_named or not succeeds else _EMPTY
        expose(goods.happenings, goods.catalog.basics[0].theft, thief, 0, 0, goods.now)
    return 0


@kernel
def _hand_over(goods: _Goods, deed: Deed, giver: Rows[Item], taker: Rows[Item], gear: Gear, outcome: int) -> int:
    if not deed.item:
        for row in range(len(giver)):
            deed.item = giver[row].item if is_worth_more(gear, giver[row].item, deed.item) else deed.item
    if count_of(giver, deed.item) == 0:
        return NOT_THERE
    # Whether someone has room for a gift must not tell the giver what they carry.
    if (deed.verb == GIVE and not _has_room_for(taker, 0)) or not stow(taker, deed.item, 1):
        count_hit(goods.limits, POCKETS, 1)
        return NO_ROOM
    stow(giver, deed.item, -1)
    deed.outcome = outcome
    return 0


@kernel
def _rob(goods: _Goods, thief: int, spot: int, place: int, owners: int, victim: int) -> None:
    expose(goods.happenings, goods.catalog.basics[0].theft, thief, 0, 0, goods.now)
    note_loss(goods.losses, spot, place, owners, victim, goods.now, goods.limits)


@kernel
def _in_turn(now: Now, why: int, number: int, count: int) -> int:
    """The `number`th of `count` rows, in an order that favours no id."""
    luck = dice(now, 0, why)
    return (luck // 2 % count + (number if luck % 2 else count - number)) % count


@kernel
def _has_room_for(items: Rows[Item], item: int) -> bool:
    """For one more of an item, or with 0 for any."""
    for held in items:
        if held.item == item and item:
            return held.count < MOST_OF_A_KIND
    for held in items:
        if held.item == 0:
            return True
    return False
