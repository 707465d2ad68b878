"""Mail: outside world rules, the only way that one character affects another.

A letter waits in its recipient's inbox until their next once-a-minute step, through a freeze too. A tick's letters
arrive in the order (recipient, sender, kind, sequence), whichever workers carried them, and a full inbox takes no more.
"""

from typing import NamedTuple

import numpy as np

from .components import Component
from .kernels import compiled, kernel
from .records import Array, Id, Int32, Int64, Ints, Record, Rows, Tick, take_rows

LETTERS_PER_STEP = 8


class Mail(Component, rows=6):
    sender: Id
    kind: Int32
    sent: Tick
    subject: Int64
    value: Int32
    detail: Int32


class Letter(Record):
    recipient: Id
    sender: Id
    kind: Int32
    sent: Tick
    subject: Int64
    value: Int32
    detail: Int32


class Outbox(NamedTuple):
    letters: Rows[Letter]
    counts: Ints  # letters written, and how many more the character being stepped may write


def new_outbox(room: int) -> Outbox:
    return Outbox(Letter.array(room), np.zeros(2, np.int64))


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
    return letter


def in_order(raw: bytes, tick: int) -> Array:
    """Sorted for delivery. One sender's letters come from one worker, so a stable sort keeps their sequence."""
    letters = np.frombuffer(raw, Letter.dtype)
    letters = take_rows(letters, np.lexsort((letters["kind"], letters["sender"], letters["recipient"])))
    letters["sent"] = tick
    return letters


@compiled
def deliver(letters: Rows[Letter], recipients: Ints, inboxes: Rows[Rows[Mail]]) -> None:
    """Put sorted letters into the inboxes of the sorted `recipients`, passing over those for anyone else."""
    row = 0
    for letter in letters:
        while row < len(recipients) and recipients[row] < letter.recipient:
            row += 1
        if row == len(recipients) or recipients[row] != letter.recipient:
            continue
        for mail in inboxes[row]:
            if mail.sender == 0:
                mail.sender, mail.kind, mail.sent = letter.sender, letter.kind, letter.sent
                mail.subject, mail.value, mail.detail = letter.subject, letter.value, letter.detail
                break
