"""Who someone is: a pure function of the seed, their id, their region's places, and their part or start."""

from ..content.catalog import Catalog
from ..content.schema import PlaceKind
from ..content.script import PartRow, Script
from ..state.chance import between, mix, purpose
from ..state.characters import Control, Me, Whereabouts
from ..state.clock import Now, trait
from ..state.kernels import kernel
from ..state.records import Rows
from ..state.rules import When, Write, rule
from ..state.spots import FAR, same_floor, tiles_along_axes
from ..state.tuning import Amount, Tuning
from ..world.atlas import Atlas, Place, home_of, place_of, streets_row
from ..world.regions import place_at
from .gossip import GossipTuning
from .lives import Bond, Job, Mood, Person, bond_with, bounded

_PERSON, _FAMILY = purpose("person"), purpose("family")


class PeopleTuning(Tuning, section="people"):
    commute_tiles: Amount
    temperament_spread: Amount
    punctuality_minutes: Amount


@rule(When.BIRTH)
def birth(
    me: Me,
    control: Control,
    where: Whereabouts,
    person: Write[Person],
    mood: Write[Mood],
    job: Write[Job],
    bonds: Write[Rows[Bond]],
    atlas: Atlas,
    catalog: Catalog,
    script: Script,
    tuning: PeopleTuning,
    gossip: GossipTuning,
    now: Now,
) -> None:
    genes, basics, part = trait(now, me.id, _PERSON), catalog.basics[0], _part_of(script, me.id)
    if control.start:
        start, near = catalog.starts[control.start], place_of(atlas, place_at(atlas, where.target))
        home = place_of(atlas, _place_near(atlas, near, where.target, PlaceKind.HOME.value, 0, 0, genes) or near.id)
        person.role, person.faction, person.means = start.role, start.faction, start.means
    else:
        has_home = part >= 0 and script.parts[part].home != 0
        home = place_of(atlas, script.parts[part].home) if has_home else home_of(atlas, me.id)
        person.role = (
            script.parts[part].role if part >= 0 and script.parts[part].role >= 0 else _role(catalog, mix(genes))
        )
        person.faction, person.means = _faction(catalog, mix(genes + 9)), catalog.roles[person.role].means
    person.home, person.looks = home.id, mix(genes + 8)
    person.given_name = mix(genes + 1) % basics.given_names
    person.family_name = trait(now, home.id, _FAMILY) % basics.family_names
    spread, punctuality = tuning.temperament_spread, min(tuning.punctuality_minutes, 720)
    person.temperament = bounded(between(mix(genes + 2), 0, spread) - between(mix(genes + 3), 0, spread))
    person.lateness = between(mix(genes + 4), -punctuality, punctuality)
    mood.value = bounded(person.temperament + between(mix(genes + 5), -spread, spread) // 2)

    commute, role, door = tuning.commute_tiles, catalog.roles[person.role], home.entrance
    person.haunt = _place_near(atlas, home, door, PlaceKind.SOCIAL.value, 0, commute, mix(genes + 6))
    person.other_haunt = _place_near(atlas, home, door, PlaceKind.SOCIAL.value, 0, commute, mix(genes + 7))
    if role.employed:
        job.workplace = _place_near(atlas, home, door, PlaceKind.WORK.value, role.buildings, commute, genes)
    if part >= 0:
        _take_part(script.parts[part], person, job, bonds, script, gossip)
    job.employed = role.employed and job.workplace != 0


@kernel
def _part_of(script: Script, who: int) -> int:
    for row in range(len(script.parts)):
        if script.parts[row].who == who:
            return row
    return -1


@kernel
def _take_part(
    part: PartRow, person: Person, job: Job, bonds: Rows[Bond], script: Script, gossip: GossipTuning
) -> None:
    person.dishonesty, person.looks = part.dishonesty, person.looks & ~part.chosen_looks | part.looks
    person.faction = person.faction if part.faction < 0 else part.faction
    person.means = person.means if part.means < 0 else part.means
    person.haunt, person.other_haunt = part.haunt or person.haunt, part.haunt or person.other_haunt
    job.workplace = part.work or job.workplace
    for given in script.bonds:
        if given.who == part.who and given.other:
            bond = bond_with(bonds, given.other)
            bond.affinity, bond.trust, bond.fear = given.affinity, given.trust, given.fear
            bond.talks = min(gossip.known_talks, 32_767)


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
def _place_near(atlas: Atlas, home: Place, floor: int, kind: int, buildings: int, commute: int, dice: int) -> int:
    """A place of this kind on a spot's floor: within the commute, large ones more often; else the nearest; or 0."""
    chosen = nearest = total = 0
    least, first = 2 * FAR, streets_row(atlas, home.id)
    for row in range(first + 1, first + atlas.places[first].place_count):
        place = atlas.places[row]
        if place.kind != kind or not same_floor(place.corner, floor):
            continue
        suits = buildings == 0 or place.building < 0 or buildings >> place.building & 1 == 1
        distance = tiles_along_axes(home.entrance, place.entrance) + (0 if suits else FAR)
        if distance < least:
            nearest, least = place.id, distance
        if distance <= commute:
            total += place.width * place.height
            if mix(dice + place.id) % total < place.width * place.height:
                chosen = place.id
    return chosen or nearest
