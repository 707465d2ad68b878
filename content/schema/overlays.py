"""What a pack may lay over the world: damage, shocks, and annexes."""

from enum import IntEnum
from typing import Annotated, Literal

from pydantic import Field

from .drawn_maps import Location
from .fields import District, Factor, Minutes, Model, Name, Percent, PerMille, Share, by_name

MAX_RADIUS_TILES, MAX_SHOCK_TILES = 64, 256
ANNEX_METRES, VACANT_LOTS = 20, 2


class Look(Model):
    """What damaged ground is like for a while. Where it names no tile, the ground is as it was."""

    floor: Name | None = None
    """In place of floors, doors and furniture."""
    wall: Name | None = None
    above: Name | None = None
    """In place of the floor or roof overhead."""
    percent: Percent = 100
    """Of the damaged ground."""


class Spell(Look):
    minutes: Minutes
    closes: bool = False
    """Whether people keep away from the places that it touches."""


class Damage(Model):
    radius_tiles: Annotated[int, Field(ge=1, le=MAX_RADIUS_TILES)] = 10
    intensity: Annotated[int, Field(ge=1, le=100)] = 60
    """The percent of its radius within which nothing is spared."""
    spreads: bool = False
    """It grows to its radius while it is active."""
    falls: bool = False
    """It lies to one side of where it began."""
    fact: Name | None = None
    """What witnesses learn. With four values, they stand for the streets, a home, a workplace and a social place."""
    loudness: Annotated[int, Field(ge=0, le=1000)] = 0
    active: Spell
    aftermath: Spell
    stabilised: Spell
    reconstruction: Spell
    scar: Look

    @property
    def spells(self) -> tuple[Spell, ...]:
        return self.active, self.aftermath, self.stabilised, self.reconstruction


class ShockKind(IntEnum):
    ECONOMIC = 0
    POLITICAL = 1
    MIGRATION = 2


class Shock(Model):
    """It changes some of those who live within its radius. A migration replaces them."""

    kind: Annotated[ShockKind, *by_name(ShockKind)]
    radius_tiles: Annotated[int, Field(ge=1, le=MAX_SHOCK_TILES)] = 64
    intensity: Annotated[int, Field(ge=1, le=100)] = 40
    """The percent of residents whom it touches."""
    roles: dict[Name, Share] = {}
    factions: dict[Name, PerMille] = {}
    means_percent: Factor = 100


class Annex(Location):
    """A drawn place that is built on a vacant lot."""

    district: District | None = None
    """Where it stands from the start. Without one, it waits for an event or an input."""
    front: Literal["north", "east", "south", "west"] | None = None
    """The side of the drawing that is turned to face the street. Without it, it stands as drawn."""
