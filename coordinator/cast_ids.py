"""Gives the pack's cast their ids, once: their own if they have a home, and else those of generated residents."""

from itertools import count

from ..content.lookup.catalog import number_in
from ..content.schema.pack import Pack
from ..state.characters import FIRST_CAST, FIRST_DISTRICT
from ..state.spots import tiles_apart
from ..world.generator.districts import plan_district
from ..world.map.locations import drawn_region
from ..world.map.palette import Palette


def with_cast(pack: Pack, seed: int, first_free: int = FIRST_CAST + 1) -> Pack:
    """Whoever has an id keeps it. A part goes unfilled if too few people live in the region where the game begins."""
    if pack.begins_in:
        space = number_in(pack.locations, pack.begins_in)
        places = drawn_region(pack, Palette(pack), space, ("locations", pack.begins_in)).places
    else:
        places = plan_district(pack, seed, FIRST_DISTRICT).places
    homes = sorted(places[1:], key=lambda place: tiles_apart(places[0].entrance, place.entrance))
    nearest = [who for home in homes for who in range(home.first_resident, home.first_resident + home.residents)]
    fresh, cast = count(first_free), dict(pack.cast)
    for key, member in pack.cast.items():
        if member.resident is None:
            who = [*nearest[member.nearest - 1 : member.nearest], 0][0] if member.nearest else next(fresh)
            cast[key] = member.model_copy(update={"resident": who})
    return pack.model_copy(update={"cast": cast})
