"""What a pack may say of vessels."""

from typing import Annotated

from pydantic import Field

from .drawn_maps import Location
from .fields import District, Minutes, Model, Name, Names, PerMille
from .generated_maps import MAIN_MAP

MAX_BERTHS = 8  # gates and docks in one terminal


class Call(Model):
    at: Name = MAIN_MAP
    """A generated map, or a spawn point on a tile with `passage: gate`."""
    district: District = (0, 0)
    departs: Annotated[Names, Field(max_length=100)] = []
    """Times of day."""
    minutes: Minutes = 30
    """To the next call."""


class Vessel(Location):
    """A drawn place that moves. Its crew are its residents, and its one tile with `passage: gate` is its gangway."""

    calls: Annotated[list[Call], Field(min_length=1, max_length=100)]
    """It begins at the first, and goes round."""
    idle: bool = False
    """It lies at its first call until it is told to sail."""
    passengers_per_mille: PerMille = 10
    """Of those who are free, and near enough to catch a departure."""
