"""The first half of a tick: inputs take effect, and world rules settle them with the intents of the last tick."""

from collections.abc import Callable
from typing import Any

from ..state.directing import Director
from ..state.errors import RefusedError
from ..state.mail import WorldMail
from ..state.rules import When
from . import acting, inputs, joining, overlaying, reviving, staging, steering, voyages
from .authority import Authority
from .inputs import Input, Refusal
from .storytelling import as_inputs

_EFFECTS: dict[type, Callable[[Authority, Any], None]] = {
    inputs.Join: joining.join,
    inputs.Spawn: joining.spawn,
    inputs.Take: joining.take,
    inputs.Release: joining.release,
    inputs.Leave: staging.leave,
    inputs.Move: steering.move,
    inputs.Face: steering.move,
    inputs.Stance: steering.take_stance,
    inputs.Walk: steering.walk,
    inputs.Climb: steering.climb,
    inputs.Cross: steering.cross,
    inputs.Wait: steering.wait,
    inputs.Act: acting.act,
    inputs.Interact: acting.interact,
    inputs.Tag: staging.tag,
    inputs.SetBudgets: staging.set_budgets,
    inputs.PlantFact: staging.plant_fact,
    inputs.StageEvent: staging.stage_event,
    inputs.Direct: staging.direct,
    inputs.Depart: staging.depart,
    inputs.Incite: staging.incite,
    inputs.BackUp: reviving.back_up,
    inputs.Restore: reviving.restore,
    inputs.Overlay: overlaying.lay,
    inputs.Sail: voyages.sail,
    inputs.LayUp: voyages.lay_up,
}


def resolve(authority: Authority, items: list[Input]) -> list[Refusal]:
    overlaying.pass_time(authority)
    refusals = take_effect(authority, items) + steering.pilot(authority)
    everyone, runner, world = authority.everyone(), authority.runner, authority.world
    counts = runner.shared[Director].counts
    counts[2] = authority.ledger.last_spawned
    runner.run(When.WORLD, everyone, everyone, world)
    runner.commit(authority.active, everyone, When.WORLD)
    runner.commit(authority.tables.world, world, When.WORLD)
    if world[WorldMail][0, 0].sender:
        world.clear_rows(WorldMail, slice(None))
        authority.commit_world()
    refused = {id(refusal.input) for refusal in refusals}
    refusals += steering.setbacks(authority, [item for item in items if id(item) not in refused])
    if orders := runner.take(Director):
        authority.ledger.last_spawned = counts[2]
        refusals += take_effect(authority, as_inputs(authority, orders))
    return refusals


def take_effect(authority: Authority, items: list[Input]) -> list[Refusal]:
    refusals = []
    for item in items:
        try:
            _EFFECTS[type(item)](authority, item)
        except RefusedError as error:
            refusals.append(Refusal(authority.tick, item, str(error), error.code))
    if items:
        authority.commit_world()
    return refusals
