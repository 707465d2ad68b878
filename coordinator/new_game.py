"""A new game: the drawn locations, the first districts, and the people who live nearest to the start."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..content.schema.pack import Pack
from ..state.characters import FIRST_DISTRICT, REGION_SIZE
from ..state.errors import BadInputError, RefusedError
from ..state.features.inputs import whole
from ..state.mail.letters import Outbox
from ..state.plan_log import PlanLog
from ..state.tables.layout import Batch
from ..state.tables.records import Grid, Ints
from ..storage.regions import plan_record
from ..workers.context import Context
from ..world.generator.districts import plan_district, rings_of
from ..world.map.atlas import Place
from ..world.map.passages import Gates
from ..world.map.regions import DISTRICT, district_at, district_corner
from .authority import Authority
from .feature_hooks import run_hooks
from .inputs.joining import enter_cast, join
from .inputs.types import MAX_COUNT, Join
from .terrain.chunk_streaming import chunks_to_fill, load_for_foci
from .terrain.district_planning import wanted_district
from .terrain.overlays import add_starting_overlays
from .tiers.active import review_active
from .tiers.anchors import EVERYWHERE, Anchors, find_anchors, tiles_to_place
from .tiers.background import enter_background, enter_store, hydrate_here
from .tiers.background_ranks import absent_residents

MAX_FOCI = 1000
_BATCH = 1000


@dataclass(frozen=True)
class Population:
    active: int
    background: int
    saved: int
    focus: int

    def __post_init__(self) -> None:
        for name, count in vars(self).items():
            whole(name, count, 0, MAX_FOCI if name == "focus" else MAX_COUNT)


def begin_game(authority: Authority, people: Population, report: Callable[[int, int], None]) -> None:
    context, ledger = authority.context, authority.characters.ledger
    pack, ground = context.pack, authority.ground
    authority.world.fit_all(0)
    ground.derive()
    for number in range(len(pack.generated)):
        ground.open(district_at(number, 0, 0))
    for district in ground.gates.districts():
        ground.open(district)
    ground.gates.join_fixed()
    run_hooks(authority, "on_start")
    run_hooks(authority, "on_load")
    add_starting_overlays(authority.characters, authority.ground, authority.post)
    authority.runner.take(Outbox)  # of those who left before the game began
    ledger.active_budget, ledger.background_budget = people.active, people.background
    authority.began_with = {"saved": int(people.saved), "focus": int(people.focus)}
    enter_cast(authority.characters, list(pack.cast))
    for number in range(people.focus):
        try:
            join(authority.characters, authority.ground, authority.memory, Join(number + 1, wanders=True))
        except RefusedError:
            raise BadInputError(f"there is room at the start for {number} foci, not {people.focus}") from None

    anchors, live = find_anchors(authority.characters, authority.ground), people.active + people.background
    live = max(0, live - len(authority.characters.background))
    plans, ranked = _nearest_residents(authority, anchors, live + people.saved)
    # Frozen people need their district's plan to be kept, but not to be in memory until they thaw.
    homelands = set((ranked[:, 0] // REGION_SIZE).tolist()).difference(context.loaded_map.regions)
    authority.store.add([plan_record(plans.loaded_map.regions[region]) for region in sorted(homelands)])
    while region := wanted_district(authority.context, anchors, int(ranked[:live, 1].max(initial=0))):
        ground.open(region)

    for ids, enter in (ranked[:live, 0], enter_background), (ranked[live:, 0], enter_store):
        for start in range(0, len(ids), _BATCH):
            enter(authority.characters, _born(authority, plans, np.sort(ids[start : start + _BATCH])))
            authority.flush(lambda _: None).result()
            report(min(len(authority.characters.background) + ledger.saved, len(ranked)), len(ranked))
    load_for_foci(authority.characters, authority.ground)
    review_active(authority.characters, authority.ground, anchors)
    while unfilled := chunks_to_fill(authority.characters, authority.ground):
        ground.load(unfilled)
    ledger.promoted = 0
    authority.world.commit()


def _nearest_residents(authority: Authority, anchors: Anchors, count: int) -> tuple[Context, Grid]:
    """A stage that holds enough districts' plans, and (id, distance) for the nearest `count` who live on it."""
    pack, seed = authority.context.pack, authority.context.seed
    plans, regions = Context(authority.book, pack, seed), dict(authority.context.loaded_map.regions)
    plans.shared |= {kind: authority.context.shared[kind] for kind in (Gates, *authority.ground.published)}
    unplanned = _districts_around(pack, anchors, count, set(regions))
    while True:
        plans.reshape(list(regions.values()), {})
        ranks = absent_residents(authority.characters, plans.loaded_map.atlas, anchors, EVERYWHERE)
        ranks = ranks[np.lexsort((ranks[:, 0], ranks[:, 1]))[:count]]
        reach = EVERYWHERE if len(ranks) < count else ranks[:, 1].max(initial=-1)
        if not (near := [region for tiles, region in unplanned if tiles <= reach]):
            return plans, ranks
        # Each that is planned may bring the reach in, and spare the rest.
        assert pack.districts
        wanted = max(-(-(count - len(ranks)) // pack.districts.residents), -(-len(near) // 8))
        regions = {region: plan_district(pack, seed, region) for region in near[:wanted]}
        unplanned = unplanned[len(regions) :]


def _districts_around(pack: Pack, anchors: Anchors, count: int, planned: set[int]) -> list[tuple[int, int]]:
    """Those of a disc that holds `count` people, as (tiles to its nearest edge, region), nearest first."""
    if not pack.districts:
        return []
    # With a margin, because homes are not spread evenly.
    radius = DISTRICT * math.isqrt(10_000 * count // (3 * pack.districts.residents)) // 100 + DISTRICT // 8
    rings = min((radius + DISTRICT // 2) // DISTRICT, rings_of(pack.districts))
    regions = [*{*range(FIRST_DISTRICT, FIRST_DISTRICT + (2 * rings + 1) ** 2)} - planned]
    areas = Place.array(
        len(regions), corner=[*map(district_corner, regions)], width=DISTRICT, height=DISTRICT, place_count=1
    )
    return sorted((tiles_to_place(anchors, area), region) for area, region in zip(areas, regions, strict=True))


def _born(authority: Authority, plans: Context, ids: Ints) -> Batch:
    batch = hydrate_here(authority.characters, [(who, None) for who in ids.tolist()], plans.runner)
    plans.runner.take(Outbox)  # there is nobody to write to yet
    authority.plan_log.add(plans.runner.take(PlanLog), authority.store, authority.runner)
    for limit, times in plans.runner.take_hits():
        authority.runner.count_hit(limit, times)
    return batch
