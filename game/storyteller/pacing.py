"""Decides at each review whether there is to be trouble near a focus, and keeps the reason."""

import logging
from typing import Any

import numpy as np

from reachsim.api import (
    WALKING,
    Body,
    Catalog,
    Component,
    Control,
    FactNumber,
    Id,
    Int32,
    Me,
    Now,
    Reason,
    RefusedError,
    Tick,
    World,
    dice,
    is_street,
    mix,
    number_in,
    purpose,
    reason,
    ticks_in,
)
from reachsim.game.disguise import CLOTHES
from reachsim.game.people import Bond
from reachsim.game.staging import Stage, stage

from .pack_section import TROUBLES
from .stress import StorytellerTuning, Stress

QUIET = reason("storyteller", "the last trouble is too recent", stored_as="quiet")
STRESSED = reason("storyteller", "a focus has been through enough for now", stored_as="stressed")
LULL = reason("storyteller", "it lets the lull go on", stored_as="lull")
NOBODY = reason("storyteller", "no two people near a focus are free for it", stored_as="no cast")
CALM = reason("storyteller", "the storyteller found the foci calm", stored_as="calm")
_WORDS = {QUIET: "the last trouble is too recent", STRESSED: "a focus has been through enough for now"}
_WORDS |= {LULL: "it lets the lull go on", NOBODY: "no two people near a focus are free", CALM: "every focus is calm"}

_TROUBLE = purpose("trouble")

log = logging.getLogger("reachsim")


class Decision(Component, world=True, rows=16, stored_as="storyteller_decision"):
    """The storyteller's latest, newest first. One that only repeats the last takes its place."""

    why: Reason
    tick: Tick
    last_trouble: Tick
    stress: Int32  # the highest of any focus
    actor: Id
    target: Id
    kind: FactNumber


def pace_trouble(world: World) -> None:
    if world.tick % world.pack.time.ticks_per_minute:
        return
    now, tuning = world.lookup(Now), world.lookup(StorytellerTuning)
    if world.tick % ticks_in(now, tuning.review_minutes) or not (foci := world.rows(Control)["controller"] != 0).any():
        return
    stress, last = int(world.rows(Stress)["value"][foci].max()), int(world.rows(Decision)["last_trouble"][0])
    luck, order = dice(now, 0, _TROUBLE), None
    if world.tick - last < ticks_in(now, tuning.quiet_minutes):
        why = QUIET
    elif stress >= tuning.calm_below:
        why = STRESSED
    elif luck % 100 >= tuning.trouble_percent:
        why = LULL
    else:
        order = _staged(world, mix(luck))
        why = CALM if order else NOBODY
    rows: Any
    with world.edit(Decision) as rows:
        if order or rows[0].why != why:
            rows[1:] = rows[:-1].copy()
        parties = (order.actor, order.target, number_in(world.pack.facts, order.kind)) if order else (0, 0, 0)
        rows[0] = why, world.tick, world.tick if order else last, stress, *parties
    if order:
        log.info("the storyteller stages a %s at place %d, since %s", order.kind, order.place, _WORDS[why])


def _staged(world: World, luck: int) -> Stage | None:
    """Between two Active people at one place. The actor is whichever of them likes another there least."""
    pack, ids, bodies, bonds = world.pack, world.rows(Me)["id"], world.rows(Body), world.rows(Bond)
    troubles = {key: one for key, one in TROUBLES.of(pack).items() if key in pack.facts and pack.facts[key].occurrence}
    kinds = [key for key, trouble in troubles.items() for _ in range(trouble.share)]
    activities = np.asarray(world.lookup(Catalog).activities)
    is_free = (world.rows(Control)["controller"] == 0) & (world.rows(Control)["owned"] == 0) & (bodies["guard"] == 0)
    is_free &= ~is_street(bodies["place"]) & ~np.isin(ids, [one.resident or 0 for one in pack.cast.values()])
    is_free &= (bodies["activity"] == WALKING) | (activities["asleep"][bodies["activity"]] == 0)
    places, counts = np.unique(bodies["place"][is_free], return_counts=True)
    if not kinds or not len(places := places[counts >= 2]):
        return None
    place, kind = int(places[luck % len(places)]), kinds[mix(luck) % len(kinds)]
    there = np.flatnonzero(is_free & (bodies["place"] == place))
    liking = np.where(np.isin(bonds["other"][there], ids[there]), bonds["affinity"][there], 0)
    row, bond = np.unravel_index(liking.argmin(), liking.shape)
    actor, target = int(ids[there[row]]), int(bonds["other"][there[row], bond])
    if liking[row, bond] >= 0:  # with no grudge among them, it is any two
        actor, target = np.roll(ids[there], mix(luck + 1) % len(there))[:2].tolist()
    worn = ", ".join(key for key in troubles[kind].wearing if key in pack.items and key in CLOTHES.of(pack))
    try:
        stage(world, order := Stage(kind, actor, target, place, worn, 30), CALM)
    except RefusedError:
        return None
    return order


def decisions_panel(world: World) -> list[dict[str, Any]]:
    return [
        {"tick": one.tick, "staged": list(world.pack.facts)[one.kind - 1] if one.kind else None, "why": _WORDS[one.why]}
        | {"stress": one.stress, "actor": one.actor or None, "target": one.target or None}
        for one in world.rows(Decision)
        if one.why
    ]
