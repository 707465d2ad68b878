"""Tunables: a rule declares the numbers it needs, and the pack's `tuning` section supplies them."""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated, ClassVar

import numpy as np

from ..tables.records import Record

MAX_SIGHT_TILES = 256


@dataclass(frozen=True)
class Within:
    low: int
    high: int


class Naming(Enum):
    """The pack gives a name, and the rule gets the number that stands for it."""

    FACT = "fact"
    MEMBER = "member of the cast"
    PEOPLE = "member of the cast, tag, faction or role"
    ACTIVITY = "activity"
    START = "start"
    OVERLAY = "damage, shock or annex"
    LINE = "line"
    ITEM = "item"
    SKILL = "skill"
    STANCE = "stance"
    SITE = "site"
    TIME = "time"


FactKey = Annotated[int, np.int64, Naming.FACT]
CastKey = Annotated[int, np.int64, Naming.MEMBER]  # their id
PeopleKey = Annotated[int, np.int64, Naming.PEOPLE]  # for `belongs`
ActivityKey = Annotated[int, np.int64, Naming.ACTIVITY]
StartKey = Annotated[int, np.int64, Naming.START]
OverlayKey = Annotated[int, np.int64, Naming.OVERLAY]
LineKey = Annotated[int, np.int64, Naming.LINE]
ItemKey = Annotated[int, np.int64, Naming.ITEM]
SkillKey = Annotated[int, np.int64, Naming.SKILL]
StanceKey = Annotated[int, np.int64, Naming.STANCE]
SiteKey = Annotated[int, np.int64, Naming.SITE]  # a spot to stand on
TimeOfDay = Annotated[int, np.int64, Naming.TIME]  # minutes after midnight

Amount = Annotated[int, np.int64, Within(0, 1_000_000)]
Positive = Annotated[int, np.int64, Within(1, 1_000_000)]
Signed = Annotated[int, np.int64, Within(-1_000_000, 1_000_000)]
Percent = Annotated[int, np.int64, Within(0, 100)]
PerMille = Annotated[int, np.int64, Within(0, 1000)]


class Tuning(Record):
    """The numbers under `tuning.<section>` in the pack. A column without a default must be given there."""

    section: ClassVar[str]

    def __init_subclass__(cls, *, section: str) -> None:
        super().__init_subclass__()
        cls.section = section


class TierTuning(Tuning, section="tiers"):
    review_ticks: Annotated[int, np.int64, Within(1, 10)]
    margin_tiles: Amount
    hysteresis_tiles: Amount
    dwell_ticks: Annotated[int, np.int64, Within(5, 1_000_000)]
    active_recency_minutes: Amount
    background_recency_minutes: Amount
    thaws_per_tick: Positive


class SightTuning(Tuning, section="sight"):
    range_tiles: Annotated[int, np.int64, Within(0, MAX_SIGHT_TILES)]
    cone_degrees: Annotated[int, np.int64, Within(0, 360)]
    all_round_tiles: Annotated[int, np.int64, Within(0, MAX_SIGHT_TILES)]
