"""One person's day in sentences, from the plan log and the history."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from ..coordinator.authority import Authority
from ..coordinator.persistence.plan_log import KEPT_DAYS
from ..state.characters import is_street
from ..state.clock import MINUTES_PER_DAY
from ..state.errors import BadInputError
from ..state.plan_log import Milestone
from ..state.rules.declaration import explain
from ..state.tables.records import named_rows
from .minds import Minds
from .table_reader import Reader

_SCUFFLE_MINUTES = 10


class Episode(NamedTuple):
    """A stay, a time spent frozen, or an occurrence."""

    tick: int
    text: str
    place: int | None = None
    activity: str | None = None
    reason: str | None = None
    occurrence: int | None = None


class DayTeller:
    def __init__(self, authority: Authority, who: int) -> None:
        self._authority, self._who, self._minds = authority, who, Minds(authority)
        self._character, self._pack = Reader(authority).character(who), authority.context.pack
        self._subject = self._minds.label(who).partition(" ")[0] if "person" in self._character else "They"

    def episodes(self, day: int) -> list[Episode]:
        runner = self._authority.runner
        today = runner.minute // MINUTES_PER_DAY + 1
        if not max(1, today - KEPT_DAYS + 1) <= day <= today:
            raise BadInputError(
                f"it is day {today}, and the days from {max(1, today - KEPT_DAYS + 1)} on are kept, not day {day}"
            )
        start = ((day - 1) * MINUTES_PER_DAY - runner.minute_at(0)) * runner.ticks_per_minute
        stop = start + MINUTES_PER_DAY * runner.ticks_per_minute
        parts = [
            one
            for one in self._minds.history(npc=self._who)
            if self._who in (one.actor, one.target) and not one.invented_by
        ]
        events = [
            Episode(one.tick, one.text, one.place, None, one.cause if isinstance(one.cause, str) else None, one.id)
            for one in parts
        ]
        found = [*self._stays(start), *events]
        return sorted((one for one in found if start <= one.tick < stop), key=lambda one: one.tick)

    def _stays(self, start: int) -> Iterator[Episode]:
        entries = self._authority.plan_log.entries(self._authority.store)
        own, set_out = self._without_scuffles(named_rows(entries[entries["who"] == self._who])), None
        for entry, following in zip_longest(own, own[1:]):
            until = following.tick if following else self._authority.tick
            if entry.milestone == Milestone.SET_OUT:
                set_out = set_out or entry
            elif entry.milestone == Milestone.FROZEN and until > start:
                yield Episode(
                    max(start, entry.tick),
                    f"{self._subject} was frozen until {self._time(until)}, and kept to the usual round.",
                )
            elif entry.milestone == Milestone.ARRIVED and until > max(start, entry.tick):
                yield self._stay(entry, set_out, start, f"until {self._time(until)}" if following else "from then on")
            set_out = set_out if entry.milestone == Milestone.SET_OUT else None

    def _without_scuffles(self, entries: list[Any]) -> list[Any]:
        """A fight or a chase changes the plan every few ticks. Its first stop stands for all."""
        kept, until = [], 0
        for entry in entries:
            is_afoot = entry.activity < 0 and entry.milestone in (Milestone.SET_OUT, Milestone.ARRIVED)
            if not is_afoot or entry.tick >= until:
                kept.append(entry)
                ticks = _SCUFFLE_MINUTES * self._authority.runner.ticks_per_minute
                until = entry.tick + ticks if is_afoot and entry.milestone == Milestone.ARRIVED else 0
        return kept

    def _stay(self, entry: Any, set_out: Any, start: int, until: str) -> Episode:
        key = list(self._pack.activities)[entry.activity] if entry.activity >= 0 else None
        did = (self._pack.activities[key].did or f"took up {key}") if key else "stayed"
        if set_out and set_out.tick >= start and entry.place:
            minutes = (entry.tick - set_out.tick) // self._authority.runner.ticks_per_minute
            if set_out.place != entry.place:
                did = f"{did}, having first set out for {self._name(set_out.place)},"
            way = f"walked {minutes} minutes" if minutes > 1 else "went"
            text = f"{way} {'' if self._is_home(entry.place) else 'to '}{self._name(entry.place)}, and {did}"
        elif entry.place:
            text = f"{did} {'in' if is_street(entry.place) else 'at'} {self._name(entry.place)}"
        else:
            text = did if key else "was on their feet"
        why = (explain(entry.reason) or (None, None))[1]
        notes = [*filter(None, [why]), *([self._minds.label(entry.other)] if entry.other else ())]
        text = f"{self._subject} {text} {until}" + (f" ({': '.join(notes)})." if notes else ".")
        return Episode(max(start, (set_out or entry).tick), text, entry.place or None, key, why)

    def _name(self, place: int) -> str:
        if is_street(place):
            return "the street"
        return "home" if self._is_home(place) else self._authority.place_names.of(place).phrase

    def _is_home(self, place: int) -> bool:
        return bool(place == self._character.get("person", {}).get("home"))

    def _time(self, tick: int) -> str:
        return "{:02}:{:02}".format(*divmod(self._authority.runner.minute_at(tick) % MINUTES_PER_DAY, 60))
