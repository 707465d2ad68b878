"""Who someone is: a pure function of the seed, their id, their region's places and, if they joined, their start."""

from ..content.catalog import Catalog
from ..content.schema import PlaceKind
from ..state.chance import between, mix, purpose
from ..state.characters import Control, Me, Whereabouts
from ..state.clock import Now, trait
from ..state.kernels import kernel
from ..state.rules import When, Write, rule
from ..state.spots import FAR, tiles_along_axes
from ..state.tuning import Amount, Tuning
from ..world.atlas import Atlas, Place, home_of, place_of, streets_row
from ..world.regions import place_at
from .lives import Job, Mood, Person, bounded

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
    atlas: Atlas,
    catalog: Catalog,
    tuning: PeopleTuning,
    now: Now,
) -> None:
    genes, basics = trait(now, me.id, _PERSON), catalog.basics[0]
    if control.start:
        start, near = catalog.starts[control.start], place_of(atlas, place_at(atlas, where.target))
        home = place_of(atlas, _place_near(atlas, near, PlaceKind.HOME.value, 0, 0, genes) or near.id)
        person.role, person.means = start.role, start.means
    else:
        home, person.role = home_of(atlas, me.id), _role(catalog, mix(genes))
        person.means = catalog.roles[person.role].means
    person.home, person.looks = home.id, mix(genes + 8)
    person.given_name = mix(genes + 1) % basics.given_names
    person.family_name = trait(now, home.id, _FAMILY) % basics.family_names
    spread, punctuality = tuning.temperament_spread, min(tuning.punctuality_minutes, 720)
    person.temperament = bounded(between(mix(genes + 2), 0, spread) - between(mix(genes + 3), 0, spread))
    person.lateness = between(mix(genes + 4), -punctuality, punctuality)
    mood.value = bounded(person.temperament + between(mix(genes + 5), -spread, spread) // 2)

    person.haunt = _place_near(atlas, home, PlaceKind.SOCIAL.value, 0, tuning.commute_tiles, mix(genes + 6))
    person.other_haunt = _place_near(atlas, home, PlaceKind.SOCIAL.value, 0, tuning.commute_tiles, mix(genes + 7))
    for part in catalog.cast:
        if part.resident == me.id:
            person.dishonesty = max(person.dishonesty, part.dishonesty)
    role = catalog.roles[person.role]
    if role.employed:
        job.workplace = _place_near(atlas, home, PlaceKind.WORK.value, role.buildings, tuning.commute_tiles, genes)
        job.employed = job.workplace != 0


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
def _place_near(atlas: Atlas, home: Place, kind: int, buildings: int, commute: int, dice: int) -> int:
    """A place of this kind within the commute, large ones more often; else the nearest; else 0."""
    chosen = nearest = total = 0
    least, first = 2 * FAR, streets_row(atlas, home.id)
    for row in range(first + 1, first + atlas.places[first].place_count):
        place = atlas.places[row]
        if place.kind != kind:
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
