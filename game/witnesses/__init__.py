"""Bystanders overhear speech, and see or hear events."""

from reachsim.api import Feature

from .rules import notify_witnesses
from .voice import Utterance, Voice, address, make_public, speech_loudness

__all__ = ["Utterance", "Voice", "address", "feature", "make_public"]


feature = Feature("witnesses", rules=[notify_witnesses], sounds={"speech": speech_loudness})
