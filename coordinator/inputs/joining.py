"""How characters come into the world from outside, and pass into and out of a player's hands."""

import numpy as np

from ...content.lookup.script import looks_of
from ...content.lookup.sites import location_region
from ...content.schema.drawn_maps import PlaceKind
from ...state.characters import (
    FIRST_CAST,
    FIRST_DISTRICT,
    FIRST_SPAWNED,
    Control,
    Controller,
    Me,
    Presence,
    Whereabouts,
)
from ...state.errors import RefusedError
from ...state.limits import Limit, Policy
from ...state.mail.letters import Outbox
from ...state.person import Person
from ...state.rng import Dice
from ...state.rules.declaration import When
from ...state.spots import position_of, shifted
from ...state.tables.hash_map import ABSENT, find
from ...state.tables.layout import Batch
from ...state.tables.records import as_ints
from ...storage.stored import Kind, stored
from ...world.map.atlas import is_resident, walkable
from ...world.map.loaded_map import corners_under
from ...world.map.regions import place_at
from ..authority import Authority
from ..tiers.active import admit, promote, unpark
from ..tiers.anchors import start_spot
from ..tiers.background import enter_background, hydrate_here, take_records
from ..views.player_memory import recall_names
from .player_movement import stop
from .positions import spot_in_world
from .types import Join, Release, Spawn, Take

_FITTING_PERCENT = 110

ARRIVALS = Limit("arrivals", Policy.REFUSE, "499,999 characters can join a game or be spawned by inputs")


def join(authority: Authority, item: Join) -> None:
    _arrive(authority, item)
    batch = authority.active.checkout(as_ints([item.character]))
    batch[Control]["controller"] = Controller.WANDERER if item.wanders else Controller.INPUTS
    batch[Control]["owned"] = batch[Control]["joined"] = not item.wanders
    if item.appearance and Person in batch.layout.spans:
        looks, chosen = looks_of(authority.context.pack, item.appearance)
        batch[Person]["looks"] = int(batch[Person]["looks"][0]) & ~chosen | looks
    authority.active.commit(batch)
    if not item.wanders:
        recall_names(authority, batch)


def spawn(authority: Authority, item: Spawn) -> None:
    _arrive(authority, item)
    batch = authority.active.checkout(as_ints([item.character]), minds=False)
    batch[Control]["controller"] = Controller.NOBODY
    authority.active.commit(batch)


def take(authority: Authority, item: Take) -> None:
    ids, active = as_ints([item.character]), authority.active
    make_live(authority, item.character)
    # If their journey has no tile for them, they stand wherever there is room near its end.
    for controller in Controller.NOBODY, Controller.INPUTS:
        if item.character not in active:
            promote(authority, ids, controller)
    if item.character not in active:
        raise RefusedError("no_room", "there is no room to stand there")
    batch = active.checkout(ids)
    unpark(authority, batch)
    control = batch[Control][0]
    if not control.owned:
        recall_names(authority, batch)
    control.controller, control.owned = Controller.INPUTS, 1
    stop(control)
    active.commit(batch)


def release(authority: Authority, item: Release) -> None:
    if item.character in authority.tables.absentees:
        make_live(authority, item.character)
    if item.character in authority.background:
        table, batch = authority.background, authority.background.checkout(as_ints([item.character]), minds=False)
    elif item.character in authority.active:
        table, batch = authority.active, authority.active.checkout(as_ints([item.character]), minds=False)
    else:
        raise RefusedError("nobody", f"{item.character} is not a player's character")
    control = batch[Control][0]
    control.controller, control.owned = Controller.NOBODY, control.owned and not item.for_good
    batch[Presence]["interacted"] = authority.tick
    stop(control)
    table.commit(batch)


def make_live(authority: Authority, who: int) -> None:
    """Bring someone who is frozen or not yet generated into the Background tier now."""
    if who in authority.active or who in authority.background:
        return
    is_known = who in authority.tables.absentees or is_resident(authority.context.loaded_map.atlas, who)
    if not is_known or find(authority.departed, who) != ABSENT:
        raise RefusedError("nobody", f"{who} has departed, or is not a resident of any region that has been built")
    enter_background(authority, hydrate_here(authority, take_records(authority, [who])))


