"""The tiles that a character has in view, worked out again only when they have moved or turned."""

import numpy as np

from ..observer.percept import Outlook
from ..state.characters import WALKING, Body
from ..state.kernels import compiled_on_demand
from ..state.recollections import PAGE
from ..state.records import Array, Ints, Rows
from ..state.spots import FLOOR_SHIFT, corner_of, on_floor, shifted, x_of, y_of, z_of
from ..state.tuning import SightTuning
from ..world.atlas import Atlas
from ..world.geography import Geography
from ..world.sight import in_view, in_view_on, sees
from .authority import Authority


def outlook_of(authority: Authority, who: int, body: Body) -> Outlook:
    geography, activities = authority.stage.geography, authority.stage.catalog.activities
    asleep = body.activity != WALKING and bool(np.asarray(activities)["asleep"][body.activity])
    stance = int(body.at), int(body.facing), asleep, geography.version
    if (known := authority.outlooks.get(who)) and known.stance == stance:
        return known
    eye, sight = int(body.at), authority.sight
    seen = in_view(geography.atlas, sight, eye, int(body.facing)) & (not asleep)
    authority.outlooks[who] = outlook = Outlook(stance, *_pages(geography, eye, seen), asleep)
    if geography.palette.types["air"][outlook.tiles].any():
        seen = in_view_on(geography.atlas, sight, eye, int(body.facing), z_of(eye) - 1)
        outlook.below = _pages(geography, on_floor(eye, z_of(eye) - 1), seen)
    return outlook


def in_sight(authority: Authority, who: int, body: Body, spots: Ints) -> Array:
    """Of spots on their own floor, and on those above and below."""
    outlook, eye = outlook_of(authority, who, body), int(body.at)
    shown = outlook.shows(spots)
    if not outlook.asleep and len(rows := np.flatnonzero(np.abs((spots >> FLOOR_SHIFT) - (eye >> FLOOR_SHIFT)) == 1)):
        tunings, chosen = authority.stage.shared[SightTuning], spots[rows]
        _keep_seen(authority.stage.geography.atlas, tunings, eye, int(body.facing), chosen)
        shown[rows] = chosen != 0
    return shown


@compiled_on_demand
def _keep_seen(atlas: Atlas, tunings: Rows[SightTuning], eye: int, facing: int, spots: Ints) -> None:
    for number in range(len(spots)):
        spots[number] *= sees(atlas, tunings[0], eye, facing, spots[number])


def _pages(geography: Geography, centre: int, seen: Array) -> tuple[int, Array]:
    """The corner and the tiles of the whole pages round `centre`, with 0 for what is not `seen`."""
    radius = len(seen) // 2
    first = shifted(centre, -radius, -radius)
    west, north, side = x_of(first) % PAGE, y_of(first) % PAGE, 2 * radius + 1
    corner = corner_of(first, PAGE)
    around = geography.tiles(corner, -(-(west + side) // PAGE) * PAGE, -(-(north + side) // PAGE) * PAGE)
    tiles, square = np.zeros_like(around), np.s_[north : north + side, west : west + side]
    tiles[square] = around[square] * seen
    return corner, tiles
