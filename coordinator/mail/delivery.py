"""Delivers mail to inboxes in any tier and to the world, and keeps the places' boards."""

import numpy as np

from ...state.characters import WORLD, Control
from ...state.compiling.kernels import compiled
from ...state.limits import Limit, Policy
from ...state.mail.inboxes import Delivery, deliver, serve_boards
from ...state.mail.letters import READ_BOARD, Letter, Mail, WorldMail, in_order
from ...state.rng import mix
from ...state.tables.hash_map import ABSENT, find
from ...state.tables.layout import Batch
from ...state.tables.records import Array, Grid, Ints, Rows, as_ints, join_rows, rows_in_bytes, take_rows
from ...state.tables.table import Table
from ...storage.stored import Kind
from ..characters import Characters
from .queue import MAIL_QUEUE, SMALL_TALK, PostOffice

BOARD = Limit("board", Policy.KEEP_BEST, "a place's board keeps the latest 8 things said there")
NO_RECIPIENT = Limit("no_recipient", Policy.REFUSE, "a letter is for someone who has been generated and not departed")


def send_all(characters: Characters, post: PostOffice, raw: bytes) -> None:
    """One tick's letters, in any order."""
    letters, live = rows_in_bytes(raw, Letter), (characters.background.index, characters.active.index)
    _return_to_senders(letters, characters.book.returning, *live)
    letters = in_order(letters)
    letters["sent"], post.letters = characters.tick, letters
    if posted := int(np.searchsorted(letters["recipient"], 0)):
        answers, letters = _serve_boards(post, letters[:posted]), letters[posted:]
        if len(answers):
            letters = in_order(join_rows([answers, letters], Letter))
    if (to_world := letters["recipient"] == WORLD).any():
        _post_to_world(characters, take_rows(letters, to_world))
        letters = take_rows(letters, ~to_world)
    if len(letters):
        deliver_sorted(characters, post, letters)


def deliver_sorted(characters: Characters, post: PostOffice, letters: Array) -> int:
    """Returns how many were put in an inbox or in the queue."""
    deliveries = _fill_inboxes(characters, letters)
    missed, filed, displacing, dropped, overflow = np.bincount(deliveries, minlength=len(Delivery)).tolist()
    characters.runner.count_hit(NO_RECIPIENT, missed)
    characters.runner.count_hit(SMALL_TALK, displacing + dropped)
    if overflow:
        overflow = post.queue.add(take_rows(letters, deliveries == Delivery.TO_QUEUE))
        characters.world.commit()
    return int(filed + displacing + overflow)


def arrivals(post: PostOffice, who: int, inbox: Array) -> Array:
    """All that came on this tick for the owner of `inbox`."""
    filed = take_rows(inbox, (inbox["sent"] == post.tick) & (inbox["sender"] != 0))
    if not len(queued := post.queue.arrivals(who)):
        return filed
    return join_rows([filed, Mail.array(len(queued), **{name: queued[name] for name in Mail.dtype.names or ()})], Mail)


def with_arrivals(post: PostOffice, table: Table, slots: Ints) -> list[tuple[int, int]]:
    """The id and the slot of each of these for whom anything came on this tick."""
    inboxes = take_rows(table.column(Mail), slots)
    has_filed = ((inboxes["sent"] == post.tick) & (inboxes["sender"] != 0)).any(axis=1).tolist()
    people = zip(table.ids[slots].tolist(), slots.tolist(), has_filed, strict=True)
    return [(who, slot) for who, slot, filed in people if filed or len(post.queue.arrivals(who))]


def _fill_inboxes(characters: Characters, letters: Array) -> Ints:
    deliveries, seed = np.zeros(len(letters), np.int64), mix(characters.context.seed)
    tables, recipients = (characters.background, characters.active), np.empty((3, len(letters)), np.int64)
    *counts, absent = _recipients_by_tier(letters, tables[0].index, tables[1].index, recipients)

    def fill(batch: Batch) -> None:
        deliver(letters, batch.ids, batch[Mail], batch[Control], seed, deliveries)

    for table, ids, count in zip(tables, recipients, counts, strict=False):
        if count:
            fill(batch := table.borrow(ids[:count], minds=False))
            table.commit(batch)
    if not absent:
        return deliveries
    # Mail for the frozen goes into a new version of their record.
    if records := [record for record in characters.store.take(Kind.FROZEN, recipients[2, :absent].tolist()) if record]:
        ids, words = as_ints([record.id for record in records]), characters.frozen.unpack([r.blob for r in records])
        fill(Batch(characters.book.background, ids, words))
        characters.store.add(characters.frozen.pack(ids, words))
    return deliveries


def _post_to_world(characters: Characters, letters: Array) -> None:
    characters.world.fit(WorldMail, max(len(letters), 2 * len(characters.active)))
    inbox = characters.world[WorldMail][0]
    for column in WorldMail.columns:
        inbox[column.name][: len(letters)] = letters[column.name][: len(inbox)]
    characters.runner.count_hit(MAIL_QUEUE, max(0, len(letters) - len(inbox)))
    characters.world.commit()


def _serve_boards(post: PostOffice, letters: Array) -> Array:
    boards, places = post.boards, -letters["recipient"]
    ids: Ints = np.unique(places)
    if len(new := ids[~boards.holds(ids)]):
        boards.insert(new, boards.layout.blank(len(new)))
    batch = boards.checkout(ids)
    answers = np.zeros(np.count_nonzero(letters["kind"] == READ_BOARD) * batch[Mail].shape[1], Letter.dtype)
    count, fallen = serve_boards(letters, np.searchsorted(ids, places), batch[Mail], answers)
    post.runner.count_hit(BOARD, fallen)
    boards.commit(batch)
    return answers[:count]


@compiled
def _return_to_senders(letters: Rows[Letter], kinds: Ints, background: Grid, active: Grid) -> None:
    for letter in letters:
        for kind in kinds:
            who = letter.recipient
            if letter.kind == kind and letter.sender > 0 and find(background, who) == find(active, who) == ABSENT:
                letter.recipient, letter.sender = letter.sender, WORLD


@compiled
def _recipients_by_tier(letters: Rows[Letter], background: Grid, active: Grid, ids: Grid) -> tuple[int, int, int]:
    """Writes each once, in a row for Background, one for Active and one for the rest. Returns how many each has."""
    in_background = in_active = absent = 0
    for number in range(len(letters)):
        who = letters[number].recipient
        if number and who == letters[number - 1].recipient:
            continue
        if find(background, who) != ABSENT:
            ids[0, in_background], in_background = who, in_background + 1
        elif find(active, who) != ABSENT:
            ids[1, in_active], in_active = who, in_active + 1
        else:
            ids[2, absent], absent = who, absent + 1
    return in_background, in_active, absent
