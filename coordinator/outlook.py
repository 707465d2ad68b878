"""What a character has in view: tiles, worked out again only when they have moved or turned, and people."""

import numpy as np

from ..content.stakes import Detail
from ..observer.percept import Outlook
from ..rules.lives import is_out
from ..state.characters import Body
from ..state.kernels import compiled_on_demand
from ..state.recollections import PAGE
from ..state.records import Array, Ints, Rows, as_ints
from ..state.spots import corner_of, on_floor, shifted, x_of, y_of, z_of
from ..world.atlas import Atlas
from ..world.gear import SenseRow
from ..world.geography import Geography
from ..world.senses import UNSENSED, sense_of
from ..world.sight import Cones, in_view, in_view_on
from .authority import Authority


def outlook_of(authority: Authority, who: int, body: Body) -> Outlook:
    geography, asleep = authority.stage.geography, is_out(body, authority.stage.catalog)
    stance = int(body.at), int(body.facing), int(body.senses), asleep, geography.version
    if (known := authority.outlooks.get(who)) and known.stance == stance:
        return known
    eye, cones = int(body.at), _cones(authority.stage.gear.senses, int(body.senses))
    seen = in_view(geography.atlas, cones, eye, int(body.facing)) & (not asleep)
    authority.outlooks[who] = outlook = Outlook(stance, *_pages(geography, eye, seen), asleep)
    if geography.palette.types["air"][outlook.tiles].any():
        seen = in_view_on(geography.atlas, cones, eye, int(body.facing), z_of(eye) - 1)
        outlook.below = _pages(geography, on_floor(eye, z_of(eye) - 1), seen)
    return outlook


def sees_tile(authority: Authority, who: int, body: Body, spot: int) -> bool:
    """On their own floor."""
    return bool(outlook_of(authority, who, body).shows(as_ints([spot]))[0])


def senses_of(authority: Authority, own: Array, others: Array) -> Ints:
    """For the one body in `own`: the sense that shows each of the others best, or UNSENSED."""
    senses, stage = np.full(len(others), UNSENSED), authority.stage
    if not is_out(own[0], stage.catalog):
        _sense_all(stage.geography.atlas, stage.gear.senses, own, others, senses)
    return senses


def details_of(authority: Authority, senses: Ints) -> Array:
    return np.where(senses == UNSENSED, Detail.NOTHING, np.asarray(authority.stage.gear.senses)["shows"][senses])


@compiled_on_demand
def _sense_all(atlas: Atlas, senses: Rows[SenseRow], own: Rows[Body], others: Rows[Body], found: Ints) -> None:
    for row in range(len(others)):
        found[row] = sense_of(atlas, senses, own[0], others[row].at, others[row].exposure)


def _cones(senses: Rows[SenseRow], bits: int) -> Cones:
    had = [one for number, one in enumerate(senses) if (bits << 1 | 1) >> number & 1 and one.shows == Detail.EVERYTHING]
    return (had[0].all_round_tiles, 360), *((one.range_tiles, one.cone_degrees) for one in had)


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
