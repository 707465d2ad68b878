"""Leaving the world for good. A tombstone keeps who someone was, and nobody forgets them for it."""

import numpy as np

from ...state.characters import Presence, Tier, Whereabouts
from ...state.mail.letters import Mail
from ...state.tables.components import Reach
from ...state.tables.hash_map import index_of
from ...state.tables.layout import Batch
from ...state.tables.records import Ints, as_ints
from ...storage.stored import LIVES, Kind
from ..characters import Characters
from ..mail.delivery import NO_RECIPIENT
from ..mail.queue import PostOffice
from ..tiers.background import hydrate_here, take_records


def depart_quietly(characters: Characters, post: PostOffice, ids: Ints) -> None:
    """For residents outside the Active tier, generated or not."""
    live = characters.background.holds(ids)
    if live.any():
        leave_tombstones(characters, post, characters.background.remove(ids[live]))
    if len(others := ids[~live]):
        leave_tombstones(characters, post, hydrate_here(characters, take_records(characters, others.tolist())))


def leave_tombstones(characters: Characters, post: PostOffice, batch: Batch) -> None:
    """`batch` holds Background rows that are in no table."""
    ids, presence = batch.ids, batch[Presence]
    if (live := np.isin(presence["tier"], (Tier.ACTIVE, Tier.BACKGROUND))).any():
        characters.move(ids[live], batch[Whereabouts]["place"][live], 0)
    for kind in Kind.PARKED, *LIVES:
        characters.store.take(kind, ids.tolist())
    unread = post.queue.discard(ids) + np.count_nonzero(batch[Mail]["sender"])
    characters.runner.count_hit(NO_RECIPIENT, unread)
    for component in batch.layout.spans:
        if component.reach is Reach.MIND or component is Mail:
            batch.clear_rows(component, np.arange(len(batch.ids)))
    presence["tier"], presence["since"], presence["parked"] = Tier.DEPARTED, characters.tick, 0
    characters.store.add(characters.tombstones.pack(ids, batch.words))
    characters.departed = index_of(as_ints([*ids, *filter(None, characters.departed[:, 0].tolist())]))
    characters.ledger.departed += len(ids)
