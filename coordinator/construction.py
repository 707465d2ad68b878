"""Districts are built ahead of the foci, one slice a tick, so each is finished on a tick that the rules decide."""

from ..state.characters import REGION_SIZE
from ..state.kernels import compiled
from ..state.spots import LIMIT, space_of, x_of, y_of
from ..storage.regions import built_record
from ..storage.stored import Kind, Stored
from ..workers.messages import Slice
from ..world.atlas import Atlas, has_region
from ..world.districts import BLOCKS
from ..world.regions import DISTRICT, district_at
from ..world.sight import sight_range
from .anchors import Anchors
from .authority import Authority

_AHEAD_TILES = 64
_FARTHEST = LIMIT // DISTRICT - 2


def wanted_district(authority: Authority, anchors: Anchors, frontier_tiles: int) -> int:
    """The nearest district that the tiers will soon need and that is not built, or 0."""
    if not authority.stage.pack.districts:
        return 0
    reach = max(frontier_tiles, sight_range(authority.sight) + authority.tiers.margin_tiles) + _AHEAD_TILES
    return nearest_missing(authority.stage.geography.atlas, anchors, reach)


def next_slice(authority: Authority) -> Slice | None:
    if not (region := authority.ledger.building):
        return None
    (plan,) = authority.store.get(Kind.PLAN, [region])
    return Slice(region, plan.blob if plan else None, authority.ledger.slices_built)


def land_slice(authority: Authority, record: Stored) -> None:
    authority.store.add([record])
    if record.kind != Kind.PATCH:
        return
    ledger = authority.ledger
    ledger.slices_built += 1
    if ledger.slices_built == BLOCKS:
        authority.store.add([built := built_record(record.id // REGION_SIZE, BLOCKS)])
        authority.open_regions([built])
        ledger.building = ledger.slices_built = 0


@compiled
def nearest_missing(atlas: Atlas, anchors: Anchors, reach: int) -> int:
    """The nearest district within `reach` that the atlas lacks, or 0. Ties go to the lowest number."""
    nearest, least = 0, reach
    for number in range(len(anchors.spots)):
        spot, extra, ring = int(anchors.spots[number]), int(anchors.extra_tiles[number]), 0
        while space_of(spot) == 0 and extra + (ring - 1) * DISTRICT <= least:
            for south in range(-ring, ring + 1):
                for east in range(-ring, ring + 1, 1 if abs(south) == ring else 2 * ring):
                    column, row = x_of(spot) // DISTRICT + east, y_of(spot) // DISTRICT + south
                    x, y = x_of(spot) - column * DISTRICT, y_of(spot) - row * DISTRICT
                    tiles, region = extra + max(0, -x, -y, x - DISTRICT + 1, y - DISTRICT + 1), district_at(column, row)
                    better = tiles < least or (tiles == least and region < nearest)
                    if better and max(abs(column), abs(row)) <= _FARTHEST and not has_region(atlas, region):
                        nearest, least = region, tiles
            ring += 1
    return nearest
