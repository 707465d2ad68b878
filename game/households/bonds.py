"""The bonds that people begin with. Each layer pairs off neighbours, in the same way from both sides."""

from reachsim.api import (
    FIRST_RESIDENT,
    Control,
    Limits,
    Me,
    Percent,
    Phase,
    Rows,
    Tuning,
    When,
    Write,
    between,
    household_of,
    kernel,
    mix,
    purpose,
    residents_of,
    roll,
    rule,
    streets_of,
)
from reachsim.game.people import Bond, Tie, address_of, bond_with, part_of_cast

from .members import ADULT_AGE, ELDER_AGE, Register, member_of, tie_within

_PAIRING, _FEELING = purpose("pairing"), purpose("first feeling")
_NEIGHBOURS = 128  # ids in a row, whose homes are along one street
_COLLEAGUE, _RIVAL, _RELATIVE, _FIRST_OPTIONAL, _LAYERS = 0, 1, 2, 6, 9
_GENERATION_YEARS, _SCHOOL_YEARS = 16, 4
# For each `Tie`, the least and the most affinity that it begins with.
_LEAST = 0, -500, -8000, -500, 2500, 5000, 0, 500, 500, 2500, 4000, 1000
_MOST = 0, 2000, -3000, 3000, 7000, 8000, 4000, 5000, 7000, 8500, 9000, 9500


class HouseholdTuning(Tuning, section="households"):
    grudge_percent: Percent
    relative_percent: Percent


@rule(When.BIRTH, order=Phase.PREPARE + 3)
def give_bonds(
    me: Me, control: Control, bonds: Write[Rows[Bond]], register: Register, tuning: HouseholdTuning, limits: Limits
) -> None:
    for given in register.folk.ties:
        if me.id in (given.who, given.other) and given.who and given.other:
            is_own, is_line = me.id == given.who, given.tie in (Tie.PARENT.value, Tie.CHILD.value)
            tie = Tie.PARENT + Tie.CHILD - given.tie if is_line and not is_own else given.tie
            _tie(register, bonds, me.id, given.other if is_own else given.who, tie, limits).tie = tie
    if me.id < FIRST_RESIDENT or control.start:
        return
    own = member_of(register, me.id)
    for other in range(own.first, own.first + own.size):
        if other != me.id:
            _tie(register, bonds, me.id, other, tie_within(own.position, member_of(register, other).position), limits)
    for layer in range(_LAYERS):
        other = _paired(register, me.id, layer)
        tie = _tie_between(register, me.id, other, layer, tuning) if other else 0
        if tie:
            _tie(register, bonds, me.id, other, tie, limits)


@kernel
def colleague_of(register: Register, who: int) -> int:
    other = _paired(register, who, _COLLEAGUE)
    if other == 0:
        return 0
    ages = member_of(register, who).age, member_of(register, other).age
    return other if min(ages) >= ADULT_AGE and max(ages) < ELDER_AGE else 0


@kernel
def _paired(register: Register, who: int, layer: int) -> int:
    """A resident of another home, or 0. Neither the cast nor later arrivals are paired."""
    first, count = residents_of(register.atlas, who)
    index, block = who - first, _NEIGHBOURS
    while block >= 2 * count > 0:
        block //= 2
    luck = roll(register.now.seed, layer, first + index // block, _PAIRING)
    other = first + (index ^ between(luck, block // 8, max(0, block - 1)))
    if (
        index >= count
        or other >= first + count
        or household_of(register.atlas, who).id == household_of(register.atlas, other).id
    ):
        return 0
    return other if part_of_cast(register.script, who) < 0 and part_of_cast(register.script, other) < 0 else 0


@kernel
def _tie_between(register: Register, who: int, other: int, layer: int, tuning: HouseholdTuning) -> int:
    ages, chance = (member_of(register, who).age, member_of(register, other).age), _luck(register, who, other) % 100
    if layer == _COLLEAGUE:
        return Tie.COLLEAGUE.value * (colleague_of(register, who) != 0)
    if layer == _RIVAL:
        return Tie.RIVAL.value * (min(ages) >= ADULT_AGE and chance < tuning.grudge_percent)
    if layer == _RELATIVE:
        return Tie.RELATIVE.value * (chance < tuning.relative_percent)
    is_alike = max(ages) - min(ages) <= (_GENERATION_YEARS if min(ages) >= ADULT_AGE else _SCHOOL_YEARS)
    is_alike = is_alike and (min(ages) >= ADULT_AGE or max(ages) < ADULT_AGE)
    return Tie.FRIEND.value if is_alike else Tie.ACQUAINTANCE.value * (layer < _FIRST_OPTIONAL)


@kernel
def _luck(register: Register, who: int, other: int) -> int:
    return roll(register.now.seed, min(who, other), max(who, other), _FEELING)


@kernel
def _tie(register: Register, bonds: Rows[Bond], who: int, other: int, tie: int, limits: Limits) -> Bond:
    """One that they have already stands."""
    bond = bond_with(bonds, other, limits)
    if not bond.tie:
        bond.tie, bond.talks = tie, 10 + 40 * (tie >= Tie.HOUSEMATE)
        bond.affinity = bond.anchor = between(mix(_luck(register, who, other)), _LEAST[tie], _MOST[tie])
        bond.trust = bond.affinity // 3
    streets = streets_of(address_of(register.script, register.atlas, who))
    if other < FIRST_RESIDENT or streets_of(other) == streets:
        home = address_of(register.script, register.atlas, other)
        bond.home = (home - streets) * (streets_of(home) == streets)
    return bond
