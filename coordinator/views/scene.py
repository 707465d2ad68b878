"""What there is to perceive on one tick, gathered once for all players. None of it leaves unfiltered."""

from typing import NamedTuple

import numpy as np

from ...rules.acoustics import Happening
from ...rules.lives import Person
from ...rules.voice import Utterance
from ...rules.wounds import Blows, Health
from ...state.characters import WALKING, Body
from ...state.tables.layout import Batch
from ...state.tables.records import Array, Ints, as_ints, opaque, take_rows
from ...world.senses.sound import HearingTuning
from ..authority import Authority

NOISES = "footsteps", "fight", "speech", "event"


class Noises(NamedTuple):
    kinds: Ints  # of NOISES
    makers: Ints  # a row of the scene, or -1 for an event
    spots: Ints
    loudness: Ints


class Scene:
    """The Active characters by slot, with the columns that every percept scans lying close together."""

    def __init__(self, authority: Authority) -> None:
        self.everyone = everyone = authority.active.whole()
        self.ids, self.bodies = everyone.ids, _packed(everyone[Body])
        self.looks, self.conditions = everyone.or_blank(Person)["looks"], everyone.or_blank(Health)["condition"]
        self.blows = everyone.or_blank(Blows)
        self.strikers: Ints = np.flatnonzero(self.blows["dealt"] == authority.tick)
        tunings = authority.stage.shared.get(HearingTuning)
        self.noises = None if tunings is None else self._noises(authority.tick, authority.world, tunings[0])

    def _noises(self, tick: int, world: Batch, hearing: HearingTuning) -> Noises:
        bodies, said, events = self.bodies, self.everyone.or_blank(Utterance), world.or_blank(Happening)[0]
        walkers = np.flatnonzero((bodies["ready"] > tick) & (bodies["activity"] == WALKING))
        speakers = np.flatnonzero(said["sent"] == tick)
        said = take_rows(said, speakers := speakers[said["sender"][speakers] != 0])
        events = take_rows(events, (events["sent"] == tick) & (events["sender"] == 0) & (events["loudness"] > 0))
        makers = walkers, self.strikers, speakers, np.full(len(events), -1)
        loudness = (
            hearing.footstep_tiles * as_ints(bodies["noise"][walkers]) // 100,
            self.blows["loudness"][self.strikers],
            np.where(said["kind"], said["loudness"], hearing.speech_tiles),
            events["loudness"],
        )
        spots = *(bodies["at"][rows] for rows in makers[:3]), events["at"]
        kinds = np.repeat(np.arange(len(NOISES)), list(map(len, makers)))
        return Noises(kinds, *(as_ints(np.concatenate(parts)) for parts in (makers, spots, loudness)))


def scene_of(authority: Authority) -> Scene:
    """Good until anything changes."""
    key = authority.tick, authority.active.digest, authority.tables.world.digest
    if authority.scene is None or authority.scene[0] != key:
        authority.scene = key, Scene(authority)
    scene: Scene = authority.scene[1]
    return scene


def _packed(rows: Array) -> Array:
    return opaque(rows).copy().view(rows.dtype)
