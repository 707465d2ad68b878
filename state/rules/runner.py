"""Runs rules over batches, handing each what it declared."""

import logging
from itertools import groupby
from pathlib import Path
from time import perf_counter
from traceback import extract_tb
from typing import Any, SupportsInt

import numpy as np

from ..characters import Body
from ..clock import Now
from ..compiling.kernels import compiled
from ..errors import RuleError
from ..limits import Limit, Limits, Policy, count_hit, new_limits
from ..mail.letters import INBOX_LETTERS, Mail, WorldMail
from ..spatial_grid import SpatialGrid, new_grid, refill
from ..tables.components import Component
from ..tables.layout import Batch
from ..tables.records import Array, Grid, Ints, opaque
from ..tables.table import Table, UndeclaredWriteError
from .declaration import OUTLETS, Rule, Source, When, Work
from .frame import Frame
from .loops import OVERRAN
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

_BACKGROUND_STEPS = [column.name for column in Work.columns].index("background_steps")
_ONCE = np.zeros(1, np.int64)
_LETTERS_A_BYSTANDER = 4  # what each Active character counts as, in a world rule's allowance

RULE_OUTPUT = Limit("rule_output", Policy.REFUSE, "one step of a rule writes 16,384 letters or orders, more in a crowd")


log = logging.getLogger("reachsim")


class _Moment:
    """The rules of one moment, in runs that need no Python between them. Any other rule is a run by itself."""

    def __init__(self, book: Rulebook, when: When, frame: Frame) -> None:
        rules = book.at(when)
        self.outlets = list({outlet for rule in rules for outlet in rule.outlets})
        self.has_numpy = any(rule.outlets and rule.is_numpy for rule in rules)
        self.has_grid = any(given.subject is SpatialGrid for rule in rules for given in rule.parameters)
        is_observed = book.trace is not None or book.seconds is not None
        self.runs: list[tuple[list[Rule], Grid | None, bool]] = []
        for is_plain, some in groupby(rules, lambda rule: rule.is_native and not rule.watched and not is_observed):
            for run in [list(some)] if is_plain else [[rule] for rule in some]:
                self.runs.append((run, frame.calls(run) if run[0].is_native else None, is_plain))


