"""Overlays come about, and damage moves through its stages. Nothing else changes the ground once it is generated."""

from contextlib import suppress

import numpy as np

from ...content.lookup.catalog import cast_id, fact_number, number_in
from ...content.lookup.society import society_of
from ...content.schema.drawn_maps import PlaceKind
from ...content.schema.overlays import Annex, Damage, Shock, ShockKind
from ...state.characters import FIRST_DISTRICT, REGION_SIZE, Control
from ...state.clock import LAST_TICK, MINUTES_PER_DAY
from ...state.errors import RefusedError
from ...state.limits import Limit, Policy
from ...state.rng import Dice, purpose, roll
from ...state.spots import position_of, tiles_apart
from ...state.tables.hash_map import ABSENT, find_all
from ...state.tables.layout import Batch
from ...state.tables.records import Ints, as_ints
from ...state.terrain import DamageStage, Overlay
from ...world.map.atlas import VOID, place_of
from ...world.map.landscape import has_room
from ...world.map.regions import district_at, district_corner, place_at, region_at
from ...world.overlays.damage import advance, centre_of
from ...world.overlays.shocks import migrants
from ..authority import Authority
from ..inputs.departing import depart_quietly
from ..inputs.operator_commands import add_happening
from ..inputs.positions import spot_in_world
from ..inputs.types import Overlay as OverlayInput

MAX_OVERLAYS = 100_000
OVERLAYS = Limit("overlays", Policy.REFUSE, "a game holds 100,000 overlays, and a region 10,000 places and residents")

_SCATTER = purpose("scatter")
_CLEAR_OF_THE_START_TILES = 96


def add_overlay(authority: Authority, item: OverlayInput, minutes_ago: int = 0) -> None:
    ground, table, spot = authority.ground, authority.tables.overlays, spot_in_world(authority, item.at)
    kind, landscape = authority.context.pack.overlays[item.kind], ground.landscape
    ground.reach(spot)
    if (region := region_at(spot)) not in landscape.plans or authority.context.loaded_map.tiles(spot, 1, 1)[
        0, 0
    ] == VOID:
        raise RefusedError("solid", f"{tuple(item.at)} is off the map")
    if len(table) >= MAX_OVERLAYS:
        raise RefusedError("full", f"a game holds at most {MAX_OVERLAYS:,} overlays", OVERLAYS)
    batch = Batch(table.layout, as_ints([len(table) + 1]), table.layout.blank(1))
    overlay, luck = batch[Overlay][0], roll(authority.context.seed, authority.tick, len(table), _SCATTER)
    overlay.kind, overlay.luck, overlay.at = number_in(authority.context.pack.overlays, item.kind), luck >> 1, spot
    overlay.began = authority.tick - minutes_ago * authority.runner.ticks_per_minute
    if isinstance(kind, Annex):
        if not (lots := landscape.vacant_lots(region)):
            raise RefusedError("no_room", "there is no vacant lot in that district")
        overlay.at = min(lots, key=lambda lot: tiles_apart(lot, spot))
    else:
        overlay.radius = overlay.extent = item.radius or kind.radius_tiles
        overlay.intensity = item.intensity or kind.intensity
        overlay.direction = luck % 8 if item.direction is None else int(item.direction)
    places = authority.context.loaded_map.regions[region].places
    if not has_room(places, landscape.places_for(overlay, places)):
        raise RefusedError("full", f"a region holds fewer than {REGION_SIZE:,} places and residents", OVERLAYS)
    if isinstance(kind, Damage):
        advance(kind, overlay, authority.tick, authority.runner.ticks_per_minute)
        _announce(authority, kind, overlay)
    elif isinstance(kind, Shock) and kind.kind == ShockKind.MIGRATION:
        depart_quietly(authority, _free_to_leave(authority, migrants(places, overlay)[0]))
    table.insert(batch.ids, batch.words)
    ground.read_overlays()
    ground.show(overlay)
    ground.due = 0


def advance_damage(authority: Authority) -> None:
    """Move on whatever damage is due."""
    ground, table, tick = authority.ground, authority.tables.overlays, authority.tick
    if tick < ground.due:
        return
    due = table.column(Overlay)["due"]
    batch, changed = table.checkout(np.sort(table.ids[(due > 0) & (due <= tick)])), []
    for overlay in batch[Overlay]:
        damage, was = ground.landscape.kind_of(overlay), (overlay.stage, overlay.extent)
        assert isinstance(damage, Damage)
        advance(damage, overlay, tick, authority.runner.ticks_per_minute)
        _announce(authority, damage, overlay)
        changed += [overlay] * (was != (overlay.stage, overlay.extent))
    if len(batch.ids):
        table.commit(batch)
        authority.world.commit()
        ground.read_overlays()
    for overlay in changed:
        ground.show(overlay)
    times = table.column(Overlay)["due"]
    ground.due = int(times[times > 0].min(initial=LAST_TICK))


def add_starting_overlays(authority: Authority) -> None:
    """For a new game: the pack's annexes, and the crises of its seed."""
    pack, seed = authority.context.pack, authority.context.seed
    for key, annex in pack.annexes.items():
        if annex.district:
            add_overlay(authority, OverlayInput(key, position_of(district_corner(district_at(0, *annex.district)))))
    for key in society_of(pack, seed).crises:
        crisis, (streets, *places) = pack.crises[key], authority.ground.landscape.plans[FIRST_DISTRICT].places
        sites = [place.entrance for place in places if position_of(place.entrance).z == 0]
        sites = [site for site in sites if tiles_apart(site, streets.entrance) > _CLEAR_OF_THE_START_TILES] or sites
        if crisis.overlay and sites and pack.districts:
            site = sites[Dice(seed, pack.districts.scenario, f"crises.{key}").between(0, len(sites) - 1)]
            add_overlay(authority, OverlayInput(crisis.overlay, position_of(site)), crisis.days_ago * MINUTES_PER_DAY)


def _announce(authority: Authority, damage: Damage, overlay: Overlay) -> None:
    pack, atlas = authority.context.pack, authority.context.loaded_map.atlas
    if overlay.stage != DamageStage.ACTIVE or not (fact := pack.facts.get(damage.fact or "")):
        return
    value = place_of(atlas, place_at(atlas, overlay.at)).kind if len(fact.values) == len(PlaceKind) else 0
    claim = {"fact": fact_number(pack, damage.fact), "subject": cast_id(pack, fact.about), "value": value}
    extent = {"at": centre_of(damage, overlay), "radius": overlay.extent, "loudness": damage.loudness}
    with suppress(RefusedError):  # it burns even if nobody can notice
        add_happening(authority, claim | extent | {"as_of": overlay.began, "sent": authority.tick})


def _free_to_leave(authority: Authority, ids: Ints) -> Ints:
    """Nobody vanishes in sight of a focus, and the cast and players' characters stay."""
    background = authority.background
    staying = [*authority.cast_names, *background.ids[background.column(Control)["owned"] != 0].tolist()]
    staying += authority.tables.absentees.ids.tolist()
    free: Ints = ids[
        ~authority.active.holds(ids) & ~np.isin(ids, staying) & (find_all(authority.departed, ids) == ABSENT)
    ]
    return free
