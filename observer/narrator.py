"""One client's stream of observations. The first is full, and each after it says what has changed."""

from itertools import compress
from typing import Any, cast

from ..content.schema.drawn_maps import Passage, Tile
from ..content.schema.pack import Pack
from ..protocol.replies import Clock, Entity, Observation, Sensed, VerbInReach, You
from ..rules.wounds import Condition
from ..state.characters import REGION_SIZE, WALKING, Posture
from ..state.clock import MINUTES_PER_DAY
from ..state.rules.verbs import On, Verb
from ..state.spots import Direction, x_of, y_of, z_of
from ..state.tables.records import Array, as_ints
from ..world.map.plans import Region
from ..world.senses.sight import within, within_view
from .journal import Journal, names_of
from .kit import Kit
from .percept import Figure, Percept, Sheet, Trace
from .scenery import Scenery, describe_zone, things_within, visible_runs
from .wording import Wording

_DIRECTIONS, _POSTURES, _CONDITIONS = map(names_of, (Direction, Posture, Condition))
_TILES, _PERSON, _FALLEN = (On.THING | On.CONTAINER | On.LOCK).value, On.PERSON.value, On.FALLEN.value


class Narrator:
    def __init__(
        self, pack: Pack, palette: list[Tile], things: Array, regions: dict[int, Region], verbs: list[Verb]
    ) -> None:
        """`things` says, for each palette number, the bits of `On` that such a tile is a target for."""
        self._pack, self._things, self._regions = pack, as_ints(things), regions
        self._verbs = [(verb.name, verb.topic.name.lower(), verb.reach_tiles, verb.on.value) for verb in verbs]
        self._activities, self._palette = list(pack.activities), palette
        self._phases = sorted((pack.minute_at(name) or 0, name) for name in pack.time.phases)
        self._scenery = Scenery(pack, palette, regions)
        self._wording = Wording(pack, palette, self._place_name)
        self._kit, self._stances = Kit(pack), list(pack.stances)
        self._felled = self._activities.index(pack.pastimes.felled)
        self._journal = Journal(self._wording, pack.time.ticks_per_minute)
        self._tick: int | None = None
        self._in_view: set[int] = set()
        self._stance: tuple[int, ...] = ()
        self._sheet: Sheet | None = None
        self._standing: dict[str, Any] = {}  # lists that hold until they are sent again
        self._tiles_in_reach: dict[tuple[int, int], list[list[int]]] = {}

    def observe(self, percept: Percept) -> Observation:
        scenery, fresh = self._scenery, percept.tick != self._tick
        seen: dict[str, Any] = {"tick": percept.tick, "clock": self._clock(percept.minute), "you": self._you(percept)}
        seen["entities"] = [self._entity(percept, figure) for figure in percept.figures]
        (people, gone), (learned, forgotten) = self._journal.people(percept), self._journal.facts(percept)
        for entry in people:
            scenery.zone(entry["zone"])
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
            "traces": [self._trace(trace) for trace in percept.traces],
            "blows": fresh and [self._kit.blow(blow) for blow in percept.blows],
            "contents": fresh and percept.contents and self._kit.contents(*percept.contents),
            "sounds": fresh and sounds,
            "lines": fresh and list(self._wording.lines(percept)),
        }
        seen |= {key: value for key, value in news.items() if value} | self._surroundings(percept)
        scenery.new_looks, scenery.new_zones = [], []
        self._tick, self._in_view = percept.tick, {percept.me.id, *(figure.id for figure in percept.figures)}
        return cast(Observation, seen)

    def _surroundings(self, percept: Percept) -> dict[str, Any]:
        now = dict(self._standing)
        if percept.view.stance != self._stance:
            self._stance, now["visible"] = percept.view.stance, visible_runs(percept.view)
            self._tiles_in_reach = {}
        if percept.sheet is not self._sheet:
            self._sheet, now["sheet"] = percept.sheet, self._kit.sheet(percept.sheet)
        now["verbs"], was = self._in_reach(percept), self._standing
        changed = {key: value for key, value in now.items() if value is not was.get(key) and value != was.get(key)}
        self._standing = now
        return changed

    def _in_reach(self, percept: Percept) -> list[VerbInReach]:
        offers, near, sheet = list[VerbInReach](), dict[int | None, list[Figure]](), percept.sheet
        for name, topic, reach, on in compress(self._verbs, sheet.verbs):
            if reach not in near:
                near[reach] = _within_reach(percept, reach)
            targets = [one.id for one in near[reach] if on & _PERSON or (on & _FALLEN and one.activity == self._felled)]
            tiles = self._things_within(percept, reach or sheet.range_tiles, on & _TILES) if on & _TILES else []
            if targets or tiles:
                offers.append({"verb": name, "topic": topic, "targets": targets, "tiles": tiles})
        return offers

    def _things_within(self, percept: Percept, reach: int, kinds: int) -> list[list[int]]:
        if (key := (reach, kinds)) not in self._tiles_in_reach:
            self._tiles_in_reach[key] = things_within(percept.view, self._things, percept.me.at, *key)
        return self._tiles_in_reach[key]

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
        if figure.condition:
            entity["condition"] = _CONDITIONS[figure.condition]
        if figure.guard:
            entity["guard"] = True
        if figure.id in percept.names:
            entity["name"] = percept.names[figure.id]
        if figure.id not in self._in_view:
            entity["appearance"] = self._wording.appearance(figure.looks)
        if figure.company:
            entity["talking_to"] = figure.company
        if figure.fields:
            entity["fields"] = figure.fields
        return entity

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
        day, minute = divmod(minutes, MINUTES_PER_DAY)
        begun = [name for start, name in self._phases if start <= minute]
        return {"day": day + 1, "minute": minute, "phase": begun[-1] if begun else self._phases[-1][1]}

    def _place_name(self, place: int) -> str:
        if place // REGION_SIZE not in self._regions:
            return "streets"
        zone = describe_zone(self._pack, self._regions, place)
        return zone.get("name") or zone["building"] or zone["kind"]


def _within_reach(percept: Percept, reach: int | None) -> list[Figure]:
    """None stands for the range of their weapon."""
    is_near, tiles = (within_view, percept.sheet.range_tiles) if reach is None else (within, reach)
    return [one for one in percept.figures if is_near(percept.me.at, one.at, tiles)]
