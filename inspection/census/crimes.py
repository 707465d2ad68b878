"""Crimes that nobody staged, and what came of them."""

from collections import Counter
from typing import Any

import numpy as np

from ...coordinator.authority import Authority
from ...knowledge.claims import Claim, Part
from ...state.characters import Tier
from ...state.tables.records import named_rows
from .rates import Rates

_DISTRICT_PEOPLE = 2000


class Crimes:
    def __init__(self, authority: Authority) -> None:
        self._authority, self._kinds = authority, [None, *authority.context.pack.facts]
        self._happened: dict[int, Any] = {}  # it is read each day, since the history drops the old
        self._crimes: dict[int, Tier] = {}
        self._misblamed: set[int] = set()
        self.by_tier = Counter[Tier]()

    def read(self, rates: Rates) -> None:
        facts, history = (
            list(self._authority.context.pack.facts.values()),
            self._authority.causes.history(self._authority.store),
        )
        for row in named_rows(history):
            if row.id not in self._happened and facts[row.kind - 1].crime and not row.staged and not row.invented:
                self._crimes[row.id] = tier = rates.tier_of(row.actor, row.tick)
                self.by_tier[tier] += 1
            self._happened[row.id] = row
        for table in self._authority.characters.active, self._authority.characters.background:
            claims = table.column(Claim).ravel() if Claim in table.layout.spans else Claim.array(0)
            held = claims[(claims["part"] == Part.ACTOR) & np.isin(claims["occurrence"], list(self._crimes))]
            for claim in named_rows(held):
                if not claim.made_up and claim.value != self._happened[claim.occurrence].actor:
                    self._misblamed.add(claim.occurrence)

    def figures(self, rates: Rates) -> dict[str, Any]:
        """Outcomes are of the crimes of the live tiers, as is the rate."""
        arrest, days = self._authority.context.pack.news.arrest, rates.days_in(Tier.ACTIVE, Tier.BACKGROUND)
        live = {crime for crime, tier in self._crimes.items() if tier != Tier.SAVED}
        arrests = [one for one in self._happened.values() if self._kinds[one.kind] == arrest and one.cause in live]
        solved = {one.cause for one in arrests if one.target == self._happened[one.cause].actor}
        misplaced = {one.cause for one in arrests if one.target != self._happened[one.cause].actor}
        return {
            "a_district_a_day": _DISTRICT_PEOPLE * len(live) / days if days else None,
            "solved": len(solved),
            "wrong_person_arrested": len(misplaced),
            "wrong_person_blamed": len(live & self._misblamed),
            "no_arrest": len(live - solved - misplaced),
            "occurrences": dict(Counter(self._kinds[one.kind] for one in self._happened.values()).most_common()),
        }
