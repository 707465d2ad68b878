"""Runs a journal again, and compares hashes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...state.versions import SIMULATION_VERSION
from ...storage.journal import Entry
from ..inputs.types import input_from_data
from ..tick import Coordinator


@dataclass
class Rerun:
    differs_at: int | None = None  # the first tick whose hash is not the journal's
    other_rules: bool = False  # whether anything up to there was written under other rules

    def follow(self, coordinator: Coordinator, entries: Iterable[Entry]) -> Iterator[int]:
        """Yields each tick once it has been run and, unless it is of an older simulation version, compared."""
        authority = coordinator.authority
        for entry in entries:
            inputs = [input_from_data(authority.book, data) for data in entry.inputs]
            if entry.hash is None:
                authority.waiting = inputs
                return
            authority.waiting = []
            coordinator.step(inputs)
            if self.differs_at is None and entry.simulation == SIMULATION_VERSION:
                self.other_rules |= entry.rules != authority.book.digest
                self.differs_at = None if authority.hash == entry.hash else entry.tick
            yield entry.tick
