"""Mail: outside world rules, the only way that one character affects another.

A letter waits for its recipient's next once-a-minute step, through a freeze too. A tick's letters arrive in the order
(recipient, sender, kind, sequence), whichever workers carried them. What a full inbox cannot hold waits in a queue, and
that same step reads it. Only small talk is ever dropped for want of room.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

from ..compiling.kernels import kernel
from ..rules.outlets import LEFT, REFUSED, WRITTEN, next_record
from ..tables.components import Component
from ..tables.records import Array, Id, Int8, Int32, Int64, Ints, Record, Rows, Tick, take_rows

INBOX_LETTERS = 8
OPERATOR = -1  # the sender of what comes from outside the world
READ_BOARD = 1  # a kind of letter; all others come from `purpose`


class Message(Record):
    """The columns that every letter has. A `LetterKind` gives them names of its own."""

    sender: Id
    subject: Int64
    value: Int64
    kind: Int32
    sent: Tick
    detail: Int32
    # The rest is for a message that makes a claim: that `subject` had `value`, for `fact`, at `as_of`.
    as_of: Tick
    learned: Tick  # when the sender came to believe it
    root: Int32  # stands for whoever it is said to have come from at first
    fact: Annotated[int, np.int16, "facts"]
    confidence: Int8
    small_talk: Int8  # 0 for a letter that must arrive; else its importance, from 1 to 127
    # Room for a `LetterKind` that has more to say.
    third: Int64
    fourth: Int64
    fifth: Int64


class Mail(Message, Component, rows=INBOX_LETTERS):
    """A character's inbox. It is emptied after their once-a-minute rules have run. An unused row has `sender` 0."""


class WorldMail(Message, Component, world=True, rows=128, max_rows=1 << 20):
    """What was sent to `WORLD` on the last tick."""


class Letter(Message):
    """A `Message` on its way."""

    recipient: Id  # or minus a place's id, for its board


class QueuedLetter(Letter, Component):
    """One that did not fit its recipient's inbox. Its id is its place in the queue."""


class Outbox(NamedTuple):
    """A rule asks for this to `send` letters."""

    letters: Rows[Letter]
    counts: Ints


@kernel
def send(outbox: Outbox, sender: int, recipient: int, kind: int) -> Letter:
    """Start a letter, and return it for its subject, value and detail to be filled in."""
    letter = outbox.letters[next_record(outbox.counts)]
    letter.recipient, letter.sender, letter.kind = recipient, sender, kind
    letter.subject = letter.value = letter.detail = letter.small_talk = 0
    letter.as_of = letter.learned = letter.root = letter.fact = letter.confidence = 0
    letter.third = letter.fourth = letter.fifth = 0
    return letter


@kernel
def letters_left(outbox: Outbox) -> int:
    """How many more this step may send."""
    return int(outbox.counts[LEFT])


def send_many(outbox: Outbox, senders: Any, recipients: Array, kind: int) -> Array:
    """For NumPy rules: start a letter to each recipient, and return them to be filled in."""
    first, count = int(outbox.counts[WRITTEN]), len(recipients)
    if count > outbox.counts[LEFT]:
        outbox.counts[REFUSED] += count
        return Letter.array(count)
    outbox.counts[WRITTEN] += count
    outbox.counts[LEFT] -= count
    letters = np.asarray(outbox.letters)[first : first + count]
    letters[:] = Letter.array(count, sender=senders, recipient=recipients, kind=kind)
    return letters


@kernel
def post(outbox: Outbox, sender: int, place: int, kind: int) -> Letter:
    """Start a note for a place's board, which keeps the latest few."""
    return send(outbox, sender, -place, kind)


@kernel
def read_board(outbox: Outbox, reader: int, place: int, since: int, most: int) -> None:
    """Ask for the latest notes posted at a place after `since`. They come as mail from those who posted them."""
    request = post(outbox, reader, place, READ_BOARD)
    request.as_of, request.detail = since, most


@kernel
def copy_contents(source: Message, copy: Message) -> None:
    """Copy what a letter says, and not its sender, kind or date."""
    copy.subject, copy.value, copy.detail, copy.fact = source.subject, source.value, source.detail, source.fact
    copy.as_of, copy.learned, copy.root, copy.confidence = source.as_of, source.learned, source.root, source.confidence
    copy.third, copy.fourth, copy.fifth = source.third, source.fourth, source.fifth


def in_order(letters: Array) -> Array:
    """Sorted for delivery. One sender's letters come from one worker, so a stable sort keeps their sequence."""
    return take_rows(letters, np.lexsort((letters["kind"], letters["sender"], letters["recipient"])))
