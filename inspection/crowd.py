"""Everyone in the live tiers, for a map. After the first time, only those who have changed.

A journey in Background is sent once, as its two ends and times, and a mood only when it crosses into another band.
"""

from typing import Any

import numpy as np

from ..coordinator.authority import Authority
from ..coordinator.views.names import name_of
from ..state.characters import WALKING, Body, Control, Tier, Whereabouts
from ..state.person import Person
from ..state.spots import same_floor, x_of, y_of
from ..state.tables.layout import Batch
from ..state.tables.records import Grid, Ints, as_ints
from ..state.tables.table import Table
from . import Rows
from .by_name import component_named, rows_named
from .ground import points

MOOD_BAND = 1000
_COLUMNS = "tier", "place", "activity", "mood", "at", "goal", "departed", "arrives", "controlled", "doing"
_TRAVELLING, _VISITING = -2, -3
_TIER_NAMES = {tier.value: tier.name.lower() for tier in Tier}


class Crowd:
    def __init__(self, authority: Authority) -> None:
        self._authority, pack = authority, authority.context.pack
        self._activities, self._roles = [*pack.activities, None], [*pack.roles, None]  # -1 is none of them
        self._doings = [*pack.activities, None, "travelling", "idle"]
        self._ids, self._sent = as_ints([]), np.zeros((0, len(_COLUMNS)), np.int64)

    def changes(self) -> Rows:
        tables = self._authority.characters.active, self._authority.characters.background
        ids = np.concatenate([table.ids for table in tables])
        order = ids.argsort()
        ids, now = ids[order], np.concatenate((_on_tiles(tables[0]), _between_places(tables[1])))[order]
        slots, known = self._find(ids)
        changed, left = ~known, np.ones(len(self._ids), bool)
        changed[known], left[slots] = (now[known] != self._sent[slots]).any(axis=1), False
        rows = self._rows(ids[changed], now[changed])
        if not known.all():
            introductions = self._introductions(ids[~known])
            rows = [row | introductions.get(row["entity_id"], {}) for row in rows]
        rows += [{"entity_id": who, "gone": True} for who in self._ids[left].tolist()]
        self._ids, self._sent = ids, now
        return rows

    def steps(self) -> Rows:
        """The changes of the Active alone, which are cheap enough to follow more closely."""
        active = self._authority.characters.active
        slots, known = self._find(active.ids)
        now = _on_tiles(active)[known]
        changed = (now != self._sent[slots]).any(axis=1)
        self._sent[slots] = now
        return self._rows(self._ids[slots[changed]], now[changed])

    def _find(self, ids: Ints) -> tuple[Ints, Any]:
        """Where those stand who have been sent, and which they are."""
        slots = self._ids.searchsorted(ids)
        known = slots != self._ids.searchsorted(ids, "right")
        return slots[known], known

    def _rows(self, ids: Ints, values: Grid) -> Rows:
        tier, place, activity, mood, at, goal, departed, arrives, controlled, doing = values.T
        plain = np.column_stack((ids, tier, place, activity, mood * MOOD_BAND, controlled, doing)).tolist()
        rows = [
            {
                "entity_id": who,
                "tier": _TIER_NAMES[tier],
                "at": point,
                "place": place,
                "activity": self._activities[activity],
                "mood": mood,
                "controlled": bool(controlled),
                "doing": self._doings[doing],
            }
            for (who, tier, place, activity, mood, controlled, doing), point in zip(plain, points(at), strict=True)
        ]
        away = np.flatnonzero(same_floor(at, goal))
        journeys = np.column_stack((x_of(goal), y_of(goal), departed, arrives))[away].tolist()
        for row, journey in zip(away.tolist(), journeys, strict=True):
            rows[row]["journey"] = journey
        return rows

    def _introductions(self, ids: Ints) -> dict[int, dict[str, Any]]:
        found = {}
        for table in self._authority.characters.active, self._authority.characters.background:
            slots, all_rows = table.slots(ids[table.holds(ids)]), table.whole()
            people = all_rows.or_blank(Person)[["given_name", "family_name", "role"]][slots].tolist()
            controls = all_rows[Control][["controller", "owned"]][slots].tolist()
            for who, (*born, role), control in zip(table.ids[slots].tolist(), people, controls, strict=True):
                name = name_of(self._authority.characters, who, *born)
                found[who] = {"name": name, "role": self._roles[role], "focus": any(control)}
        return found


def _blank(rows: Batch, tier: Tier) -> Grid:
    values = np.zeros((len(rows.ids), len(_COLUMNS)), np.int64)
    values[:, 0], values[:, 3] = tier, (rows_named(rows, "mood")["value"] + MOOD_BAND // 2) // MOOD_BAND
    values[:, -2], plan = rows[Control]["controller"] != 0, rows_named(rows, "plan")
    doing = np.where(plan["place"] == rows[Whereabouts]["place"], plan["activity"], _TRAVELLING)
    if not component_named(rows, "plan", "place", "activity"):
        doing = rows.or_blank(Body)["activity"]
    values[:, -1] = np.where(rows.or_blank(Person)["home"] != 0, doing, _VISITING)
    return values


def _on_tiles(table: Table) -> Grid:
    rows = table.whole()
    values, body = _blank(rows, Tier.ACTIVE), rows[Body]
    values[:, 1], values[:, 2], values[:, 4] = body["place"], body["activity"], body["at"]
    return values


def _between_places(table: Table) -> Grid:
    rows = table.whole()
    values, where, plan = _blank(rows, Tier.BACKGROUND), rows[Whereabouts], rows_named(rows, "plan")
    values[:, 1], values[:, 4] = where["place"], where["target"]
    values[:, 2] = np.where(plan["place"] == values[:, 1], plan["activity"], WALKING)
    away = np.flatnonzero(where["destination"] != values[:, 1])
    for column, name in enumerate(("origin", "target", "departed", "arrives"), 4):
        values[away, column] = where[name][away]
    return values
