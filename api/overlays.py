"""What lies over the world."""

from typing import NamedTuple

from ..content.schema.overlays import Damage
from ..coordinator.authority import Authority
from ..state.spots import Position, position_of
from ..state.terrain import DamageStage


class OverlayState(NamedTuple):
    kind: str
    at: Position
    radius: int  # in tiles; 0 for an annex
    began: int  # a tick
    stage: str | None  # of damage: active, aftermath, stabilised, reconstruction or scar


def overlays_of(authority: Authority) -> list[OverlayState]:
    landscape, rows = authority.ground.landscape, []
    for overlay in landscape.overlays:
        key, kind = landscape.kinds[overlay.kind - 1]
        stage = DamageStage(overlay.stage).name.lower() if isinstance(kind, Damage) else None
        rows.append(OverlayState(key, position_of(overlay.at), overlay.radius, overlay.began, stage))
    return rows
