"""Nobody brings up again what has just been said in the same room, whether by them or in their hearing."""

from reachsim.api import Component, Id, Int32, Tick, kernel, mix, ticks_in
from reachsim.game.witnesses import Voice

_TOPIC_BITS, _STALE_MINUTES = 31, 60


class SaidHere(Component, stored_as="gossip_said_here"):
    """What they have lately said or heard at a place."""

    place: Id
    topics: Int32  # a bit for each, which two may share
    until: Tick


@kernel
def was_said_here(said: SaidHere, voice: Voice, topic: int) -> bool:
    """A topic is the id of an occurrence, or the number of a fact."""
    return said.place == voice.where.place and voice.now.tick < said.until and said.topics & _bit(topic) != 0


@kernel
def note_said_here(said: SaidHere, voice: Voice, topic: int) -> None:
    if said.place != voice.where.place or voice.now.tick >= said.until:
        said.place, said.topics = voice.where.place, 0
    said.topics, said.until = said.topics | _bit(topic), voice.now.tick + ticks_in(voice.now, _STALE_MINUTES)


@kernel
def _bit(topic: int) -> int:
    return 1 << mix(topic) % _TOPIC_BITS