class Runner:
    def __init__(self, book: Rulebook, shared: dict[type, Any], seed: int, start_minute: int, per_minute: int) -> None:
        self.book, self.shared, self.ticks_per_minute, self._start_minute = book, shared, per_minute, start_minute
        self.tick = 0
        self._now = Now.array(seed=seed, minute=start_minute, ticks_per_minute=per_minute)
        self._clock = self._now.view(np.int64)
        self._work, self._limits = Work.array(), new_limits()
        self._counters = self._work.view(np.int64)
        self._in_grid: Batch | None = None
        self._runaways: set[str] = set()
        self._written: dict[type, list[bytes]] = {outlet: [] for outlet in OUTLETS}
        self._moments: dict[When, _Moment] = {}
        self._frame = Frame(book, shared)
        shared.update({Now: self._now, Work: self._work, Scratch: new_scratch(0), Limits: self._limits})
        shared[SpatialGrid] = new_grid(0)
        shared.update({outlet: new_outlet(outlet, record, 1) for outlet, record in OUTLETS.items()})

    @property
    def rule_seconds(self) -> float:
        """Spent in compiled rules so far, for benchmarks."""
        return self._frame.seconds

    @property
    def minute(self) -> int:
        return self.minute_at(self.tick)

    def minute_at(self, tick: int) -> int:
        return self._start_minute + tick // self.ticks_per_minute

    def begin(self, tick: int) -> None:
        self.tick = tick
        self._clock[1], self._clock[2] = tick, self.minute

    def run(self, when: When, own: Batch, everyone: Batch | None, world: Batch, rows: Ints | None = None) -> None:
        """Run the rules of one moment, in order, for the given rows of `own`: all of them by default."""
        if when is When.WORLD or when is When.PROMOTION:
            rows = _ONCE
            if len(self.shared[Scratch].numbers) < len(own.ids):
                self.shared[Scratch] = new_scratch(2 * len(own.ids))
        elif rows is None:
            rows = np.arange(len(own.ids))
        if not len(rows):
            return
        if (moment := self._moments.get(when)) is None:
            moment = self._moments[when] = _Moment(self.book, when, self._frame)
        if moment.outlets:
            self._make_room(moment, own, world, rows)
        if moment.has_grid and everyone is not None:
            self._prepare_grid(everyone, is_for_world=rows is _ONCE)
        sources = own, own if everyone is None else everyone, world, self.shared  # in the order of `Source`
        for rules, calls, is_plain in moment.runs:
            if is_plain and calls is not None:
                self._run_natively(when, rules, calls, sources, rows)
            else:
                self._run_watched(when, rules[0], calls, sources, rows)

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
        self._empty(outlet)
        records, self._written[outlet] = b"".join(self._written[outlet]), []
        return records

    def take_work(self) -> list[int]:
        work: list[int] = self._counters.tolist()
        self._counters.fill(0)
        return work

    def count_background_steps(self, steps: int) -> None:
        self._counters[_BACKGROUND_STEPS] += steps

    def count_hit(self, limit: int, times: SupportsInt = 1) -> None:
        count_hit(self._limits, limit, int(times))

    def take_hits(self) -> list[list[int]]:
        """[limit, times] for each that was hit since the last call."""
        if not np.count_nonzero(hits := self._limits.hits):
            return []
        taken: list[list[int]] = hits.take(hits[:, 0].nonzero()[0], 0).tolist()
        hits.fill(0)
        return taken

    def _prepare_grid(self, everyone: Batch, *, is_for_world: bool) -> None:
        """A character's rule is given a new `everyone` on each tick. A world rule may get the same one, changed."""
        if len(self.shared[SpatialGrid].rows) < len(everyone.words):
            self.shared[SpatialGrid] = new_grid(len(everyone.words) * 5 // 4)
        if is_for_world or everyone is not self._in_grid:
            refill(self.shared[SpatialGrid], everyone[Body])
        self._in_grid = everyone

    def _run_natively(self, when: When, rules: list[Rule], calls: Grid, sources: tuple[Any, ...], rows: Ints) -> None:
        frame, cursor = self._frame, self._frame.cursor
        cursor.fill(0)
        try:
            while not frame.run(calls, sources[0], sources[1], sources[2], rows):
                self._empty_outlets(when, rules[cursor[0]].outlets, rules[cursor[0]])
                if cursor[1] == OVERRAN:
                    cursor[0], cursor[1] = cursor[0] + 1, 0
        except Exception as error:
            raise RuleError(rules[cursor[0]].name, self.tick, _cause(rules[cursor[0]], error)) from error

    def _run_watched(self, when: When, rule: Rule, calls: Grid | None, sources: tuple[Any, ...], rows: Ints) -> None:
        """A rule that is Python, or a game's own, or any rule while they are traced or timed."""
        read = [sources[source][subject] for source, subject in (rule.wants[number] for number in rule.watched)]
        before, began = [opaque(records).tobytes() for records in read], perf_counter()
        if calls is not None:
            self._run_natively(when, [rule], calls, sources, rows)
        else:
            self._run_in_python(when, rule, sources, rows)
        if self.book.seconds is not None:
            self.book.seconds[rule.name] += perf_counter() - began
        for number, records, was in zip(rule.watched, read, before, strict=True):
            if opaque(records).tobytes() != was:
                raise RuleError(rule.name, self.tick, _trespass(rule.parameters[number].subject, records, was))
        if self.book.trace is not None:
            self._note(self.book.trace, f"{when.name} {rule.name}", rule, sources, rows)
        self._empty_outlets(when, rule.outlets, rule)

    def _run_in_python(self, when: When, rule: Rule, sources: tuple[Any, ...], rows: Ints) -> None:
        given, done = [sources[source][subject] for source, subject in rule.wants], 0
        self._empty_outlets(when, rule.outlets, None)
        try:
            while 0 <= (done := rule.run(rows, done, *given)) < len(rows):
                self._empty_outlets(when, rule.outlets, rule)
        except Exception as error:
            raise RuleError(rule.name, self.tick, _cause(rule, error)) from error

    def _make_room(self, moment: _Moment, own: Batch, world: Batch, rows: Ints) -> None:
        if rows is _ONCE:
            pooled = allowance = allowance_for(_LETTERS_A_BYSTANDER * len(own.ids) + world[WorldMail].shape[1])
        else:
            allowance = allowance_for(width := own[Mail].shape[1] if own.apart else INBOX_LETTERS)
            pooled = allowance_for(width * len(rows)) if moment.has_numpy else allowance  # which steps them all at once
        for outlet in moment.outlets:
            records, counts = self.shared[outlet]
            if len(records) <= 2 * pooled:
                self._empty(outlet)
                self.shared[outlet] = new_outlet(outlet, OUTLETS[outlet], 3 * pooled)
                self.shared[outlet].counts[LAST_SPAWNED] = counts[LAST_SPAWNED]
            counts = self.shared[outlet].counts
            counts[ALLOWANCE], counts[BATCH_ALLOWANCE] = allowance, pooled

    def _empty(self, outlet: type) -> None:
        records, counts = self.shared[outlet]
        if written := counts[WRITTEN]:
            self._written[outlet].append(records[:written].tobytes())
            counts[WRITTEN] = 0

    def _empty_outlets(self, when: When, outlets: list[type], rule: Rule | None) -> None:
        for outlet in outlets:
            records, counts = self.shared[outlet]
            if counts[WRITTEN] and rule and self.book.trace is not None:
                self.book.trace.add_records(f"{when.name} {rule.name}", records[: counts[WRITTEN]])
            self._empty(outlet)
            if rule and counts[REFUSED]:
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
    where = f" ({rule.file.name}:{lines[-1]})" if lines and rule.is_numpy else ""
    return f"{type(error).__name__}: {error}{where}"


def _trespass(record: Any, rows: Array, was: bytes) -> str:
    before, title = np.frombuffer(was, record.dtype).reshape(rows.shape), record.__name__
    column = next(name for name in record.dtype.names if (before[name] != rows[name]).any())
    return f"it wrote {title}.{column}" + f" without Write[{title}]" * issubclass(record, Component)
