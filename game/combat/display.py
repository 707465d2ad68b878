"""What players and the inspector are shown of a fight."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from reachsim.api import Array, Body, Direction, Me, SnapshotEvent, World, direction_to, row_of

from .alarms import Aim, Alarm
from .wounds import Blows, FightTuning, Health


def blow_events(world: World) -> Iterator[SnapshotEvent]:
    """Someone who sees only the attacker cannot tell whether a blow has landed."""
    blows = world.rows(Blows)
    for row in np.flatnonzero(blows["dealt"] == world.tick).tolist():
        blow, everyone, bodies = blows[row], world.rows(Me), world.rows(Body)
        attacker, target = everyone[row].id, row_of(everyone, blow.foe)
        weapon = {"weapon": list(world.pack.items)[blow.weapon - 1]} if blow.weapon else {}
        seen: dict[int, dict[str, Any]] = {attacker: {"attacker": bodies[row].alias or attacker, **weapon}}
        told = {}
        if target >= 0:
            seen[blow.foe] = {"target": bodies[target].alias or blow.foe, "landed": bool(blow.landed)}
            told[blow.foe] = {"direction": Direction(direction_to(bodies[target].at, bodies[row].at)).name.lower()}
        yield SnapshotEvent("blows", seen=seen, told=told, common={"landed": False}, interrupts=True)


def fight_loudness(world: World) -> Array:
    blows = world.rows(Blows)
    return np.where(blows["dealt"] == world.tick, blows["loudness"], 0)


def sheet(health: Health, tuning: FightTuning) -> dict[str, Any]:
    return {"health": [max(0, tuning.health - health.harm), tuning.health]}


def health_panel(health: Health, alarm: Alarm, tuning: FightTuning) -> list[dict[str, Any]]:
    if not health.harm and alarm.aim == Aim.CALM:
        return []
    return [
        {"health": max(0, tuning.health - health.harm), "aim": Aim(alarm.aim).name.lower(), "foe": alarm.foe or None}
    ]
