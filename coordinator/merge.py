"""The end of a tick. Shards are disjoint, the hash is a sum and mail is sorted, so who replied when cannot matter."""

import numpy as np

from ..state.characters import Me, Whereabouts
from ..state.layout import Batch
from ..state.mail import Mail, deliver, in_order
from ..state.records import Array, Grid, Ints
from ..state.rules import When
from ..state.table import Table
from ..storage.stored import Kind, Stored
from ..workers.active import ACTIVE
from ..workers.messages import Reply
from .authority import Authority
from .construction import land_slice
from .eviction import enter_background


def is_sound(authority: Authority, reply: Reply) -> bool:
    """Whether the patches change the hash as the worker says. They would not if its shard had drifted from ours."""
    parts = (authority.active, ACTIVE, reply.active), (authority.background, When.BACKGROUND_MINUTE, reply.background)
    return all(
        table.hash_change(patch, authority.book.writable(table.layout, when)) == change
        for table, when, (patch, change) in parts
    )


def merge(authority: Authority, replies: list[Reply]) -> None:
    authority.changes.clear()
    authority.moves.clear()
    moves = [_apply(authority.active, *reply.active) for reply in replies]
    moves += [_apply(authority.background, *reply.background) for reply in replies]
    if len(moved := np.concatenate(moves)):
        authority.move(*moved.T)

    if thawed := [reply.thawed for reply in replies if len(reply.thawed)]:
        layout, words = authority.book.background, np.concatenate(thawed)
        enter_background(authority, Batch(layout, layout.view(words, Me)["id"].copy(), words))
    for reply in replies:
        if reply.built:
            land_slice(authority, Stored(*reply.built))
            authority.commit_world()
    if letters := b"".join([authority.runner.take_letters(), *(reply.letters for reply in replies)]):
        _deliver(authority, in_order(letters, authority.tick))


def _apply(table: Table, patch: Grid, change: int) -> Grid:
    """Write a patch, and return the roster moves that it makes."""
    moves = table.changes_to(table.layout.spans[Whereabouts].start, patch)
    table.write(patch, change)
    return moves


def _deliver(authority: Authority, letters: Array) -> None:
    absent: Ints = np.unique(letters["recipient"])
    for table in authority.background, authority.active:
        here = table.holds(absent)
        if len(ids := absent[here]):
            batch = table.checkout(ids, minds=False)
            deliver(letters, ids, batch[Mail])
            table.commit(batch)
        if not len(absent := absent[~here]):
            return
    # Mail for the frozen goes into a new version of their record. For anyone else there is no inbox.
    if records := [record for record in authority.store.take(Kind.FROZEN, absent.tolist()) if record]:
        ids = np.array([record.id for record in records], np.int64)
        words = authority.frozen.unpack([record.blob for record in records])
        deliver(letters, ids, authority.book.background.view(words, Mail))
        authority.store.add(authority.frozen.pack(ids, words))
