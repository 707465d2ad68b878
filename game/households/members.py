"""Who is who in a household. Anyone can work it out for anyone, so all sides agree without a letter between them."""

from typing import NamedTuple

from reachsim.api import Atlas, Catalog, Now, Script, between, group, household_of, kernel, mix, purpose, trait
from reachsim.game.people import Tie

from .pack_section import Folk

ADULT_AGE, ELDER_AGE = 18, 67

_YOUNGEST, _MOST_MEMBERS, _SPLIT_MEMBERS = 5, 6, 3
_HOUSEHOLD, _AGE = purpose("household"), purpose("age")
HEAD, PARTNER, CHILD, PARENT, SIBLING, LODGER = range(6)  # what each is to the head


@group
class Register(NamedTuple):
    folk: Folk
    atlas: Atlas
    catalog: Catalog
    script: Script
    now: Now


class Member(NamedTuple):
    first: int  # the id of the household's head; the others follow on
    size: int
    position: int
    age: int


@kernel
def household_span(atlas: Atlas, who: int) -> tuple[int, int]:
    """The first id and the size of a resident's household. A home of more than six holds several."""
    home = household_of(atlas, who)
    first, count = int(home.first_resident), int(home.residents)
    if count <= _MOST_MEMBERS:
        return first, count
    start = (who - first) // _SPLIT_MEMBERS * _SPLIT_MEMBERS
    return first + start, min(_SPLIT_MEMBERS, count - start)


@kernel
def head_of(atlas: Atlas, who: int) -> int:
    """The first of a resident's household, who is an adult."""
    return household_span(atlas, who)[0]


@kernel
def member_of(register: Register, who: int) -> Member:
    first, size = household_span(register.atlas, who)
    luck, own = trait(register.now, first, _HOUSEHOLD), trait(register.now, who, _AGE)
    youngest, shape = _YOUNGEST if register.folk.stages[0].child >= 0 else ADULT_AGE, luck % 100
    for part in register.script.parts:
        shape = 99 if first <= part.who < first + size else shape  # an author decides who the cast's kin are
    if size <= 2 and shape < 95 and mix(luck + 1) % 1000 < min(900, 5 * _elder_per_mille(register) // 2):
        head_age = between(mix(luck), ELDER_AGE, 88)
    else:
        head_age = between(mix(luck), 21 if size == 1 else youngest + 24, ELDER_AGE - 1 if size <= 2 else 56)
    position, age = _position(who - first, size, shape), head_age
    if position == CHILD:
        age = between(own, max(youngest, head_age - 42), max(youngest, head_age - 22))
    elif position == PARENT:
        age = head_age + between(own, 24, 34)
    elif position != HEAD:
        age = max(20, head_age + between(own, -5, 5))
    return Member(first, size, position, age)


@kernel
def tie_within(one: int, other: int) -> int:
    """What someone in the position `other` is to someone in the position `one`."""
    if LODGER in (one, other):
        return Tie.HOUSEMATE.value
    if one <= PARTNER and other <= PARTNER:
        return Tie.PARTNER.value
    if (one <= PARTNER and other == CHILD) or (one == PARENT and other == HEAD):
        return Tie.CHILD.value
    if (one == CHILD and other <= PARTNER) or (one == HEAD and other == PARENT):
        return Tie.PARENT.value
    return Tie.SIBLING.value if one == other or SIBLING in (one, other) else Tie.RELATIVE.value


@kernel
def _position(index: int, size: int, shape: int) -> int:
    if index == 0:
        return HEAD
    if shape >= 92:
        return LODGER
    if index == 1 and shape < 74:
        return PARTNER
    if size == 2 and shape < 82:
        return SIBLING
    return PARENT if size >= 4 and index == size - 1 and shape < 12 else CHILD


@kernel
def _elder_per_mille(register: Register) -> int:
    """The share that the seed's economy gives their role."""
    total = 0
    for role in register.catalog.roles:
        total += role.share
    return (
        1000 * register.catalog.roles[register.folk.stages[0].elder].share // total
        if register.folk.stages[0].elder >= 0
        else 100
    )
