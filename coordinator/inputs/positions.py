"""Fills in the floor and the space that an input's position leaves out."""

from ...state.features.inputs import PartialPosition
from ...state.spots import Position, position_of, spot_at
from ...workers.context import Context
from ..tiers.anchors import start_spot


def spot_near(at: Position, own: int) -> int:
    """For what a character does: what is left out is as at their `own` spot."""
    given = at.given if isinstance(at, PartialPosition) else len(at)
    return spot_at(*at[:given], *position_of(own)[given:])


def spot_in_world(context: Context, at: Position) -> int:
    """On the ground floor of the districts, or in a pack that has none, where the game begins."""
    return spot_at(*at) if context.pack.districts else spot_near(at, start_spot(context))
