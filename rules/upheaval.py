"""Shocks change the trade, the means and the allegiance of some who live where they strike.

Whoever was frozen or not yet generated at the time catches up on them, and ends up the same.
"""

from ..content.lookup.catalog import Catalog
from ..content.lookup.dress_and_shocks import Customs
from ..content.schema.drawn_maps import PlaceKind
from ..state.characters import FIRST_RESIDENT, NEVER, REGION_SIZE, Control, Me
from ..state.compiling.kernels import kernel
from ..state.rng import mix
from ..state.rules.declaration import When, Write, rule
from ..state.tables.components import Component
from ..state.tables.records import Int32
from ..world.map.atlas import Atlas, place_of
from ..world.map.regions import region_at
from ..world.overlays.shocks import Shocks, is_touched
from .haunts import place_near
from .lives import Job, PeopleTuning, Person, Plan


class Weathered(Component):
    shocks: Int32  # how many of the world's they have been through, or been spared


@rule(When.MINUTE | When.THAW)
def upheaval(
    me: Me,
    control: Control,
    weathered: Write[Weathered],
    person: Write[Person],
    job: Write[Job],
    plan: Write[Plan],
    shocks: Shocks,
    customs: Customs,
    atlas: Atlas,
    catalog: Catalog,
    tuning: PeopleTuning,
) -> None:
    for number in range(weathered.shocks, len(shocks.rows) if me.id >= FIRST_RESIDENT and not control.owned else 0):
        shock, home, role = shocks.rows[number], place_of(atlas, person.home), person.role
        if customs.shocks[shock.kind].replaces or region_at(shock.at) != person.home // REGION_SIZE:
            continue
        if is_touched(shock, me.id, home.entrance):
            remake(person, customs, shock.kind, mix(shock.luck + me.id))
        if person.role != role:
            trade, door, luck = catalog.roles[person.role], home.entrance, mix(shock.luck - me.id)
            found = place_near(atlas, home, door, PlaceKind.WORK.value, trade.buildings, tuning.commute_tiles, luck)
            job.workplace, job.standing, job.shift_began = found * trade.employed, 0, NEVER
            job.employed, plan.began = job.workplace != 0, NEVER
    weathered.shocks = len(shocks.rows)


@kernel
def remake(person: Person, customs: Customs, overlay: int, dice: int) -> None:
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
