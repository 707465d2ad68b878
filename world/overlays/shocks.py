"""Whom a shock touches. It stays within the region where it struck."""

from typing import Any, NamedTuple

import numpy as np

from ...state.characters import REGION_SIZE
from ...state.compiling.kernels import kernel
from ...state.rng import mix
from ...state.spots import x_of, y_of
from ...state.tables.records import Array, Ints, Rows
from ...state.terrain import Overlay
from ..map.atlas import Place


class Shocks(NamedTuple):
    """The economic and social upheavals that have struck the world."""

    rows: Rows[Overlay]  # every one so far, in order

    @classmethod
    def from_pack(cls, pack: object) -> "Shocks":
        return cls(Overlay.array(0))  # until the coordinator publishes some


@kernel
def is_touched(shock: Overlay, who: int, home_entrance: int) -> bool:
    """Whether a shock affects someone who lives at this entrance."""
    east, south = x_of(home_entrance) - x_of(shock.at), y_of(home_entrance) - y_of(shock.at)
    return (east * east + south * south <= shock.radius**2) & (mix(shock.luck ^ who) % 100 < shock.intensity)


def migrants(places: Array, shock: Overlay) -> tuple[Ints, Array]:
    """Who leaves, and rows of places for those who move into their homes."""
    rows = np.repeat(np.arange(len(places)), places["residents"])
    ids = places["first_resident"][0] + np.arange(len(rows))
    entrances: Any = places["entrance"][rows]
    leaving = np.flatnonzero(is_touched(shock, ids, entrances))[: REGION_SIZE - 1 - len(ids)]
    homes = np.where(places["lodging"], places["lodging"], places["id"])[rows[leaving]]
    homes, counts = np.unique(homes, return_counts=True)
    entrances = places["entrance"][homes % REGION_SIZE]
    columns = {"corner": entrances, "entrance": entrances, "lodging": homes, "overlay": shock.kind}
    return ids[leaving], Place.array(len(homes), residents=counts, **columns)
