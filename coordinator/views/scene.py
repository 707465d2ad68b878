"""What there is to perceive on one tick, gathered once for all players. None of it leaves unfiltered."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ...knowledge.happenings import Happening
from ...knowledge.thoughts import Thought
from ...state.characters import WALKING, Body, Control, Presence
from ...state.features.feature import SnapshotEvent
from ...state.person import Person
from ...state.rules.verbs import Deed
from ...state.tables.components import Shown
from ...state.tables.layout import Batch
from ...state.tables.records import Array, Column, Ints, as_ints, named_rows, opaque, take_rows
from ...workers.active.snapshots.percept import Fields
from ...world.senses.detection import is_unconscious
from ...world.senses.sound import HearingTuning
from ..authority import Authority
from ..feature_hooks import FeatureWorld, logging_failure
from ..mail.delivery import with_arrivals
from .memory_updates import player_slots
from .sensing import ByPlayer, Noises, what_is_heard, who_is_sensed


class Own(NamedTuple):
    """What a percept needs of its own character."""

    slot: int
    body: Body
    control: Control
    deed: Deed
    restored: int
    means: int


class Appearance(NamedTuple):
    """What there is to see of one person."""

    id: int
    body: Body
    looks: int
    shown: list[tuple[str, Shown, int | str]]  # the name of each such column, how it is shown, and its value


class Scene:
    """Of the Active characters, by slot. Each part is gathered when it is first asked for."""

    def __init__(self, authority: Authority) -> None:
        self._authority, active = authority, authority.characters.active
        self._everyone = everyone = active.whole()
        self._slots = slots = player_slots(active)
        rows = [named_rows(take_rows(everyone[component], slots)) for component in (Body, Control, Deed)]
        numbers = everyone[Presence]["restored"][slots].tolist(), everyone.or_blank(Person)["means"][slots].tolist()
        self.players = dict(zip(everyone.ids[slots].tolist(), map(Own, slots.tolist(), *rows, *numbers), strict=True))

    @cached_property
    def bodies(self) -> Array:
        """Close together, since every percept looks through them."""
        return opaque(self._everyone[Body]).copy().view(Body.dtype)

    @cached_property
    def events(self) -> list[SnapshotEvent]:
        events, world = list[SnapshotEvent](), FeatureWorld(self._authority)
        for feature in self._authority.book.features:
            if feature.snapshot_events:
                with logging_failure(feature):
                    events += feature.snapshot_events(world)
        return events

    @cached_property
    def world_fields(self) -> Fields:
        return {name: column.named(value) for name, column, _, (value,) in self._shown(self._authority.world, [0])}

    @cached_property
    def with_mail(self) -> set[int]:
        """The ids of the players for whom any came on this tick."""
        return {who for who, _ in with_arrivals(self._authority.post, self._authority.characters.active, self._slots)}

    @cached_property
    def with_thoughts(self) -> set[int]:
        thoughts = take_rows(self._everyone.or_blank(Thought), self._slots)
        has_one = ((thoughts["tick"] == self._authority.tick) & (thoughts["kind"] != 0)).any(axis=1)
        return set(self._everyone.ids[self._slots[has_one]].tolist())

    @cached_property
    def sensed(self) -> ByPlayer:
        return who_is_sensed(self._authority.context, self.bodies, self._slots[self._asleep == 0])

    @cached_property
    def appearances(self) -> dict[int, Appearance]:
        """By slot, of the players and of whoever any of them senses."""
        rows = [*{*self._slots.tolist(), *(row for sensed in self.sensed.values() for row, _, _ in sensed)}]
        everyone, slots, columns = self._everyone, as_ints(rows), [list[Any]() for _ in rows]
        for name, column, shown, values in self._shown(everyone, slots):
            for own, value in zip(columns, values, strict=True) if any(values) or not shown.key else ():
                if value or not shown.key:
                    own.append((name, shown, column.named(value)))
        ids, looks = everyone.ids[slots].tolist(), everyone.or_blank(Person)["looks"][slots].tolist()
        return dict(zip(rows, map(Appearance, ids, named_rows(self.bodies.take(slots)), looks, columns), strict=True))

    @cached_property
    def heard(self) -> tuple[list[str], ByPlayer]:
        """With the name of each kind of sound."""
        authority, loudness = self._authority, dict[str, Array]()
        if HearingTuning not in authority.context.shared:
            return [], ByPlayer(list)
        for feature in authority.book.features:
            if feature.sounds:
                with logging_failure(feature):
                    loudness |= {kind: function(FeatureWorld(authority)) for kind, function in feature.sounds.items()}
        heard = what_is_heard(
            authority.context, self.bodies, self._noises(authority, loudness), self._slots, self._asleep
        )
        return ["footsteps", *loudness, "event"], heard

    @cached_property
    def _asleep(self) -> Ints:
        return as_ints([is_unconscious(own.body, self._authority.context.catalog) for own in self.players.values()])

    def _shown(self, batch: Batch, rows: Ints | list[int]) -> Iterator[tuple[str, Column, Shown, list[int]]]:
        for component, column, shown in self._authority.book.shown:
            if component in batch.layout.spans:
                values = batch[component][column.name][rows].tolist()
                yield f"{component.component_name}.{column.name}", column, shown, values

    def _noises(self, authority: Authority, of_features: dict[str, Array]) -> Noises:
        bodies, tick, events = self.bodies, authority.tick, authority.world.or_blank(Happening)[0]
        walkers = np.flatnonzero((bodies["ready"] > tick) & (bodies["activity"] == WALKING))
        makers = [walkers]
        loudness = [authority.context.lookup(HearingTuning).footstep_tiles * as_ints(bodies["noise"][walkers]) // 100]
        for tiles in of_features.values():
            makers.append(authority.characters.active.slots(authority.characters.active.sorted_ids[tiles > 0]))
            loudness.append(tiles[tiles > 0])
        events = take_rows(events, (events["sent"] == tick) & (events["sender"] == 0) & (events["loudness"] > 0))
        spots = [*(bodies["at"][rows] for rows in makers), events["at"]]
        makers.append(np.full(len(events), -1))
        loudness.append(events["loudness"])
        kinds = np.repeat(np.arange(len(makers)), list(map(len, makers)))
        return Noises(kinds, *(as_ints(np.concatenate(parts)) for parts in (makers, spots, loudness)))


def scene_of(authority: Authority) -> Scene:
    """Good until anything changes."""
    key = authority.tick, authority.characters.active.digest, authority.tables.world.digest
    if authority.scene is None or authority.scene[0] != key:
        authority.scene = key, Scene(authority)
    scene: Scene = authority.scene[1]
    return scene
