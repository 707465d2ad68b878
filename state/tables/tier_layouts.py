"""Moving rows between the Active and Background layouts, which differ only in how many owned rows they hold."""

import numpy as np

from .components import Component
from .layout import Layout
from .records import Array, Grid, opaque


class Tiering:
    def __init__(self, active: Layout, background: Layout) -> None:
        self._active, self._background = active, background
        self.parkable = [c for c, span in active.spans.items() if span.rows != background.spans[c].rows]
        shared = [c for c in active.spans if c not in self.parkable]
        self._from, self._to = np.flatnonzero(background.mask(shared)), np.flatnonzero(active.mask(shared))

    def widen(self, words: Grid) -> Grid:
        """Background rows as Active ones."""
        wide = self._active.blank(len(words))
        wide[:, self._to] = words[:, self._from]
        for component in self.parkable:
            held = opaque(self._background.view(words, component))
            opaque(self._active.view(wide, component))[:, : held.shape[1]] = held
        return wide

    def narrow(self, words: Grid) -> tuple[Grid, Grid, Array]:
        """Active rows as Background ones; what did not fit, in the Active layout; and who has any such overflow."""
        narrow, overflow = self._background.blank(len(words)), np.zeros_like(words)
        narrow[:, self._from] = words[:, self._to]
        overflows = np.zeros(len(words), bool)
        for component in self.parkable:
            ranked = _ranked(component, self._active.view(words, component))
            kept = opaque(self._background.view(narrow, component))
            room = kept.shape[1]
            kept[...] = ranked[:, :room]
            opaque(self._active.view(overflow, component))[:, room:] = ranked[:, room:]
            overflows |= _keys(component, ranked.view(component.dtype))[:, room] != 0
        return narrow, overflow, overflows

    def restore(self, words: Grid, overflow: Grid, only: type[Component] | None = None) -> None:
        """Put overflow back into Active rows. A row learned meanwhile wins over a parked one with the same key."""
        for component in self.parkable:
            # Ranking reorders rows, so whether it happens must depend on their owner alone, not on the batch.
            owners = _keys(component, self._active.view(overflow, component)).any(axis=1)
            if only not in (None, component) or not owners.any():
                continue
            target = opaque(self._active.view(words, component))
            held = target[owners].view(component.dtype)
            parked = opaque(self._active.view(overflow, component))[owners].view(component.dtype)
            recent = held[:, : np.flatnonzero(_keys(component, held).any(axis=0)).max(initial=0) + 1]
            same = [parked[key][:, :, np.newaxis] == recent[key][:, np.newaxis, :] for key in component.key_columns]
            _keys(component, parked)[np.logical_and.reduce(same).any(axis=2)] = 0
            both = np.concatenate((opaque(held), opaque(parked)), axis=1).view(component.dtype)
            target[owners] = _ranked(component, both)[:, : held.shape[1]]


def _ranked(component: type[Component], rows: Array) -> Array:
    """Each owner's rows, most important first and empty ones last."""
    score = np.where(_keys(component, rows) != 0, component.importance(rows).astype(np.int64), -1)
    order = np.argsort(-score, axis=1, kind="stable")
    return opaque(rows)[np.arange(len(rows))[:, np.newaxis], order]


def _keys(component: type[Component], rows: Array) -> Array:
    return rows[component.columns[0].name]
