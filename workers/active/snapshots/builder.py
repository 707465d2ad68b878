"""One client's stream of observations. The first is full, and each after it says what has changed."""

from typing import Any, cast

from ....content.schema.drawn_maps import Passage
from ....protocol.replies import Clock, Entity, Observation, Sensed, You
from ....state.characters import REGION_SIZE, WALKING, Posture
from ....state.clock import MINUTES_PER_DAY
from ....state.spots import Direction, x_of, y_of, z_of
from ...context import Context
from .known_occurrences import KnownOccurrences
from .known_people_and_facts import KnownPeopleAndFacts, names_of
from .lines import LineWriter
from .percept import Figure, Percept, Sheet, Trace
from .remembered_tiles import RememberedTiles, visible_runs
from .verbs_in_reach import VerbsInReach

_DIRECTIONS, _POSTURES = map(names_of, (Direction, Posture))


class SnapshotBuilder:
    def __init__(self, context: Context) -> None:
        pack, regions, palette = context.pack, context.loaded_map.regions, context.loaded_map.palette.tiles
        self._pack, self._regions = pack, regions
        self._verbs = VerbsInReach(context)
        self._activities, self._palette = list(pack.activities), palette
        self._phases = sorted((pack.minute_at(name) or 0, name) for name in pack.time.phases)
        self._scenery = RememberedTiles(context)
        self._wording = LineWriter(pack, palette, context.place_names.of, context.book.letters)
        self._stances = list(pack.stances)
        self._known = KnownPeopleAndFacts(self._wording, pack.time.ticks_per_minute)
        self._occurrences = KnownOccurrences(self._wording)
        self._tick: int | None = None
        self._in_view: dict[int, int] = {}  # with how each was dressed
        self._stance: tuple[int, ...] = ()
        self._sheet: Sheet | None = None
        self._standing: dict[str, Any] = {}  # lists that hold until they are sent again
        self._clock_at: tuple[int, Clock] | None = None

    def observe(self, percept: Percept) -> Observation:
        scenery, fresh = self._scenery, percept.tick != self._tick
        seen: dict[str, Any] = {"tick": percept.tick, "clock": self._clock(percept.minute), "you": self._you(percept)}
        seen["entities"] = [self._entity(percept, figure) for figure in percept.figures]
        (people, gone), (learned, forgotten) = self._known.people(percept), self._known.facts(percept)
        occurrences, occurrences_gone = self._occurrences.changes(percept)
        lines = list(self._wording.lines(percept)) if fresh else []
        for entry in people:
            scenery.zone(entry["zone"])
        listed = [] if percept.sheet is self._sheet else [*percept.sheet.shown.values()]
        if occurrences or lines or listed:
            rows = (row for some in (*listed, *(one["claims"] for one in occurrences)) for row in _rows_in(some))
            for place in *(row["place"] for row in rows if "place" in row), *self._wording.take_places():
                if isinstance(place, int) and place // REGION_SIZE in self._regions:
                    scenery.zone(place)
        tiles = scenery.discoveries(percept.pages)
        sounds = [{"kind": kind, "direction": _DIRECTIONS[way], "near": near} for kind, way, near in percept.sounds]
        news = {
            "full": self._tick is None,
            "fields": percept.world,
            "looks": scenery.new_looks,
            "zones": scenery.new_zones,
            "tiles": tiles,
            "last_known": people,
            "last_known_gone": gone,
            "learned": learned,
            "forgotten": forgotten,
            "occurrences": occurrences,
            "occurrences_gone": occurrences_gone,
            "names": self._known.names(percept),
            "traces": [self._trace(trace) for trace in percept.traces],
            "sounds": fresh and sounds,
            "lines": lines,
        }
        seen = (percept.events if fresh else {}) | seen
        seen |= {key: value for key, value in news.items() if value} | self._surroundings(percept)
        scenery.new_looks, scenery.new_zones = [], []
        self._tick, self._in_view = percept.tick, {one.id: one.dressed for one in (percept.me, *percept.figures)}
        return cast(Observation, seen)

    def _surroundings(self, percept: Percept) -> dict[str, Any]:
        now, was = dict[str, Any](), self._standing
        if has_moved := percept.view.stance != self._stance:
            self._stance, now["visible"] = percept.view.stance, visible_runs(percept.view)
        if is_new_sheet := percept.sheet is not self._sheet:
            self._sheet, now["sheet"] = percept.sheet, percept.sheet.shown
            self._verbs.choose(percept.sheet)
        if has_moved or is_new_sheet:
            self._verbs.look_around(percept)
        now["verbs"] = self._verbs.in_reach(percept)
        self._standing = was | now
        return {key: value for key, value in now.items() if value != was.get(key)}

    def _entity(self, percept: Percept, figure: Figure) -> Entity:
        entity: Entity = {
            "entity_id": figure.id,
            "x": x_of(figure.at),
            "y": y_of(figure.at),
            "z": z_of(figure.at),
            "kind": "person",
            "facing": _DIRECTIONS[figure.facing],
        }
        if figure.posture != Posture.STANDING:
            entity["posture"] = _POSTURES[figure.posture]
        if figure.activity != WALKING:
            entity["activity"] = self._activities[figure.activity]
        if figure.stance:
            entity["stance"] = self._stances[figure.stance]
        if figure.guard:
            entity["guard"] = True
        if figure.id in percept.names:
            entity["name"] = percept.names[figure.id]
        if figure.masked:
            entity["masked"] = True
        if self._in_view.get(figure.id) != figure.dressed:
            entity["appearance"] = self._wording.appearance(figure)
        if figure.company:
            entity["talking_to"] = figure.company
        if figure.fields:
            entity["fields"] = figure.fields
        return cast(Entity, figure.keys | entity) if figure.keys else entity

    def _trace(self, trace: Trace) -> Sensed:
        sense = list(self._pack.senses)[trace.sense - 1]
        sensed: Sensed = {"x": x_of(trace.at), "y": y_of(trace.at), "z": z_of(trace.at), "sense": sense}
        if trace.outline:
            sensed["facing"], sensed["posture"] = _DIRECTIONS[trace.outline[0]], _POSTURES[trace.outline[1]]
        return sensed

    def _you(self, percept: Percept) -> You:
        zone = self._scenery.zone(percept.place)
        you = cast(You, {**self._entity(percept, percept.me), "zone": zone, "means": percept.means})
        if passage := self._passage(percept):
            you["passage"] = passage.name.lower()
        if percept.floors:
            you["floors"] = [percept.floors[0], percept.floors[-1]]
        if percept.goal:
            you["walking_to"] = [x_of(percept.goal), y_of(percept.goal)]
        return you

    def _passage(self, percept: Percept) -> Passage:
        return self._palette[percept.view.number_at(percept.me.at)].passage

    def _clock(self, minutes: int) -> Clock:
        if self._clock_at is None or self._clock_at[0] != minutes:
            day, minute = divmod(minutes, MINUTES_PER_DAY)
            begun = [name for start, name in self._phases if start <= minute] or [self._phases[-1][1]]
            self._clock_at = minutes, {"day": day + 1, "minute": minute, "phase": begun[-1]}
        return self._clock_at[1].copy()


def _rows_in(value: object) -> list[dict[str, Any]]:
    return [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []
