"""The first half of a tick: inputs take effect, and world rules settle them with the intents of the last tick."""

from collections.abc import Callable
from typing import Any

from ..state.directing import Director
from ..state.errors import RefusedError
from ..state.limits import Limit, Policy
from ..state.mail import WorldMail
from ..state.outlets import LAST_SPAWNED
from ..state.rules import When
from . import acting, inputs, joining, overlaying, reviving, staging, steering, voyages
from .authority import Authority
from .inputs import Input, Refusal
from .storytelling import as_inputs

ORDERS = Limit(
    "orders", Policy.REFUSE, "an order of a world rule, or of the pack's events, must be one that can be done"
)

_EFFECTS: dict[type, Callable[[Authority, Any], bool | None]] = {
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
    runner, world = authority.runner, authority.world
    overlaying.pass_time(authority)
    acts: acting.Acts = {}
    refusals = take_effect(authority, items, acts)
    refusals += steering.pilot(authority) + acting.interrupted(authority, acts)
    world.fit_all(len(authority.active))
    everyone = authority.everyone()
    runner.shared[Director].counts[LAST_SPAWNED] = authority.ledger.last_spawned
    runner.run(When.WORLD, everyone, everyone, world)
    runner.commit(authority.active, everyone, When.WORLD)
    runner.commit(authority.tables.world, world, When.WORLD)
    if world[WorldMail][0, 0].sender:
        world.clear_rows(WorldMail, slice(None))
    world.commit_growing()
    refusals += acting.refused_by_rules(authority, acts) + steering.setbacks(authority)
    if orders := runner.take(Director):
        authority.ledger.last_spawned = runner.shared[Director].counts[LAST_SPAWNED]
        refused = take_effect(authority, as_inputs(authority, orders))
        runner.count_hit(ORDERS, len(refused))  # since nobody is waiting to hear how they went
        refusals += refused + acting.interrupted(authority, acts)
    return refusals


def take_effect(authority: Authority, items: list[Input], acts: acting.Acts | None = None) -> list[Refusal]:
    """Those that come to a deed are noted in `acts`."""
    refusals = []
    for item in items:
        try:
            if _EFFECTS[type(item)](authority, item) and acts is not None:
                assert isinstance(item, inputs.Act | inputs.Interact)
                acts[item.character] = item
        except RefusedError as error:
            refusals.append(Refusal(authority.tick, item, str(error), error.code))
            authority.runner.count_hit(error.limit, error.limit != 0)
    if items:
        authority.world.commit()
    return refusals
