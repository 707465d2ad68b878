"""Changes to what a character believes of occurrences."""

from itertools import groupby
from operator import attrgetter
from typing import Any, cast

from ....knowledge.claims import Part
from ....knowledge.terms import BeliefState, Source
from ....protocol.replies import KnownOccurrence, PartClaim
from ....state.tables.records import named_rows
from .known_people_and_facts import CONFIDENCES, SOURCES, STATES
from .lines import LineWriter
from .percept import Percept


class KnownOccurrences:
    def __init__(self, writer: LineWriter) -> None:
        self._writer, self._sent = writer, dict[int, KnownOccurrence]()
        self._made_from: tuple[object, object] = None, None

    def changes(self, percept: Percept) -> tuple[list[KnownOccurrence], list[int]]:
        """Each that is new or has changed, whole, and the ids of those that are forgotten."""
        if percept.claims is self._made_from[0] and percept.names is self._made_from[1]:
            return [], []
        before, self._made_from = self._sent, (percept.claims, percept.names)
        held = sorted(named_rows(percept.claims.compress(percept.claims["occurrence"])))
        self._sent = {key: self._entry(percept, list(some)) for key, some in groupby(held, attrgetter("occurrence"))}
        changed = [entry for key, entry in self._sent.items() if entry != before.get(key)]
        return changed, sorted(before.keys() - self._sent.keys())

    def _entry(self, percept: Percept, claims: list[Any]) -> KnownOccurrence:
        believed = [one for one in claims if not one.made_up and one.state != BeliefState.STALE]
        believed.sort(key=lambda one: (one.source == Source.DIRECT_OBSERVATION, one.confidence, one.learned))
        words = self._writer.account(percept, claims[0].kind, {one.part: one.value for one in believed or claims})
        return {
            "occurrence": claims[0].occurrence,
            "kind": self._writer.wording.kind(claims[0].kind),
            "args": words.args,
            "text": words.text,
            "claims": [self._claim(one) for one in sorted(claims, key=attrgetter("part", "learned", "told"))],
        }

    def _claim(self, claim: Any) -> PartClaim:
        shown = {"part": Part(claim.part).name.lower(), **self._writer.wording.as_data(claim.part, claim.value)}
        shown |= {"confidence": CONFIDENCES[claim.confidence], "state": STATES[claim.state]}
        shown |= {"source": "lie" if claim.made_up else SOURCES[claim.source]}
        return cast(PartClaim, shown | ({"teller": claim.teller} if claim.teller > 0 else {}))
