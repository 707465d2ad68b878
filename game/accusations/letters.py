"""What is put to someone, and how they take it."""

from typing import Annotated

from reachsim.api import FactNumber, Id, Int32, ItemNumber, LetterKind, OccurrenceId, Shown, StoredAs, Tick


class Challenge(LetterKind, says="challenge", lost_on_restore=True, stored_as="accusations_challenge"):
    """An NPC's rule can send one too."""

    occurrence: Annotated[OccurrenceId, StoredAs("subject")]  # or 0, for whatever they have to hide
    grounds: Annotated[Int32, StoredAs("detail")]  # how many contradictions and pieces of evidence back it


class Showing(LetterKind, says="shows", lost_on_restore=True, stored_as="accusations_showing"):
    item: Annotated[ItemNumber, StoredAs("value"), Shown()]


class Statement(LetterKind, lost_on_restore=True, stored_as="accusations_statement"):
    """To oneself: to give `listener` an account, with these parts put in."""

    occurrence: Annotated[OccurrenceId, StoredAs("subject")]  # or 0, to invent one
    listener: Annotated[Id, StoredAs("value")]
    actor: Annotated[Id, StoredAs("third")]
    target: Annotated[Id, StoredAs("fourth")]
    place: Annotated[Id, StoredAs("fifth")]
    of_kind: Annotated[FactNumber, StoredAs("fact")]
    time: Annotated[Tick, StoredAs("as_of")]  # or NEVER


class Confession(LetterKind, says="confession", lost_on_restore=True, stored_as="accusations_confession"):
    """Their account of it comes with it."""

    occurrence: Annotated[OccurrenceId, StoredAs("subject"), Shown()]


class Admission(LetterKind, says="admission", lost_on_restore=True, stored_as="accusations_admission"):
    """Of having lied."""


class Denial(LetterKind, says="denial", lost_on_restore=True, stored_as="accusations_denial"):
    """The guilty and the innocent give the same."""


class TurnsCold(LetterKind, says="turns-cold", lost_on_restore=True, stored_as="accusations_turns_cold"):
    """And so with this."""


LETTERS = [Challenge, Showing, Statement, Confession, Admission, Denial, TurnsCold]
