"""Mail: outside world rules, the only way that one character affects another.

A letter waits in its recipient's inbox until their next once-a-minute step, through a freeze too. A tick's letters
arrive in the order (recipient, sender, kind, sequence), whichever workers carried them, and a full inbox takes no more.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np

from .components import Component
from .kernels import compiled, kernel
from .records import Array, Id, Int8, Int32, Int64, Ints, Record, Rows, Tick, take_rows

LETTERS_PER_STEP = 16
WORLD_LETTERS = 16_384  # for each world rule on each tick
OPERATOR = -1  # the sender of what comes from outside the world
READ_BOARD = 1  # a kind of letter; all others come from `purpose`


class Message(Record):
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


class Mail(Message, Component, rows=8):
    pass


class WorldMail(Message, Component, world=True, rows=128):
    """What was sent to `WORLD` on the last tick."""


class Letter(Message):
    recipient: Id  # or minus a place's id, for its board


class Outbox(NamedTuple):
    letters: Rows[Letter]
    counts: Ints  # letters written, and how many more the character being stepped may write


@kernel
def send(outbox: Outbox, sender: int, recipient: int, kind: int) -> Letter:
    """Start a letter, and return it for its subject, value and detail to be filled in."""
    if outbox.counts[1] == 0:
        raise ValueError("it sent more letters in one step than a rule may")
    letter = outbox.letters[outbox.counts[0]]
    outbox.counts[0] += 1
    outbox.counts[1] -= 1
    letter.recipient, letter.sender, letter.kind = recipient, sender, kind
    letter.subject = letter.value = letter.detail = 0
    letter.as_of = letter.learned = letter.root = letter.fact = letter.confidence = 0
    return letter


def send_many(outbox: Outbox, senders: Any, recipients: Array, kind: int) -> Array:
    """For NumPy rules: start a letter to each recipient, and return them to be filled in."""
    first, count = int(outbox.counts[0]), len(recipients)
    if count > outbox.counts[1]:
        raise ValueError("it sent more letters in one step than a rule may")
    outbox.counts[:2] += count, -count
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
    copy.subject, copy.value, copy.detail, copy.fact = source.subject, source.value, source.detail, source.fact
    copy.as_of, copy.learned, copy.root, copy.confidence = source.as_of, source.learned, source.root, source.confidence


def in_order(letters: Array) -> Array:
    """Sorted for delivery. One sender's letters come from one worker, so a stable sort keeps their sequence."""
    return take_rows(letters, np.lexsort((letters["kind"], letters["sender"], letters["recipient"])))


@compiled
def deliver(letters: Rows[Letter], recipients: Ints, inboxes: Rows[Rows[Mail]]) -> int:
    """Put sorted letters in the inboxes of the sorted `recipients`, passing over the rest. Returns how many fit."""
    row = delivered = 0
    for letter in letters:
        while row < len(recipients) and recipients[row] < letter.recipient:
            row += 1
        if row == len(recipients) or recipients[row] != letter.recipient:
            continue
        for mail in inboxes[row]:
            if mail.sender == 0:
                _file(letter, mail)
                delivered += 1
                break
    return delivered


@compiled
def serve_boards(letters: Rows[Letter], rows: Ints, boards: Rows[Rows[Mail]], answers: Rows[Letter]) -> int:
    """Post each letter on its row of `boards`, newest first, or answer it from there. Returns how many answers."""
    count = 0
    for number in range(len(letters)):
        letter, board = letters[number], boards[rows[number]]
        if letter.kind == READ_BOARD:
            for newest in range(min(letter.detail, len(board))):
                note = board[newest]
                if note.sent > letter.as_of and note.sender not in (0, letter.sender):
                    _file(note, answers[count])
                    answers[count].recipient = letter.sender
                    count += 1
            continue
        last = 0  # the note that makes way: the oldest, or one that said the same
        while last < len(board) - 1 and not _same_claim(board[last], letter):
            last += 1
        for older in range(last, 0, -1):
            board[older] = board[older - 1]
        _file(letter, board[0])
    return count


@kernel
def _same_claim(one: Message, other: Message) -> bool:
    return one.fact == other.fact and one.subject == other.subject and one.value == other.value


@kernel
def _file(source: Message, copy: Message) -> None:
    copy.sender, copy.kind, copy.sent = source.sender, source.kind, source.sent
    copy_contents(source, copy)
