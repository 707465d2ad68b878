"""Questions and their answers, as letters. A player gets each as a line, with its columns under `about`."""

from enum import IntEnum
from typing import Annotated

from reachsim.api import (
    Description,
    Id,
    Int8,
    Int32,
    KnownId,
    LetterKind,
    OccurrenceId,
    PersonId,
    PlaceId,
    Shown,
    StoredAs,
    Time,
    kernel,
)
from reachsim.game.witnesses import Voice, address


class Asking(IntEnum):
    """What a question is after."""

    NEWS = 0
    SAW = 1  # at a time, and if given at a place or of a person
    ALIBI = 2
    WHO = 3
    FITS = 4
    ADDRESS = 5
    SOURCE = 6  # of what they believe of an occurrence, or of a person's whereabouts


class Query(LetterKind, says="asks-{topic}", lost_on_restore=True, stored_as="questions_query"):
    """A question. It has the columns that its topic needs, and 0 in the rest."""

    person: Annotated[PersonId, StoredAs("subject"), Shown()]
    place: Annotated[PlaceId, StoredAs("value"), Shown()]
    looks: Annotated[Description, StoredAs("third"), Shown()]
    occurrence: Annotated[OccurrenceId, StoredAs("fourth")]
    listener: Annotated[Id, StoredAs("fifth")]  # whom to answer, if it is not the sender
    time: Annotated[Time, StoredAs("as_of"), Shown()]
    minutes: Annotated[Int32, StoredAs("detail")]  # either side of that
    topic: Annotated[Int8, StoredAs("confidence"), Shown()] = Asking.NEWS


class Prompt(Query, lost_on_restore=True, stored_as="questions_prompt"):
    """To oneself: to give `listener` the answer without being asked."""


class Seen(LetterKind, says="seen", lost_on_restore=True, stored_as="questions_seen"):
    """Where someone was. It is also a claim of whereabouts, for `note_claim`."""

    person: Annotated[KnownId, StoredAs("subject"), Shown()]
    place: Annotated[PlaceId, StoredAs("value"), Shown()]
    since: Annotated[Time, StoredAs("third"), Shown()]
    until: Annotated[Time, StoredAs("fourth"), Shown()]


class Alibi(Seen, says="alibi", lost_on_restore=True, stored_as="questions_alibi"):
    """The same, of the sender."""


class NotSeen(Seen, says="not-seen", lost_on_restore=True, stored_as="questions_not_seen"):
    """Where the sender was, and the person was not."""


class OnTheWay(LetterKind, says="on-the-way", lost_on_restore=True, stored_as="questions_on_the_way"):
    """An alibi that nobody can check."""


class Named(LetterKind, says="named", lost_on_restore=True, stored_as="questions_named"):
    person: Annotated[KnownId, StoredAs("subject"), Shown()]


class Fits(Named, says="fits", lost_on_restore=True, stored_as="questions_fits"):
    looks: Annotated[Description, StoredAs("third"), Shown()]


class Address(Named, says="address", lost_on_restore=True, stored_as="questions_address"):
    home: Annotated[PlaceId, StoredAs("third"), Shown()]
    workplace: Annotated[PlaceId, StoredAs("fourth"), Shown()]


class Informant(Named, says="informant", lost_on_restore=True, stored_as="questions_informant"):
    """Who told the sender."""


class OwnEyes(LetterKind, says="own-eyes", lost_on_restore=True, stored_as="questions_own_eyes"):
    """Nobody told them."""


class Rebuff(LetterKind, says="rebuff", lost_on_restore=True, stored_as="questions_rebuff"):
    """From someone who has turned cold."""


LETTERS = [Query, Prompt, Seen, Alibi, NotSeen, OnTheWay, Named, Fits, Address, Informant, OwnEyes, Rebuff]


@kernel
def ask(voice: Voice, listener: int, topic: int) -> Query:
    """For an NPC's rule: start a question, and return it to be filled in. The answer comes as mail."""
    address(voice, listener)
    query = Query.send(voice.outbox, voice.me.id, listener)
    query.topic = topic
    return query
