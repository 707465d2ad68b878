"""What damage makes of tiles. It is a function of its row and of position, so chunks agree with each other."""

from itertools import accumulate

import numpy as np

from ...content.schema.drawn_maps import TileKind
from ...content.schema.overlays import Damage, Look
from ...state.spots import EAST, SOUTH, shifted, x_of, y_of, z_of
from ...state.tables.records import Array
from ...state.terrain import DamageStage, Overlay
from ..generator.noise import Window, speckle
from ..map.atlas import CHUNK_METRES
from ..map.palette import Palette


def advance(damage: Damage, overlay: Overlay, tick: int, ticks_per_minute: int) -> None:
    """Bring a row up to `tick`. While it is active it is due every minute, to spread and to be noticed."""
    minutes, ends = (tick - overlay.began) // ticks_per_minute, list(accumulate(one.minutes for one in damage.spells))
    overlay.stage, overlay.extent = max(overlay.stage, sum(end <= minutes for end in ends)), overlay.radius
    if overlay.stage == DamageStage.ACTIVE and damage.spreads:
        overlay.extent = min(overlay.radius, 2 + 2 * overlay.radius * minutes // damage.active.minutes)
    due = minutes + 1 if overlay.stage == DamageStage.ACTIVE else [*ends, 0][overlay.stage]
    overlay.due = due and min(overlay.began + due * ticks_per_minute, np.iinfo(np.int32).max)


def look_of(damage: Damage, overlay: Overlay) -> Look:
    return (*damage.spells, damage.scar)[overlay.stage]


def centre_of(damage: Damage, overlay: Overlay) -> int:
    aside = overlay.radius * (10 if overlay.direction % 2 else 14) // 20 if damage.falls else 0
    return shifted(overlay.at, EAST[overlay.direction] * aside, SOUTH[overlay.direction] * aside)


def inflict(tiles: Array, corner: int, damage: Damage, overlay: Overlay, palette: Palette) -> None:
    """Change a chunk in place. Ways between floors, open air, water and rock are spared."""
    look, centre, was = look_of(damage, overlay), centre_of(damage, overlay), palette.types[tiles]
    window = Window(x_of(corner) // 2, y_of(corner) // 2, CHUNK_METRES, CHUNK_METRES)
    apart = np.sqrt((2 * window.xs - x_of(centre)) ** 2 + (2 * window.ys - y_of(centre)) ** 2).astype(np.int64)
    fringe = overlay.radius - overlay.radius * overlay.intensity // 100
    struck = speckle(overlay.luck, window.xs, window.ys) * fringe <= 100 * (overlay.radius - apart)
    struck &= (apart <= overlay.extent) & (speckle(overlay.luck + 1, window.xs, window.ys) < look.percent)
    struck &= (was["kind"] != TileKind.VOID) & (was["passage"] == 0)
    walls, plain = was["kind"] == TileKind.WALL, was["kind"] == TileKind.FLOOR
    # Doors and furniture are back by the time that it has healed.
    floors = plain & (was["cost"] > 0) | (~walls & ~plain & (overlay.stage < DamageStage.RECONSTRUCTION))
    parts = {0: ((look.floor, floors), (look.wall, walls)), 1: ((look.above, ~walls),)}
    for name, chosen in parts.get(z_of(corner) - z_of(centre), ()):
        if name:
            tiles[struck & chosen] = palette.shared[name]
