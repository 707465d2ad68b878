"""The verbs that a snapshot offers, with the people and tiles that each could be used on."""

from itertools import compress
from typing import Any

from ....protocol.replies import VerbInReach
from ....state.characters import WALKING
from ....state.rules.verbs import On
from ....state.spots import tiles_apart
from ....state.tables.records import as_ints, plain_rows
from ....world.gear_lookup import RANGED
from ....world.verb_conditions import target_kinds, target_obstacle
from ...context import Context
from .percept import Percept, Sheet
from .remembered_tiles import things_within

_TILES = (~(On.PERSON | On.FALLEN)).value


class VerbsInReach:
    def __init__(self, context: Context) -> None:
        verbs = zip(context.book.verbs.values(), plain_rows(context.gear.verbs), strict=True)
        self._all = [(verb.name, verb.topic.name.lower(), row) for verb, row in verbs]
        self._things = as_ints(context.loaded_map.palette.types["thing"])  # the bits of `On`, by palette number
        self._kinds = {one: target_kinds(one, context.catalog) for one in range(WALKING, len(context.pack.activities))}
        self._usable: list[tuple[str, str, Any]] = []
        self._searches: list[tuple[int, int]] = []  # for each of those: the square of its reach, and the kinds of tile
        self._tiles: dict[tuple[int, int], list[list[int]]] = {}
        self._farthest = self._farthest_on_tiles = 0
        self._offers: tuple[object, list[VerbInReach]] = None, []  # with who was near

    def choose(self, sheet: Sheet) -> None:
        """Whenever the sheet has changed."""
        self._usable = list(compress(self._all, sheet.verbs))
        reaches = [
            (sheet.range_tiles if verb.reach_tiles == RANGED else verb.reach_tiles, verb.on & _TILES)
            for *_, verb in self._usable
        ]
        self._searches = [(reach * reach, kinds) for reach, kinds in reaches]
        self._farthest = max((reach for reach, _ in reaches), default=0)
        self._farthest_on_tiles = max((reach for reach, kinds in reaches if kinds), default=0)

    def look_around(self, percept: Percept) -> None:
        """Whenever that has, or the view."""
        around = things_within(percept.view, self._things, percept.me.at, self._farthest_on_tiles, _TILES)
        self._offers, self._tiles = (
            (None, []),
            {
                (most, kinds): [[x, y] for x, y, square, thing in around if square <= most and thing & kinds]
                for most, kinds in (set(self._searches) if around else ())
                if kinds
            },
        )

    def in_reach(self, percept: Percept) -> list[VerbInReach]:
        at, ranged = percept.me.at, percept.sheet.range_tiles
        near = [
            (one.id, one.at, self._kinds[one.activity])
            for one in percept.figures
            if tiles_apart(at, one.at) <= self._farthest
        ]
        if near != self._offers[0]:
            self._offers = near, []
            for (name, topic, verb), search in zip(self._usable, self._searches, strict=True):
                targets = [who for who, spot, kinds in near if not target_obstacle(verb, at, ranged, spot, kinds)]
                if (tiles := self._tiles.get(search)) or targets:
                    self._offers[1].append({"verb": name, "topic": topic, "targets": targets, "tiles": tiles or []})
        return self._offers[1]
