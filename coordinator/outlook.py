"""The tiles that a character has in view, worked out again only when they have moved or turned."""

import numpy as np

from ..observer.percept import Outlook
from ..state.characters import WALKING, Body
from ..state.recollections import PAGE
from ..state.spots import corner_of, shifted, x_of, y_of
from ..world.sight import in_view, sight_range
from .authority import Authority


def outlook_of(authority: Authority, who: int, body: Body) -> Outlook:
    geography, activities = authority.stage.geography, authority.stage.catalog.activities
    asleep = body.activity != WALKING and bool(np.asarray(activities)["asleep"][body.activity])
    stance = int(body.at), int(body.facing), asleep, len(authority.regions)
    if (known := authority.outlooks.get(who)) and known.stance == stance:
        return known
    eye, radius = int(body.at), sight_range(authority.sight)
    first = shifted(eye, -radius, -radius)
    west, north, side = x_of(first) % PAGE, y_of(first) % PAGE, 2 * radius + 1
    corner = corner_of(first, PAGE)
    around = geography.tiles(corner, -(-(west + side) // PAGE) * PAGE, -(-(north + side) // PAGE) * PAGE)
    tiles, square = np.zeros_like(around), np.s_[north : north + side, west : west + side]
    if not asleep:
        tiles[square] = around[square] * in_view(geography.atlas, authority.sight, eye, int(body.facing))
    authority.outlooks[who] = outlook = Outlook(stance, corner, tiles, asleep)
    return outlook
