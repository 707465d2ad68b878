"""What hangs on each tree, and the inputs that change it. This part is plain Python, on the coordinator."""

from collections.abc import Iterator
from typing import Annotated

from reachsim.api import (
    NEVER,
    Body,
    Component,
    Input,
    Int32,
    Pack,
    PlayerInput,
    RefusedError,
    SnapshotEvent,
    Tick,
    Within,
    World,
    check_name,
    tiles_apart,
)

from .eating import FruitTuning, Windfall
from .trees import TREES


class Crop(Component, table="crops"):
    """A tree's id is its place in the pack, counting from 1."""

    apples: Int32
    shaken: Tick = NEVER


class Shake(PlayerInput):
    """Bring down an apple from a tree that is within reach."""

    tree: str

    def check(self, pack: Pack) -> None:
        check_name("tree", self.tree, TREES.of(pack))

    def apply(self, world: World) -> None:
        trunk, body = TREES.of(world.pack)[self.tree].spot, world.read(Body, self.character)
        if tiles_apart(body.at, trunk) > world.lookup(FruitTuning).reach_tiles:
            raise RefusedError("too_far", "you cannot reach that tree")
        with world.edit(Crop, _id_of(self.tree, world)) as crop:
            if not crop.apples:
                raise RefusedError("bare", "there is nothing on it")
            crop.apples, crop.shaken = crop.apples - 1, world.tick
        world.send(Windfall, self.character, apples=1)


class Ripen(Input):
    """For an operator: hang more apples on a tree."""

    tree: str
    apples: Annotated[int, Within(1, 100)] = 1

    def check(self, pack: Pack) -> None:
        check_name("tree", self.tree, TREES.of(pack))

    def apply(self, world: World) -> None:
        with world.edit(Crop, _id_of(self.tree, world)) as crop:
            crop.apples += self.apples


def plant_trees(world: World) -> None:
    for name, tree in TREES.of(world.pack).items():
        with world.edit(Crop, _id_of(name, world)) as crop:
            crop.apples = tree.apples


def thuds(world: World) -> Iterator[SnapshotEvent]:
    for (name, tree), crop in zip(TREES.of(world.pack).items(), world.rows(Crop), strict=True):
        if crop.shaken == world.tick:
            yield SnapshotEvent("thuds", seen_at={tree.spot: {"tree": name}})


def crop_panel(world: World) -> list[dict[str, object]]:
    crops = zip(TREES.of(world.pack), world.rows(Crop), strict=True)
    return [{"tree": name, "apples": crop.apples} for name, crop in crops]


def _id_of(tree: str, world: World) -> int:
    return list(TREES.of(world.pack)).index(tree) + 1
