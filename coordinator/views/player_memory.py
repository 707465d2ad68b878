"""What players' characters remember beyond their beliefs."""

from ...state.tables.live import Tables
from ...workers.active.snapshots.percept import FieldOfView
from ...workers.context import Context
from ..authority_part import Part


class PlayerMemory(Part):
    def __init__(self, context: Context, tables: Tables) -> None:
        super().__init__(context)
        self.pages, self.acquaintances = tables.pages, tables.acquaintances
        self.fields_of_view: dict[int, FieldOfView] = {}  # a cache
