"""The pack's `trees` section, and the lookup that gives it to rules."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import NonNegativeInt

from reachsim.api import Finding, Model, Name, Pack, Record, Rows, Section, Spot, spot_at


class Tree(Model):
    x: NonNegativeInt
    y: NonNegativeInt
    apples: NonNegativeInt = 0

    @property
    def spot(self) -> int:
        return spot_at(2 * self.x, 2 * self.y, 0, 1)  # a drawn square is two tiles wide; the first location is space 1


TREES: Section[dict[str, Tree]] = Section("trees", dict[Name, Tree], {}, about="The apple trees, by name.")


def check_trees(pack: Pack) -> Iterator[Finding]:
    taken: dict[int, str] = {}
    for name, tree in TREES.of(pack).items():
        if (first := taken.setdefault(tree.spot, name)) != name:
            yield ("trees", name), f"{first} grows there already"


class Trunk(Record):
    at: Spot


class Grove(NamedTuple):
    trunks: Rows[Trunk]

    @classmethod
    def from_pack(cls, pack: Pack) -> "Grove":
        spots = [tree.spot for tree in TREES.of(pack).values()]
        return cls(Trunk.array(len(spots), at=spots))
