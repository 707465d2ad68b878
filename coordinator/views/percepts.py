"""The information boundary for clients: all that leaves the state for a player passes through `Senses.percept`."""

from operator import itemgetter
from typing import Any

import numpy as np

from ...content.schema.skills_and_items import Detail
from ...knowledge.beliefs import Belief
from ...knowledge.claims import Claim
from ...knowledge.facts import FactBelief
from ...knowledge.terms import ACCOUNT_OVERHEARD, OVERHEARD
from ...knowledge.thoughts import Thought
from ...state.features.feature import SnapshotEvent
from ...state.mail.letters import Mail
from ...state.player_memory import Page, Remembered
from ...state.spots import corner_of, space_of
from ...state.tables.components import Component
from ...state.tables.records import Array, as_ints, take_rows
from ...workers.active.snapshots.percept import FieldOfView, Fields, Figure, Percept, Sheet, Trace
from ...world.map.atlas import tile_at
from ...world.map.passages import is_shaft
from ...world.senses.sight import within_view
from ..authority import Authority
from ..inputs.player_movement import floors_from
from ..mail.delivery import arrivals
from .field_of_view import field_of_view
from .memory_updates import names_known_to
from .scene import Appearance, Own, Scene
from .sheet import sheet_of, sheet_words

_EVERYTHING, _OUTLINE = Detail.EVERYTHING.value, Detail.OUTLINE.value
_NO_MAIL, _NO_THOUGHTS = Mail.array(0), Thought.array(0)


