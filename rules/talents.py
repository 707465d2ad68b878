"""What people are born with and what they carry: skills, senses, power and items."""

from typing import Annotated

import numpy as np

from ..content.lookup.catalog import Catalog
from ..content.schema.skills_and_items import MAX_KINDS_HELD, MAX_SKILLS
from ..state.characters import Body, Control, ItemNumber, Me, SenseBits
from ..state.clock import Now, trait
from ..state.compiling.kernels import kernel
from ..state.limits import Limit, Limits, Policy, count_hit
from ..state.rng import between, mix, purpose
from ..state.rules.declaration import Everyone, When, Write, rule
from ..state.tables.components import Component, Writer
from ..state.tables.records import Int8, Int16, Rows
from ..world.gear import Gear
from .lives import Person

ORDINARY = 50  # the level of whoever has none of their own
MOST_OF_A_KIND = 9999
POCKETS = Limit("pockets", Policy.REFUSE, "a character carries 8 kinds of item, and 9,999 of each")

_TALENT = purpose("talent")


class Skill(Component, rows=MAX_SKILLS):
    skill: Annotated[int, np.int8, "skills"]  # counting from 1
    level: Int8


class Talents(Component):
    senses: SenseBits
    power: Int8


class Item(Component, writer=Writer.RESOLVE, rows=MAX_KINDS_HELD):
    item: ItemNumber
    count: Int16


@rule(When.BIRTH)
def talents(
    me: Me,
    person: Person,
    control: Control,
    own: Write[Talents],
    skills: Write[Rows[Skill]],
    items: Write[Rows[Item]],
    gear: Gear,
    now: Now,
    limits: Limits,
) -> None:
    for number in range(1, len(gear.skills)):
        luck, usual = mix(trait(now, me.id, _TALENT) + number), gear.skills[number]
        skills[number - 1].skill, skills[number - 1].level = number, between(luck, usual.lowest, usual.highest)
    for gift in gear.gifts:
        if gift.who == me.id or gift.role == person.role >= 0 or gift.start == control.start:
            own.senses, own.power = own.senses | gift.senses, own.power if gift.power < 0 else gift.power
            if gift.skill:
                skills[gift.skill - 1].level = gift.level
            if gift.item:
                count_hit(limits, POCKETS, not stow(items, gift.item, gift.count))


@rule(When.WORLD)
def equipment(
    bodies: Write[Everyone[Body]],
    people: Everyone[Person],
    gifted: Everyone[Talents],
    carried: Everyone[Rows[Item]],
    catalog: Catalog,
    gear: Gear,
) -> None:
    """Keeps what follows from talents, role and items where perception and verbs can find it."""
    for row in range(len(bodies)):
        body, senses, role = bodies[row], gifted[row].senses, people[row].role
        for held in carried[row]:
            senses |= gear.items[held.item].senses
        body.senses, body.guard = senses, role >= 0 and catalog.roles[role].guards == 1
        body.range_tiles = gear.items[best_weapon(carried[row], gear, True)].range_tiles


@kernel
def level_of(skills: Rows[Skill], skill: int) -> int:
    """From 0 to 100."""
    for row in skills:
        if row.skill == skill:
            return int(row.level)
    return ORDINARY


@kernel
def count_of(items: Rows[Item], item: int) -> int:
    for held in items:
        if held.item == item and item:
            return int(held.count)
    return 0


@kernel
def has_room_for(items: Rows[Item], item: int) -> bool:
    """For one more of an item, or with 0 for any."""
    for held in items:
        if held.item == item and item:
            return held.count < MOST_OF_A_KIND
    for held in items:
        if held.item == 0:
            return True
    return False


@kernel
def stow(items: Rows[Item], item: int, count: int) -> bool:
    """Add so many, or with a negative count take them away. False, and no change, if that cannot be done."""
    total = count_of(items, item) + count
    for held in items:
        if held.item == (item if total != count else 0) and 0 <= total <= MOST_OF_A_KIND:
            held.item, held.count = item if total else 0, total
            return True
    return False


@kernel
def best_weapon(items: Rows[Item], gear: Gear, ranged: bool) -> int:
    """The one of its kind that does most damage, or 0."""
    best = 0
    for held in items:
        kind = gear.items[held.item]
        if (kind.range_tiles > 0) == ranged and kind.damage > gear.items[best].damage:
            best = int(held.item)
    return best
