"""Memory backups, and restoring someone from theirs. Nobody else's rows change, so everyone else remembers.

Someone with no backup is restored as they began. The last death of each is kept, for asking what was lost.
"""

import numpy as np

from ...knowledge.terms import ADDRESSED_TO_MINDS
from ...state.characters import FIRST_CAST, WALKING, Body, Control, Me, Presence, Tier, Whereabouts, estimated_spot
from ...state.mail.letters import Mail
from ...state.person import Person
from ...state.rules.declaration import When
from ...state.rules.verbs import Deed
from ...state.tables.layout import Batch
from ...state.tables.records import as_ints, take_rows
from ...storage.stored import Kind
from ...workers.context import Context
from ...world.map.atlas import place_of, walkable
from ...world.map.regions import place_at
from ..characters import Characters
from ..mail.queue import PostOffice
from ..terrain.ground import Ground
from ..tiers.active import admit, demote, unpark
from ..views.memory_updates import back_up_player_memory, recall_names, restore_player_memory
from ..views.player_memory import PlayerMemory
from .joining import make_live
from .player_movement import stop
from .types import BackUp, Restore


def back_up(characters: Characters, memory: PlayerMemory, item: BackUp) -> None:
    make_live(characters, item.npc)
    found = characters.find(item.npc)
    assert found is not None
    batch, tiering = _widened(characters.context, found), characters.book.tiering
    if parked := characters.store.get(Kind.PARKED, [item.npc])[0]:
        tiering.restore(batch.words, characters.parked.unpack([parked.blob]))
    batch[Body]["at"], batch[Presence]["since"] = _spot_of(characters.context, batch), characters.tick
    _keep(characters, Kind.BACKUP, batch)
    back_up_player_memory(memory, item.npc)


def restore(characters: Characters, ground: Ground, post: PostOffice, memory: PlayerMemory, item: Restore) -> None:
    make_live(characters, who := item.npc)
    batch = _widened(
        characters.context,
        (characters.active if who in characters.active else characters.background).remove(as_ints([who])),
    )
    unpark(characters, batch)
    batch[Presence]["restored"], fell_at = characters.tick, _spot_of(characters.context, batch)
    _keep(characters, Kind.DEAD, batch)

    kept = characters.store.get(Kind.BACKUP, [who])[0]
    past = (
        Batch(batch.layout, batch.ids, characters.lives[Kind.BACKUP].unpack([kept.blob]))
        if kept
        else _newborn(characters, batch)
    )
    for component, span in batch.layout.spans.items():
        if component.is_backed_up:
            batch.words[:, span.start : span.stop] = past.words[:, span.start : span.stop]
    _forget_mail(post, batch)
    batch[Deed]["verb"] = 0
    restore_player_memory(memory, who)
    if batch[Control][0].owned:
        recall_names(characters, memory, batch)
    batch[Presence]["since"] = past[Presence]["since"]
    _keep(characters, Kind.REVIVED, batch)

    atlas, home = characters.context.loaded_map.atlas, int(batch.or_blank(Person)["home"][0])
    left, bedside = int(batch[Whereabouts][0].place), int(past[Body][0].at) or (home and place_of(atlas, home).entrance)
    for spot in filter(None, (bedside, fell_at)):
        if _wake_at(characters, ground, batch, spot):
            break
    else:
        demote(characters, batch)
    characters.move(batch.ids, left, batch[Whereabouts]["place"])


def _forget_mail(post: PostOffice, batch: Batch) -> None:
    lost = [*ADDRESSED_TO_MINDS, *(kind for kind, letter in post.book.letters.items() if letter.lost_on_restore)]
    inbox = batch[Mail][0]
    kept = take_rows(inbox, (inbox["sender"] != 0) & ~np.isin(inbox["kind"], lost))
    batch.clear_rows(Mail, as_ints([0]))
    inbox[: len(kept)] = kept
    post.queue.discard(batch.ids, lost)


def _wake_at(characters: Characters, ground: Ground, batch: Batch, spot: int) -> bool:
    """An NPC goes by way of Background, so that they do not appear in anyone's sight."""
    ground.reach(spot)
    atlas, where, body, control = (
        characters.context.loaded_map.atlas,
        batch[Whereabouts][0],
        batch[Body][0],
        batch[Control][0],
    )
    where.place = where.destination = place_at(atlas, spot)
    where.origin = where.target = spot
    where.departed = where.arrives = body.ready = characters.tick
    body.activity, control.stance, control.landed = (
        WALKING,
        0,
        characters.tick if control.controller else control.landed,
    )
    stop(control)
    if control.controller:
        return len(admit(characters, ground, batch)) > 0
    if walkable(atlas, spot):
        demote(characters, batch)
    return walkable(atlas, spot)


def _widened(context: Context, batch: Batch) -> Batch:
    book = context.book
    return batch if batch.layout is book.active else Batch(book.active, batch.ids, book.tiering.widen(batch.words))


def _spot_of(context: Context, batch: Batch) -> int:
    if batch[Presence][0].tier == Tier.ACTIVE:
        return int(batch[Body][0].at)
    return estimated_spot(batch[Whereabouts][0], context.runner.tick)


def _newborn(characters: Characters, now: Batch) -> Batch:
    """Birth is a pure function of who they are. A bare focus never had one."""
    layout, who = characters.book.active, int(now.ids[0])
    batch = Batch(layout, now.ids, layout.blank(1))
    batch[Me]["id"], batch[Control]["start"], batch[Whereabouts]["target"] = (
        who,
        now[Control]["start"],
        _spot_of(characters.context, now),
    )
    if who >= FIRST_CAST or now[Control][0].start:
        characters.runner.run(When.BIRTH, batch, None, characters.world)
    return batch


def _keep(characters: Characters, kind: Kind, batch: Batch) -> None:
    characters.store.take(kind, batch.ids.tolist())
    characters.store.add(characters.lives[kind].pack(batch.ids, batch.words))
