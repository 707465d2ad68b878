"""What a pack may say of vessels."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from reachsim.api import Dock, Finding, MovingLocation, Name, Names, Pack, PlaceKind, Section


class Call(Dock):
    departs: Annotated[Names, Field(max_length=100)] = []
    """Times of day."""
    minutes: Annotated[int, Field(ge=1, le=1_000_000)] = 30
    """To the next call."""


class Vessel(MovingLocation):
    """A drawn place that moves. Its crew are its residents, and its one tile with `passage: gate` is its gangway."""

    calls: Annotated[list[Call], Field(min_length=1, max_length=100)]
    """It begins at the first, and goes round."""
    idle: bool = False
    """It lies at its first call until it is told to sail."""
    passengers_per_mille: Annotated[int, Field(ge=0, le=1000)] = 10
    """Of those who are free, and near enough to catch a departure."""

    def docks(self) -> dict[tuple[str | int, ...], Dock]:
        return {("calls", number): call for number, call in enumerate(self.calls)}


VESSELS: Section[dict[str, Vessel]] = Section("vessels", dict[Name, Vessel], {})


def check_vessels(pack: Pack) -> Iterator[Finding]:
    for key, vessel in VESSELS.of(pack).items():
        yield from ((("vessels", key, *path), message) for path, message in _mistakes(pack, vessel))


def _mistakes(pack: Pack, vessel: Vessel) -> Iterator[Finding]:
    if vessel.idle:
        if any(call.departs for call in vessel.calls) and not all(call.departs for call in vessel.calls):
            yield ("calls",), "give every call a time in `departs`, or none"
    elif len(vessel.calls) < 2:
        yield ("calls",), "it has nowhere to depart for; add a call, or say `idle: true`"
    for number, call in enumerate(vessel.calls):
        if not call.departs and not vessel.idle:
            yield ("calls", number), "it is docked here with no departure; give `departs` a time, or say `idle: true`"
        for place, time in enumerate(call.departs):
            if pack.minute_at(time) is None:
                yield ("calls", number, "departs", place), pack.not_a_time(time)
    has_saloon = any(
        place.kind == PlaceKind.SOCIAL for floor in vessel.levels.values() for place in floor.places.values()
    )
    if vessel.passengers_per_mille and len(vessel.calls) > 1 and not has_saloon:
        yield ("places",), "its passengers need a place of `kind: social`; add one, or say `passengers_per_mille: 0`"
