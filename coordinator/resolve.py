"""The first half of a tick: inputs take effect, and world rules settle them with the intents of the last tick."""

from ..state.characters import Action, Control, Controller, Me, Scope, Whereabouts, grant_tag
from ..state.clock import LAST_TICK
from ..state.index import ABSENT, find
from ..state.layout import Batch
from ..state.records import as_ints
from ..state.rules import When
from ..state.spots import spot_at
from ..world.atlas import is_resident, walkable
from .anchors import start_spot
from .authority import Authority
from .inputs import Depart, Face, Input, Join, Leave, Move, PlantFact, Refusal, SetBudgets, StageEvent, Tag
from .promotion import admit
from .staging import depart, plant_fact, stage_event


def resolve(authority: Authority, inputs: list[Input]) -> list[Refusal]:
    refusals = [Refusal(authority.tick, item, why) for item in inputs if (why := apply_input(authority, item))]
    if inputs:
        authority.commit_world()
    everyone, runner = authority.everyone(), authority.runner
    runner.run(When.WORLD, everyone, everyone, authority.world)
    runner.commit(authority.active, everyone, When.WORLD)
    runner.commit(authority.tables.world, authority.world, When.WORLD)
    return refusals


def apply_input(authority: Authority, item: Input) -> str | None:
    """Returns the reason if it is refused."""
    if isinstance(item, SetBudgets):
        ledger = authority.ledger
        ledger.active_budget = ledger.active_budget if item.active is None else item.active
        ledger.background_budget = ledger.background_budget if item.background is None else item.background
        return None
    if isinstance(item, Join):
        return _join(authority, item)
    if isinstance(item, PlantFact):
        return plant_fact(authority, item)
    if isinstance(item, StageEvent):
        return stage_event(authority, item)
    if isinstance(item, Depart):
        return depart(authority, item.npc)
    ids = as_ints([item.character])
    if item.character not in authority.active:
        return f"{item.character} is not a character who has joined"
    batch = authority.active.checkout(ids, minds=False)
    if batch[Control][0].controller == Controller.NOBODY:
        return f"{item.character} is not a character who has joined"
    if isinstance(item, Leave):
        return depart(authority, item.character)
    why = _tag(authority, batch, item) if isinstance(item, Tag) else _steer(batch[Control][0], item)
    authority.active.commit(batch)
    return why


def _join(authority: Authority, join: Join) -> str | None:
    authority.ledger.last_joined = max(authority.ledger.last_joined, join.character)
    spot = spot_at(*join.at) if join.at else start_spot(authority)
    if not walkable(authority.stage.geography.atlas, spot):
        return f"nobody can stand at {tuple(join.at or ())}"
    layout = authority.book.active
    batch = Batch(layout, as_ints([join.character]), layout.blank(1))
    batch[Me]["id"], batch[Whereabouts]["target"] = join.character, spot
    batch[Control]["controller"] = Controller.WANDERER if join.wanders else Controller.INPUTS
    return None if len(admit(authority, batch)) else "there is no room to stand there"


def _steer(control: Control, item: Move | Face) -> str | None:
    if control.controller != Controller.INPUTS:
        return f"{item.character} wanders, and takes no directions"
    control.action, control.direction = Action.STEP if isinstance(item, Move) else Action.TURN, int(item.direction)
    return None


def _tag(authority: Authority, focus: Batch, item: Tag) -> str | None:
    if not is_resident(authority.stage.geography.atlas, item.npc) or find(authority.departed, item.npc) != ABSENT:
        return f"{item.npc} is not a resident of any region that has been built"
    scope = focus[Scope][0]
    scope["expires"][scope["npc"] == item.npc] = 0
    expires = min(LAST_TICK, authority.tick + item.minutes * authority.runner.ticks_per_minute)
    if item.minutes:
        grant_tag(scope, item.npc, int(item.tag), expires)
    if item.minutes and item.npc not in scope["npc"]:
        return "this focus has its fill of tags, and all of them last longer"
    return None
