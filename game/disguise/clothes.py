"""What people wear over their own looks."""

from typing import Any, NamedTuple

from reachsim.api import (
    FIRST_ALIAS,
    Body,
    Component,
    Everyone,
    Int8,
    Int64,
    Item,
    ItemNumber,
    Now,
    Pack,
    Person,
    Phase,
    Record,
    Rows,
    Traits,
    When,
    World,
    Write,
    Writer,
    count_of,
    describe,
    description_from,
    kernel,
    purpose,
    roll,
    rule,
    with_trait,
)
from reachsim.game.witnesses import Utterance

from .pack_section import CLOTHES

_ALIAS = purpose("alias")


class Worn(Component, writer=Writer.RESOLVE, rows=4, stored_as="disguise_worn"):
    item: ItemNumber


class GarmentRow(Record):
    shows: Int64
    changes: Int64  # the bits of a description that it replaces
    masks: Int8


class Wardrobe(NamedTuple):
    rows: Rows[GarmentRow]  # by item

    @classmethod
    def from_pack(cls, pack: Pack) -> "Wardrobe":
        rows, traits = GarmentRow.array(len(pack.items) + 1), list(pack.appearance)
        for number, key in enumerate(pack.items, 1):
            if garment := CLOTHES.of(pack).get(key):
                shown = {trait: one for trait, one in garment.shows.items() if one in pack.appearance.get(trait, ())}
                changed = {*garment.shows, *garment.hides} & {*traits}
                bits = sum(with_trait(0, traits.index(trait), 127) for trait in changed)
                rows[number] = description_from(pack, shown), bits, garment.masks
        return cls(rows)


@rule(When.WORLD, order=Phase.PREPARE + 30)
def keep_dressed(
    bodies: Write[Everyone[Body]],
    worn: Write[Everyone[Rows[Worn]]],
    people: Everyone[Person],
    carried: Everyone[Rows[Item]],
    utterances: Everyone[Utterance],
    wardrobe: Wardrobe,
    traits: Traits,
    now: Now,
) -> None:
    """What they no longer have comes off, and so does a mask once their voice has given them away."""
    for row in range(len(bodies)):
        has_spoken = utterances[row].sender != 0 and utterances[row].sent == now.tick - 1
        for garment in worn[row]:
            if garment.item and (
                not count_of(carried[row], garment.item) or (has_spoken and wardrobe.rows[garment.item].masks)
            ):
                garment.item = 0
                _show(bodies[row], people[row], worn[row], wardrobe, traits, now)


@kernel
def _show(body: Body, person: Person, worn: Rows[Worn], wardrobe: Wardrobe, traits: Traits, now: Now) -> None:
    looks, is_masked = describe(person.looks, traits), False
    for garment in worn:
        row = wardrobe.rows[garment.item]
        looks, is_masked = looks & ~row.changes | row.shows, is_masked or row.masks != 0
    # It comes from where they stand, and so says nothing of who they are.
    alias = body.alias or FIRST_ALIAS + roll(now.seed, now.tick, body.at ^ body.posture, _ALIAS) % FIRST_ALIAS
    body.looks, body.alias = looks, alias * is_masked


def dress(world: World, who: int, item: int) -> bool:
    """Put a garment on someone in any tier. False if they wear four already."""
    return item in _items(world, who) or _swap(world, who, 0, item)


def undress(world: World, who: int, item: int) -> bool:
    """False if they are not wearing it."""
    return _swap(world, who, item, 0)


def _items(world: World, who: int) -> list[int]:
    worn: Any = world.read(Worn, who)
    return [garment.item for garment in worn]


def _swap(world: World, who: int, old: int, new: int) -> bool:
    if old not in (items := _items(world, who)):
        return False
    worn: Any
    with world.edit(Worn, who) as worn:
        worn[items.index(old)].item = new
    person, now = world.read(Person, who), world.lookup(Now)
    with world.edit(Body, who) as body:
        _show(body, person, worn, world.lookup(Wardrobe), world.lookup(Traits), now)
    return True


def sheet(worn: Rows[Worn], pack: Pack) -> dict[str, Any]:
    return {"wearing": [list(pack.items)[garment.item - 1] for garment in worn if garment.item]}
