"""What a player finds in the container or the pockets that they have their hands in."""

from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np

from reachsim.api import Atlas, Body, Deed, Gear, Item, Me, SnapshotEvent, World, corner_of, row_of, tile_at, x_of, y_of
from reachsim.game.skills_and_items import named_items

from .containers import Stock
from .verbs import PUT, SEARCH, TAKE


def contents_events(world: World) -> Iterator[SnapshotEvent]:
    deeds = world.rows(Deed)
    for row in np.flatnonzero(deeds["tick"] == world.tick).tolist():
        deed = deeds[row]
        if deed.verb in (SEARCH, TAKE, PUT):
            counts = _carried(world, deed.target) if deed.target else _stocked(world, deed.at)
            found = {"x": x_of(deed.at), "y": y_of(deed.at), "items": named_items(world.pack, counts)}
            found |= {"target": _seen_as(world, deed.target)} if deed.target else {}
            yield SnapshotEvent("contents", told={int(world.rows(Me)[row].id): found}, single=True)


def _seen_as(world: World, who: int) -> int:
    row = row_of(world.rows(Me), who)
    return int(world.rows(Body)[row].alias or who) if row >= 0 else who


def _carried(world: World, who: int) -> list[tuple[int, int]]:
    row = row_of(world.rows(Me), who)
    return [(held.item, held.count) for held in world.rows(Item)[row]] if row >= 0 else []


def _stocked(world: World, spot: int) -> Iterable[tuple[int, int]]:
    gear, stocks, counts = world.lookup(Gear), world.rows(Stock), Counter[int]()
    hoard = gear.hoards[tile_at(world.lookup(Atlas), spot).hoard]
    changes = stocks[stocks["at"] == corner_of(spot, 2)][["item", "count"]].tolist()
    for item, count in np.asarray(gear.holdings)[hoard.first : hoard.stop].tolist() + changes:
        counts[item] += count
    return counts.items()
