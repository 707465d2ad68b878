"""People begin by knowing the venues near home and near work, and hear of others' favourites. Some of them run one."""

from reachsim.api import (
    FAR,
    Catalog,
    Mail,
    Me,
    Person,
    Phase,
    PlaceKind,
    Rows,
    Script,
    When,
    Write,
    floors_apart,
    happens,
    is_generated,
    kernel,
    mix,
    place_of,
    places_in,
    purpose,
    rule,
    space_of,
    streets_of,
    tiles_along_axes,
    trait,
)
from reachsim.game.households import ADULT_AGE, ELDER_AGE, Biography
from reachsim.game.money import OWNER_SPAN, owner_of
from reachsim.game.people import Job, PeopleTuning, part_of_cast
from reachsim.game.relationships import Talk, is_talk

from .choosing import Guide, learn_venue
from .pack_section import venue_row

_STAFF, _LOCAL, _TIP = purpose("staff"), purpose("local venue"), purpose("venue tip")
_TIP_PER_MILLE, _KEPT_FREE = 40, 2


@rule(When.BIRTH, order=Phase.PREPARE + 5)
def settle_in(
    me: Me,
    person: Write[Person],
    job: Write[Job],
    life: Biography,
    guide: Guide,
    catalog: Catalog,
    script: Script,
    people: PeopleTuning,
) -> None:
    if person.home == 0:
        return
    atlas, home, serves, luck = guide.atlas, place_of(guide.atlas, person.home), 0, trait(guide.now, me.id, _LOCAL)
    if life.household and ADULT_AGE <= life.age < ELDER_AGE and part_of_cast(script, me.id) < 0:
        _join_staff(me, person, job, guide, catalog, people.commute_tiles)
    for venue in guide.venues.rows:
        serves |= venue.serves
    learned, first, stop = 0, places_in(atlas, home.id).start, places_in(atlas, home.id).stop
    for start in range(1 + (job.workplace != 0)):
        spot, service = place_of(atlas, job.workplace).entrance if start else home.entrance, 1
        while service <= serves and learned < len(guide.known) - _KEPT_FREE:
            found = _nearest(guide, first, stop, home.wing, spot, service, mix(luck + learned))
            if found:
                guide.known[learned].place, learned = found, learned + 1
            service <<= 1
    for haunt in person.haunt, person.other_haunt:
        if haunt:
            learn_venue(guide, haunt)


@rule(When.MINUTE, order=Phase.NOTICE + 15)
def learn_of_venues(me: Me, person: Person, guide: Guide, inbox: Rows[Mail]) -> None:
    for mail in inbox:
        if mail.sender == 0:
            break
        haunt = Talk.of(mail).haunt if is_talk(mail) else 0
        if haunt and streets_of(haunt) == streets_of(person.home) and happens(guide.now, me.id, _TIP, _TIP_PER_MILLE):
            learn_venue(guide, haunt)


@kernel
def _nearest(guide: Guide, first: int, stop: int, wing: int, spot: int, service: int, luck: int) -> int:
    """Give or take, and of those that they do not know yet."""
    nearest, least = 0, FAR
    for row in range(first, stop):
        place = guide.atlas.places[row]
        if place.kind <= PlaceKind.HOME or place.wing != wing or place.locks:
            continue
        venue = venue_row(guide.venues, place)
        if venue >= 0 and guide.venues.rows[venue].serves & service:
            tiles = (
                tiles_along_axes(spot, place.entrance)
                + 2 * floors_apart(spot, place.entrance)
                + mix(luck + place.id) % 40
            )
            for known in guide.known:
                tiles += FAR * (known.place == place.id)
            if tiles < least:
                nearest, least = place.id, tiles
    return nearest


@kernel
def _join_staff(me: Me, person: Person, job: Job, guide: Guide, catalog: Catalog, commute_tiles: int) -> None:
    """A venue is run by its owner and some of their neighbours."""
    for row in places_in(guide.atlas, person.home):
        place = guide.atlas.places[row]
        is_near = -8 <= me.id - place.first_resident < OWNER_SPAN or not is_generated(space_of(place.corner))
        number = venue_row(guide.venues, place) if is_near else -1
        if number < 0 or guide.venues.rows[number].staff_role < 0 or catalog.roles[person.role].guards:
            continue
        venue = guide.venues.rows[number]
        is_taken_on = trait(guide.now, me.id ^ place.id << 20, _STAFF) % (2 * OWNER_SPAN // 3) < venue.staff
        is_in_reach = tiles_along_axes(place_of(guide.atlas, person.home).entrance, place.entrance) <= commute_tiles
        if is_in_reach and (is_taken_on or owner_of(guide.atlas, place) == me.id):
            person.role, job.workplace, job.employed = venue.staff_role, place.id, 1
            return
