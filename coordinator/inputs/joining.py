"""How characters come into the world from outside, and pass into and out of a player's hands."""

import numpy as np

from ...content.lookup.script import looks_of
from ...content.lookup.sites import location_region
from ...content.schema.drawn_maps import PlaceKind
from ...state.characters import (
    FIRST_CAST,
    FIRST_DISTRICT,
    FIRST_SPAWNED,
    Body,
    Control,
    Controller,
    Me,
    Presence,
    Whereabouts,
    is_street,
)
from ...state.errors import RefusedError
from ...state.limits import Limit, Policy
from ...state.mail.letters import Outbox
from ...state.person import Person
from ...state.rng import Dice
from ...state.rules.declaration import When
from ...state.spaces import is_generated
from ...state.spots import direction_to, position_of, shifted, space_of
from ...state.tables.hash_map import ABSENT, find
from ...state.tables.layout import Batch
from ...state.tables.records import as_ints
from ...storage.stored import Kind, stored
from ...world.map.atlas import is_resident, place_of, walkable
from ...world.map.loaded_map import corners_under
from ...world.map.regions import place_at
from ..characters import Characters
from ..terrain.ground import Ground
from ..tiers.active import admit, promote, unpark
from ..tiers.anchors import start_spot
from ..tiers.background import enter_background, hydrate_here, take_records
from ..views.memory_updates import recall_names
from ..views.player_memory import PlayerMemory
from .player_movement import stop
from .positions import spot_in_world
from .types import Join, Release, Spawn, Take

_FITTING_PERCENT = 110

ARRIVALS = Limit("arrivals", Policy.REFUSE, "499,999 characters can join a game or be spawned by inputs")


