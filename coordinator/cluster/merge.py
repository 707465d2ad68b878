"""The end of a tick. Shards are disjoint, the hash is a sum and mail is sorted, so who replied when cannot matter."""

import numpy as np

from ...state.causes import CauseLog
from ...state.characters import Me
from ...state.history import History
from ...state.mail.letters import Outbox
from ...state.plan_log import PlanLog
from ...state.rules.declaration import When
from ...state.tables.layout import Batch
from ...storage.stored import Stored
from ...workers.active.step import ACTIVE
from ...workers.messages import Reply
from ..authority import Authority
from ..mail.delivery import send_all
from ..tiers.background import enter_background


def is_sound(authority: Authority, reply: Reply) -> bool:
    """Whether the patches change the hash as the worker says. They would not if its shard had drifted from ours."""
    parts = (
        (authority.characters.active, ACTIVE, reply.active),
        (authority.characters.background, When.BACKGROUND_MINUTE, reply.background),
    )
    return all(
        table.hash_change(patch, authority.book.writable(table.layout, when)) == change
        for table, when, (patch, change, _) in parts
    )


def merge(authority: Authority, replies: list[Reply]) -> None:
    characters = authority.characters
    authority.post.letters, moves = authority.post.letters[:0], []
    for reply in replies:
        for table, (patch, change, moved) in (
            (characters.active, reply.active),
            (characters.background, reply.background),
        ):
            if len(patch):
                table.write(patch, change)
            if len(moved):
                moves.append(moved)
    if moves:
        characters.apply_moves(np.concatenate(moves))
    if thawed := [reply.thawed for reply in replies if len(reply.thawed)]:
        layout, words = authority.book.background, np.concatenate(thawed)
        enter_background(authority.characters, Batch(layout, layout.view(words, Me)["id"].copy(), words))
    for reply in replies:
        if authority.book.trace is not None:
            authority.book.trace.merge(reply.trace)
    if built := [Stored(*record) for reply in replies for record in reply.built]:
        authority.ground.land(built)
    runner = authority.runner
    causes = b"".join([runner.take(CauseLog), *(reply.causes for reply in replies)])
    authority.causes.add(causes, runner.take(History), authority.store, authority.tick)
    if plans := b"".join([runner.take(PlanLog), *(reply.plans for reply in replies)]):
        authority.plan_log.add(plans, authority.store, runner)
    if letters := b"".join([runner.take(Outbox), *(reply.letters for reply in replies)]):
        send_all(authority.characters, authority.post, letters)
