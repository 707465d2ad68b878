"""Gives the pack's cast their residents, once, for a new game."""

from ..content.documents import Origins
from ..content.schema import Pack
from ..state.characters import FIRST_DISTRICT
from ..state.spots import tiles_apart
from ..world.districts import plan_district
from ..world.locations import build_location
from ..world.palette import Palette


def with_cast(pack: Pack, seed: int, origins: Origins) -> Pack:
    """A part goes unfilled if the region where the game begins has too few residents for it."""
    if pack.start_in or not pack.districts:
        places = build_location(pack, Palette(pack), pack.start_in or next(iter(pack.locations)), origins).places
    else:
        places = plan_district(pack, seed, FIRST_DISTRICT)
    homes = sorted(places[1:], key=lambda place: tiles_apart(places[0].entrance, place.entrance))
    nearest = [who for home in homes for who in range(home.first_resident, home.first_resident + home.residents)]
    cast = {
        key: member.model_copy(update={"resident": [*nearest[member.nearest - 1 :], 0][0]})
        if member.nearest
        else member
        for key, member in pack.cast.items()
    }
    return pack.model_copy(update={"cast": cast})
