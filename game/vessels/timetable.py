"""Vessels keep their timetables, and a gangway is a gate for as long as its vessel lies at a dock."""

from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from reachsim.api import (
    LAST_TICK,
    MINUTES_PER_DAY,
    Atlas,
    Component,
    Id,
    Input,
    Int8,
    Int16,
    Now,
    Pack,
    PlaceKind,
    Record,
    RefusedError,
    Rows,
    Spot,
    Tick,
    World,
    check_name,
    places_in,
    position_of,
    streets_at,
)

from .pack_section import VESSELS, Vessel


class Motion(IntEnum):
    DOCKED = 0
    UNDER_WAY = 1
    IDLE = 2


class Voyage(Component, table="voyages"):
    """A vessel's id is its place in the pack, counting from 1."""

    since: Tick
    until: Tick  # when it departs or arrives; 0 while it is idle
    call: Int8  # where it lies, or is bound
    motion: Int8 = Motion.DOCKED
    laid_up: Int8  # it is to lie idle wherever it is, or next arrives


class Sailing(Record):
    gangway: Spot
    dock: Spot  # where it lies, or is bound
    saloon: Id  # 0 if it has none
    until: Tick  # when it departs or arrives
    passengers_per_mille: Int16
    motion: Int8 = Motion.DOCKED


class Vessels(NamedTuple):
    """What rules know of vessels. The timetable is public, so anyone may act on it."""

    rows: Rows[Sailing]  # in the pack's order

    @classmethod
    def from_pack(cls, pack: Pack) -> "Vessels":
        return cls(Sailing.array(0))  # until `dock_vessels` publishes it


class _Order(Input):
    vessel: str

    def check(self, pack: Pack) -> None:
        check_name("vessel", self.vessel, VESSELS.of(pack))

    def _find(self, world: World) -> tuple[int, Vessel]:
        vessels = VESSELS.of(world.pack)
        return list(vessels).index(self.vessel) + 1, vessels[self.vessel]


class Sail(_Order):
    """Have a vessel depart now, and keep to its timetable from then on."""

    def apply(self, world: World) -> None:
        number, vessel = self._find(world)
        if len(vessel.calls) < 2:
            raise RefusedError("no_route", f"{self.vessel} has only one call")
        with world.edit(Voyage, number) as voyage:
            voyage.laid_up = 0
            if voyage.motion != Motion.UNDER_WAY:
                _depart(world, vessel, voyage)
        dock_vessels(world)


class LayUp(_Order):
    """Have a vessel lie idle where it is, or where it next arrives."""

    def apply(self, world: World) -> None:
        number, vessel = self._find(world)
        with world.edit(Voyage, number) as voyage:
            voyage.laid_up = 1
            if voyage.motion == Motion.DOCKED:
                _arrive(world, vessel, voyage)
        dock_vessels(world)


def start_voyages(world: World) -> None:
    for number, vessel in enumerate(VESSELS.of(world.pack).values(), 1):
        with world.edit(Voyage, number) as voyage:
            voyage.laid_up = vessel.idle
            _arrive(world, vessel, voyage)


def keep_timetables(world: World) -> None:
    untils = np.asarray(world.lookup(Vessels).rows)["until"].tolist()
    if due := [row for row, until in enumerate(untils) if 0 < until <= world.tick]:
        vessels = list(VESSELS.of(world.pack).values())
        for row in due:
            with world.edit(Voyage, row + 1) as voyage:
                (_arrive if voyage.motion == Motion.UNDER_WAY else _depart)(world, vessels[row], voyage)
        dock_vessels(world)


def dock_vessels(world: World) -> None:
    """Open or close each gangway, and tell the rules."""
    vessels, atlas = VESSELS.of(world.pack), world.lookup(Atlas)
    rows = Sailing.array(len(vessels))
    for row, (key, vessel), voyage in zip(rows, vessels.items(), world.rows(Voyage), strict=True):
        row.gangway, row.dock = world.dock(VESSELS, key, voyage.call, is_open=voyage.motion != Motion.UNDER_WAY)
        places = (atlas.places[number] for number in places_in(atlas, streets_at(row.gangway)))
        row.saloon = next((place.id for place in places if place.kind == PlaceKind.SOCIAL), 0)
        row.until, row.motion, row.passengers_per_mille = voyage.until, voyage.motion, vessel.passengers_per_mille
    world.publish(Vessels(rows))


def vessels_panel(world: World) -> list[dict[str, Any]]:
    return [
        {
            "vessel": key,
            "motion": Motion(row.motion).name.lower(),
            "gangway": position_of(row.gangway),
            "dock": position_of(row.dock),
            "until": row.until or None,
        }
        for key, row in zip(VESSELS.of(world.pack), world.lookup(Vessels).rows, strict=True)
    ]


def _depart(world: World, vessel: Vessel, voyage: Voyage) -> None:
    ticks = vessel.calls[voyage.call].minutes * world.lookup(Now).ticks_per_minute
    voyage.motion, voyage.since, voyage.until = Motion.UNDER_WAY, world.tick, min(world.tick + ticks, LAST_TICK)
    voyage.call = (voyage.call + 1) % len(vessel.calls)


def _arrive(world: World, vessel: Vessel, voyage: Voyage) -> None:
    now, times = world.lookup(Now), vessel.calls[voyage.call].departs
    voyage.motion, voyage.since, voyage.until = Motion.IDLE, now.tick, 0
    if times and not voyage.laid_up:
        wait = min(((world.pack.minute_at(time) or 0) - now.minute - 1) % MINUTES_PER_DAY + 1 for time in times)
        voyage.motion = Motion.DOCKED
        voyage.until = now.tick - now.tick % now.ticks_per_minute + wait * now.ticks_per_minute
