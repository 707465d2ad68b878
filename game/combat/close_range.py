"""At close quarters there are no routes: an NPC strikes the foe that they see, closes in, or backs away."""

from typing import NamedTuple

from reachsim.api import (
    Action,
    Atlas,
    Belief,
    Body,
    Catalog,
    Control,
    Controller,
    Deed,
    Nearby,
    Now,
    Phase,
    Rows,
    When,
    Whereabouts,
    Write,
    belief_about,
    can_step,
    direction_to,
    group,
    in_sight,
    kernel,
    rule,
    within,
    within_view,
)
from reachsim.game.movement import Intent
from reachsim.game.npc_verbs import Attempt, attempt
from reachsim.game.people import Plan, arrived

from .alarms import Alarm, CourageTuning
from .attacks import ATTACK, MELEE_TILES, SHOOT
from .pursuit import CHASING, FETCHING, FIGHTING, FLEEING


@group
class _Legs(NamedTuple):
    body: Body
    nearby: Nearby
    intent: Write[Intent]
    atlas: Atlas


@rule(When.ACTIVE_TICK, order=Phase.STEER + 40, stored_as="striking")
def attack_or_retreat(
    legs: _Legs,
    control: Control,
    deed: Deed,
    plan: Plan,
    where: Whereabouts,
    alarm: Alarm,
    tried: Write[Attempt],
    beliefs: Rows[Belief],
    catalog: Catalog,
    tuning: CourageTuning,
    now: Now,
) -> None:
    body, intent = legs.body, legs.intent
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
        _step_towards(legs, away, FLEEING)
    elif plan.reason == FIGHTING and seen >= 0 and beliefs[seen].activity != catalog.basics[0].felled:
        foe = beliefs[seen].at
        in_reach = within(body.at, foe, MELEE_TILES)
        if not in_reach and not within_view(body.at, foe, body.range_tiles):
            intent.stance = 0 if within(body.at, foe, MELEE_TILES + 1) else tuning.hurry
            _step_towards(legs, direction_to(body.at, foe), FIGHTING)
        elif now.tick + 1 >= deed.until:
            attempt(tried, SHOOT if body.range_tiles else ATTACK, alarm.foe, 0, 0, now)


@kernel
def _step_towards(legs: _Legs, direction: int, why: int) -> None:
    """Step that way, or as nearly as there is room to."""
    body, nearby, intent, atlas = legs
    for turn in (0, 1, 7, 2, 6):
        way = (direction + turn) % 8
        if can_step(atlas, body.at, way) and not nearby.crowded >> way & 1:
            intent.action, intent.direction, intent.reason = Action.STEP, way, why
            return
