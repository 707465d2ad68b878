"""A percept: all that one character perceives and knows on one tick, and nothing else."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ....state.spots import same_floor, x_of, y_of
from ....state.tables.records import Array, Ints

Fields = dict[str, int | str]  # the columns of a game's own that are shown


@dataclass
class FieldOfView:
    stance: tuple[int, ...]  # what it was worked out from
    corner: int
    tiles: Array  # palette numbers for whole pages, [y, x] from the corner; 0 where nothing is in view
    asleep: bool
    below: tuple[int, Array] | None = None  # the same two for the floor beneath, where open air shows it
    remembered: bool = False

    def number_at(self, spot: int) -> int:
        return int(self.tiles[y_of(spot) - y_of(self.corner), x_of(spot) - x_of(self.corner)])

    def shows(self, spots: Ints) -> Array:
        east, south = x_of(spots) - x_of(self.corner), y_of(spots) - y_of(self.corner)  # type: ignore[arg-type]
        height, width = self.tiles.shape
        inside = (east >= 0) & (east < width) & (south >= 0) & (south < height)
        inside &= same_floor(spots, self.corner)  # type: ignore[arg-type]
        shown: Array = inside & (self.tiles[south * inside, east * inside] != 0)
        return shown


class Figure(NamedTuple):
    """What can be seen of a person."""

    id: int
    at: int
    facing: int
    posture: int
    activity: int
    stance: int
    guard: int
    company: int  # 0 unless the other is in view too
    looks: int  # as they were born, or 0 if they are dressed otherwise
    dressed: int  # then this is their description
    masked: bool
    keys: Fields  # the columns that are shown as keys of the entity
    fields: Fields


class Trace(NamedTuple):
    """Somebody who is sensed, and not made out."""

    at: int
    sense: int
    outline: tuple[int, ...]  # their facing and posture, if the sense shows those


class Sheet(NamedTuple):
    """What they know of themselves."""

    shown: dict[str, Any]
    range_tiles: int
    verbs: list[bool]  # which of the game's they can use now


class Percept(NamedTuple):
    tick: int
    minute: int
    me: Figure
    place: int
    means: int
    goal: int
    floors: range  # that the stairs or the lift underfoot lead to
    world: Fields
    view: FieldOfView
    figures: list[Figure]
    traces: list[Trace]
    events: dict[str, Any]  # the features', by key
    sheet: Sheet
    sounds: list[tuple[str, int, bool]]  # kind, direction, and whether it is near
    pages: list[tuple[int, Array]]  # the corner and tiles of each remembered page that may have changed
    names: dict[int, str]  # the same object for as long as they do not change, like the three below
    people: Array  # their `Belief` rows, with the empty ones
    facts: Array
    claims: Array
    thoughts: Array  # of this tick, like the two below
    mail: Array
    examined: tuple[int, int] | None  # a person, or else a spot
    outcome: tuple[int, int] | None  # the line that says how their deed went, and its item
