"""Steps on tiles, routes, furniture, and journeys without tiles."""

from reachsim.api import Feature

from .arrival import place_arrivals
from .doors import LOCKED, Latch, is_locked_out, is_shut, is_unlocked
from .driven import Arrive, GiveUp, goals
from .escape import escape_blocked_tile
from .steps import Gait, Intent, MovementTuning, movement, note_bodies, pose, ticks_to_walk
from .target_spots import choose_spot
from .travel import track_whereabouts, travel
from .walking import NO_WAY, walking

__all__ = [
    "LOCKED",
    "NO_WAY",
    "Arrive",
    "Gait",
    "GiveUp",
    "Intent",
    "Latch",
    "MovementTuning",
    "feature",
    "is_locked_out",
    "is_shut",
    "is_unlocked",
    "note_bodies",
    "pose",
    "ticks_to_walk",
]


feature = Feature(
    "movement",
    needs=["people"],
    rules=[escape_blocked_tile, movement, place_arrivals, travel, track_whereabouts, choose_spot, walking],
    inputs=[Arrive, GiveUp],
    goals=goals,
)
