"""One person's day in sentences, from the plan log and the history."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any, NamedTuple

from ..coordinator.authority import Authority
from ..coordinator.persistence.plan_log import KEPT_DAYS
from ..state.clock import MINUTES_PER_DAY
from ..state.errors import BadInputError
from ..state.plan_log import Milestone
from ..state.rules.declaration import explain
from ..state.tables.records import named_rows
from .minds import Minds
from .table_reader import Reader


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
        own, set_out = named_rows(entries[entries["who"] == self._who]), None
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

    def _stay(self, entry: Any, set_out: Any, start: int, until: str) -> Episode:
        key = list(self._pack.activities)[entry.activity] if entry.activity >= 0 else None
        did = (self._pack.activities[key].did or f"took up {key}") if key else "stood about"
        is_home = self._is_home(entry.place)
        place = self._authority.place_names.of(entry.place).phrase if entry.place else ""
        if set_out and set_out.tick >= start and place:
            minutes = (entry.tick - set_out.tick) // self._authority.runner.ticks_per_minute
            if set_out.place != entry.place:
                first = self._authority.place_names.of(set_out.place).phrase
                did = f"{did}, having first set out for {'home' if self._is_home(set_out.place) else first},"
            way = f"walked {minutes} minutes" if minutes > 1 else "went"
            text = f"{way} {'home' if is_home else f'to {place}'}, and {did}"
        else:
            text = f"{did} at {'home' if is_home else place}" if place else did
        why = (explain(entry.reason) or (None, None))[1]
        notes = [*filter(None, [why]), *([self._minds.label(entry.other)] if entry.other else ())]
        text = f"{self._subject} {text} {until}" + (f" ({': '.join(notes)})." if notes else ".")
        return Episode(max(start, (set_out or entry).tick), text, entry.place or None, key, why)

    def _is_home(self, place: int) -> bool:
        return bool(place == self._character.get("person", {}).get("home"))

    def _time(self, tick: int) -> str:
        return "{:02}:{:02}".format(*divmod(self._authority.runner.minute_at(tick) % MINUTES_PER_DAY, 60))
