"""Overlays come about, and damage moves through its stages. Nothing else changes the ground once it is generated."""

from contextlib import suppress

import numpy as np

from ...content.lookup.catalog import cast_id, fact_number, number_in
from ...content.lookup.society import society_of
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
from ...world.map.atlas import VOID
from ...world.map.landscape import has_room
from ...world.map.regions import district_at, district_corner, region_at
from ...world.overlays.crises import value_of_damage
from ...world.overlays.damage import advance, centre_of
from ...world.overlays.shocks import migrants
from ..characters import Characters
from ..inputs.departing import depart_quietly
from ..inputs.operator_commands import add_happening
from ..inputs.positions import spot_in_world
from ..inputs.types import Overlay as OverlayInput
from ..mail.queue import PostOffice
from .ground import Ground

MAX_OVERLAYS = 100_000
OVERLAYS = Limit("overlays", Policy.REFUSE, "a game holds 100,000 overlays, and a region 10,000 places and residents")

_SCATTER = purpose("scatter")
_CLEAR_OF_THE_START_TILES = 96


def add_overlay(
    characters: Characters, ground: Ground, post: PostOffice, item: OverlayInput, minutes_ago: int = 0
) -> None:
    table, spot = ground.overlays, spot_in_world(characters.context, item.at)
    kind, landscape = characters.context.pack.overlays[item.kind], ground.landscape
    ground.reach(spot)
    if (region := region_at(spot)) not in landscape.plans or characters.context.loaded_map.tiles(spot, 1, 1)[
        0, 0
    ] == VOID:
        raise RefusedError("solid", f"{tuple(item.at)} is off the map")
    if len(table) >= MAX_OVERLAYS:
        raise RefusedError("full", f"a game holds at most {MAX_OVERLAYS:,} overlays", OVERLAYS)
    batch = Batch(table.layout, as_ints([len(table) + 1]), table.layout.blank(1))
    overlay, luck = batch[Overlay][0], roll(characters.context.seed, characters.tick, len(table), _SCATTER)
    overlay.kind, overlay.luck, overlay.at = number_in(characters.context.pack.overlays, item.kind), luck >> 1, spot
    overlay.began = characters.tick - minutes_ago * characters.runner.ticks_per_minute
    if isinstance(kind, Annex):
        if not (lots := landscape.vacant_lots(region)):
            raise RefusedError("no_room", "there is no vacant lot in that district")
        overlay.at = min(lots, key=lambda lot: tiles_apart(lot, spot))
        overlay.direction = lots[overlay.at] if kind.front else overlay.direction
    else:
        overlay.radius = overlay.extent = item.radius or kind.radius_tiles
        overlay.intensity = item.intensity or kind.intensity
        overlay.direction = luck % 8 if item.direction is None else int(item.direction)
    places = characters.context.loaded_map.regions[region].places
    if not has_room(places, landscape.places_for(overlay, places)):
        raise RefusedError("full", f"a region holds fewer than {REGION_SIZE:,} places and residents", OVERLAYS)
    if isinstance(kind, Damage):
        advance(kind, overlay, characters.tick, characters.runner.ticks_per_minute)
        _announce(characters, kind, overlay)
    elif isinstance(kind, Shock) and kind.kind == ShockKind.MIGRATION:
        depart_quietly(characters, post, _free_to_leave(characters, migrants(places, overlay)[0]))
    table.insert(batch.ids, batch.words)
    ground.read_overlays()
    ground.show(overlay)
    ground.due = 0


def advance_damage(characters: Characters, ground: Ground) -> None:
    """Move on whatever damage is due."""
    table, tick = ground.overlays, characters.tick
    if tick < ground.due:
        return
    due = table.column(Overlay)["due"]
    batch, changed = table.checkout(np.sort(table.ids[(due > 0) & (due <= tick)])), []
    for overlay in batch[Overlay]:
        damage, was = ground.landscape.kind_of(overlay), (overlay.stage, overlay.extent)
        assert isinstance(damage, Damage)
        advance(damage, overlay, tick, characters.runner.ticks_per_minute)
        _announce(characters, damage, overlay)
        changed += [overlay] * (was != (overlay.stage, overlay.extent))
    if len(batch.ids):
        table.commit(batch)
        characters.world.commit()
        ground.read_overlays()
    for overlay in changed:
        ground.show(overlay)
    times = table.column(Overlay)["due"]
    ground.due = int(times[times > 0].min(initial=LAST_TICK))


def add_starting_overlays(characters: Characters, ground: Ground, post: PostOffice) -> None:
    """For a new game: the pack's annexes, and the crises of its seed."""
    pack, seed = characters.context.pack, characters.context.seed
    for key, annex in pack.annexes.items():
        if annex.district:
            add_overlay(
                characters,
                ground,
                post,
                OverlayInput(key, position_of(district_corner(district_at(0, *annex.district)))),
            )
    for key in society_of(pack, seed).crises:
        crisis, (streets, *places) = pack.crises[key], ground.landscape.plans[FIRST_DISTRICT].places
        sites = [place.entrance for place in places if position_of(place.entrance).z == 0]
        sites = [site for site in sites if tiles_apart(site, streets.entrance) > _CLEAR_OF_THE_START_TILES] or sites
        if crisis.overlay and sites and pack.districts:
            site = sites[Dice(seed, pack.districts.scenario, f"crises.{key}").between(0, len(sites) - 1)]
            add_overlay(
                characters,
                ground,
                post,
                OverlayInput(crisis.overlay, position_of(site)),
                crisis.days_ago * MINUTES_PER_DAY,
            )
    ground.publish_crises()


def _announce(characters: Characters, damage: Damage, overlay: Overlay) -> None:
    pack, atlas = characters.context.pack, characters.context.loaded_map.atlas
    if overlay.stage != DamageStage.ACTIVE or not damage.fact or not (fact := pack.facts.get(damage.fact)):
        return
    value = value_of_damage(pack, damage.fact, atlas, overlay.at)
    claim = {"fact": fact_number(pack, damage.fact), "subject": cast_id(pack, fact.about), "value": value}
    extent = {"at": centre_of(damage, overlay), "radius": overlay.extent, "loudness": damage.loudness}
    with suppress(RefusedError):  # it burns even if nobody can notice
        add_happening(characters, claim | extent | {"as_of": overlay.began, "sent": characters.tick})


def _free_to_leave(characters: Characters, ids: Ints) -> Ints:
    """Nobody vanishes in sight of a focus, and the cast and players' characters stay."""
    background = characters.background
    staying = [*characters.cast_names, *background.ids[background.column(Control)["owned"] != 0].tolist()]
    staying += characters.absentees.ids.tolist()
    free: Ints = ids[
        ~characters.active.holds(ids) & ~np.isin(ids, staying) & (find_all(characters.departed, ids) == ABSENT)
    ]
    return free
