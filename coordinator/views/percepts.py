"""The information boundary for clients: all that leaves the state for a player passes through `Senses.percept`."""

from collections.abc import Iterator
from operator import itemgetter
from typing import Any

import numpy as np

from ...content.schema.skills_and_items import Detail
from ...knowledge.beliefs import Belief
from ...knowledge.facts import FactBelief
from ...knowledge.terms import OVERHEARD
from ...knowledge.thoughts import Thought
from ...state.characters import Body, Control
from ...state.compiling.kernels import compiled_on_demand
from ...state.features.feature import SnapshotEvent
from ...state.mail.letters import Mail
from ...state.person import Person
from ...state.player_memory import Page, Remembered
from ...state.rules.verbs import Deed
from ...state.spots import corner_of, direction_to, space_of, tiles_apart, x_of, y_of
from ...state.tables.components import Shown
from ...state.tables.hash_map import find
from ...state.tables.layout import Batch
from ...state.tables.records import Array, Column, Ints, Rows, as_ints
from ...workers.active.snapshots.percept import FieldOfView, Fields, Figure, Percept, Sheet, Trace
from ...world.map.atlas import Atlas, tile_at
from ...world.map.passages import is_shaft
from ...world.senses.sight import within_view
from ...world.senses.sound import HearingTuning, loudness_at
from ..authority import Authority
from ..inputs.player_movement import floors_from
from ..mail.delivery import arrivals
from .field_of_view import field_of_view, sensed_by
from .memory_updates import names_known_to
from .scene import Noises, Scene, scene_of
from .sheet import sheet_of, sheet_words

NEAR_TILES = 4


class Senses:
    def __init__(self, authority: Authority, who: int) -> None:
        self.authority, self._who = authority, who
        self._pages_until, self._shaft = -1, (0, range(0))
        self._names: tuple[int, dict[int, str]] = -1, {}
        self._sheet: tuple[object, Sheet] | None = None
        self._sheet_words = sheet_words(authority.book)
        self._describing = {int(verb) for verb in authority.book.verbs.values() if verb.describes}

    def percept(self) -> Percept:
        authority, who = self.authority, self._who
        scene, own = scene_of(authority), authority.characters.active.borrow(as_ints([who]))
        body, deed, tick = own[Body][0], own[Deed][0], authority.tick
        view, has_acted = field_of_view(authority.memory, who, body), deed.tick == tick
        sensed = sensed_by(authority.context, own[Body], scene.bodies)
        own_row = find(authority.characters.active.index, who)
        in_view = {own_row, *(row for row, _, detail in sensed if detail == Detail.EVERYTHING)}
        rows = as_ints(sorted(in_view))
        figures = _figures(scene, rows, *self._fields(scene, rows, int(body.at)))
        me = figures.pop(who)
        people, facts, thoughts = (own.or_blank(component)[0] for component in (Belief, FactBelief, Thought))
        return Percept(
            tick,
            authority.runner.minute_at(tick),
            me,
            int(body.place),
            int(own.or_blank(Person)["means"][0]),
            int(own[Control][0].goal),
            self._floors(me.at),
            {key: column.named(value) for key, column, _, (value,) in self._shown(authority.world, slice(None))},
            view,
            list(figures.values()),
            _traces(scene.bodies, [one for one in sensed if one[0] not in in_view]),
            _events(scene.events, who, {who, *figures}, view),
            self._sheet_in(own),
            self._sounds(scene, in_view, me.at, view),
            self._pages(space_of(me.at)),
            self._known_names(),
            people.compress(people["subject"]),
            facts.compress(facts["fact"]),
            thoughts.compress(thoughts["kind"] * (thoughts["tick"] == tick)),
            self._mail(own),
            (deed.target, deed.at) if has_acted and deed.verb in self._describing else None,
            (deed.outcome, deed.item) if has_acted and deed.outcome else None,
        )

    def is_disturbed(self) -> bool:
        """Whether, on this tick, they were spoken to, interrupted or noticed an event."""
        own = self.authority.characters.active.checkout(as_ints([self._who]), minds=False)
        is_interrupted = any(event.interrupts and self._who in event.told for event in scene_of(self.authority).events)
        return is_interrupted or bool((self._mail(own)["kind"] != OVERHEARD).any())

    def has_news(self) -> bool:
        """Whether this tick's percept has words for them, or an outcome, that the next will lack."""
        own, tick = self.authority.characters.active.borrow(as_ints([self._who])), self.authority.tick
        thoughts = own.or_blank(Thought)[0]
        has_thought = ((thoughts["tick"] == tick) & (thoughts["kind"] != 0)).any()
        return bool(has_thought or own[Deed][0].tick == tick) or self.is_disturbed()

    def _shown(self, batch: Batch, rows: Array | slice) -> Iterator[tuple[str, Column, Shown, list[int]]]:
        for component, column, shown in self.authority.book.shown:
            if component in batch.layout.spans:
                yield (
                    f"{component.component_name}.{column.name}",
                    column,
                    shown,
                    batch[component][column.name][rows].tolist(),
                )

    def _fields(self, scene: Scene, rows: Ints, eye: int) -> tuple[list[Fields], list[Fields]]:
        """For each row: what is shown as keys of the entity, and what under `fields`."""
        keys: list[Fields] = [{} for _ in range(len(rows))]
        fields: list[Fields] = [{} for _ in keys]
        for name, column, shown, values in self._shown(scene.everyone, rows):
            if shown.key and not any(values):
                continue
            people = zip(
                scene.ids[rows].tolist(),
                scene.bodies["at"][rows].tolist(),
                values,
                keys if shown.key else fields,
                strict=True,
            )
            for who, at, value, own in people:
                near = shown.within_tiles is None or within_view(eye, at, shown.within_tiles)
                if (who == self._who or (near and not shown.owner_only)) and (value or not shown.key):
                    own[shown.key or name] = column.named(value)
        return keys, fields

    def _mail(self, own: Batch) -> Array:
        return arrivals(self.authority.post, self._who, own[Mail][0])

    def _pages(self, space: int) -> list[tuple[int, Array]]:
        table = self.authority.tables.pages
        pages, tiles = table.column(Page), table.column(Remembered)["tile"]
        found = np.empty(len(pages), np.int64)
        slots = found[: _changed_pages(pages, self._who, self._pages_until, space, found)].tolist()
        self._pages_until = self.authority.tick
        return sorted(((pages[slot].corner, tiles[slot].copy()) for slot in slots), key=itemgetter(0))

    def _floors(self, spot: int) -> range:
        if (metre := corner_of(spot, 2)) != self._shaft[0]:
            on_one = is_shaft(tile_at(self.authority.context.loaded_map.atlas, spot).passage)
            self._shaft = metre, floors_from(self.authority.ground, spot) if on_one else range(0)
        return self._shaft[1]

    def _sheet_in(self, own: Batch) -> Sheet:
        body = own[Body][0]
        source = own.words[0, self._sheet_words].tobytes(), body.senses, body.range_tiles, own[Control][0].stance
        if self._sheet is None or self._sheet[0] != source:
            self._sheet = source, sheet_of(self.authority.context, own)
        return self._sheet[1]

    def _known_names(self) -> dict[int, str]:
        if (digest := self.authority.tables.acquaintances.digest) != self._names[0]:
            self._names = (
                digest,
                names_known_to(self.authority.characters, self.authority.memory, self._who, self._names[1]),
            )
        return self._names[1]

    def _sounds(self, scene: Scene, in_view: set[int], ear: int, view: FieldOfView) -> list[tuple[str, int, bool]]:
        """Only of what is out of sight, and with no word of who or how many."""
        if (noises := scene.noises) is None:
            return []
        stage, heard, sounds = self.authority.context, np.empty(len(noises.spots), np.int64), set()
        hearing = stage.shared[HearingTuning]
        count = _hear(stage.loaded_map.atlas, scene.bodies, hearing, noises, ear, int(view.asleep), heard)
        columns = (column[heard[:count]].tolist() for column in (noises.kinds, noises.makers, noises.spots))
        for kind, maker, spot in zip(*columns, strict=True) if count else ():
            if not (maker in in_view if maker >= 0 else view.shows(as_ints([spot]))[0]):
                sounds.add((scene.sound_kinds[kind], direction_to(ear, spot), tiles_apart(ear, spot) <= NEAR_TILES))
        return sorted(sounds)


