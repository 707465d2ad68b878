"""What there is to perceive on one tick, gathered once for all players. None of it leaves unfiltered."""

from typing import NamedTuple

import numpy as np

from ...knowledge.happenings import Happening
from ...state.characters import WALKING, Body
from ...state.features.feature import SnapshotEvent
from ...state.person import Person
from ...state.tables.records import Array, Ints, as_ints, opaque, take_rows
from ...world.senses.sound import HearingTuning
from ..authority import Authority
from ..feature_hooks import FeatureWorld, logging_failure


class Noises(NamedTuple):
    kinds: Ints  # of `Scene.sound_kinds`
    makers: Ints  # a row of the scene, or -1 for an event
    spots: Ints
    loudness: Ints


class Scene:
    """The Active characters by slot, with the columns that every percept scans lying close together."""

    def __init__(self, authority: Authority) -> None:
        self.everyone = everyone = authority.characters.active.whole()
        self.ids, self.bodies, self.looks = everyone.ids, _packed(everyone[Body]), everyone.or_blank(Person)["looks"]
        self.events: list[SnapshotEvent] = []
        world, loudness = FeatureWorld(authority), dict[str, Array]()
        for feature in authority.book.features:
            with logging_failure(feature):
                self.events += feature.snapshot_events(world) if feature.snapshot_events else ()
                loudness |= {kind: function(world) for kind, function in feature.sounds.items()}
        self.sound_kinds = ["footsteps", *loudness, "event"]
        self.noises = self._noises(authority, loudness) if HearingTuning in authority.context.shared else None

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


def _packed(rows: Array) -> Array:
    return opaque(rows).copy().view(rows.dtype)
