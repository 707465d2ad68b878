"""Shocks change the trade, the means and the allegiance of some who live where they strike.

Whoever was frozen or not yet generated at the time catches up on them, and ends up the same.
"""

from reachsim.api import (
    FIRST_RESIDENT,
    NEVER,
    Atlas,
    Catalog,
    ClothesAndShocks,
    Component,
    Control,
    Int32,
    Me,
    Person,
    Phase,
    PlaceKind,
    Shocks,
    When,
    Write,
    is_touched,
    kernel,
    mix,
    place_of,
    region_at,
    region_of,
    rule,
)

from .components import Job, PeopleTuning
from .motives import Agenda
from .nearby_places import place_near


class ShocksSeen(Component, stored_as="weathered"):
    shocks: Int32  # how many of the world's they have been through, or been spared


@rule(When.MINUTE | When.THAW, order=Phase.PLAN + 20, stored_as="upheaval")
def apply_shocks(
    me: Me,
    control: Control,
    seen: Write[ShocksSeen],
    person: Write[Person],
    job: Write[Job],
    agenda: Write[Agenda],
    shocks: Shocks,
    customs: ClothesAndShocks,
    atlas: Atlas,
    catalog: Catalog,
    tuning: PeopleTuning,
) -> None:
    if me.id >= FIRST_RESIDENT and (not control.owned):
        for number in range(seen.shocks, len(shocks.rows)):
            shock, home, role = shocks.rows[number], place_of(atlas, person.home), person.role
            if customs.shocks[shock.kind].replaces or region_at(shock.at) != region_of(person.home):
                continue
            if is_touched(shock, me.id, home.entrance):
                apply_shock(person, customs, shock.kind, mix(shock.luck + me.id))
            if person.role != role:
                trade, door, luck = catalog.roles[person.role], home.entrance, mix(shock.luck - me.id)
                found = place_near(atlas, home, door, PlaceKind.WORK.value, trade.buildings, tuning.commute_tiles, luck)
                job.workplace, job.standing, job.shift_began = found * trade.employed, 0, NEVER
                job.employed, agenda.ends = job.workplace != 0, NEVER
    seen.shocks = len(shocks.rows)


@kernel
def apply_shock(person: Person, customs: ClothesAndShocks, overlay: int, dice: int) -> None:
    """Draw their role and faction from a shock's, where it has any, and scale their means."""
    total, left = 0, dice % 1000
    for leaning in customs.leanings:
        if leaning.overlay == overlay and leaning.role >= 0:
            total += leaning.share
            if leaning.share and mix(dice + total) % total < leaning.share:
                person.role = leaning.role
        elif leaning.overlay == overlay:
            person.faction = leaning.faction if 0 <= left < leaning.share else person.faction
            left -= leaning.share
    person.means = scaled_means(person.means, customs.shocks[overlay].means_percent)


@kernel
def scaled_means(means: int, percent: int) -> int:
    return min(means * percent // 100, (1 << 31) - 1)
