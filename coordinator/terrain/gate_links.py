"""Which gates lead where: the pack's own, and each moving location's to the dock where it lies or is bound."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...content.lookup.gate_ends import End, berths_in, ends_of
from ...content.lookup.walkable_areas import Surveys
from ...content.schema.drawn_maps import Passage
from ...state.spaces import FIRST_MOVING_SPACE
from ...state.spots import shifted, spot_at
from ...state.tables.records import Grid, as_ints
from ...workers.context import Context
from ...world.map.passages import Gates, gates_between
from ...world.map.plans import Marking
from ...world.map.regions import district_at


class Link(NamedTuple):
    inside: int
    dock: int
    is_open: bool


class GateLinks:
    def __init__(self, context: Context, on_change: Callable[[], None]) -> None:
        self._context, self._on_change = context, on_change
        self._fixed: list[list[int]] = []
        self.links: dict[int, Link] = {}  # by the moving location's space
        self.pairs: Grid = np.zeros((0, 2), np.int64)  # the ends of each open gate

    def districts(self) -> list[int]:
        """Those that hold a gate or a dock. They must be open before any is joined."""
        return [self._district_of(end) for end in ends_of(self._context.pack) if end.at in self._context.pack.generated]

    def join_fixed(self) -> None:
        ends = [self._spot_of(end) for end in ends_of(self._context.pack) if end.path[0] == "gates"]
        self._fixed = [ends[first : first + 2] for first in range(0, len(ends), 2)]
        self._update()

    def dock(self, key: tuple[str, str], number: int, is_open: bool) -> tuple[int, int]:
        pack = self._context.pack
        location, space = pack.moving[key], FIRST_MOVING_SPACE + list(pack.moving).index(key)
        ((x, y),) = Surveys(location, pack.palette)[location.z].passages(Passage.GATE)
        end = [end for end in ends_of(pack) if end.path[:2] == key][number]
        link = Link(spot_at(2 * x, 2 * y, location.z, space), self._spot_of(end), is_open)
        if self.links.get(space) != link:
            self.links[space] = link
            self._update()
        return link.inside, link.dock

    def _update(self) -> None:
        lying = [[link.inside, link.dock] for _, link in sorted(self.links.items()) if link.is_open]
        self.pairs = as_ints(self._fixed + lying).reshape(-1, 2)
        self._context.shared[Gates] = gates_between(self.pairs)
        self._on_change()

    def _district_of(self, end: End) -> int:
        return district_at(list(self._context.pack.generated).index(end.at), *end.district)

    def _spot_of(self, end: End) -> int:
        pack, sites = self._context.pack, self._context.sites
        if end.at not in pack.generated:
            return sites.spot(sites.find(end.at))
        plan = self._context.loaded_map.regions[self._district_of(end)]
        berths = [mark for mark in plan.marks if mark.kind in (Marking.GATE, Marking.DOCK)]
        mark = berths[berths_in(pack, end.at, end.district).index(end)]
        return shifted(int(plan.places["corner"][0]), 2 * mark.x, 2 * mark.y)
