"""Runs rules over batches, handing each what it declared."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from .clock import Now
from .components import Component
from .errors import RuleError
from .layout import Batch
from .mail import LETTERS_PER_STEP, Letter, Outbox, new_outbox
from .records import Array, Grid, Ints, join_rows
from .rulebook import Rulebook
from .rules import ON_COORDINATOR, Source, When, Work
from .table import Table, UndeclaredWriteError

_ONCE = np.zeros(1, np.int64)
_WORLD_LETTERS = 4096

Components = Mapping[type[Component], Array]


class Runner:
    def __init__(self, book: Rulebook, shared: dict[type, Any], seed: int, start_minute: int, per_minute: int) -> None:
        self.book, self.shared, self.ticks_per_minute, self._start_minute = book, shared, per_minute, start_minute
        self.tick = 0
        self._now = Now.array(seed=seed, minute=start_minute, ticks_per_minute=per_minute)
        self._work = Work.array()
        self._letters: list[Array] = []
        self._rules = {when: book.at(when) for when in When}
        shared.update({Now: self._now, Work: self._work, Outbox: new_outbox(_WORLD_LETTERS)})

    @property
    def minute(self) -> int:
        return self._start_minute + self.tick // self.ticks_per_minute

    def begin(self, tick: int) -> None:
        self.tick = tick
        self._now["tick"], self._now["minute"] = tick, self.minute

    def run(self, when: When, own: Batch, everyone: Components, world: Components, rows: Ints | None = None) -> None:
        """Run the rules of one moment, in order, for the given rows of `own`: all of them by default."""
        if when in ON_COORDINATOR:
            rows = _ONCE
        elif rows is None:
            rows = np.arange(len(own.ids))
        if not len(rows):
            return
        sources: dict[Source, Any] = {
            Source.OWN: own,
            Source.EVERYONE: everyone,
            Source.WORLD: world,
            Source.SHARED: self.shared,
        }
        for rule in self._rules[when]:
            if rule.sends:
                self._open_outbox(len(rows))
            try:
                rule.run(rows, *[sources[parameter.source][parameter.subject] for parameter in rule.parameters])
            except Exception as error:
                raise RuleError(rule.name, self.tick, f"{type(error).__name__}: {error}") from error
            if rule.sends and (count := self.shared[Outbox].counts[0]):
                self._letters.append(np.frombuffer(self.shared[Outbox].letters[:count].tobytes(), Letter.dtype))

    def commit(self, table: Table, batch: Batch, writable: Ints, when: When) -> tuple[Grid, int]:
        try:
            return table.commit(batch, writable)
        except UndeclaredWriteError as error:
            readers = [r.name for r in self.book.at(when) if any(p.subject is error.component for p in r.parameters)]
            title = error.component.__name__
            raise RuleError(" or ".join(readers), self.tick, f"it wrote {title} without Write[{title}]") from None

    def take_letters(self) -> Array:
        letters, self._letters = join_rows(self._letters, Letter), []
        letters["sent"] = self.tick
        return letters

    def take_work(self) -> Ints:
        counters = self._work.view(np.int64)
        work = counters.copy()
        counters[:] = 0
        return work

    def _open_outbox(self, senders: int) -> None:
        if len(self.shared[Outbox].letters) < senders * LETTERS_PER_STEP:
            self.shared[Outbox] = new_outbox(2 * senders * LETTERS_PER_STEP)
        self.shared[Outbox].counts[:] = 0, _WORLD_LETTERS
