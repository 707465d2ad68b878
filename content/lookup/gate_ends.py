"""The ends of gates, and the docks of moving locations. Those on a generated map get their spots from its plan."""

from collections.abc import Iterator
from typing import NamedTuple

from ..reading.yaml_files import KeyPath
from ..schema.pack import Pack


class End(NamedTuple):
    path: KeyPath  # where the pack names it
    at: str  # a generated map, or a spawn point
    district: tuple[int, int]


def ends_of(pack: Pack) -> Iterator[End]:
    """Each gate's two, and then each moving location's docks."""
    for key, names in pack.gates.items():
        yield from (End(("gates", key, number), name, (0, 0)) for number, name in enumerate(names))
    for drawing, location in pack.moving.items():
        yield from (End((*drawing, *path), dock.at, dock.district) for path, dock in location.docks().items())


def berths_in(pack: Pack, map_key: str, district: tuple[int, int]) -> list[End]:
    """In the order that they stand in the district's terminal."""
    return [end for end in ends_of(pack) if (end.at, end.district) == (map_key, district)]