def join(characters: Characters, ground: Ground, memory: PlayerMemory, item: Join) -> None:
    _arrive(characters, ground, item)
    batch = characters.active.checkout(as_ints([item.character]))
    batch[Control]["controller"] = Controller.WANDERER if item.wanders else Controller.INPUTS
    batch[Control]["owned"] = batch[Control]["joined"] = not item.wanders
    if item.at is None and not is_street((body := batch[Body][0]).place) and is_generated(space_of(body.at)):
        room = place_of(characters.context.loaded_map.atlas, body.place)
        body.facing = direction_to(body.at, shifted(room.corner, room.width // 2, room.height // 2))
    if item.appearance and Person in batch.layout.spans:
        looks, chosen = looks_of(characters.context.pack, item.appearance)
        batch[Person]["looks"] = int(batch[Person]["looks"][0]) & ~chosen | looks
    characters.active.commit(batch)
    if not item.wanders:
        recall_names(characters, memory, batch)


def spawn(characters: Characters, ground: Ground, item: Spawn) -> None:
    _arrive(characters, ground, item)
    batch = characters.active.checkout(as_ints([item.character]), minds=False)
    batch[Control]["controller"] = Controller.NOBODY
    characters.active.commit(batch)


def take(characters: Characters, ground: Ground, memory: PlayerMemory, item: Take) -> None:
    ids, active = as_ints([item.character]), characters.active
    make_active(characters, ground, item.character)
    batch = active.checkout(ids)
    unpark(characters, batch)
    control = batch[Control][0]
    if not control.owned:
        recall_names(characters, memory, batch)
    control.controller, control.owned = Controller.INPUTS, 1
    stop(control)
    active.commit(batch)


def release(characters: Characters, item: Release) -> None:
    if item.character in characters.absentees:
        make_live(characters, item.character)
    if item.character in characters.background:
        table, batch = characters.background, characters.background.checkout(as_ints([item.character]), minds=False)
    elif item.character in characters.active:
        table, batch = characters.active, characters.active.checkout(as_ints([item.character]), minds=False)
    else:
        raise RefusedError("nobody", f"{item.character} is not a player's character")
    control = batch[Control][0]
    control.controller, control.owned = Controller.NOBODY, control.owned and not item.for_good
    batch[Presence]["interacted"] = characters.tick
    stop(control)
    table.commit(batch)


def make_active(characters: Characters, ground: Ground, who: int, at: int = 0) -> None:
    """Whoever may see. If their journey has no tile for them, they stand near `at`, or else near its end."""
    make_live(characters, who)
    ids, active = as_ints([who]), characters.active
    if who not in active and not at:
        promote(characters, ground, ids)
    if who in active:
        return
    if not len(promote(characters, ground, ids, Controller.INPUTS, at)):  # which places them as it would a player
        raise RefusedError("no_room", "there is no room to stand there")
    batch = active.checkout(ids, minds=False)
    batch[Control]["controller"] = Controller.NOBODY
    active.commit(batch)


def make_live(characters: Characters, who: int) -> None:
    """Bring someone who is frozen or not yet generated into the Background tier now."""
    if who in characters.active or who in characters.background:
        return
    is_known = who in characters.absentees or is_resident(characters.context.loaded_map.atlas, who)
    if not is_known or find(characters.departed, who) != ABSENT:
        raise RefusedError("nobody", f"{who} has departed, or is not a resident of any region that has been built")
    enter_background(characters, hydrate_here(characters, take_records(characters, [who])))


def enter_cast(characters: Characters, keys: list[str]) -> None:
    """Those with homes of their own are born into the Background tier, and never leave the live ones."""
    members = [characters.context.pack.cast[key] for key in keys]
    if ids := sorted(member.resident for member in members if member.home and member.resident):
        enter_background(characters, hydrate_here(characters, [(who, None) for who in ids]))
        characters.runner.take(Outbox)  # they have missed nothing


def _arrive(characters: Characters, ground: Ground, item: Join | Spawn) -> None:
    who, book, starts = item.character, characters.book, list(characters.context.pack.starts)
    if who >= FIRST_CAST and not (isinstance(item, Spawn) and FIRST_SPAWNED < who <= characters.ledger.last_spawned):
        raise RefusedError("full", "this game has given out all of its ids", ARRIVALS)
    if who < FIRST_CAST:
        characters.ledger.last_joined = max(characters.ledger.last_joined, who)
    if characters.find(who) is not None:
        raise RefusedError("taken", f"{who} has joined already")
    spot = spot_in_world(characters.context, item.at) if item.at else _spot_of_start(ground, item.start, who)
    ground.reach(spot)
    if not walkable(characters.context.loaded_map.atlas, spot):
        raise RefusedError("solid", f"nobody can stand at {tuple(position_of(spot))}")
    batch = Batch(book.active, as_ints([who]), book.active.blank(1))
    batch[Me]["id"], batch[Whereabouts]["target"], batch[Control]["controller"] = who, spot, Controller.INPUTS
    batch[Whereabouts]["place"] = place = place_at(characters.context.loaded_map.atlas, spot)
    if item.start in starts:
        batch[Control]["start"] = starts.index(item.start) + 1
        characters.runner.run(When.BIRTH, batch, None, characters.world)
    if not len(admit(characters, ground, batch)):
        raise RefusedError("no_room", "there is no room to stand there")
    characters.move(batch.ids, 0, place)
    if item.name:
        characters.store.add([stored(Kind.NAME, who, item.name)])


def _spot_of_start(ground: Ground, key: str | None, who: int) -> int:
    pack, sites = ground.context.pack, ground.context.sites
    start = pack.starts.get(key or "")
    if start and start.at:
        return sites.spot(sites.find(start.at, start.location))
    if start and start.location:
        return int(ground.context.loaded_map.regions[location_region(pack, start.location)].places["entrance"][0])
    return _bedside(ground, start.means, who) if start and not pack.begins_in else start_spot(ground.context)


def _bedside(ground: Ground, means: int, who: int) -> int:
    """In one of the homes of the first district that best fit `means`: an empty one, if the pack leaves any."""
    stage, roles = ground.context, np.asarray(ground.context.catalog.roles)
    places = stage.loaded_map.regions[FIRST_DISTRICT].places
    if not len(homes := places[(places["kind"] == PlaceKind.HOME) & (places["closed"] == 0) & (places["wing"] == 0)]):
        return start_spot(ground.context)
    if stage.pack.districts and stage.pack.districts.empty_homes and not homes["residents"].all():
        homes = homes[homes["residents"] == 0]
    wealth = max(1, 100 * means * int(roles["share"].sum()) // max(1, int(roles["share"] @ roles["means"])))
    misfit = (
        100 * np.maximum(homes["wealth"], wealth, dtype=np.int64) // np.minimum(homes["wealth"], min(wealth, 32_767))
    )
    fitting = homes[misfit <= misfit.min() * _FITTING_PERCENT // 100]
    home = fitting[Dice(stage.seed, who, "first home").between(0, len(fitting) - 1)]
    for corner in corners_under(home.corner, home.width, home.height):
        ground.reach(corner)
    beds = [one.furniture for one in stage.catalog.activities if one.asleep and one.furniture]
    types = stage.loaded_map.palette.types[stage.loaded_map.tiles(home.corner, home.width, home.height)]
    found = np.argwhere(np.isin(types["furniture"], beds) & (types["cost"] > 0)).tolist()
    return shifted(home.corner, *found[0][::-1]) if found else home.entrance
