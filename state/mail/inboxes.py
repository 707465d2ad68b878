"""Filing letters: in inboxes, on places' boards, and in the wider inbox of a step that has queued letters to read."""

from enum import IntEnum

from ..characters import Control, Controller
from ..compiling.kernels import compiled, kernel
from ..rng import mix
from ..tables.records import Ints, Rows
from .letters import READ_BOARD, Letter, Mail, Message, copy_contents


class Delivery(IntEnum):
    NO_RECIPIENT = 0
    FILED = 1
    DISPLACED_ANOTHER = 2  # which was small talk
    DROPPED = 3  # it is small talk
    TO_QUEUE = 4


@compiled
def deliver(
    letters: Rows[Letter],
    recipients: Ints,
    inboxes: Rows[Rows[Mail]],
    controls: Rows[Control],
    seed: int,
    deliveries: Ints,
) -> None:
    """File sorted letters for the sorted `recipients`, passing over the rest, and write a `Delivery` for each."""
    row = 0
    for number in range(len(letters)):
        letter = letters[number]
        while row < len(recipients) and recipients[row] < letter.recipient:
            row += 1
        if row < len(recipients) and recipients[row] == letter.recipient:
            is_player = controls[row].controller == Controller.INPUTS
            deliveries[number] = _deliver_one(letter, inboxes[row], is_player, mix(seed ^ letter.recipient))


@kernel
def _deliver_one(letter: Letter, inbox: Rows[Mail], is_player: bool, luck: int) -> int:
    # World rules see only the inbox, so half of a player's is kept for what is said to them.
    room = len(inbox) // 2 if is_player and letter.small_talk else len(inbox)
    for row in range(room):
        if inbox[row].sender == 0:
            _file(letter, inbox[row])
            return Delivery.FILED.value
    if is_player:  # who is shown everything that their character hears
        return Delivery.TO_QUEUE.value
    weakest, least = -1, _rank(letter, luck)
    for row in range(len(inbox)):
        if _rank(inbox[row], luck) < least:
            weakest, least = row, _rank(inbox[row], luck)
    if weakest < 0:
        return Delivery.DROPPED.value if letter.small_talk else Delivery.TO_QUEUE.value
    for row in range(weakest, len(inbox) - 1):
        inbox[row] = inbox[row + 1]
    _file(letter, inbox[len(inbox) - 1])
    return Delivery.DISPLACED_ANOTHER.value


@kernel
def _rank(message: Message, luck: int) -> int:
    """Among equally important small talk the draw is seeded, so that low ids gain nothing."""
    if message.small_talk == 0:
        return 1 << 62
    return (message.small_talk << 32) + (mix(luck ^ message.sender ^ message.sent << 31) & 0xFFFFFFFF)


@compiled
def widen_inboxes(inboxes: Rows[Rows[Mail]], owners: Ints, queued: Rows[Letter], wide: Rows[Rows[Mail]]) -> None:
    """Fill `wide` with what is in each inbox, and then with its owner's queued letters. Both are in order of id."""
    number = 0
    for row in range(len(owners)):
        count = 0
        for mail in inboxes[row]:
            if mail.sender:
                wide[row][count] = mail
                count += 1
        while number < len(queued) and queued[number].recipient <= owners[row]:
            if queued[number].recipient == owners[row]:
                _file(queued[number], wide[row][count])
                count += 1
            number += 1


@compiled
def serve_boards(letters: Rows[Letter], rows: Ints, boards: Rows[Rows[Mail]], answers: Rows[Letter]) -> tuple[int, int]:
    """Post each letter on its row of `boards`, newest first, or answer it from there.

    Returns how many answers there are, and how many notes fell off a full board.
    """
    count = fallen = 0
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
        fallen += board[last].sender != 0 and not _same_claim(board[last], letter)
        for older in range(last, 0, -1):
            board[older] = board[older - 1]
        _file(letter, board[0])
    return count, fallen


@kernel
def _same_claim(one: Message, other: Message) -> bool:
    return one.fact == other.fact and one.subject == other.subject and one.value == other.value


@kernel
def _file(source: Message, copy: Message) -> None:
    copy.sender, copy.kind, copy.sent, copy.small_talk = source.sender, source.kind, source.sent, source.small_talk
    copy_contents(source, copy)