def enter_cast(authority: Authority, keys: list[str]) -> None:
    """Those with homes of their own are born into the Background tier, and never leave the live ones."""
    members = [authority.context.pack.cast[key] for key in keys]
    if ids := sorted(member.resident for member in members if member.home and member.resident):
        enter_background(authority, hydrate_here(authority, [(who, None) for who in ids]))
        authority.runner.take(Outbox)  # they have missed nothing


def _arrive(authority: Authority, item: Join | Spawn) -> None:
    who, book, starts = item.character, authority.book, list(authority.context.pack.starts)
    if who >= FIRST_CAST and not (isinstance(item, Spawn) and FIRST_SPAWNED < who <= authority.ledger.last_spawned):
        raise RefusedError("full", "this game has given out all of its ids", ARRIVALS)
    if who < FIRST_CAST:
        authority.ledger.last_joined = max(authority.ledger.last_joined, who)
    if authority.find(who) is not None:
        raise RefusedError("taken", f"{who} has joined already")
    spot = spot_in_world(authority, item.at) if item.at else _spot_of_start(authority, item.start, who)
    authority.ground.reach(spot)
    if not walkable(authority.context.loaded_map.atlas, spot):
        raise RefusedError("solid", f"nobody can stand at {tuple(position_of(spot))}")
    batch = Batch(book.active, as_ints([who]), book.active.blank(1))
    batch[Me]["id"], batch[Whereabouts]["target"], batch[Control]["controller"] = who, spot, Controller.INPUTS
    batch[Whereabouts]["place"] = place = place_at(authority.context.loaded_map.atlas, spot)
    if item.start in starts:
        batch[Control]["start"] = starts.index(item.start) + 1
        authority.runner.run(When.BIRTH, batch, {}, authority.world)
    if not len(admit(authority, batch)):
        raise RefusedError("no_room", "there is no room to stand there")
    authority.move(batch.ids, 0, place)
    if item.name:
        authority.store.add([stored(Kind.NAME, who, item.name)])


def _spot_of_start(authority: Authority, key: str | None, who: int) -> int:
    pack, sites = authority.context.pack, authority.context.sites
    start = pack.starts.get(key or "")
    if start and start.at:
        return sites.spot(sites.find(start.at, start.location))
    if start and start.location:
        return int(authority.context.loaded_map.regions[location_region(pack, start.location)].places["entrance"][0])
    return _bedside(authority, start.means, who) if start and not pack.begins_in else start_spot(authority)


def _bedside(authority: Authority, means: int, who: int) -> int:
    """In one of the homes of the first district that best fit `means`, against what most people have."""
    stage, roles = authority.context, np.asarray(authority.context.catalog.roles)
    places = stage.loaded_map.regions[FIRST_DISTRICT].places
    if not len(homes := places[(places["kind"] == PlaceKind.HOME) & (places["closed"] == 0) & (places["wing"] == 0)]):
        return start_spot(authority)
    wealth = max(1, 100 * means * int(roles["share"].sum()) // max(1, int(roles["share"] @ roles["means"])))
    misfit = (
        100 * np.maximum(homes["wealth"], wealth, dtype=np.int64) // np.minimum(homes["wealth"], min(wealth, 32_767))
    )
    fitting = homes[misfit <= misfit.min() * _FITTING_PERCENT // 100]
    home = fitting[Dice(stage.seed, who, "first home").between(0, len(fitting) - 1)]
    for corner in corners_under(home.corner, home.width, home.height):
        authority.ground.reach(corner)
    beds = [one.furniture for one in stage.catalog.activities if one.asleep and one.furniture]
    types = stage.loaded_map.palette.types[stage.loaded_map.tiles(home.corner, home.width, home.height)]
    found = np.argwhere(np.isin(types["furniture"], beds) & (types["cost"] > 0)).tolist()
    return shifted(home.corner, *found[0][::-1]) if found else home.entrance
