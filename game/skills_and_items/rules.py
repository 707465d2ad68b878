"""What people are born with and what they carry: skills, senses, power and items."""

from collections.abc import Iterable
from typing import Any

from reachsim.api import (
    Body,
    Catalog,
    Component,
    Control,
    Everyone,
    Gear,
    Int8,
    Item,
    Limit,
    Limits,
    Me,
    Now,
    Pack,
    Person,
    Phase,
    Policy,
    Rows,
    SenseBits,
    Skill,
    When,
    Write,
    between,
    count_hit,
    kernel,
    mix,
    purpose,
    rule,
    stow,
    trait,
)

POCKETS = Limit("pockets", Policy.REFUSE, "a character carries 8 kinds of item, and 9,999 of each")

_TALENT = purpose("talent")


class Talents(Component):
    """The senses that a character is born with, and their tier of `power` in a fight."""

    senses: SenseBits
    power: Int8


@rule(When.BIRTH, order=Phase.PREPARE + 10, stored_as="talents")
def starting_skills_and_items(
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


@rule(When.WORLD, order=Phase.PREPARE + 10, stored_as="equipment")
def apply_equipment(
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
def best_weapon(items: Rows[Item], gear: Gear, ranged: bool) -> int:
    """The one of its kind that does most damage, or 0."""
    best = 0
    for held in items:
        kind = gear.items[held.item]
        if (kind.range_tiles > 0) == ranged and kind.damage > gear.items[best].damage:
            best = int(held.item)
    return best


def sheet(talents: Talents, skills: Rows[Skill], items: Rows[Item], pack: Pack) -> dict[str, Any]:
    names = ["", *pack.skills]
    levels = sorted((row.skill, row.level) for row in skills if row.skill)
    return {
        "power": talents.power,
        "skills": {names[skill]: level for skill, level in levels},
        "items": named_items(pack, ((row.item, row.count) for row in items)),
    }


def named_items(pack: Pack, counts: Iterable[tuple[int, int]]) -> dict[str, int]:
    names = ["", *pack.items]
    return {names[item]: count for item, count in sorted(counts) if item and count > 0}
