"""The operator's hand in the story: budgets, tags, facts, events, orders and departures."""

from contextlib import suppress

from ...content.lookup.catalog import fact_number
from ...knowledge.happenings import EVENTS, Happening
from ...knowledge.naming import FactNames
from ...knowledge.terms import PLANTED, Confidence
from ...state.characters import (
    SCOPE_TAGS,
    WALKING,
    Body,
    Control,
    Controller,
    Directive,
    Presence,
    Scope,
    Whereabouts,
    grant_tag,
)
from ...state.clock import LAST_TICK
from ...state.errors import RefusedError
from ...state.mail.letters import OPERATOR, Letter
from ...state.spaces import is_generated
from ...state.spots import FAR, floors_apart, space_of
from ...state.tables.hash_map import ABSENT, find
from ...state.tables.layout import Batch
from ...state.tables.records import Array, as_ints
from ...storage.stored import Kind
from ...workers.context import Context
from ...world.map.atlas import is_resident, walkable
from ...world.map.passages import Gates, towards
from ...world.navigation.waypoints import trace
from ..characters import Characters
from ..mail.delivery import deliver_sorted
from ..mail.queue import PostOffice
from ..terrain.ground import Ground
from ..tiers.background import forget_absentees
from ..views.memory_updates import forget_all
from ..views.player_memory import PlayerMemory
from .departing import leave_tombstones
from .joining import make_live
from .player_movement import focus
from .positions import spot_in_world
from .types import Depart, Direct, Leave, PlantFact, SetBudgets, StageEvent, Tag


def set_budgets(characters: Characters, item: SetBudgets) -> None:
    ledger = characters.ledger
    ledger.active_budget = ledger.active_budget if item.active is None else item.active
    ledger.background_budget = ledger.background_budget if item.background is None else item.background


def tag(characters: Characters, item: Tag) -> None:
    batch = focus(characters, item.character)
    is_live = item.npc in characters.active or item.npc in characters.background
    if (
        not (is_live or is_resident(characters.context.loaded_map.atlas, item.npc))
        or find(characters.departed, item.npc) != ABSENT
    ):
        raise RefusedError("nobody", f"{item.npc} is not a resident of any region that has been built")
    scope = batch[Scope][0]
    scope["expires"][scope["npc"] == item.npc] = 0
    if item.minutes:
        lost_until = grant_tag(scope, item.npc, int(item.tag), _tick_in(characters.context, item.minutes))
        characters.runner.count_hit(SCOPE_TAGS, lost_until > characters.tick)
    if item.minutes and item.npc not in scope["npc"]:
        raise RefusedError("full", "this focus has its fill of tags, and all of them last longer")
    characters.active.commit(batch)


def direct(characters: Characters, ground: Ground, item: Direct) -> None:
    ground.reach(spot := spot_in_world(characters.context, item.at))
    if not walkable(characters.context.loaded_map.atlas, spot):
        raise RefusedError("solid", f"nobody can stand at {tuple(item.at)}")
    make_live(characters, item.npc)
    table = characters.active if item.npc in characters.active else characters.background
    batch, activities = table.checkout(as_ints([item.npc]), minds=False), list(characters.context.pack.activities)
    if batch[Control][0].controller != Controller.NOBODY:
        raise RefusedError("taken", f"{item.npc} is a focus, and takes no orders")
    here = int(batch[Whereabouts][0].target or batch[Body][0].at)
    if not towards(characters.context.shared[Gates], here, spot) or _is_cut_off(characters.context, here, spot):
        raise RefusedError(
            "no_route", f"{item.npc} is in another location, or on another floor, and no way leads there"
        )
    order = batch[Directive][0]
    order.at, order.until, batch[Presence]["interacted"] = (
        spot,
        _tick_in(characters.context, item.minutes),
        characters.tick,
    )
    order.activity = activities.index(item.activity) if item.activity in activities else WALKING
    table.commit(batch)


