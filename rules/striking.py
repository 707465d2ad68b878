"""At close quarters there are no routes: an NPC strikes the foe that they see, closes in, or backs away."""

from ..content.lookup.catalog import Catalog
from ..knowledge.beliefs import Belief, belief_about, in_sight
from ..state.characters import Action, Body, Control, Controller, Whereabouts
from ..state.clock import Now
from ..state.compiling.kernels import kernel
from ..state.rules.declaration import When, Write, rule
from ..state.rules.verbs import Deed
from ..state.spots import direction_to
from ..state.tables.records import Rows
from ..world.map.atlas import Atlas, can_step
from ..world.senses.sight import within, within_view
from .alarms import Alarm, NerveTuning
from .attempts import Attempt, attempt
from .combat import ATTACK, MELEE_TILES, SHOOT
from .lives import Plan, arrived
from .movement import Intent
from .perception import Elbowroom
from .pursuit import CHASING, FETCHING, FIGHTING, FLEEING


@rule(When.ACTIVE_TICK)
def striking(
    body: Body,
    control: Control,
    deed: Deed,
    plan: Plan,
    where: Whereabouts,
    alarm: Alarm,
    elbowroom: Elbowroom,
    intent: Write[Intent],
    tried: Write[Attempt],
    beliefs: Rows[Belief],
    atlas: Atlas,
    catalog: Catalog,
    tuning: NerveTuning,
    now: Now,
) -> None:
    if control.controller == Controller.INPUTS or not (plan.alarmed or intent.stance == tuning.hurry):
        return
    running = plan.reason in (FETCHING, FLEEING) and not (arrived(plan, where) and plan.at == 0)
    seen = in_sight(beliefs, alarm.foe) if plan.alarmed else -1
    intent.stance = tuning.hurry if plan.alarmed and (running or (plan.reason == CHASING and seen >= 0)) else 0
    if plan.reason == FLEEING and plan.place == 0:
        known = belief_about(beliefs, alarm.foe) if alarm.foe else -1
        away = (
            direction_to(beliefs[known].at, body.at)
            if known >= 0
            else (body.facing + 4 * (intent.reason != FLEEING)) % 8
        )
        _edge(intent, body, away, elbowroom, atlas, FLEEING)
    elif plan.reason == FIGHTING and seen >= 0 and beliefs[seen].activity != catalog.basics[0].felled:
        foe = beliefs[seen].at
        in_reach = within(body.at, foe, MELEE_TILES)
        if not in_reach and not within_view(body.at, foe, body.range_tiles):
            intent.stance = 0 if within(body.at, foe, MELEE_TILES + 1) else tuning.hurry
            _edge(intent, body, direction_to(body.at, foe), elbowroom, atlas, FIGHTING)
        elif now.tick + 1 >= deed.until:
            attempt(tried, SHOOT if body.range_tiles else ATTACK, alarm.foe, 0, 0, now)


@kernel
def _edge(intent: Intent, body: Body, direction: int, elbowroom: Elbowroom, atlas: Atlas, why: int) -> None:
    """Step that way, or as nearly as there is room to."""
    for turn in (0, 1, 7, 2, 6):
        way = (direction + turn) % 8
        if can_step(atlas, body.at, way) and not elbowroom.crowded >> way & 1:
            intent.action, intent.direction, intent.reason = Action.STEP, way, why
            return
