"""Where people go, from the plan log, and how full places get."""

from collections import defaultdict
from typing import Any

import numpy as np

from ...api.view import View, authority_of
from ...content.schema.drawn_maps import PlaceKind
from ...coordinator.authority import Authority
from ...state.characters import REGION_SIZE
from ...state.clock import MINUTES_PER_DAY
from ...state.plan_log import Milestone
from .people import ADULT_AGE, table_with

_WEEK_DAYS, _WORKING_DAYS = 7, 5
_MOST_FROZEN_SHARE = 0.25  # of the first week, for someone's places in it to count


class Days:
    """A day counts for the adults who were in a live tier for the whole of it."""

    def __init__(self, world: View) -> None:
        self._world, self._read_until = world, -1
        self._last_place: dict[int, int] = {}
        self._journeys: dict[tuple[int, int], int] = defaultdict(int)  # by person and day, like the next
        self._places: dict[tuple[int, int], set[int]] = defaultdict(set)
        self._absences: list[tuple[int, int, int]] = []
        self._first_seen: dict[int, int] = {}
        self._activities: set[int] = set()
        self._abroad: set[int] = set()

    def read(self) -> None:
        authority, frozen = authority_of(self._world), dict[int, int]()
        entries = authority.plan_log.entries(authority.store, self._read_until)
        entries = entries[(entries["tick"] > self._read_until) | (entries["milestone"] == Milestone.FROZEN)]
        for who, place, tick, activity, milestone in entries[
            ["who", "place", "tick", "activity", "milestone"]
        ].tolist():
            self._first_seen.setdefault(who, tick)
            if milestone == Milestone.FROZEN:
                frozen[who] = tick
            elif milestone == Milestone.THAWED and who in frozen:
                self._absences.append((who, frozen.pop(who), tick))
            elif milestone == Milestone.ARRIVED and place:
                day, last = self._day_of(tick), self._last_place.get(who, place)
                self._journeys[who, day] += place != last
                self._places[who, day] |= {place, last}
                self._last_place[who] = place
                self._activities.add(activity)
                if place // REGION_SIZE != who // REGION_SIZE > 0:
                    self._abroad.add(who)
        self._read_until = self._world.tick

    def figures(self) -> dict[str, Any]:
        world, presences = self._world, self._world.table("presence", "saved")
        absences = [*self._absences, *((who, since, world.tick) for who, since in presences[["id", "since"]].tolist())]
        absences += [(who, 0, tick) for who, tick in self._first_seen.items() if tick > 0]
        lives, per_day = table_with(world, "households_biography", "age"), MINUTES_PER_DAY * world.ticks_per_minute
        controls = world.table("control")
        left_out = {*world.players, *controls["id"][controls["controller"] != 0].tolist()}
        left_out |= {*(() if lives is None else lives["id"][lives["age"] < ADULT_AGE].tolist())}
        broken, frozen_ticks, week = set[tuple[int, int]](), defaultdict[int, int](int), defaultdict[int, set[int]](set)
        frozen = defaultdict[int, int](int)
        for who, since, until in absences:
            frozen[who] += until - since
            broken |= {(who, day) for day in range(self._day_of(since), self._day_of(until) + 1)}
            frozen_ticks[who] += max(0, min(until, _WEEK_DAYS * per_day) - since)
        days = [day for day in range(1, self._day_of(world.tick)) if day % _WEEK_DAYS < _WORKING_DAYS]
        whole = [key for key in self._places if key[1] in days and key not in broken and key[0] not in left_out]
        for (who, day), places in self._places.items():
            if (
                day <= _WEEK_DAYS
                and who not in left_out
                and frozen_ticks[who] <= _MOST_FROZEN_SHARE * _WEEK_DAYS * per_day
            ):
                week[who] |= places
        live_ticks = sum(world.tick - frozen[who] for who in self._first_seen if who not in left_out)
        journeys = sum(count for (who, _), count in self._journeys.items() if who not in left_out)
        return {
            "journeys_for_each_day_live": journeys * per_day / live_ticks if live_ticks else None,
            "adult_weekdays": len(whole),
            "journeys_a_weekday": _median([self._journeys[key] for key in whole]),
            "places_a_weekday": _median([len(self._places[key]) for key in whole]),
            "adult_weeks": len(week) * (has_week := world.tick >= _WEEK_DAYS * per_day),
            "places_a_week": _median([*map(len, week.values())] * has_week),
            "activities": len(self._activities - {-1}),
            "people_in_another_district": len(self._abroad),
        }

    def _day_of(self, tick: int) -> int:
        return authority_of(self._world).runner.minute_at(tick) // MINUTES_PER_DAY


class Crowding:
    def __init__(self, authority: Authority) -> None:
        self._authority, self._most = authority, dict.fromkeys((PlaceKind.SOCIAL, PlaceKind.WORK), (0.0, 0))

    def count(self) -> None:
        context = self._authority.context
        ids, counts = np.unique(context.rosters.pairs[:, 0], return_counts=True)
        for region in np.unique(ids // REGION_SIZE).tolist():
            here = ids // REGION_SIZE == region
            places = context.loaded_map.regions[region].places[["kind", "width", "height"]][ids[here] % REGION_SIZE]
            density = 4 * counts[here] / np.maximum(1, places["width"].astype(np.int64) * places["height"])
            for kind, most in self._most.items():
                of_kind = density * (places["kind"] == kind)
                self._most[kind] = max(most, (float(of_kind.max()), int(ids[here][of_kind.argmax()])))

    def figures(self) -> dict[str, Any]:
        return {
            f"fullest_{name}": {
                "people_a_square_metre": density,
                "place": self._authority.place_names.of(place).phrase if place else None,
            }
            for name, (density, place) in zip(("meeting_place", "workplace"), self._most.values(), strict=True)
        }


def _median(values: list[int]) -> float | None:
    return float(np.median(values)) if values else None