class Senses:
    def __init__(self, authority: Authority, who: int) -> None:
        self.authority, self._who = authority, who
        self._pages_until, self._shaft = -1, (0, range(0))
        self._names: tuple[int, dict[int, str]] = -1, {}
        self._sheet: tuple[object, Sheet] | None = None
        self._sheet_words = sheet_words(authority.book)
        self._copies: dict[type[Component], tuple[bytes, Array]] = {}
        self._describing = {int(verb) for verb in authority.book.verbs.values() if verb.describes}

    def percept(self, scene: Scene) -> Percept:
        authority, who, own = self.authority, self._who, scene.players[self._who]
        body, deed, tick = own.body, own.deed, authority.tick
        row, sensed = authority.characters.active.words[own.slot], scene.sensed[own.slot]
        view, has_acted = field_of_view(authority.memory, who, body), deed.tick == tick
        in_view = {own.slot, *(slot for slot, _, detail in sensed if detail == _EVERYTHING)}
        figures = _figures(who, body.at, [scene.appearances[slot] for slot in in_view])
        me = figures.pop(who)
        made_out = {scene.appearances[slot].id for slot in in_view} if scene.events else set()
        return Percept(
            tick,
            authority.runner.minute_at(tick),
            me,
            body.place,
            own.means,
            own.control.goal,
            self._floors(me.at),
            dict(scene.world_fields),
            view,
            list(figures.values()),
            _traces(scene, sensed) if len(sensed) > len(figures) else [],
            _events(scene.events, who, made_out, view) if scene.events else {},
            self._sheet_in(own, row),
            _sounds(scene, own.slot, in_view, view),
            self._pages(space_of(me.at)),
            self._known_names(),
            self._copy_of(Belief, row),
            self._copy_of(FactBelief, row),
            self._copy_of(Claim, row),
            self._thoughts(own) if who in scene.with_thoughts else _NO_THOUGHTS,
            self._mail(scene),
            (_seen_as(scene, deed.target), deed.at) if has_acted and deed.verb in self._describing else None,
            (deed.outcome, deed.item) if has_acted and deed.outcome else None,
        )

    def is_disturbed(self, scene: Scene) -> bool:
        """Whether, on this tick, they were spoken to, interrupted or noticed an event."""
        is_interrupted = any(event.interrupts and self._who in event.told for event in scene.events)
        return is_interrupted or bool({*self._mail(scene)["kind"].tolist()} - {OVERHEARD, ACCOUNT_OVERHEARD})

    def has_news(self, scene: Scene) -> bool:
        """Whether this tick's percept has words for them, or an outcome, that the next will lack."""
        has_acted = scene.players[self._who].deed.tick == self.authority.tick
        return has_acted or self._who in scene.with_thoughts or self.is_disturbed(scene)

    def _copy_of(self, component: type[Component], row: Array) -> Array:
        """Of their own rows. It is the same object for as long as they do not change."""
        span = self.authority.book.active.spans.get(component)
        raw = row[span.start : span.stop].tobytes() if span else b""
        if (last := self._copies.get(component)) is None or last[0] != raw:
            rows = np.frombuffer(bytearray(raw), component.dtype, len(raw) // component.dtype.itemsize)
            last = self._copies[component] = raw, rows
        return last[1]

    def _thoughts(self, own: Own) -> Array:
        thoughts = self.authority.characters.active.column(Thought)[own.slot]
        return take_rows(thoughts, (thoughts["kind"] != 0) & (thoughts["tick"] == self.authority.tick))

    def _mail(self, scene: Scene) -> Array:
        if self._who not in scene.with_mail:
            return _NO_MAIL
        inbox = self.authority.characters.active.column(Mail)[scene.players[self._who].slot]
        return arrivals(self.authority.post, self._who, inbox)

    def _pages(self, space: int) -> list[tuple[int, Array]]:
        table, new = self.authority.tables.pages, self.authority.memory.new_pages.get(self._who)
        after, self._pages_until = self._pages_until, self.authority.tick
        if after >= 0 and (new is None or new.tick <= after):
            return []
        pages, tiles = table.column(Page), table.column(Remembered)["tile"]
        if after >= 0 and new and new.tick_before <= after:
            slots = table.slots(as_ints(new.ids))
        else:
            slots = np.flatnonzero((pages["owner"] == self._who) & (pages["changed"] > after))
        found = zip(pages["corner"][slots].tolist(), tiles[slots], strict=True)
        return sorted((page for page in found if space_of(page[0]) == space), key=itemgetter(0))

    def _floors(self, spot: int) -> range:
        if (metre := corner_of(spot, 2)) != self._shaft[0]:
            on_one = is_shaft(tile_at(self.authority.context.loaded_map.atlas, spot).passage)
            self._shaft = metre, floors_from(self.authority.ground, spot) if on_one else range(0)
        return self._shaft[1]

    def _sheet_in(self, own: Own, row: Array) -> Sheet:
        source = row.take(self._sheet_words).tobytes(), own.body.senses, own.body.range_tiles, own.control.stance
        if self._sheet is None or self._sheet[0] != source:
            batch = self.authority.characters.active.checkout(as_ints([self._who]))
            self._sheet = source, sheet_of(self.authority.context, batch)
        return self._sheet[1]

    def _known_names(self) -> dict[int, str]:
        authority = self.authority
        if (changes := authority.memory.name_changes[self._who]) != self._names[0]:
            self._names = changes, names_known_to(authority.characters, authority.memory, self._who, self._names[1])
        return self._names[1]


def _seen_as(scene: Scene, who: int) -> int:
    return next((one.body.alias or who for one in scene.appearances.values() if one.id == who), who)


def _sounds(scene: Scene, slot: int, in_view: set[int], view: FieldOfView) -> list[tuple[str, int, bool]]:
    """Only of what is out of sight, and with no word of who or how many."""
    kinds, heard = scene.heard
    sounds = set()
    for kind, maker, spot, direction, is_near in heard[slot]:
        if not (maker in in_view if maker >= 0 else view.shows(as_ints([spot]))[0]):
            sounds.add((kinds[kind], direction, bool(is_near)))
    return sorted(sounds)


def _figures(viewer: int, eye: int, people: list[Appearance]) -> dict[int, Figure]:
    figures, seen_as = {}, {one.id: one.id if one.id == viewer else one.body.alias or one.id for one in people}
    for who, body, looks, columns in sorted(people, key=lambda one: seen_as[one.id]):
        keys: Fields = {}
        fields: Fields = {}
        for name, shown, value in columns:
            is_near = shown.within_tiles is None or within_view(eye, body.at, shown.within_tiles)
            if who == viewer or (is_near and not shown.owner_only):
                (keys if shown.key else fields)[shown.key or name] = value
        pose = body.facing, body.posture, body.activity, body.stance, body.guard, seen_as.get(body.company, 0)
        dress = (0, body.looks, body.alias != 0) if body.looks or body.alias else (looks, 0, False)
        figures[seen_as[who]] = Figure(seen_as[who], body.at, *pose, *dress, keys, fields)
    return figures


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


def _traces(scene: Scene, sensed: list[list[int]]) -> list[Trace]:
    """In order of position, since that of their ids would tell them apart."""
    bodies = ((scene.appearances[slot].body, sense, detail) for slot, sense, detail in sensed if detail != _EVERYTHING)
    return sorted(
        Trace(one.at, sense, (one.facing, one.posture) * (detail == _OUTLINE)) for one, sense, detail in bodies
    )
