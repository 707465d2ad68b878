"""Tunables: a rule declares the numbers it needs, and the pack's `tuning` section supplies them."""

from dataclasses import dataclass
from enum import Enum
from typing import Annotated, ClassVar

import numpy as np

from ..tables.records import Record

MAX_SIGHT_TILES = 256


@dataclass(frozen=True)
class Within:
    """Bounds a tunable or an input's field, as in `Annotated[Int32, Within(1, 10)]`. Both ends are included."""

    low: int
    high: int


class Naming(Enum):
    """The pack gives a name, and the rule gets the number that stands for it."""

    FACT = "fact"
    KIND = "kind of occurrence"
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


FactKey = Annotated[int, np.int64, Naming.FACT]  # as in `FactBelief.fact`
KindKey = Annotated[int, np.int64, Naming.KIND]  # for `report`; by default the kind that the column is named for, or 0
CastKey = Annotated[int, np.int64, Naming.MEMBER]  # their id
PeopleKey = Annotated[int, np.int64, Naming.PEOPLE]  # for `belongs`
ActivityKey = Annotated[int, np.int64, Naming.ACTIVITY]  # as in `Body.activity`
StartKey = Annotated[int, np.int64, Naming.START]  # for `spawn`
OverlayKey = Annotated[int, np.int64, Naming.OVERLAY]  # for `overlay`
LineKey = Annotated[int, np.int64, Naming.LINE]  # for `say` and `think`
ItemKey = Annotated[int, np.int64, Naming.ITEM]  # as in `Item.item`
SkillKey = Annotated[int, np.int64, Naming.SKILL]  # for `level_of`
StanceKey = Annotated[int, np.int64, Naming.STANCE]  # as in `Body.stance`
SiteKey = Annotated[int, np.int64, Naming.SITE]  # a spot to stand on
TimeOfDay = Annotated[int, np.int64, Naming.TIME]  # minutes after midnight

Amount = Annotated[int, np.int64, Within(0, 1_000_000)]  # from 0 to a million
Positive = Annotated[int, np.int64, Within(1, 1_000_000)]  # from 1 to a million
Signed = Annotated[int, np.int64, Within(-1_000_000, 1_000_000)]  # up to a million either way
Percent = Annotated[int, np.int64, Within(0, 100)]  # from 0 to 100
PerMille = Annotated[int, np.int64, Within(0, 1000)]  # from 0 to 1,000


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
    """How far characters see: in a cone ahead, and all round."""

    range_tiles: Annotated[int, np.int64, Within(0, MAX_SIGHT_TILES)]
    cone_degrees: Annotated[int, np.int64, Within(0, 360)]
    all_round_tiles: Annotated[int, np.int64, Within(0, MAX_SIGHT_TILES)]
