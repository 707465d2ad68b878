"""Who owns what. It follows from the map, so anyone can work it out."""

from reachsim.api import Atlas, Place, kernel, mix, place_of, residents_of, streets_of
from reachsim.game.households import head_of

OWNER_SPAN = 32  # a place's owner is among so many residents, from the next home on
_ESTATE_PLACES = 48  # in a row, whose homes have one landlord


@kernel
def owner_of(atlas: Atlas, place: Place) -> int:
    """Of a workplace or a meeting place: the head of a household nearby, or 0 where nobody lives."""
    first, count = residents_of(atlas, place.id)
    return head_of(atlas, first + (place.first_resident - first + mix(place.id) % OWNER_SPAN) % count) if count else 0


@kernel
def landlord_of(atlas: Atlas, home: int) -> int:
    """Whoever has the best home of the estate, or 0."""
    streets, landlord, best = place_of(atlas, streets_of(home)), 0, -1
    start = (home - streets.id) // _ESTATE_PLACES * _ESTATE_PLACES
    for number in range(start, min(start + _ESTATE_PLACES, streets.place_count)):
        other = place_of(atlas, streets.id + number)
        if other.residents and not other.overlay and other.wealth > best:
            landlord, best = other.first_resident, other.wealth
    return landlord
