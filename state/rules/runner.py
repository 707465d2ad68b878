"""Runs rules over batches, handing each what it declared."""

import logging
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter
from pathlib import Path
from traceback import extract_tb
from typing import Any, SupportsInt

import numpy as np

from ..clock import Now
from ..compiling.kernels import compiled
from ..errors import RuleError
from ..limits import Limit, Limits, Policy, count_hit, new_limits
from ..mail.letters import Mail, WorldMail
from ..tables.components import Component
from ..tables.layout import Batch
from ..tables.records import Array, Grid, Ints, opaque
from ..tables.table import Table, UndeclaredWriteError
from .declaration import ON_COORDINATOR, OUTLETS, Rule, Source, When, Work
from .outlets import (
    ALLOWANCE,
    BATCH_ALLOWANCE,
    LAST_SPAWNED,
    REFUSED,
    WRITTEN,
    allowance_for,
    new_outlet,
)
from .rulebook import Rulebook
from .scratch import Scratch, new_scratch
from .tracing import Trace

_ONCE = np.zeros(1, np.int64)
_LETTERS_A_BYSTANDER = 4  # what each Active character counts as, in a world rule's allowance

RULE_OUTPUT = Limit("rule_output", Policy.REFUSE, "one step of a rule writes 16,384 letters or orders, more in a crowd")

Components = Mapping[type[Component], Array]

log = logging.getLogger("reachsim")


class _Moment:
    """The rules of one moment. They want much the same things, so each of those is looked up once for them all."""

    def __init__(self, rules: list[Rule]) -> None:
        self.wants = list(dict.fromkeys(want for rule in rules for want in rule.wants))
        self.outlets = {outlet for rule in rules for outlet in rule.outlets}
        self.has_numpy = any(rule.outlets and not rule.compiled for rule in rules)
        self.rules = [(rule, self._picker(rule)) for rule in rules]

    def _picker(self, rule: Rule) -> Callable[[list[Any]], Sequence[Any]]:
        """From the rows and then all that is wanted, to one rule's arguments."""
        return (
            itemgetter(0, *(1 + self.wants.index(want) for want in rule.wants)) if rule.wants else itemgetter(slice(1))
        )