def _figures(scene: Scene, rows: Ints, keys: list[Fields], fields: list[Fields]) -> dict[int, Figure]:
    ids, bodies = scene.ids[rows].tolist(), scene.bodies.take(rows)
    columns = (bodies[name].tolist() for name in ("at", "facing", "posture", "activity", "stance", "guard"))
    shown, looks = set(ids), scene.looks[rows].tolist()
    company = [other if other in shown else 0 for other in bodies["company"].tolist()]
    return {row[0]: Figure(*row) for row in sorted(zip(ids, *columns, company, looks, keys, fields, strict=True))}


def _events(events: list[SnapshotEvent], who: int, made_out: set[int], view: FieldOfView) -> dict[str, Any]:
    """The parts of each that they perceive, in an order that depends on nothing else."""
    perceived = []
    for event in events:
        parts = [part for other, part in event.seen.items() if other in made_out]
        parts += [part for spot, part in event.seen_at.items() if view.shows(as_ints([spot]))[0]]
        parts += [event.told[who]] if who in event.told else []
        if parts:
            perceived.append((event, {key: value for part in (event.common, *parts) for key, value in part.items()}))
    found: dict[str, Any] = {}
    for event, shown in sorted(perceived, key=lambda one: (one[0].key, repr(sorted(one[1].items())))):
        found[event.key] = shown if event.single else [*found.get(event.key, ()), shown]
    return found


def _traces(bodies: Array, sensed: list[list[int]]) -> list[Trace]:
    """In order of position, since that of their ids would tell them apart."""
    return sorted(
        Trace(bodies[row].at, sense, (bodies[row].facing, bodies[row].posture) * (detail == Detail.OUTLINE))
        for row, sense, detail in sensed
    )


@compiled_on_demand
def _hear(
    atlas: Atlas, bodies: Rows[Body], tunings: Rows[HearingTuning], noises: Noises, ear: int, asleep: int, heard: Ints
) -> int:
    count, least = 0, tunings[0].waking_tiles * asleep
    for number in range(len(noises.spots)):
        spot, loudness = noises.spots[number], noises.loudness[number]
        is_near = max(abs(x_of(spot) - x_of(ear)), abs(y_of(spot) - y_of(ear))) <= loudness
        if is_near and loudness_at(atlas, bodies, tunings[0], spot, loudness, ear) >= least:
            heard[count] = number
            count += 1
    return count


@compiled_on_demand
def _changed_pages(pages: Rows[Page], owner: int, after: int, space: int, slots: Ints) -> int:
    count = 0
    for slot in range(len(pages)):
        if pages[slot].owner == owner and pages[slot].changed > after and space_of(pages[slot].corner) == space:
            slots[count] = slot
            count += 1
    return count
