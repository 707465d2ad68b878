"""Changes to a character's own knowledge: where people were last known to be, and what they believe."""

from enum import IntEnum

from ....knowledge.terms import BeliefState, Confidence, Source
from ....protocol.replies import Claim, LastKnown, Learned
from ....state.spots import space_of, x_of, y_of, z_of
from ....state.tables.records import Array
from .lines import LineWriter
from .percept import Percept

_PERSON = ["subject", "at", "place", "confidence", "state", "source", "observed"]
_FACT = ["fact", "about", "value", "confidence", "state", "source", "teller"]


def names_of(enum: type[IntEnum]) -> dict[int, str]:
    return {member.value: member.name.lower() for member in enum}


CONFIDENCES, STATES, SOURCES = map(names_of, (Confidence, BeliefState, Source))


class KnownPeopleAndFacts:
    def __init__(self, wording: LineWriter, ticks_per_minute: int) -> None:
        self._wording, self._ticks_per_minute = wording, ticks_per_minute
        self._people: dict[int, tuple[object, ...]] = {}
        self._facts: dict[tuple[int, ...], tuple[object, ...]] = {}

    def people(self, percept: Percept) -> tuple[list[LastKnown], list[int]]:
        """Of those out of sight on this map: the entries that are new or have changed, and those that are gone."""
        in_view = {figure.id for figure in percept.figures}
        before, self._people, changed, space = self._people, {}, [], space_of(percept.me.at)
        for who, at, place, confidence, state, source, observed in _sorted_rows(percept.people, _PERSON):
            if who in in_view or space_of(at) != space:
                continue
            name, minute = percept.names.get(who), observed // self._ticks_per_minute
            self._people[who] = at, place, confidence, state, source, minute, name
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
                changed.append(entry)
        return changed, sorted(before.keys() - self._people.keys())

    def facts(self, percept: Percept) -> tuple[list[Learned], list[Claim]]:
        before, self._facts, changed = self._facts, {}, []
        for fact, about, value, confidence, state, source, teller in _sorted_rows(percept.facts, _FACT):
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
                if teller > 0 and source in (Source.TOLD_BY, Source.HEARD):
                    entry["teller"] = teller
                changed.append(entry)
        return changed, [self._claim(*key) for key in sorted(before.keys() - self._facts.keys())]

    def _claim(self, fact: int, about: int, value: int) -> Claim:
        return {"fact": self._wording.facts.id(fact, about), "value": self._wording.facts.value(fact, value)}


def _sorted_rows(rows: Array, columns: list[str]) -> list[tuple[int, ...]]:
    return sorted(zip(*[rows[column].tolist() for column in columns], strict=True)) if len(rows) else []
