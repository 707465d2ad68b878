"""Making something known: an event that bystanders may perceive, or a line that is said to someone."""

from typing import Annotated

from ..state.characters import WORLD
from ..state.clock import Now
from ..state.compiling.kernels import kernel
from ..state.limits import Limit, Policy
from ..state.mail.letter_kinds import LetterKind
from ..state.mail.letters import Message, Outbox, send
from ..state.rng import roll
from ..state.tables.components import Component
from ..state.tables.records import Id, Int8, Int16, Int32, Int64, Rows, Spot, StoredAs, Tick
from .facts import FactNumber
from .terms import LINE

EVENTS = Limit("events", Policy.REFUSE, "65,536 events can wait to be perceived")

_IDS = 1 << 52  # those of occurrences are above every character's, and below what JSON can hold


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


class Report(LetterKind, stored_as="occurrence_report"):
    """Word of an occurrence, on its way to the world. A party who is not Active adds their place and looks."""

    cause: Annotated[Int64, StoredAs("subject")]  # an occurrence or a `reason`; for an invented one, its own id
    of_kind: Annotated[FactNumber, StoredAs("fact")]
    looks: Annotated[Int64, StoredAs("value")]
    actor: Annotated[Id, StoredAs("third")]
    target: Annotated[Id, StoredAs("fourth")]
    place: Annotated[Id, StoredAs("fifth")]
    tick: Annotated[Tick, StoredAs("as_of")]
    thing: Annotated[Int32, StoredAs("detail")]
    staged: Annotated[Int8, StoredAs("confidence")]
    masked: Annotated[Int8, StoredAs("root")]
    invented: Annotated[Int8, StoredAs("learned")]


@kernel
def report(outbox: Outbox, reporter: int, kind: int, actor: int, target: int, now: Now) -> Report:
    """For any rule, in any tier: something has happened where the actor is, or without one where the target is.

    `kind` is a fact that has an `occurrence`. It returns the letter, for its `thing`, `cause` and `staged`.
    """
    letter = Report.send(outbox, reporter, WORLD)
    letter.of_kind, letter.actor, letter.target, letter.tick = kind, actor, target, now.tick
    return letter


@kernel
def occurrence_id(now: Now, tick: int, where: int, kind: int) -> int:
    """An id for what happens at a spot or a place on a tick."""
    return roll(now.seed, tick, where, kind) % _IDS + _IDS


@kernel
def say(outbox: Outbox, speaker: int, listener: int, line: int) -> None:
    """Say a line of the pack's. A player reads it as speech."""
    send(outbox, speaker, listener, LINE).value = line
