"""Bystanders overhear speech, and see or hear events."""

from reachsim.api import Feature

from .noise import Noise
from .rules import UNSEEN_WITNESSES, WITNESSES, Air, edge_towards, notify_witnesses, perceived, reaches
from .scenes import Provocation, give_cause, make_scene, provoke
from .voice import Utterance, Voice, address, make_public, speech_loudness

__all__ = [
    "UNSEEN_WITNESSES",
    "WITNESSES",
    "Air",
    "Noise",
    "Provocation",
    "Utterance",
    "Voice",
    "address",
    "edge_towards",
    "feature",
    "give_cause",
    "make_public",
    "make_scene",
    "perceived",
    "provoke",
    "reaches",
]


feature = Feature(
    "witnesses", rules=[notify_witnesses], components=[Provocation], inputs=[Noise], sounds={"speech": speech_loudness}
)
