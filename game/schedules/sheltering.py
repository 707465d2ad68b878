"""People find out that a place is unfit to be in when they come near it, and then go home, or to the nearest other.

They do not set out for one whose doors do not open for them.
"""

from reachsim.api import (
    FAR,
    Atlas,
    Catalog,
    Keyring,
    Person,
    Phase,
    Place,
    PlaceKind,
    SightTuning,
    When,
    estimated_spot,
    floors_apart,
    kernel,
    place_of,
    places_in,
    reason,
    rule,
    streets_of,
    tiles_along_axes,
    tiles_outside,
)
from reachsim.game.movement import is_locked_out
from reachsim.game.people import Motives, Urgency, redirect

SHELTERING = reason("sheltering", "the place where they meant to be is damaged", stored_as=1016809781)
LOCKED_OUT = reason("sheltering", "the place where they meant to be is locked to them", stored_as=149816485)


@rule(When.MINUTE | When.THAW, order=Phase.PLAN + 70)
def sheltering(
    person: Person, motives: Motives, keyring: Keyring, atlas: Atlas, catalog: Catalog, sight: SightTuning
) -> None:
    where, now = motives.where, motives.now
    for motive in motives.rows:
        if motive.place == 0 or motive.urgency >= Urgency.DANGER:
            continue
        place = place_of(atlas, motive.place)
        activity = motive.activity if catalog.activities[motive.activity].asleep else catalog.basics[0].at_home
        if keyring.barred and person.home and is_locked_out(atlas, place, person, keyring) and not motive.at:
            redirect(motive, person.home, activity, LOCKED_OUT, now)
        elif place.closed and not (
            where.place and tiles_outside(place, estimated_spot(where, now.tick)) > sight.range_tiles
        ):
            lives_near = person.home != place.id and streets_of(person.home) == streets_of(place.id)
            refuge = person.home if lives_near and motive.reason != SHELTERING else _refuge(atlas, place)
            if refuge:
                redirect(motive, refuge, activity, SHELTERING, now)


@kernel
def _refuge(atlas: Atlas, ruin: Place) -> int:
    """Somewhere public if there is anywhere, or 0."""
    nearest, least = 0, 2 * FAR
    for row in places_in(atlas, ruin.id):
        place = atlas.places[row]
        distance = tiles_along_axes(ruin.entrance, place.entrance) + 8 * floors_apart(ruin.entrance, place.entrance)
        distance += FAR * (place.kind != PlaceKind.SOCIAL)
        if (
            not (place.closed or place.lodging or place.locks != ruin.locks)
            and place.wing == ruin.wing
            and distance < least
        ):
            nearest, least = place.id, distance
    return nearest
