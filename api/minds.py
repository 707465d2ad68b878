"""Questions about minds: who holds a fact, why they believe it, and where they think that someone was."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..coordinator.authority import Authority
from ..coordinator.views.names import name_of
from ..knowledge.beliefs import Belief, Sighting
from ..knowledge.facts import FactBelief
from ..knowledge.naming import FactNames
from ..knowledge.provenance import Hop, as_causes, for_chains
from ..knowledge.terms import OVERHEARD, TOLD, WHEREABOUTS, BeliefState, Confidence, Source
from ..state.characters import WORLD, Presence
from ..state.person import Person
from ..state.tables.components import Component
from ..state.tables.records import Array
from ..storage.stored import Kind
from .history import Happened, HeldClaim, HistoryReader
from .packs import PathText
from .rumour_export import spread_of, write_spread
from .table_reader import Reader

_FEELINGS = ["other", "affinity", "trust", "fear"]


class Holding(NamedTuple):
    """One character's belief in one claim."""

    npc: int
    fact: str
    value: str | int
    confidence: str | None  # None for a past sighting
    state: str
    source: str
    teller: int | None
    tick: int  # when they learned it
    chain: list[Hop]  # the holder first, and the origin last

    def as_data(self) -> dict[str, Any]:
        return self._asdict() | {"chain": [hop._asdict() for hop in self.chain]}


class Telling(NamedTuple):
    """A claim as it was spoken."""

    speaker: int
    listener: int
    fact: str
    value: str | int
    overheard: bool


class BondLost(NamedTuple):
    """How their side of a relationship had moved since the backup."""

    other: int
    affinity: int
    trust: int
    fear: int


class Loss(NamedTuple):
    """What someone's last death cost them."""

    npc: int
    tick: int  # when they were restored
    backup_tick: int  # 0 if they had none
    beliefs: list[Holding]
    bonds: list[BondLost]

    def as_data(self) -> dict[str, Any]:
        lists = {"beliefs": [held.as_data() for held in self.beliefs], "bonds": [one._asdict() for one in self.bonds]}
        return self._asdict() | lists


