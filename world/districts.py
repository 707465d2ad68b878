"""Plans districts: which places stand where. A plan is a pure function of the seed, the pack and the district.

A district is 4×4 blocks; streets cut a block into four lots, and a lot holds one large building or two rows of them,
back to back. Lengths are in metres.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..content.catalog import rows_from
from ..content.schema import Building, Districts, Pack, PlaceKind
from ..state.chance import Dice
from ..state.records import Array
from ..state.spots import Direction, spot_at
from .atlas import Place
from .locations import numbered
from .regions import DISTRICT, district_position

BLOCK = 128
BLOCKS = (DISTRICT // BLOCK) ** 2

_BLOCK_METRES = BLOCK // 2
_VERGE = 2  # from the middle of a street to the wall


class _Plot(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    front: Direction


def plan_district(pack: Pack, seed: int, region: int) -> Array:
    """The district's places, its streets first."""
    assert pack.districts
    dice, buildings = Dice(seed, region, "district"), list(pack.buildings.values())
    west, north = (DISTRICT // 2 * axis for axis in district_position(region))

    def spot(x: int, y: int) -> int:
        return spot_at(2 * (west + x), 2 * (north + y), 0, 0)

    middle = DISTRICT // 4
    rows = [{"corner": spot(0, 0), "width": DISTRICT, "height": DISTRICT, "entrance": spot(middle, middle)}]
    for lot, kind in zip(list(_lots(dice)), _uses(dice, pack.districts), strict=True):
        for plot, number in _plots(dice, lot, [b.share * (b.kind == kind) for b in buildings], buildings):
            x, y, width, height = plot.x + 1, plot.y + 1, plot.width - 2, plot.height - 2
            door_x = {Direction.W: 0, Direction.E: width - 1}.get(plot.front, dice.between(1, width - 2))
            door_y = {Direction.N: 0, Direction.S: height - 1}.get(plot.front, dice.between(1, height - 2))
            size = {"corner": spot(x, y), "width": 2 * width, "height": 2 * height, "front": plot.front}
            rows.append(size | {"entrance": spot(x + door_x, y + door_y), "kind": kind, "building": number})

    places = rows_from(Place, rows)
    floor = np.cumsum((places["kind"] == PlaceKind.HOME) * places["width"].astype(np.int64) * places["height"])
    places["residents"] = np.diff(floor * pack.districts.residents // floor[-1], prepend=0)
    return numbered(places, region)


def _lots(dice: Dice) -> Iterator[_Plot]:
    """Four for each block. The side streets do not line up, which gives each district a plan of its own."""
    for block in range(BLOCKS):
        north, west = (_BLOCK_METRES * axis for axis in divmod(block, DISTRICT // BLOCK))
        turned, first = dice.between(0, 1), dice.between(28, 36)
        for start, stop in (0, first), (first, _BLOCK_METRES):
            second = dice.between(28, 36)
            for begin, end in (0, second), (second, _BLOCK_METRES):
                x, width, y, height = (
                    start + _VERGE,
                    stop - start - 2 * _VERGE,
                    begin + _VERGE,
                    end - begin - 2 * _VERGE,
                )
                if turned:
                    x, y, width, height = y, x, height, width
                yield _Plot(west + x, north + y, width, height, Direction.N if dice.between(0, 1) else Direction.W)


def _uses(dice: Dice, districts: Districts) -> list[PlaceKind]:
    """What each lot is for. Work and leisure are dealt out block by block, so that nobody lives far from either."""
    lots, total = 4 * BLOCKS, sum(districts.lots.values())
    kinds = [
        kind
        for kind in (PlaceKind.WORK, PlaceKind.SOCIAL)
        for _ in range(-(-districts.lots.get(kind, 0) * (lots - 3) // total))
    ]
    blocks = sorted(range(BLOCKS), key=lambda _: dice.between(0, 1 << 30))
    first_lots = [dice.between(0, 3) for _ in blocks]
    uses = [PlaceKind.HOME] * lots
    for number, kind in enumerate(kinds):
        turn, block = divmod(number, BLOCKS)
        uses[4 * blocks[block] + (first_lots[block] + turn) % 4] = kind
    return uses


def _plots(dice: Dice, lot: _Plot, shares: list[int], buildings: list[Building]) -> Iterator[tuple[_Plot, int]]:
    """A lot's buildings, walls included. Neighbours share a wall."""
    number = dice.weighted(shares)
    if buildings[number].frontage is None:
        yield lot, number
        return
    shares = [share * (building.frontage is not None) for share, building in zip(shares, buildings, strict=True)]
    along_x = lot.front == Direction.N
    length, depth = (lot.width, lot.height) if along_x else (lot.height, lot.width)
    for back, deep, front in (0, depth // 2 + 1, lot.front), (depth // 2, depth - depth // 2, Direction(lot.front ^ 4)):
        start = 0
        while start < length - 1:
            number = dice.weighted(shares)
            least, most = buildings[number].frontage or (0, 0)
            wide = dice.between(least, most)
            if length - start - wide + 1 < least:
                wide = length - start
            if along_x:
                yield _Plot(lot.x + start, lot.y + back, wide, deep, front), number
            else:
                yield _Plot(lot.x + back, lot.y + start, deep, wide, front), number
            start += wide - 1
