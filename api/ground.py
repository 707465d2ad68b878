"""What lies over the world, and where its vessels are."""

from typing import NamedTuple

from ..content.schema.overlays import Damage
from ..coordinator.authority import Authority
from ..state.spots import Position, position_of
from ..state.terrain import Motion, Stage
from ..world.vessels import Vessels


class OverlayState(NamedTuple):
    kind: str
    at: Position
    radius: int  # in tiles; 0 for an annex
    began: int  # a tick
    stage: str | None  # of damage: active, aftermath, stabilised, reconstruction or scar


class VesselState(NamedTuple):
    motion: str  # docked, under_way or idle
    gangway: Position
    dock: Position  # where it lies, or is bound
    until: int | None  # the tick on which it departs or arrives


def overlays_of(authority: Authority) -> list[OverlayState]:
    landscape, rows = authority.ground.landscape, []
    for overlay in landscape.overlays:
        key, kind = landscape.kinds[overlay.kind - 1]
        stage = Stage(overlay.stage).name.lower() if isinstance(kind, Damage) else None
        rows.append(OverlayState(key, position_of(overlay.at), overlay.radius, overlay.began, stage))
    return rows


def vessels_of(authority: Authority) -> dict[str, VesselState]:
    return {
        key: VesselState(
            Motion(row.motion).name.lower(), position_of(row.gangway), position_of(row.dock), row.until or None
        )
        for key, row in zip(authority.stage.pack.vessels, authority.stage.shared[Vessels].rows, strict=True)
    }