def plant_fact(characters: Characters, post: PostOffice, item: PlantFact) -> None:
    confidence = min(int(item.confidence), Confidence.KNOWS_DETAILS)
    letter = Letter.array(sender=OPERATOR, recipient=item.npc, kind=PLANTED, confidence=confidence)
    for column, value in _claim(characters.context, item).items():
        letter[column] = value
    if characters.find(item.npc) is None or find(characters.departed, item.npc) != ABSENT:
        raise RefusedError("nobody", f"{item.npc} has not been generated, or has departed")
    send_from_outside(characters, post, letter)


def stage_event(characters: Characters, ground: Ground, item: StageEvent) -> None:
    ground.reach(spot := spot_in_world(characters.context, item.at))
    if not walkable(characters.context.loaded_map.atlas, spot):
        raise RefusedError("solid", f"nothing can happen at {tuple(item.at)}, where nobody can stand")
    add_happening(characters, _claim(characters.context, item) | {"at": spot, "loudness": min(item.loudness, 1000)})


def leave(characters: Characters, post: PostOffice, memory: PlayerMemory, item: Leave) -> None:
    focus(characters, item.character)
    depart(characters, post, memory, Depart(item.character))


def depart(characters: Characters, post: PostOffice, memory: PlayerMemory, item: Depart) -> None:
    """Take someone in any tier out of the world. Only witnesses know."""
    who = item.npc
    ids, book, pack = as_ints([who]), characters.book, characters.context.pack
    if who in characters.active:
        batch = characters.active.remove(ids)
        if pack.news.departure:
            event = {"fact": fact_number(pack, pack.news.departure), "subject": who, "as_of": characters.tick}
            with suppress(RefusedError):  # they go even if nobody can notice
                add_happening(characters, event | {"at": batch[Body][0].at, "value": 0, "loudness": 0})
        batch = Batch(book.background, ids, book.tiering.narrow(batch.words)[0])
    elif who in characters.background:
        batch = characters.background.remove(ids)
    elif record := characters.store.take(Kind.FROZEN, [who])[0]:
        forget_absentees(characters, ids)
        batch = Batch(book.background, ids, characters.frozen.unpack([record.blob]))
        characters.ledger.saved -= 1
    else:
        raise RefusedError("nobody", f"{who} has not been generated, or has departed")
    leave_tombstones(characters, post, batch)
    forget_all(memory, who)


def send_from_outside(characters: Characters, post: PostOffice, letter: Array) -> None:
    if not deliver_sorted(characters, post, letter):
        raise RefusedError("full", f"{letter[0].recipient} has all the mail waiting that one character can")


def _is_cut_off(context: Context, here: int, there: int) -> bool:
    """Whether they are on two floors of a drawn map, with no stairs or lift between them."""
    loaded_map = context.loaded_map
    if is_generated(space_of(here)) or floors_apart(here, there) in (0, FAR):
        return False
    return trace(loaded_map.atlas, loaded_map.router, here, there) is None


def _tick_in(context: Context, minutes: int) -> int:
    return min(LAST_TICK, context.runner.tick + minutes * context.runner.ticks_per_minute)


def _claim(context: Context, item: PlantFact | StageEvent) -> dict[str, int]:
    fact, about, value = FactNames(context.pack).claim(item.fact, item.value)
    return {"fact": fact, "subject": about, "value": value, "as_of": context.runner.tick, "sent": context.runner.tick}


def add_happening(characters: Characters, columns: dict[str, int]) -> None:
    if Happening not in characters.book.growing:
        raise RefusedError("unheeded", "no rule lets anyone perceive an event")
    if characters.world[Happening]["sender"].all():
        characters.world.commit()
        characters.world.fit(Happening, 0)
    rows = characters.world[Happening][0]
    if not len(free := (rows["sender"] == 0).nonzero()[0]):
        characters.runner.count_hit(EVENTS)
        raise RefusedError("full", f"at most {len(rows):,} events can happen on one tick")
    for column, value in (columns | {"sender": OPERATOR}).items():
        rows[column][free[0]] = value
