"""The coordinator's working copy of the world's components. Nobody else writes them, so it serves for good."""

import numpy as np

from ..state.tables.components import Component
from ..state.tables.layout import Batch
from ..state.tables.live import WORLD_ID, Tables

_SPARE_ROWS_A_CHARACTER = 2


class WorldRows(Batch):
    """A component that grows has a table of its own, of equal pages. Rules see those as one array."""

    def __init__(self, tables: Tables) -> None:
        super().__init__(tables.world.layout, WORLD_ID, tables.world.checkout(WORLD_ID).words)
        self._tables = tables
        self._pages: dict[type[Component], Batch] = {}
        self._fitted: dict[type[Component], tuple[int, int]] = {}  # the digest and spare rows that needed no change
        self.read_tables()

    def read_tables(self) -> None:
        self.words[:] = self._tables.world.checkout(WORLD_ID).words
        for component in self._tables.growing:
            self._read_pages(component)

    def commit(self) -> None:
        self._tables.world.commit(self)
        self.commit_growing()

    def commit_growing(self) -> None:
        for component, table in self._tables.growing.items():
            table.commit(self._pages[component])

    def fit_all(self, active: int) -> None:
        """Before world rules run, when nothing is uncommitted."""
        for component in self._tables.growing:
            self.fit(component, _SPARE_ROWS_A_CHARACTER * active)

    def fit(self, component: type[Component], more: int) -> None:
        """Have a page's worth of rows empty and `more`, as far as `max_rows` allows. It must have been committed."""
        table, page = self._tables.growing[component], component.owned_rows or 0
        if self._fitted.get(component) == (table.digest, more):
            return
        used = np.flatnonzero(self[component][0][component.columns[0].name])
        rows = max(len(used) + page + more, int(used.max(initial=0)) + 1)
        pages = max(1, min(-(-rows // page), (component.max_rows or 0) // page))
        if pages > len(table):
            table.insert(np.arange(len(table), pages) + 1, table.layout.blank(pages - len(table)))
        elif 2 * pages < len(table) and rows <= pages * page:
            table.remove(np.arange(pages, len(table)) + 1)
        if len(table) != len(self._pages[component].ids):
            self._read_pages(component)
        self._fitted[component] = table.digest, more

    def empty(self, component: type[Component]) -> None:
        """For one that grows."""
        self._pages[component].words.fill(0)

    def _read_pages(self, component: type[Component]) -> None:
        table = self._tables.growing[component]
        self._pages[component] = pages = table.checkout(table.sorted_ids)
        self.keep_apart(component, pages.words.reshape(1, -1).view(component.dtype))
