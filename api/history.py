"""What really happened, beside who believes what of it."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ..content.reading.findings import check_name
from ..coordinator.authority import Authority
from ..knowledge.claims import Claim, Part, period
from ..knowledge.provenance import Hop, as_causes
from ..knowledge.terms import BeliefState, Confidence, Source
from ..knowledge.wording import Wording
from ..state.errors import BadInputError
from ..state.rules.declaration import explain
from ..state.tables.records import Array, named_rows
from .table_reader import Reader


class Happened(NamedTuple):
    """An occurrence, as it really was."""

    id: int
    kind: str
    tick: int
    place: int | None
    actor: int | None
    target: int | None
    thing: str | None
    cause: int | str | None  # an earlier occurrence, or a motive in words
    crime: bool
    staged: bool  # by an operator or a storyteller
    invented_by: int | None  # it never happened
    believers: int  # in any tier
    text: str


class HeldClaim(NamedTuple):
    """What one character holds of one part of an occurrence."""

    npc: int
    occurrence: int
    part: str
    value: dict[str, Any]  # as a snapshot gives it
    text: str
    true: bool | None  # None if the history does not say, as of a description
    confidence: str
    state: str
    source: str  # `lie` for a story of their own
    teller: int | None
    tick: int
    chain: list[Hop]

    def as_data(self) -> dict[str, Any]:
        return self._asdict() | {"chain": [hop._asdict() for hop in self.chain]}


class HistoryReader:
    def __init__(self, authority: Authority, label: Callable[[int], str]) -> None:
        self._authority, self._reader, self._label = authority, Reader(authority), label
        self._wording = Wording(authority.context.pack, authority.place_names.of)
        self._history = authority.causes.history(authority.store)

    def occurrences(self, kind: str | None, npc: int | None) -> list[Happened]:
        facts, rows = self._authority.context.pack.facts, self._history
        if kind is not None:
            check_name("kind of occurrence", kind, [key for key, fact in facts.items() if fact.occurrence])
            rows = rows[rows["kind"] == list(facts).index(kind) + 1]
        if npc is not None:
            held = _believed(self._reader.rows_of(npc, Claim))["occurrence"]
            rows = rows[(rows["actor"] == npc) | (rows["target"] == npc) | np.isin(rows["id"], held)]
        pairs = np.unique(_believed(self._reader.rows_of_everyone(Claim))[["occurrence", "id"]])
        believers = Counter(pairs["occurrence"].tolist())
        return [self._happened(row, believers[row.id]) for row in named_rows(rows)]

    def latest(self, count: int) -> list[Happened]:
        """Without the small events of every day, and with no believers counted."""
        facts = self._authority.context.pack.facts.values()
        dull = [kind for kind, fact in enumerate(facts, 1) if fact.occurrence and fact.occurrence.everyday]
        rows = self._history[~np.isin(self._history["kind"], dull)]
        return [self._happened(row, 0) for row in named_rows(rows[-count:])]

    def claims(self, occurrence: int | None, npc: int | None) -> list[HeldClaim]:
        rows = self._reader.rows_of_everyone(Claim) if npc is None else self._reader.rows_of(npc, Claim)
        if occurrence is not None:
            rows = rows[rows["occurrence"] == occurrence]
            if not len(rows) and occurrence not in self._history["id"]:
                raise BadInputError(f"the history has no occurrence {occurrence}")
        return list(self._held(rows[np.lexsort([rows[name] for name in ("learned", "part", "occurrence", "id")])]))

    def _held(self, rows: Array) -> Iterator[HeldClaim]:
        chains = self._authority.causes.chains(self._authority.store).of(as_causes(Claim, rows["id"], rows))
        truths = {row.id: row for row in named_rows(self._history[np.isin(self._history["id"], rows["occurrence"])])}
        for row, chain in zip(named_rows(rows), chains, strict=True):
            value, part = self._wording.as_data(row.part, row.value), Part(row.part)
            words = self._wording.account(row.kind, {part: row.value}, self._name)
            names = {Part.WHAT: "what", Part.WHEN: "time", Part.WHERE: "place", Part.DESCRIPTION: "actor"}
            yield HeldClaim(
                row.id,
                row.occurrence,
                part.name.lower(),
                value,
                words[names.get(part, part.name.lower())],
                _is_true(truths.get(row.occurrence), part, row.value, value),
                Confidence(row.confidence).name.lower(),
                BeliefState(row.state).name.lower(),
                "lie" if row.made_up else Source(row.source).name.lower(),
                row.teller or None,
                row.learned,
                chain,
            )

    def _happened(self, row: Any, believers: int) -> Happened:
        kind, wording = self._wording.kind(row.kind), self._wording
        known = {Part.WHERE: row.place, Part.ACTOR: row.actor, Part.TARGET: row.target, Part.THING: row.thing}
        parts: dict[int, int] = {part: value for part, value in known.items() if value}
        words = wording.account(row.kind, parts | {Part.WHEN: period(row.tick, row.tick)}, self._name)
        cause = 0 if row.invented else row.cause
        return Happened(
            row.id,
            kind,
            row.tick,
            row.place or None,
            row.actor or None,
            row.target or None,
            wording.item(row.thing) or None,
            reason[1] if (reason := explain(cause)) else cause or None,
            self._authority.context.pack.facts[kind].crime,
            bool(row.staged),
            row.cause if row.invented else None,
            believers,
            wording.line("account", **words),
        )

    def _name(self, who: int) -> str:
        return self._label(who) if who else ""


def _believed(claims: Array) -> Array:
    believed: Array = claims[(claims["made_up"] == 0) & (claims["state"] != BeliefState.STALE)]
    return believed


def _is_true(truth: Any, part: Part, value: int, named: dict[str, Any]) -> bool | None:
    if truth is None or truth.invented:
        return None if truth is None else False
    if part is Part.WHEN:
        return bool(named["since"] <= truth.tick <= named["until"])
    real = {Part.WHAT: 0, Part.WHERE: truth.place, Part.TARGET: truth.target, Part.ACTOR: truth.actor}
    return None if part is Part.DESCRIPTION else bool(real.get(part, truth.thing) == value)
