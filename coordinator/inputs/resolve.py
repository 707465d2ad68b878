"""The first half of a tick: inputs take effect, and world rules settle them with the intents of the last tick."""

from collections.abc import Callable

from ...state.errors import RefusedError
from ...state.features.inputs import Input
from ...state.limits import Limit, Policy
from ...state.mail.letters import WorldMail
from ...state.rules.declaration import When
from ...state.rules.director import Director
from ...state.rules.outlets import LAST_SPAWNED
from ..authority import Authority
from ..feature_hooks import apply_input, run_hooks, wants_of
from ..terrain import overlays
from . import backups, hosting, joining, operator_commands, player_movement, player_verbs, types
from .director_orders import as_inputs
from .types import Refusal

ORDERS = Limit(
    "orders", Policy.REFUSE, "an order of a world rule, or of the pack's events, must be one that can be done"
)

_EFFECTS: dict[type, Callable[..., bool | list[Refusal] | None]] = {
    types.Join: joining.join,
    types.Spawn: joining.spawn,
    types.Take: joining.take,
    types.Release: joining.release,
    types.Leave: operator_commands.leave,
    types.Move: player_movement.move,
    types.Face: player_movement.move,
    types.Stance: player_movement.take_stance,
    types.Walk: player_movement.walk,
    types.Climb: player_movement.climb,
    types.Cross: player_movement.cross,
    types.Wait: player_movement.wait,
    types.Act: player_verbs.act,
    types.Interact: player_verbs.interact,
    types.Tag: operator_commands.tag,
    types.SetBudgets: operator_commands.set_budgets,
    types.PlantFact: operator_commands.plant_fact,
    types.StageEvent: operator_commands.stage_event,
    types.Direct: operator_commands.direct,
    types.Depart: operator_commands.depart,
    types.BackUp: backups.back_up,
    types.Restore: backups.restore,
    types.Overlay: overlays.add_overlay,
    types.Relocate: hosting.relocate,
    types.RelocateAll: hosting.relocate_all,
    types.HandBack: hosting.hand_back,
    types.SetTile: hosting.set_tile,
}


def resolve(authority: Authority, items: list[Input]) -> list[Refusal]:
    runner, world = authority.runner, authority.world
    run_hooks(authority, "on_tick")
    overlays.advance_damage(authority.characters, authority.ground)
    acts: player_verbs.Acts = {}
    refusals = take_effect(authority, items, acts)
    refusals += player_movement.advance_walks(authority.characters, authority.memory) + player_verbs.interrupted(
        authority.characters, acts
    )
    world.fit_all(len(authority.characters.active))
    everyone = authority.characters.everyone()
    runner.shared[Director].counts[LAST_SPAWNED] = authority.characters.ledger.last_spawned
    runner.run(When.WORLD, everyone, everyone, world)
    runner.commit(authority.characters.active, everyone, When.WORLD)
    runner.commit(authority.tables.world, world, When.WORLD)
    if world[WorldMail][0, 0].sender:
        world.empty(WorldMail)
    world.commit_growing()
    authority.ground.swing_doors()
    refusals += player_verbs.refused_by_rules(authority.characters, acts) + player_movement.refused_moves(
        authority.characters
    )
    if orders := runner.take(Director):
        authority.characters.ledger.last_spawned = runner.shared[Director].counts[LAST_SPAWNED]
        refused = take_effect(authority, as_inputs(authority.characters, orders))
        runner.count_hit(ORDERS, len(refused))  # since nobody is waiting to hear how they went
        refusals += refused + player_verbs.interrupted(authority.characters, acts)
    return refusals


def take_effect(authority: Authority, items: list[Input], acts: player_verbs.Acts | None = None) -> list[Refusal]:
    """Those that come to a deed are noted in `acts`."""
    refusals = []
    for item in items:
        try:
            if isinstance(outcome := _carry_out(authority, item), list):  # the parts of it that were refused
                refusals += outcome
            elif outcome and acts is not None:
                assert isinstance(item, types.Act | types.Interact)
                acts[item.character] = item
        except RefusedError as error:
            refusals.append(Refusal(authority.tick, item, str(error), error.code))
            authority.runner.count_hit(error.limit, error.limit != 0)
    if items:
        authority.world.commit()
    return refusals


def _carry_out(authority: Authority, item: Input) -> bool | list[Refusal] | None:
    """An effect is handed the parts of the state that it asks for, and then the input."""
    if (effect := _EFFECTS.get(type(item))) is None:
        apply_input(authority, item)
        return None
    return effect(*(authority.parts[kind] for kind in wants_of(effect) if kind in authority.parts), item)
