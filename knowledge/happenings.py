"""Making something known: an event that bystanders may perceive, or a line that is said to someone."""

from ..state.characters import WORLD
from ..state.clock import Now
from ..state.compiling.kernels import kernel
from ..state.limits import Limit, Policy
from ..state.mail.letters import Message, Outbox, send
from ..state.tables.components import Component
from ..state.tables.records import Int8, Int16, Rows, Spot
from .terms import LINE

EVENTS = Limit("events", Policy.REFUSE, "65,536 events can wait to be perceived")


class Happening(Message, Component, world=True, rows=16, max_rows=1 << 16):
    """An event on this tick. Whoever perceives it learns its claim. Any world rule can add one."""

    at: Spot
    loudness: Int16
    radius: Int16  # in tiles, of one that is more than a point
    by_subject: Int8  # whether it is its subject's doing, and so shows only to those who make them out


@kernel
def expose(happenings: Rows[Happening], fact: int, doer: int, value: int, loudness: int, now: Now) -> bool:
    """For world rules that run before `Phase.NOTICE`: an Active character does something that others may notice.

    Whoever makes them out learns `fact` about them, and whoever only hears learns it about nobody in particular.
    False if there is no room for it, and there is room for two events of each Active character.
    """
    for event in happenings:
        if event.sender == 0 and fact:
            event.sender, event.fact, event.subject, event.value, event.as_of = WORLD, fact, doer, value, now.tick
            event.loudness, event.by_subject = min(loudness, 1000), 1
            return True
    return fact == 0


@kernel
def say(outbox: Outbox, speaker: int, listener: int, line: int) -> None:
    """Say a line of the pack's. A player reads it as speech."""
    send(outbox, speaker, listener, LINE).value = line
