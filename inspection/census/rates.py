"""Work, spending, talk and crime, for each day that people spend in each tier."""

from collections import Counter
from typing import Any

import numpy as np

from ...api.view import View, authority_of
from ...state.characters import REGION_SIZE, Tier, Whereabouts
from ...state.clock import MINUTES_PER_DAY
from ...state.person import Person
from ...state.tables.records import Array
from ...state.tables.table import Table

SAMPLE_MINUTES, _SETTINGS = 10, 4
_COUNTERS = {
    "shifts": ("job", "shifts_worked"),
    "spending": ("money_books", "spent"),
    "talks": ("relationships_chats", "count"),
}
_TIERS = {Tier.ACTIVE: "active", Tier.BACKGROUND: "background", Tier.SAVED: "frozen"}


class Rates:
    """What someone's counters have gained since the last sample goes to their tier, or after a gap to the frozen."""

    def __init__(self, world: View) -> None:
        self._world, components = world, world.components
        self._counters = {name: key for name, key in _COUNTERS.items() if key[1] in components.get(key[0], ())}
        self._ids, self._last = np.zeros(0, np.int64), np.zeros((0, 1 + len(self._counters)), np.int64)
        self._sums = {tier: np.zeros((_SETTINGS, 1 + len(self._counters))) for tier in _TIERS}
        self._recent: list[tuple[int, Array, Array]] = []  # each sample's tick, its Active and its Background
        self.sample()

    def sample(self) -> None:
        world, authority = self._world, authority_of(self._world)
        gap, live = SAMPLE_MINUTES * world.ticks_per_minute, []
        for tier, table in (
            (Tier.ACTIVE, authority.characters.active),
            (Tier.BACKGROUND, authority.characters.background),
        ):
            columns = [table.column(authority.book.by_name[name])[column] for name, column in self._counters.values()]
            ids, now = table.ids.copy(), np.column_stack([np.full(len(table), world.tick), *columns])
            if len(new := ~np.isin(ids, self._ids)) and new.any():
                order = np.argsort(both := np.concatenate((self._ids, ids[new])))
                self._ids, self._last = both[order], np.concatenate((self._last, now[new]))[order]
            gains = now - self._last[rows := np.searchsorted(self._ids, ids)]
            is_steady = gains[:, 0] <= gap
            np.add.at(self._sums[tier], _settings(table)[is_steady], gains[is_steady])
            self._sums[Tier.SAVED][0] += gains[gains[:, 0] > gap].sum(axis=0)
            self._last[rows] = now
            live.append(ids)
        self._recent = [*self._recent[-2 * MINUTES_PER_DAY // SAMPLE_MINUTES :], (world.tick, live[0], live[1])]

    def tier_of(self, who: int, tick: int) -> Tier:
        """At the nearest sample. What is heard of only after two days was done while they were frozen."""
        then, active, background = min(self._recent, key=lambda sample: abs(sample[0] - tick))
        if abs(then - tick) > SAMPLE_MINUTES * self._world.ticks_per_minute:
            return Tier.SAVED
        return Tier.ACTIVE if who in active else Tier.BACKGROUND if who in background else Tier.SAVED

    def days_in(self, *tiers: Tier) -> float:
        return float(sum(self._sums[tier][:, 0].sum() for tier in tiers)) / (
            MINUTES_PER_DAY * self._world.ticks_per_minute
        )

    def figures(self, crimes: Counter[Tier]) -> dict[str, Any]:
        found = {}
        for tier, name in _TIERS.items():
            totals = dict(zip(self._counters, self._sums[tier].sum(axis=0)[1:].tolist(), strict=True)) | {
                "crimes": crimes[tier]
            }
            days = self.days_in(tier)
            found[name] = {"person_days": days} | {key: total / days if days else None for key, total in totals.items()}
        return found | {"active_like_for_like": self._like_for_like()}

    def _like_for_like(self) -> dict[str, float] | None:
        """The Active are wherever a focus is. This weighs their rates by where those in Background spend their time."""
        active, time = self._sums[Tier.ACTIVE], self._sums[Tier.BACKGROUND][:, 0]
        if not time.sum() or (time > 0)[active[:, 0] == 0].any():
            return None
        rates = time / time.sum() @ (active[:, 1:] / np.maximum(1, active[:, :1]))
        return dict(zip(self._counters, (rates * MINUTES_PER_DAY * self._world.ticks_per_minute).tolist(), strict=True))


def _settings(table: Table) -> Array:
    """0 at home, 1 in the street, 2 at work and 3 anywhere else."""
    batch, place = table.whole(), table.column(Whereabouts)["place"]
    jobs = [batch[component]["workplace"] for component in batch.layout.spans if component.stored_name == "job"]
    is_at_work = place == jobs[0] if jobs else False
    return np.select([place == batch.or_blank(Person)["home"], place % REGION_SIZE == 0, is_at_work], [0, 1, 2], 3)
