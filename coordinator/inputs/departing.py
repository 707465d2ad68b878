"""Leaving the world for good. A tombstone keeps who someone was, and nobody forgets them for it."""

import numpy as np

from ...state.characters import Presence, Tier, Whereabouts
from ...state.mail.letters import Mail
from ...state.tables.components import Reach
from ...state.tables.hash_map import index_of
from ...state.tables.layout import Batch
from ...state.tables.records import Ints, as_ints
from ...storage.stored import LIVES, Kind
from ..authority import Authority
from ..mail.delivery import NO_RECIPIENT
from ..tiers.background import hydrate_here, take_records


def depart_quietly(authority: Authority, ids: Ints) -> None:
    """For residents outside the Active tier, generated or not."""
    live = authority.background.holds(ids)
    if live.any():
        leave_tombstones(authority, authority.background.remove(ids[live]))
    if len(others := ids[~live]):
        leave_tombstones(authority, hydrate_here(authority, take_records(authority, others.tolist())))


def leave_tombstones(authority: Authority, batch: Batch) -> None:
    """`batch` holds Background rows that are in no table."""
    ids, presence = batch.ids, batch[Presence]
    if (live := np.isin(presence["tier"], (Tier.ACTIVE, Tier.BACKGROUND))).any():
        authority.move(ids[live], batch[Whereabouts]["place"][live], 0)
    for kind in Kind.PARKED, *LIVES:
        authority.store.take(kind, ids.tolist())
    unread = authority.mail_queue.discard(ids) + np.count_nonzero(batch[Mail]["sender"])
    authority.runner.count_hit(NO_RECIPIENT, unread)
    for component in batch.layout.spans:
        if component.reach is Reach.MIND or component is Mail:
            batch.clear_rows(component, slice(None))
    presence["tier"], presence["since"], presence["parked"] = Tier.DEPARTED, authority.tick, 0
    authority.store.add(authority.tombstones.pack(ids, batch.words))
    authority.departed = index_of(as_ints([*ids, *filter(None, authority.departed[:, 0].tolist())]))
    authority.ledger.departed += len(ids)
