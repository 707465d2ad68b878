"""The world as one character knows it, built up from snapshots."""

from collections import deque
from typing import NamedTuple

from ..compat.aliases import Blow, Contents
from ..protocol.replies import (
    Clock,
    Entity,
    KnownOccurrence,
    LastKnown,
    Learned,
    Line,
    Look,
    Sensed,
    Sheet,
    Snapshot,
    VerbInReach,
    You,
    Zone,
)

LINES_KEPT = 1000


class Tile(NamedTuple):
    look: Look
    zone: int
    variant: int


class World:
    tick: int
    clock: Clock
    you: You
    sheet: Sheet

    def __init__(self) -> None:
        self.entities: dict[int, Entity] = {}  # in view
        self.traces: list[Sensed] = []
        self.contents: Contents | None = None  # of what was last searched
        self.blows: deque[Blow] = deque(maxlen=LINES_KEPT)
        self.tiles: dict[tuple[int, int, int], Tile] = {}  # remembered, by (x, y, z)
        self.visible: set[tuple[int, int]] = set()
        self.zones: dict[int, Zone] = {}
        self.last_known: dict[int, LastKnown] = {}
        self.knowledge: dict[tuple[str, str | int], Learned] = {}  # by (fact, value)
        self.occurrences: dict[int, KnownOccurrence] = {}
        self.names: dict[int, str] = {}  # of everyone whose name is known
        self.verbs: dict[str, VerbInReach] = {}
        self.fields: dict[str, int | str] = {}  # what the game's own rules show of the world
        self.lines: deque[Line] = deque(maxlen=LINES_KEPT)
        self._looks: dict[int, Look] = {}
        self._appearances: dict[int, dict[str, str]] = {}

    def apply(self, snapshot: Snapshot) -> None:
        if snapshot.get("full"):
            for known in self.tiles, self.zones, self.last_known, self.knowledge, self.verbs, self._looks:
                known.clear()
            self.occurrences, self.names = {}, {}
        self.tick, self.clock, self.you = snapshot["tick"], snapshot["clock"], snapshot["you"].copy()
        self.entities = {entity["entity_id"]: entity.copy() for entity in snapshot["entities"]}
        self._appearances = {
            one["entity_id"]: one.setdefault("appearance", self._appearances.get(one["entity_id"], {}))
            for one in (self.you, *self.entities.values())
        }
        self.fields, self.traces = snapshot.get("fields", {}), snapshot.get("traces", [])
        self.contents = snapshot.get("contents", None if snapshot.get("full") else self.contents)
        self.blows += snapshot.get("blows", [])
        if "sheet" in snapshot:
            self.sheet = snapshot["sheet"]
        self._apply_scenery(snapshot)
        self._apply_knowledge(snapshot)
        if "verbs" in snapshot:
            self.verbs = {offer["verb"]: offer for offer in snapshot["verbs"]}
        self.lines += snapshot.get("lines", [])

    def _apply_scenery(self, snapshot: Snapshot) -> None:
        self._looks |= {look["look"]: look for look in snapshot.get("looks", [])}
        self.zones |= {zone["zone"]: zone for zone in snapshot.get("zones", [])}
        for x, y, z, count, look, zone, variant, *_ in snapshot.get("tiles", []):
            self.tiles |= {(x + step, y, z): Tile(self._looks[look], zone, variant) for step in range(count)}
        if "visible" in snapshot:
            self.visible = {(x + step, y) for x, y, count in snapshot["visible"] for step in range(count)}

    def _apply_knowledge(self, snapshot: Snapshot) -> None:
        for who in snapshot.get("last_known_gone", []):
            del self.last_known[who]
        self.last_known |= {entry["entity_id"]: entry for entry in snapshot.get("last_known", [])}
        for claim in snapshot.get("forgotten", []):
            del self.knowledge[claim["fact"], claim["value"]]
        self.knowledge |= {(entry["fact"], entry["value"]): entry for entry in snapshot.get("learned", [])}
        for occurrence in snapshot.get("occurrences_gone", []):
            del self.occurrences[occurrence]
        self.occurrences |= {entry["occurrence"]: entry for entry in snapshot.get("occurrences", [])}
        self.names |= {entry["entity_id"]: entry["name"] for entry in snapshot.get("names", [])}