class Runner:
    def __init__(self, book: Rulebook, shared: dict[type, Any], seed: int, start_minute: int, per_minute: int) -> None:
        self.book, self.shared, self.ticks_per_minute, self._start_minute = book, shared, per_minute, start_minute
        self.tick = 0
        self._now = Now.array(seed=seed, minute=start_minute, ticks_per_minute=per_minute)
        self._work, self._limits = Work.array(), new_limits()
        self._runaways: set[str] = set()
        self._written: dict[type, list[bytes]] = {outlet: [] for outlet in OUTLETS}
        self._moments = {when: _Moment(book.at(when)) for when in When}
        shared.update({Now: self._now, Work: self._work, Scratch: new_scratch(0), Limits: self._limits})
        shared.update({outlet: new_outlet(outlet, record, 1) for outlet, record in OUTLETS.items()})

    @property
    def minute(self) -> int:
        return self.minute_at(self.tick)

    def minute_at(self, tick: int) -> int:
        return self._start_minute + tick // self.ticks_per_minute

    def begin(self, tick: int) -> None:
        self.tick = tick
        self._now["tick"], self._now["minute"] = tick, self.minute

    def run(self, when: When, own: Batch, everyone: Components, world: Components, rows: Ints | None = None) -> None:
        """Run the rules of one moment, in order, for the given rows of `own`: all of them by default."""
        if when in ON_COORDINATOR:
            rows = _ONCE
            if len(self.shared[Scratch].numbers) < len(own.ids):
                self.shared[Scratch] = new_scratch(2 * len(own.ids))
        elif rows is None:
            rows = np.arange(len(own.ids))
        if not len(rows):
            return
        sources: tuple[Any, ...] = own, everyone, world, self.shared  # in the order of `Source`
        moment = self._moments[when]
        if moment.outlets:
            self._make_room(moment, own, world, rows)
        pool = [rows, *[sources[source][subject] for source, subject in moment.wants]]
        for rule, pick in moment.rules:
            given = pick(pool)
            before = [(n, given[n + 1], opaque(given[n + 1]).tobytes()) for n in rule.watched] if rule.watched else ()
            try:
                done = rule.run(*given)
                while done < len(rows):
                    self._empty_outlets(when, rule)
                    done += rule.run(rows[done:], *given[1:])
            except Exception as error:
                raise RuleError(rule.name, self.tick, _cause(rule, error)) from error
            for number, records, was in before:
                if opaque(records).tobytes() != was:
                    raise RuleError(rule.name, self.tick, _trespass(rule.parameters[number].subject, records, was))
            if self.book.trace is not None:
                self._note(self.book.trace, f"{when.name} {rule.name}", rule, sources, rows)
            if rule.outlets:
                self._empty_outlets(when, rule)

    def due(self, ids: Ints) -> Ints:
        """The rows whose once-a-minute step falls on this tick. It is the same tick in either live tier."""
        rows = np.empty(len(ids), np.int64)
        return rows[: _find_due(ids, self.tick, self.ticks_per_minute, rows)]

    def commit(self, table: Table, batch: Batch, when: When) -> tuple[Grid, int]:
        """Store what the rules of `when` have done to a batch, if they declared it."""
        try:
            return table.commit(batch, self.book.writable(table.layout, when))
        except UndeclaredWriteError as error:
            raise self._undeclared(error.component, when) from None

    def check_writes(self, before: Grid, batch: Batch, when: When) -> None:
        """The same check, for rows that are in no table yet."""
        stray = (before != batch.words).any(axis=0) > self.book.writable(batch.layout, when)[: before.shape[1]]
        if stray.any():
            raise self._undeclared(batch.layout.component_at(int(stray.argmax())), when)

    def take(self, outlet: type) -> bytes:
        """The records that rules have written into an outlet since the last call."""
        records, self._written[outlet] = b"".join(self._written[outlet]), []
        return records

    def take_work(self) -> Ints:
        counters = self._work.view(np.int64)
        work = counters.copy()
        counters[:] = 0
        return work

    def count_hit(self, limit: int, times: SupportsInt = 1) -> None:
        count_hit(self._limits, limit, int(times))

    def take_hits(self) -> Grid:
        """(limit, times) for each that was hit since the last call."""
        hits = self._limits.hits
        taken: Grid = hits[hits[:, 0].nonzero()[0]]
        hits.fill(0)
        return taken

    def _make_room(self, moment: _Moment, own: Batch, world: Components, rows: Ints) -> None:
        if rows is _ONCE:
            pooled = allowance = allowance_for(_LETTERS_A_BYSTANDER * len(own.ids) + world[WorldMail].shape[1])
        else:
            allowance = allowance_for(width := own[Mail].shape[1])
            pooled = allowance_for(width * len(rows)) if moment.has_numpy else allowance  # which steps them all at once
        for outlet in moment.outlets:
            records, counts = self.shared[outlet]
            if len(records) <= 2 * pooled:
                self.shared[outlet] = new_outlet(outlet, OUTLETS[outlet], 3 * pooled)
                self.shared[outlet].counts[LAST_SPAWNED] = counts[LAST_SPAWNED]
            counts = self.shared[outlet].counts
            counts[ALLOWANCE], counts[BATCH_ALLOWANCE] = allowance, pooled

    def _empty_outlets(self, when: When, rule: Rule) -> None:
        for outlet in rule.outlets:
            records, counts = self.shared[outlet]
            if counts[WRITTEN]:
                if self.book.trace is not None:
                    self.book.trace.add_records(f"{when.name} {rule.name}", records[: counts[WRITTEN]])
                self._written[outlet].append(records[: counts[WRITTEN]].tobytes())
                counts[WRITTEN] = 0
            if counts[REFUSED]:
                self.count_hit(RULE_OUTPUT, counts[REFUSED])
                counts[REFUSED] = 0
                if rule.name not in self._runaways:
                    self._runaways.add(rule.name)
                    log.warning("rule %s writes more in one step than it may, and the rest is refused", rule.name)

    def _note(self, trace: Trace, key: str, rule: Rule, sources: tuple[Any, ...], rows: Ints) -> None:
        for given in rule.parameters:
            if given.writes and given.subject.max_rows:
                trace.add_records(key, sources[given.source][given.subject][0])
            elif given.writes:
                which = rows if given.source is Source.OWN else slice(None)
                trace.add_rows(key, sources[given.source], given.subject, which)

    def _undeclared(self, component: type[Component], when: When) -> RuleError:
        readers = [rule.name for rule in self.book.at(when) if any(p.subject is component for p in rule.parameters)]
        title = component.__name__
        return RuleError(" or ".join(readers), self.tick, f"it wrote {title} without Write[{title}]")


@compiled
def _find_due(ids: Ints, tick: int, ticks_per_minute: int, rows: Ints) -> int:
    count, turn = 0, tick % ticks_per_minute
    for row in range(len(ids)):
        rows[count] = row
        count += ids[row] % ticks_per_minute == turn
    return count


def _cause(rule: Rule, error: Exception) -> str:
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if Path(frame.filename).resolve() == rule.file]
    where = f" ({rule.file.name}:{lines[-1]})" if lines and not rule.compiled else ""
    return f"{type(error).__name__}: {error}{where}"


def _trespass(record: Any, rows: Array, was: bytes) -> str:
    before, title = np.frombuffer(was, record.dtype).reshape(rows.shape), record.__name__
    column = next(name for name in record.dtype.names if (before[name] != rows[name]).any())
    return f"it wrote {title}.{column}" + f" without Write[{title}]" * issubclass(record, Component)
