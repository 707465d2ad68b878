"""People find out that a place is unfit to be in when they come near it, and then go home, or to the nearest other."""

from ..content.catalog import Catalog
from ..content.drawn import PlaceKind
from ..state.characters import Whereabouts, estimated_spot
from ..state.clock import Now
from ..state.kernels import kernel
from ..state.rules import When, Write, reason, rule
from ..state.spots import FAR, floors_apart, tiles_along_axes
from ..state.tuning import SightTuning
from ..world.atlas import Atlas, Place, place_of, streets_of, streets_row, tiles_outside
from .lives import Person, Plan

SHELTERING = reason("sheltering", "the place where they meant to be is damaged")


@rule(When.MINUTE | When.THAW)
def sheltering(
    person: Person, plan: Write[Plan], where: Whereabouts, atlas: Atlas, catalog: Catalog, sight: SightTuning, now: Now
) -> None:
    if plan.place == 0 or not place_of(atlas, plan.place).closed:
        return
    place = place_of(atlas, plan.place)
    if where.place and tiles_outside(place, estimated_spot(where, now.tick)) > sight.range_tiles:
        return
    goes_home = (
        person.home != plan.place and streets_of(person.home) == streets_of(plan.place) and plan.reason != SHELTERING
    )
    if refuge := person.home if goes_home else _refuge(atlas, place):
        plan.place, plan.reason, plan.since = refuge, SHELTERING, now.tick
        plan.activity = plan.activity if catalog.activities[plan.activity].asleep else catalog.basics[0].at_home


@kernel
def _refuge(atlas: Atlas, ruin: Place) -> int:
    """Somewhere public if there is anywhere, or 0."""
    nearest, least, first = 0, 2 * FAR, streets_row(atlas, ruin.id)
    for row in range(first + 1, first + atlas.places[first].place_count):
        place = atlas.places[row]
        distance = tiles_along_axes(ruin.entrance, place.entrance) + 8 * floors_apart(ruin.entrance, place.entrance)
        distance += FAR * (place.kind != PlaceKind.SOCIAL)
        if not place.closed and not place.lodging and place.wing == ruin.wing and distance < least:
            nearest, least = place.id, distance
    return nearest
