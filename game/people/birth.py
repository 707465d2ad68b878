"""Who someone is: a pure function of the seed, their id, their region's places, and their part or start."""

from typing import NamedTuple

from reachsim.api import (
    FIRST_ALIAS,
    FIRST_RESIDENT,
    Amount,
    Atlas,
    Catalog,
    Character,
    ClothesAndShocks,
    Limits,
    Now,
    PartRow,
    Person,
    Phase,
    PlaceKind,
    Rows,
    Script,
    Tuning,
    When,
    Write,
    between,
    group,
    has_region,
    household_of,
    kernel,
    mix,
    place_at,
    place_of,
    purpose,
    region_of,
    rule,
    trait,
)

from .components import Bond, Job, Mood, PeopleTuning, Tie, bond_with, clamp_feeling
from .nearby_places import place_near
from .shocks import apply_shock, scaled_means

_PERSON, _FAMILY = purpose("person"), purpose("family")
_HOME, _TRAITS = PlaceKind.HOME.value, 8


class FamiliarityTuning(Tuning, section="gossip"):
    known_talks: Amount


@group
class _Newborn(NamedTuple):
    person: Write[Person]
    mood: Write[Mood]
    job: Write[Job]
    bonds: Write[Rows[Bond]]


@rule(When.BIRTH, order=Phase.PREPARE)
def birth(
    newborn: _Newborn,
    own: Character,
    atlas: Atlas,
    catalog: Catalog,
    customs: ClothesAndShocks,
    script: Script,
    tuning: PeopleTuning,
    familiarity: FamiliarityTuning,
    now: Now,
    limits: Limits,
) -> None:
    me, control, where = own.me, own.control, own.where
    person, job = newborn.person, newborn.job
    genes, basics, part = trait(now, me.id, _PERSON), catalog.basics[0], part_of_cast(script, me.id)
    if control.start:
        start, near = catalog.starts[control.start], place_of(atlas, place_at(atlas, where.target))
        lodging = near.id if near.kind == PlaceKind.HOME else place_near(atlas, near, where.target, _HOME, 0, 0, genes)
        household = home = place_of(atlas, lodging or near.id)
        person.role, person.faction, person.means = start.role, start.faction, start.means
    else:
        has_home = part >= 0 and script.parts[part].home != 0
        household = place_of(atlas, script.parts[part].home) if has_home else household_of(atlas, me.id)
        home = place_of(atlas, household.lodging or household.id)
        person.role = (
            script.parts[part].role if part >= 0 and script.parts[part].role >= 0 else _role(catalog, mix(genes))
        )
        person.faction = _faction(catalog, mix(genes + 9))
        person.means = scaled_means(catalog.roles[person.role].means, home.wealth)
        if household.overlay:
            apply_shock(person, customs, household.overlay, mix(genes + 10))
    person.home = home.id
    person.looks = _dressed(mix(genes + 8), home.modifiers, customs, tuning.local_dress_percent, mix(genes + 11))
    person.given_name = mix(genes + 1) % basics.given_names
    person.family_name = trait(now, household.id, _FAMILY) % basics.family_names
    spread, punctuality = tuning.temperament_spread, min(tuning.punctuality_minutes, 720)
    person.temperament = clamp_feeling(between(mix(genes + 2), 0, spread) - between(mix(genes + 3), 0, spread))
    person.lateness = between(mix(genes + 4), -punctuality, punctuality)
    newborn.mood.value = clamp_feeling(person.temperament + between(mix(genes + 5), -spread, spread) // 2)

    commute, role, door = tuning.commute_tiles, catalog.roles[person.role], home.entrance
    person.haunt = place_near(atlas, home, door, PlaceKind.SOCIAL.value, 0, commute, mix(genes + 6))
    person.other_haunt = place_near(atlas, home, door, PlaceKind.SOCIAL.value, 0, commute, mix(genes + 7))
    if role.employed:
        job.workplace = place_near(atlas, home, door, PlaceKind.WORK.value, role.buildings, commute, genes)
    if part >= 0:
        _take_part(script.parts[part], person, job, newborn.bonds, script, familiarity, limits)
    job.employed = role.employed and job.workplace != 0


@kernel
def part_of_cast(script: Script, who: int) -> int:
    """Their row in `script.parts`, or -1."""
    for row in range(len(script.parts)):
        if script.parts[row].who == who:
            return row
    return -1


@kernel
def address_of(script: Script, atlas: Atlas, who: int) -> int:
    """The home that a resident or one of the cast began with, or 0."""
    part = part_of_cast(script, who)
    if part >= 0 and script.parts[part].home:
        return script.parts[part].home
    if not FIRST_RESIDENT <= who < FIRST_ALIAS or not has_region(atlas, region_of(who)):
        return 0
    home = household_of(atlas, who)
    return home.lodging or home.id


@kernel
def _take_part(
    part: PartRow,
    person: Person,
    job: Job,
    bonds: Rows[Bond],
    script: Script,
    familiarity: FamiliarityTuning,
    limits: Limits,
) -> None:
    person.dishonesty, person.looks = part.dishonesty, person.looks & ~part.chosen_looks | part.looks
    person.faction = person.faction if part.faction < 0 else part.faction
    person.means = person.means if part.means < 0 else part.means
    person.haunt, person.other_haunt = part.haunt or person.haunt, part.haunt or person.other_haunt
    job.workplace = part.work or job.workplace
    for given in script.bonds:
        if given.who == part.who and given.other:
            bond = bond_with(bonds, given.other, limits)
            bond.affinity, bond.trust, bond.fear = given.affinity, given.trust, given.fear
            bond.anchor, bond.tie = given.affinity, Tie.ACQUAINTANCE
            bond.talks = min(familiarity.known_talks, 32_767)


@kernel
def _faction(catalog: Catalog, dice: int) -> int:
    left = dice % 1000
    for number in range(1, len(catalog.factions)):
        left -= catalog.factions[number].per_mille
        if left < 0:
            return number
    return 0


@kernel
def _role(catalog: Catalog, dice: int) -> int:
    chosen = total = 0
    for number in range(len(catalog.roles)):
        share = catalog.roles[number].share
        total += share
        if share and mix(dice + number) % total < share:
            chosen = number
    return chosen


@kernel
def _dressed(looks: int, modifiers: int, customs: ClothesAndShocks, percent: int, dice: int) -> int:
    """Each trait is, more often than not, one of those that go with where they live."""
    if modifiers:
        for place in range(_TRAITS):
            luck, count = mix(dice + place), 0
            for dress in customs.dress:
                if dress.trait == place and modifiers >> dress.modifier & 1 and luck % 100 < percent:
                    count += 1
                    if mix(luck + count) % count == 0:
                        looks = looks & ~(127 << 7 * place) | int(dress.value) << 7 * place
    return looks
