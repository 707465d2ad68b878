"""Changes to a character's own knowledge: where people were last known to be, and what they believe."""

from enum import IntEnum

import numpy as np

from ....knowledge.beliefs import Belief
from ....knowledge.terms import BeliefState, Confidence, Source
from ....protocol.replies import Claim, KnownName, LastKnown, Learned
from ....state.compiling.kernels import compiled_on_demand
from ....state.spots import space_of, x_of, y_of, z_of
from ....state.tables.records import Grid, Ints, Rows, as_ints
from .lines import LineWriter
from .percept import Percept

_FACT = ["fact", "about", "value", "confidence", "state", "source", "teller"]


def names_of(enum: type[IntEnum]) -> dict[int, str]:
    return {member.value: member.name.lower() for member in enum}


CONFIDENCES, STATES, SOURCES = map(names_of, (Confidence, BeliefState, Source))


class KnownPeopleAndFacts:
    def __init__(self, wording: LineWriter, ticks_per_minute: int) -> None:
        self._wording, self._ticks_per_minute = wording, ticks_per_minute
        self._people: dict[int, tuple[object, ...]] = {}
        self._facts: dict[tuple[int, ...], tuple[object, ...]] = {}
        self._out_of_sight = np.empty((Belief.owned_rows or 0, 9), np.int64)
        self._names: dict[int, str] = {}
        self._people_from: tuple[object, ...] = ()
        self._facts_from: tuple[object, object] = None, None

    def people(self, percept: Percept) -> tuple[list[LastKnown], list[int]]:
        """Of those out of sight on this map: the entries that are new or have changed, and those that are gone."""
        in_view, rows = as_ints([figure.id for figure in percept.figures]), self._out_of_sight
        count = _out_of_sight(percept.people, in_view, space_of(percept.me.at), self._ticks_per_minute, rows)
        if (known := (rows[:count, :-1].tobytes(), percept.names)) == self._people_from:
            return [], []
        before, self._people, self._people_from, changed = self._people, {}, known, []
        for who, at, place, confidence, state, source, minute, teller, observed in sorted(rows[:count].tolist()):
            name = percept.names.get(who)
            self._people[who] = at, place, confidence, state, source, minute, teller, name
            if self._people[who] != before.get(who):
                entry: LastKnown = {
                    "entity_id": who,
                    "x": x_of(at),
                    "y": y_of(at),
                    "z": z_of(at),
                    "zone": place,
                    "tick": observed,
                    "confidence": CONFIDENCES[confidence],
                    "state": STATES[state],
                    "source": SOURCES[source],
                }
                if name:
                    entry["name"] = name
                if teller > 0:
                    entry["teller"] = teller
                changed.append(entry)
        return changed, sorted(before.keys() - self._people.keys())

    def facts(self, percept: Percept) -> tuple[list[Learned], list[Claim]]:
        if percept.facts is self._facts_from[0] and percept.names is self._facts_from[1]:
            return [], []
        before, self._facts, self._facts_from, changed = self._facts, {}, (percept.facts, percept.names), []
        held = percept.facts.compress(percept.facts["fact"])
        for fact, about, value, confidence, state, source, teller in sorted(held[_FACT].tolist()):
            key = fact, about, value
            self._facts[key] = confidence, state, source, teller, about in percept.names, value in percept.names
            if self._facts[key] != before.get(key):
                words = self._wording.claim(percept, *key)
                claim = self._claim(*key)
                entry: Learned = {
                    "fact": claim["fact"],
                    "value": claim["value"],
                    "key": words.key,
                    "args": words.args,
                    "text": words.text,
                    "confidence": CONFIDENCES[confidence],
                    "state": STATES[state],
                    "source": SOURCES[source],
                }
                if len(values := self._wording.facts.values(fact)) > 1:
                    entry["values"] = sorted(values)  # since the pack has the true one first
                if about > 0:
                    entry["person"] = about
                if teller > 0 and source in (Source.TOLD_BY, Source.HEARD):
                    entry["teller"] = teller
                changed.append(entry)
        return changed, [self._claim(*key) for key in sorted(before.keys() - self._facts.keys())]

    def names(self, percept: Percept) -> list[KnownName]:
        """Those that they have newly learned."""
        before, self._names = self._names, percept.names
        fresh = sorted(percept.names.keys() - before.keys()) if before is not percept.names else ()
        return [{"entity_id": who, "name": percept.names[who]} for who in fresh]

    def _claim(self, fact: int, about: int, value: int) -> Claim:
        return {"fact": self._wording.facts.id(fact, about), "value": self._wording.facts.value(fact, value)}


@compiled_on_demand
def _out_of_sight(beliefs: Rows[Belief], in_view: Ints, space: int, ticks_per_minute: int, found: Grid) -> int:
    count = 0
    for belief in beliefs:
        is_out = belief.subject != 0 and space_of(belief.at) == space
        for who in in_view:
            is_out = is_out and who != belief.subject
        if is_out:
            row = found[count]
            row[0], row[1], row[2], row[3] = belief.subject, belief.at, belief.place, belief.confidence
            row[4], row[5], row[6] = belief.state, belief.source, belief.observed // ticks_per_minute
            row[7], row[8], count = belief.teller, belief.observed, count + 1
    return count
