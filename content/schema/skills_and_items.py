"""What a pack may say of stealth, senses, skills and items."""

from enum import IntEnum
from typing import Annotated, Literal

from pydantic import Field

from ...state.rules.tuning import MAX_SIGHT_TILES
from .fields import Factor, Model, Name, Names, Percent, between, by_name

MAX_SENSES, MAX_LOCKS = 7, 62
PostureName = Literal["standing", "seated", "prone"]
Tiles = Annotated[int, Field(ge=0, le=MAX_SIGHT_TILES)]


class Detail(IntEnum):
    """How much a sense shows of a person."""

    NOTHING = 0
    PRESENCE = 1  # where somebody is
    OUTLINE = 2  # and their facing and posture
    EVERYTHING = 3  # that sight gives


class Material(Model):
    noise_percent: Annotated[int, Field(ge=0, le=1000)] = 100
    """How far footsteps carry."""
    visible_percent: Percent = 100
    """From how far away someone is noticed."""


class Gait(Material):
    step_percent: Factor = 100
    """How long a step takes."""


class Stance(Gait):
    posture: Literal["standing", "prone"] = "standing"
    heedless: bool = False
    """No verbs, fewer thoughts, and anomalies strike them only afterwards."""


class Sense(Model):
    """A way of perceiving that some have besides sight."""

    range_tiles: Tiles
    """It reaches no further than sight, since people are on tiles only that far."""
    cone_degrees: Annotated[int, Field(ge=0, le=360)] = 360
    walls: Annotated[int, Field(ge=0, le=8)] = 0
    """How many it goes through."""
    shows: Annotated[Detail, *by_name(Detail, without="nothing")] = Detail.PRESENCE


class Skill(Model):
    level: Annotated[tuple[int, int], between(0, 100)] = (30, 70)
    """What people have unless their role, start or part says otherwise."""
    gates: dict[Name, Percent] = {}
    """Verbs that nobody below a level can use."""


class Item(Model):
    worth: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    damage: Annotated[int, Field(ge=0, le=10_000)] = 0
    """Makes it a weapon."""
    range_tiles: Tiles = 0
    """Makes it one to shoot with."""
    ticks: Annotated[int, Field(ge=1, le=1000)] = 8
    """Between two blows."""
    loudness: Annotated[int, Field(ge=0, le=1000)] = 12
    lethal: bool = False
    senses: Names = []
    """That whoever carries it has."""


class Gifts(Model):
    """What someone begins with. A start's or a part's come on top of their role's."""

    skills: dict[Name, Percent] = {}
    senses: Names = []
    items: Annotated[Names, Field(max_length=100)] = []
    power: Annotated[int, Field(ge=0, le=9)] | None = None
    """A tier. Each multiplies the damage that they deal to those below, and divides what they take."""
