"""Delivers mail to inboxes in any tier, and keeps the places' boards."""

import numpy as np

from ..state.characters import WORLD
from ..state.mail import READ_BOARD, Letter, Mail, WorldMail, deliver, in_order, serve_boards
from ..state.records import Array, Ints, as_ints, join_rows, take_rows
from ..storage.stored import Kind
from .authority import Authority


def send_all(authority: Authority, raw: bytes) -> None:
    """One tick's letters, in any order."""
    letters = in_order(np.frombuffer(raw, Letter.dtype))
    letters["sent"], authority.letters = authority.tick, letters
    if posted := int(np.searchsorted(letters["recipient"], 0)):
        answers, letters = _serve_boards(authority, letters[:posted]), letters[posted:]
        if len(answers):
            letters = in_order(join_rows([answers, letters], Letter))
    if (to_world := letters["recipient"] == WORLD).any():
        _post_to_world(authority, take_rows(letters, to_world))
        letters = take_rows(letters, ~to_world)
    if len(letters):
        deliver_sorted(authority, letters)


def deliver_sorted(authority: Authority, letters: Array) -> int:
    """Returns how many found room in an inbox."""
    absent, delivered = np.unique(letters["recipient"]), 0
    for table in authority.background, authority.active:
        here = table.holds(absent)
        if len(ids := absent[here]):
            batch = table.borrow(ids, minds=False)
            delivered += deliver(letters, ids, batch[Mail])
            table.commit(batch)
        if not len(absent := absent[~here]):
            return delivered
    # Mail for the frozen goes into a new version of their record. For anyone else there is no inbox.
    if records := [record for record in authority.store.take(Kind.FROZEN, absent.tolist()) if record]:
        ids, words = as_ints([record.id for record in records]), authority.frozen.unpack([r.blob for r in records])
        delivered += deliver(letters, ids, authority.book.background.view(words, Mail))
        authority.store.add(authority.frozen.pack(ids, words))
    return delivered


def _post_to_world(authority: Authority, letters: Array) -> None:
    inbox = authority.world[WorldMail][0]
    for column in WorldMail.columns:
        inbox[column.name][: len(letters)] = letters[column.name][: len(inbox)]
    authority.commit_world()


def _serve_boards(authority: Authority, letters: Array) -> Array:
    boards, places = authority.tables.boards, -letters["recipient"]
    ids: Ints = np.unique(places)
    if len(new := ids[~boards.holds(ids)]):
        boards.insert(new, boards.layout.blank(len(new)))
    batch = boards.checkout(ids)
    answers = np.zeros(np.count_nonzero(letters["kind"] == READ_BOARD) * batch[Mail].shape[1], Letter.dtype)
    count = serve_boards(letters, np.searchsorted(ids, places), batch[Mail], answers)
    boards.commit(batch)
    return answers[:count]
