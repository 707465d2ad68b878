"""What players' characters remember beyond their beliefs."""

from collections import Counter
from typing import NamedTuple

from ...content.schema.skills_and_items import Detail
from ...state.tables.live import Tables
from ...workers.active.snapshots.percept import FieldOfView
from ...workers.context import Context
from ...world.senses.sight import Cones
from ..authority_part import Part


class NewPages(NamedTuple):
    """The last that changed for one character."""

    tick: int
    tick_before: int  # on which any did, or -1 if none has since the game was opened
    ids: list[int]


class PlayerMemory(Part):
    def __init__(self, context: Context, tables: Tables) -> None:
        super().__init__(context)
        self.pages, self.acquaintances = tables.pages, tables.acquaintances
        # The rest only saves work.
        self.fields_of_view: dict[int, FieldOfView] = {}
        self.new_pages: dict[int, NewPages] = {}
        self.name_changes = Counter[int]()  # for each character, to the names that they know
        self._cones: dict[int, Cones] = {}

    def cones(self, senses: int) -> Cones:
        """Within which a body that has these bits of `senses` makes out everything."""
        if senses not in self._cones:
            rows, bits = enumerate(self.context.gear.senses), senses << 1 | 1
            had = [one for number, one in rows if bits >> number & 1 and one.shows == Detail.EVERYTHING]
            self._cones[senses] = (had[0].all_round_tiles, 360), *((one.range_tiles, one.cone_degrees) for one in had)
        return self._cones[senses]
