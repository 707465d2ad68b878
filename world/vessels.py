"""Vessels as rules see them. The timetable is public, so anyone may act on it."""

from typing import NamedTuple

from ..state.tables.records import Id, Int8, Int16, Record, Rows, Spot, Tick
from ..state.terrain import Motion


class Sailing(Record):
    gangway: Spot
    dock: Spot  # where it lies, or is bound
    saloon: Id  # 0 if it has none
    until: Tick  # when it departs or arrives
    passengers_per_mille: Int16
    motion: Int8 = Motion.DOCKED


class Vessels(NamedTuple):
    rows: Rows[Sailing]  # in the pack's order