class Minds:
    """Answers as of the tick on which it was made. Ask the world for a new one after stepping."""

    def __init__(self, authority: Authority) -> None:
        self._authority, self._reader, self._names = authority, Reader(authority), FactNames(authority.context.pack)

    def reach(self) -> dict[str, dict[str | int, int]]:
        """For each fact that anyone holds, in any tier, how many believe each value. The pack's order comes first."""
        claims, counts = np.unique(self._facts[["fact", "about", "value"]], return_counts=True)
        reach: dict[str, dict[str | int, int]] = {}
        for (fact, about, value), count in zip(claims.tolist(), counts.tolist(), strict=True):
            reach.setdefault(self._names.id(fact, about), {})[self._names.value(fact, value)] = count
        return reach

    def holders(self, fact: str) -> list[Holding]:
        """In the order that they learned it. Someone who holds two values is there twice."""
        number, about = self._names.parse(fact)
        if number == WHEREABOUTS:
            rows = self._reader.rows_of_everyone(Belief)
            held = self._holdings(Belief, rows[rows["subject"] == about])
        else:
            held = self._holdings(
                FactBelief, self._facts[(self._facts["fact"] == number) & (self._facts["about"] == about)]
            )
        return sorted(held, key=lambda holding: (holding.tick, holding.npc))

    def beliefs(self, npc: int) -> list[Holding]:
        """Everything that one character believes: facts, then whereabouts now, then past ones."""
        return [
            held
            for kind in (FactBelief, Belief, Sighting)
            for held in self._holdings(kind, self._reader.rows_of(npc, kind))
        ]

    def why(self, npc: int, fact: str) -> list[Holding]:
        """Their beliefs in a fact, the firmest first. `whereabouts:ID` asks why they think that someone is where."""
        fact = self._names.id(*self._names.parse(fact))
        held = [holding for holding in self.beliefs(npc) if holding.fact == fact]
        return sorted(held, key=lambda holding: -Confidence[holding.confidence.upper()] if holding.confidence else 1)

    def history(self, *, kind: str | None = None, npc: int | None = None) -> list[Happened]:
        """What really happened, oldest first: all of it, one kind, or what `npc` had a part in or believes."""
        return HistoryReader(self._authority, self.label).occurrences(kind, npc)

    def claims(self, occurrence: int | None = None, *, npc: int | None = None) -> list[HeldClaim]:
        """Who holds what of each part of an occurrence, or of all of them, with its chain and whether it is true."""
        return HistoryReader(self._authority, self.label).claims(occurrence, npc)

    def where_was(self, npc: int, subject: int, tick: int, *, within_ticks: int = 100) -> Holding | None:
        """Where `npc` believes `subject` to have been at `tick`: the place is the value. Their own eyes come first."""
        found = []
        for kind in Belief, Sighting:
            rows = self._reader.rows_of(npc, kind)
            rows = rows[rows["subject"] == subject]
            first = np.where(rows["teller"] == 0, rows["learned"], rows["observed"])
            gaps = np.maximum(0, np.maximum(first - tick, tick - rows["observed"])).tolist()
            found += [
                (gap, held) for gap, held in zip(gaps, self._holdings(kind, rows), strict=True) if gap <= within_ticks
            ]
        return min(found, key=lambda item: (item[0], item[1].teller is not None))[1] if found else None

    def compare(self, one: int, other: int) -> dict[str, list[Any]]:
        """What only `one` believes, what only `other` does, and where they `agree` or `disagree`."""
        a: dict[str, list[Holding]] = {}
        b: dict[str, list[Holding]] = {}
        for npc, held in (one, a), (other, b):
            for holding in self.beliefs(npc):
                if holding.confidence:
                    held.setdefault(holding.fact, []).append(holding)
        same = {fact for fact in a if {held.value for held in a[fact]} == {held.value for held in b.get(fact, [])}}
        return {
            "only_one": [held for fact in a if fact not in b for held in a[fact]],
            "only_other": [held for fact in b if fact not in a for held in b[fact]],
            "disagree": [held for fact in a if fact in b and fact not in same for held in a[fact] + b[fact]],
            "agree": [held for fact in a if fact in same for held in a[fact] + b[fact]],
        }

    def lost(self, npc: int) -> Loss | None:
        """None if they have never been restored."""
        if not len(revived := self._reader.life(Kind.REVIVED, npc, Presence)):
            return None
        bonds = [one for one in self._authority.book.components if one.stored_name == "bond"]
        parts: list[type[Component]] = [FactBelief, Belief, *bonds]
        dead, woken = (
            {part: self._reader.life(kind, npc, part) for part in parts} for kind in (Kind.DEAD, Kind.REVIVED)
        )
        held, kept = (
            [one for part in (FactBelief, Belief) for one in self._holdings(part, life[part])] for life in (dead, woken)
        )
        claims = {(one.fact, one.value) for one in kept}
        before, after = (
            {other: feelings for bond in bonds for other, *feelings in life[bond][_FEELINGS].tolist()}
            for life in (dead, woken)
        )
        moved = (
            BondLost(other, *np.subtract(before.get(other, [0] * 3), after.get(other, 0)).tolist())
            for other in sorted(before | after)
        )
        beliefs = [one for one in held if (one.fact, one.value) not in claims]
        return Loss(
            npc, int(revived["restored"][0]), int(revived["since"][0]), beliefs, [one for one in moved if any(one[1:])]
        )

    def tellings(self) -> list[Telling]:
        """The claims that reached someone's ears on the last tick that was simulated."""
        letters, names = self._authority.post.letters, self._names
        letters = letters[np.isin(letters["kind"], (TOLD, OVERHEARD)) & (letters["recipient"] > 0)]
        said = letters[["sender", "recipient", "fact", "subject", "value", "kind"]].tolist()
        return [
            Telling(speaker, listener, names.id(fact, about), names.value(fact, value), kind == OVERHEARD)
            for speaker, listener, fact, about, value, kind in said
        ]

    def export(self, fact: str, file: PathText) -> None:
        """Write who had it from whom, as JSON Lines (`.jsonl`) or GraphML (`.graphml`)."""
        write_spread(spread_of((holding.value, holding.chain) for holding in self.holders(fact)), Path(file))

    def name(self, npc: int) -> str:
        """Of someone in any tier, or who has departed. It is "someone" for 0, and for anyone nameless their id."""
        if npc <= 0 or npc == WORLD:
            return self._names.someone
        if (found := self._authority.characters.find(npc)) is None:
            return str(npc)
        person = found.or_blank(Person)[0]
        return name_of(self._authority.characters, npc, person["given_name"], person["family_name"]) or str(npc)

    def label(self, npc: int) -> str:
        """Their `name` as it stands in a line of text, where a bare id would read as a number."""
        return f"character {npc}" if (name := self.name(npc)) == str(npc) else name

    def sentence(self, fact: str, value: str | int) -> str:
        number, about = self._names.parse(fact)
        return self._names.text(number, self.label(about), self.value_text(fact, value))

    def value_text(self, fact: str, value: str | int) -> str:
        """A value as it stands in a `sentence`."""
        if fact.startswith("whereabouts:"):
            return self._authority.place_names.of(int(value)).phrase
        return self._names.value_text(self._names.parse(fact)[0], value, self.label)

    @cached_property
    def _facts(self) -> Array:
        return self._reader.rows_of_everyone(FactBelief)

    def _holdings(self, kind: type[Component], rows: Array) -> Iterator[Holding]:
        causes, chains = as_causes(kind, rows["id"], rows), self._authority.causes.chains(self._authority.store)
        for row, cause, chain in zip(rows, causes, chains.of(for_chains(kind, rows["id"], rows)), strict=True):
            fact, value = self._names.id(cause.fact, cause.about), self._names.value(cause.fact, cause.value)
            confidence = None if kind is Sighting else Confidence(row["confidence"]).name.lower()
            state, source = BeliefState(row["state"]).name.lower(), Source(cause.source).name.lower()
            yield Holding(
                cause.holder, fact, value, confidence, state, source, cause.teller or None, cause.learned, chain
            )
