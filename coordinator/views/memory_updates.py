"""The end of a tick for players' characters: they take in the tiles in view, and the names that they have heard."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ...knowledge.facts import FactBelief
from ...knowledge.terms import ASKING, OVERHEARD, PLANTED, QUESTION, TOLD, WHEREABOUTS
from ...knowledge.tile_memory import remember
from ...state.characters import Body, Control, Controller
from ...state.mail.letters import Mail
from ...state.person import Person
from ...state.player_memory import Acquaintance, Page, Remembered, memory_id
from ...state.tables.layout import Batch
from ...state.tables.records import Array, as_ints, take_rows
from ...workers.context import Context
from ..characters import Characters
from ..mail.delivery import arrivals
from ..mail.queue import PostOffice
from .field_of_view import field_of_view
from .names import name_of
from .player_memory import PlayerMemory


def update_player_memory(characters: Characters, post: PostOffice, memory: PlayerMemory) -> None:
    active = characters.active
    slots = (active.column(Control)["controller"] == Controller.INPUTS).nonzero()[0]
    players = dict(sorted(zip(active.ids[slots].tolist(), slots.tolist(), strict=True)))
    memory.fields_of_view = {who: view for who, view in memory.fields_of_view.items() if who in players}
    if not players:
        return
    bodies, inboxes = active.column(Body), take_rows(active.column(Mail), slots)
    has_mail = set(slots[((inboxes["sent"] == characters.tick) & (inboxes["sender"] != 0)).any(axis=1)].tolist())
    for who, slot in players.items():
        body: Any = bodies[slot]
        view = field_of_view(memory, who, body)
        if not view.remembered and not view.asleep:
            remember(memory.pages, who, view.corner, view.tiles, characters.tick)
            if view.below:
                remember(memory.pages, who, *view.below, characters.tick)
        view.remembered = True
        if slot in has_mail or len(post.queue.arrivals(who)):
            mail = arrivals(post, who, active.column(Mail)[slot])
            claims = mail[np.isin(mail["kind"], (TOLD, OVERHEARD, PLANTED, ASKING, QUESTION)) | (mail["sender"] == who)]
            introduced = mail["sender"][
                np.isin(mail["kind"], [kind for kind, letter in characters.book.letters.items() if letter.introduces])
            ].tolist()
            _acquaint(characters, memory, who, [*introduced, *_names_spoken(characters, memory, who, claims)])


def recall_names(characters: Characters, memory: PlayerMemory, batch: Batch) -> None:
    """Someone who becomes a player's knows their friends by name, and whoever their facts are about."""
    who, facts = int(batch.ids[0]), batch.or_blank(FactBelief)[0]
    columns = [
        (one, column.name) for one in batch.layout.spans for column in one.columns if "known by name" in column.notes
    ]
    friends = [other for component, name in columns for other in batch[component][name].ravel().tolist()]
    _acquaint(
        characters, memory, who, [who, *friends, *_people_in(characters.context, facts[facts["fact"] != 0], "about")]
    )


def is_acquainted(memory: PlayerMemory, who: int, other: int) -> bool:
    return memory_id(who, other) in memory.acquaintances


def names_known_to(characters: Characters, memory: PlayerMemory, who: int, before: dict[int, str]) -> dict[int, str]:
    """Names never change, so those from `before` need not be looked up again."""
    rows = memory.acquaintances.column(Acquaintance)
    own = np.flatnonzero(rows["owner"] == who)
    known = zip(*(rows[column][own].tolist() for column in ("other", "given_name", "family_name")), strict=True)
    return {other: name for other, *born in known if (name := before.get(other) or name_of(characters, other, *born))}


def forget_all(memory: PlayerMemory, who: int) -> None:
    for table, owned in zip((memory.pages, memory.acquaintances), _owned(memory, who), strict=True):
        table.remove(owned.ids)


def back_up_player_memory(memory: PlayerMemory, who: int) -> None:
    pages, names = _owned(memory, who)
    pages[Remembered]["backed_up"], names[Acquaintance]["backed_up"] = pages[Remembered]["tile"], 1
    memory.pages.commit(pages)
    memory.acquaintances.commit(names)


def restore_player_memory(memory: PlayerMemory, who: int) -> None:
    pages, names = _owned(memory, who)
    pages[Remembered]["tile"] = pages[Remembered]["backed_up"]
    memory.pages.commit(pages)
    memory.pages.remove(pages.ids[~pages[Remembered]["tile"].any(axis=1)])
    memory.acquaintances.remove(names.ids[names[Acquaintance]["backed_up"] == 0])
    memory.fields_of_view.pop(who, None)


def _owned(memory: PlayerMemory, who: int) -> list[Batch]:
    """Their pages, and their acquaintances."""
    tables = (memory.pages, Page), (memory.acquaintances, Acquaintance)
    return [table.checkout(np.sort(table.ids[table.column(rows)["owner"] == who])) for table, rows in tables]


def _names_spoken(characters: Characters, memory: PlayerMemory, listener: int, claims: Array) -> Iterator[int]:
    """Another player's character can name only those whose names they know."""
    for sender in np.unique(claims["sender"]).tolist():
        speaker = characters.find(sender) if sender != listener else None
        is_players = speaker is not None and speaker[Control][0].owned
        people = _people_in(characters.context, take_rows(claims, claims["sender"] == sender), "subject")
        yield from (other for other in people if not is_players or is_acquainted(memory, sender, other))


def _people_in(context: Context, claims: Array, subject: str) -> list[int]:
    """A fact with no list of values has a person for its value."""
    personal = (np.asarray(context.catalog.facts)["values"][claims["fact"]] == 0) & (claims["fact"] != WHEREABOUTS)
    return [*claims[subject].tolist(), *claims["value"][personal].tolist()]


def _acquaint(characters: Characters, memory: PlayerMemory, who: int, others: Iterable[int]) -> None:
    table = memory.acquaintances
    for other in sorted(set(others)):
        if other > 0 and not is_acquainted(memory, who, other) and (found := characters.find(other)) is not None:
            person, batch = found.or_blank(Person)[0], Batch(table.layout, as_ints([0]), table.layout.blank(1))
            row = batch[Acquaintance][0]
            row.owner, row.other, row.given_name, row.family_name = who, other, person.given_name, person.family_name
            table.insert(as_ints([memory_id(who, other)]), batch.words)
