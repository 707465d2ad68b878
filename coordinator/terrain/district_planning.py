"""Districts are planned ahead of the foci, one slice a tick, so each is finished on a tick that the rules decide."""

from ...state.compiling.kernels import compiled
from ...state.spaces import is_generated, map_in
from ...state.spots import ring_step, space_of, x_of, y_of
from ...state.tables.records import Ints, as_ints
from ...storage.stored import Kind
from ...workers.context import Context
from ...workers.messages import Slice
from ...world.generator.districts import SLICES, rings_of
from ...world.map.atlas import Atlas, has_region
from ...world.map.regions import DISTRICT, district_at
from ..characters import Characters
from ..tiers.anchors import Anchors
from .chunk_streaming import AHEAD_TILES, focus_tiles
from .ground import Ground


def wanted_district(context: Context, anchors: Anchors, frontier_tiles: int) -> int:
    """The nearest district that the tiers will soon need and that is not open, or 0."""
    rings = as_ints([rings_of(districts) for districts in context.pack.generated.values()])
    reach = max(frontier_tiles, focus_tiles(context) + AHEAD_TILES // 2) + AHEAD_TILES
    return nearest_missing(context.loaded_map.atlas, anchors, rings, reach)


def begin_district(characters: Characters, ground: Ground, anchors: Anchors, frontier_tiles: int) -> None:
    """One whose plan is in the store is opened at once."""
    if not characters.ledger.planning and (region := wanted_district(characters.context, anchors, frontier_tiles)):
        if characters.store.get(Kind.PLAN, [region])[0]:
            ground.open(region)
        else:
            characters.ledger.planning = region


def next_slice(characters: Characters) -> Slice | None:
    ledger = characters.ledger
    job = (
        None
        if ledger.planning in characters.context.loaded_map.regions
        else Slice(ledger.planning, ledger.slices_planned)
    )
    ledger.slices_planned += 1
    if job is None or ledger.slices_planned == SLICES:  # an input may have needed it sooner
        ledger.planning = ledger.slices_planned = 0
    return job


@compiled
def nearest_missing(atlas: Atlas, anchors: Anchors, rings: Ints, reach: int) -> int:
    """The nearest district within `reach` that the atlas lacks, or 0. Ties go to the lowest number."""
    nearest, least = 0, reach
    for number in range(len(anchors.spots)):
        spot, extra, ring = int(anchors.spots[number]), int(anchors.extra_tiles[number]), 0
        if not is_generated(space_of(spot)):
            continue
        on_map = map_in(space_of(spot))
        while extra + (ring - 1) * DISTRICT <= least and ring <= 2 * rings[on_map]:
            for south in range(-ring, ring + 1):
                for east in range(-ring, ring + 1, ring_step(ring, south)):
                    column, row = x_of(spot) // DISTRICT + east, y_of(spot) // DISTRICT + south
                    x, y = x_of(spot) - column * DISTRICT, y_of(spot) - row * DISTRICT
                    tiles = extra + max(0, -x, -y, x - DISTRICT + 1, y - DISTRICT + 1)
                    region = district_at(on_map, column, row)
                    better = tiles < least or (tiles == least and region < nearest)
                    if better and max(abs(column), abs(row)) <= rings[on_map] and not has_region(atlas, region):
                        nearest, least = region, tiles
            ring += 1
    return nearest
