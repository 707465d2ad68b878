"""The components of a life, which the schedule, mood, job and relationship rules share."""

from enum import IntEnum
from typing import NamedTuple

from reachsim.api import (
    NEVER,
    WALKING,
    ActivityNumber,
    Amount,
    Atlas,
    Catalog,
    Component,
    Description,
    Id,
    Int8,
    Int16,
    Int32,
    KnownId,
    Limit,
    Limits,
    Percent,
    Person,
    PlaceKind,
    Policy,
    Reason,
    Rows,
    Spot,
    Tick,
    Tuning,
    Whereabouts,
    Write,
    count_hit,
    group,
    has_region,
    kernel,
    place_of,
    region_of,
    streets_of,
)

EXTREME = 10_000  # of mood, affinity and standing, either way
_GRUDGE = -3000

BONDS = Limit("bonds", Policy.KEEP_BEST, "a character keeps 16 relationships")


class Regard(IntEnum):
    ORDINARY = 0
    PERSON_OF_INTEREST = 1  # they said what turned out not to be so
    CONFRONTED = 2
    SHUNNED = 3  # they are not spoken to


class Tie(IntEnum):
    """What the other is to them. A bond with a tie lasts: talk and time bring it back to its `anchor`."""

    NONE = 0
    ACQUAINTANCE = 1
    RIVAL = 2
    COLLEAGUE = 3
    FRIEND = 4
    LOVER = 5
    HOUSEMATE = 6
    RELATIVE = 7  # from here on they are kin
    SIBLING = 8
    PARENT = 9
    CHILD = 10
    PARTNER = 11


class PeopleTuning(Tuning, section="people"):
    commute_tiles: Amount
    temperament_spread: Amount
    punctuality_minutes: Amount
    local_dress_percent: Percent


class Plan(Component):
    """Where they mean to be, and what they mean to do there. The arbiter writes it, from their motives."""

    place: Id
    at: Spot  # the very tile, if it matters
    began: Int32 = NEVER  # the minute, counted as in `Now`
    since: Tick  # when they set out
    reason: Reason
    activity: ActivityNumber = WALKING
    called_for: Int8 = PlaceKind.HOME  # where their schedule would have them, whatever they chose
    alarmed: Int8  # whether danger or duty has taken them from it


class Mood(Component):
    """How a character feels. Above 0 is happy."""

    value: Int16


class Job(Component):
    """Where a character works, and their record there."""

    workplace: Id
    shift_began: Int32 = NEVER
    minutes_due: Int16
    minutes_worked: Int16
    shifts_worked: Int32
    shifts_lost: Int32
    standing: Int16
    employed: Int8


class Bond(Component, rows=16, backed_up=True):
    """One side of a relationship."""

    other: KnownId
    haunt: Id  # where the other said that they like to go
    met: Tick
    affinity: Int16
    trust: Int16
    fear: Int16
    talks: Int16
    regard: Int8 = Regard.ORDINARY
    looks: Description  # when they last talked
    home: Int16  # its number among the places of their own region, or 0
    colleague: Int8
    anchor: Int16  # the affinity that a bond with a tie returns to
    tie: Int8 = Tie.NONE


@kernel
def clamp_feeling(value: int) -> int:
    return max(-EXTREME, min(EXTREME, value))


@kernel
def cheer(mood: Mood, change: int) -> None:
    """Raise a mood, or with a negative `change` lower it, within its bounds."""
    mood.value = clamp_feeling(mood.value + change)


@kernel
def arrived(plan: Plan, where: Whereabouts) -> bool:
    return plan.place != 0 and where.place == plan.place


@kernel
def asleep(plan: Plan, where: Whereabouts, catalog: Catalog) -> bool:
    return arrived(plan, where) and catalog.activities[plan.activity].asleep == 1


@kernel
def bond_row(bonds: Rows[Bond], other: int) -> int:
    """The row of the bond with `other`, or -1."""
    for row in range(len(bonds)):
        if bonds[row].other == other:
            return row
    return -1


@kernel
def knows(person: Person, bonds: Rows[Bond], other: int, atlas: Atlas) -> bool:
    """Whether they could put a name to someone: they have talked, or they live together."""
    row = bond_row(bonds, other) if other else -1
    return (row >= 0 and bonds[row].talks > 0) or lives_with(person, other, atlas)


@kernel
def lives_with(person: Person, other: int, atlas: Atlas) -> bool:
    if person.home == 0 or not has_region(atlas, region_of(person.home)):
        return False
    home = place_of(atlas, person.home)
    return home.first_resident <= other < home.first_resident + home.residents


@kernel
def bond_with(bonds: Rows[Bond], other: int, limits: Limits) -> Bond:
    """The bond with `other`. A new one takes the place of the most indifferent."""
    weakest, least = bonds[0], 1 << 30
    for bond in bonds:
        if bond.other == other:
            return bond
        strength = abs(bond.affinity) + abs(bond.trust) + bond.fear + bond.tie * 3 * EXTREME if bond.other else -1
        if strength < least:
            weakest, least = bond, strength
    count_hit(limits, BONDS, weakest.other != 0)
    weakest.other, weakest.haunt, weakest.met, weakest.regard = other, 0, 0, Regard.ORDINARY
    weakest.affinity = weakest.trust = weakest.fear = weakest.talks = 0
    weakest.looks = weakest.home = weakest.colleague = weakest.anchor = weakest.tie = 0
    return weakest


@kernel
def sway(bond: Bond, change: int) -> None:
    """Something has happened between them, which changes how they feel for good."""
    bond.anchor = clamp_feeling((bond.anchor if bond.tie else bond.affinity) + change)
    bond.affinity = clamp_feeling(bond.affinity + change)
    if bond.anchor <= _GRUDGE and bond.tie <= Tie.LOVER and change < 0:
        bond.tie = Tie.RIVAL


@kernel
def distrust(bond: Bond, loss: int) -> None:
    """They have said what turned out not to be so."""
    bond.trust, bond.regard = clamp_feeling(min(bond.trust, 0) - loss), Regard.PERSON_OF_INTEREST


@kernel
def home_of(bond: Bond, person: Person) -> int:
    """Where they know the other to live, or 0."""
    return streets_of(person.home) + bond.home if bond.home else 0


@kernel
def is_guard(person: Person, catalog: Catalog) -> bool:
    return person.role >= 0 and catalog.roles[person.role].guards == 1


@group
class Life(NamedTuple):
    """A character's plan and job, to read, and their mood and relationships, to write."""

    plan: Plan
    job: Job
    mood: Write[Mood]
    bonds: Write[Rows[Bond]]
