"""The components of a life, which the schedule, mood, job and relationship rules share."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from ..content.lookup.catalog import Catalog
from ..content.schema.drawn_maps import PlaceKind
from ..state.characters import NEVER, WALKING, ActivityNumber, Body, Presence, Whereabouts
from ..state.clock import Now
from ..state.compiling.kernels import kernel
from ..state.limits import Limit, Limits, Policy, count_hit
from ..state.rules.tuning import Amount, Percent, Tuning
from ..state.tables.components import Component
from ..state.tables.records import Id, Int8, Int16, Int32, Int64, Reason, Rows, Spot, Tick

EXTREME = 10_000  # of mood, affinity and standing, either way

BONDS = Limit("bonds", Policy.KEEP_BEST, "a character keeps 12 relationships")


class Regard(IntEnum):
    ORDINARY = 0
    PERSON_OF_INTEREST = 1  # they said what turned out not to be so
    CONFRONTED = 2


class PeopleTuning(Tuning, section="people"):
    commute_tiles: Amount
    temperament_spread: Amount
    punctuality_minutes: Amount
    local_dress_percent: Percent


class Person(Component):
    home: Id
    haunt: Id  # their favourite social place
    other_haunt: Id
    looks: Int64  # seven bits for each trait of the pack's `appearance`
    means: Int32
    role: Annotated[int, np.int16, "roles"] = -1
    faction: Annotated[int, np.int16, "factions"]  # counting from 1
    given_name: Annotated[int, np.int16, "given names"] = -1
    family_name: Annotated[int, np.int16, "family names"] = -1
    temperament: Int16  # the mood that they return to
    lateness: Int16  # minutes behind their schedule; negative for the early
    dishonesty: Int8  # the percent chance of lying, where there is a lie to tell


class Plan(Component):
    """Where they mean to be, and what they mean to do there."""

    place: Id
    at: Spot  # the very tile, if it matters
    began: Int32 = NEVER  # the minute, counted as in `Now`
    since: Tick  # when they set out
    reason: Reason
    activity: ActivityNumber = WALKING
    called_for: Int8 = PlaceKind.HOME  # where their schedule would have them, whatever they chose
    alarmed: Int8  # whether danger or duty has taken them from it


class Mood(Component):
    value: Int16


class Job(Component):
    workplace: Id
    shift_began: Int32 = NEVER
    minutes_due: Int16
    minutes_worked: Int16
    shifts_worked: Int32
    shifts_lost: Int32
    standing: Int16
    employed: Int8


class Bond(Component, rows=12, backed_up=True):
    """One side of a relationship."""

    other: Id
    haunt: Id  # where the other said that they like to go
    met: Tick
    affinity: Int16
    trust: Int16
    fear: Int16
    talks: Int16
    regard: Int8 = Regard.ORDINARY


@kernel
def bounded(value: int) -> int:
    return max(-EXTREME, min(EXTREME, value))


@kernel
def cheer(mood: Mood, change: int) -> None:
    mood.value = bounded(mood.value + change)


@kernel
def arrived(plan: Plan, where: Whereabouts) -> bool:
    return plan.place != 0 and where.place == plan.place


@kernel
def asleep(plan: Plan, where: Whereabouts, catalog: Catalog) -> bool:
    return arrived(plan, where) and catalog.activities[plan.activity].asleep == 1


@kernel
def is_out(body: Body, catalog: Catalog) -> bool:
    """On tiles: asleep, or down."""
    return body.activity != WALKING and catalog.activities[body.activity].asleep == 1


@kernel
def bond_row(bonds: Rows[Bond], other: int) -> int:
    """The row of the bond with `other`, or -1."""
    for row in range(len(bonds)):
        if bonds[row].other == other:
            return row
    return -1


@kernel
def bond_with(bonds: Rows[Bond], other: int, limits: Limits) -> Bond:
    """The bond with `other`. A new one takes the place of the most indifferent."""
    weakest, least = bonds[0], 4 * EXTREME
    for bond in bonds:
        if bond.other == other:
            return bond
        strength = abs(bond.affinity) + abs(bond.trust) + bond.fear if bond.other else -1
        if strength < least:
            weakest, least = bond, strength
    count_hit(limits, BONDS, weakest.other != 0)
    weakest.other, weakest.haunt, weakest.met, weakest.regard = other, 0, 0, Regard.ORDINARY
    weakest.affinity = weakest.trust = weakest.fear = weakest.talks = 0
    return weakest


@kernel
def minutes_away(presence: Presence, now: Now) -> int:
    """For thaw rules: how long the character was frozen."""
    return (now.tick - presence.since) // now.ticks_per_minute
