"""The end of a tick for players' characters: they take in the tiles in view, and the names that they have heard."""

from collections.abc import Iterable, Iterator

import numpy as np

from ...knowledge.claims import Account
from ...knowledge.facts import FactBelief
from ...knowledge.terms import (
    ACCOUNT,
    ACCOUNT_OVERHEARD,
    ASKING,
    OVERHEARD,
    PLANTED,
    QUESTION,
    TOLD,
    WHEREABOUTS,
    WITNESSED,
)
from ...knowledge.tile_memory import remember
from ...state.characters import Body, Control, Controller
from ...state.mail.letters import Mail
from ...state.person import Person
from ...state.player_memory import Acquaintance, Page, Remembered, memory_id
from ...state.tables.layout import Batch
from ...state.tables.records import Array, Ints, as_ints, named_rows, take_rows
from ...state.tables.table import Table
from ...workers.context import Context
from ..characters import Characters
from ..mail.delivery import arrivals, with_arrivals
from ..mail.queue import PostOffice
from .field_of_view import field_of_view
from .names import name_of
from .player_memory import NewPages, PlayerMemory

_BY_INPUTS = Controller.INPUTS.value  # NumPy is slow to compare with an enum


def update_player_memory(characters: Characters, post: PostOffice, memory: PlayerMemory) -> None:
    active = characters.active
    slots = player_slots(active)
    players = active.ids[slots].tolist()
    for who in memory.fields_of_view.keys() - players:
        del memory.fields_of_view[who]
    if not players:
        return
    _take_in_tiles(memory, players, named_rows(take_rows(active.column(Body), slots)))
    for who, slot in with_arrivals(post, active, slots):
        mail = arrivals(post, who, active.column(Mail)[slot])
        own = (mail["sender"] == who) & (mail["kind"] == WITNESSED)
        claims = mail[np.isin(mail["kind"], (TOLD, OVERHEARD, PLANTED, ASKING, QUESTION)) | own]
        introducing = [kind for kind, letter in characters.book.letters.items() if letter.introduces]
        introduced = mail["sender"][np.isin(mail["kind"], introducing)].tolist()
        introduced += _names_in_letters(characters, memory, mail)
        _acquaint(characters, memory, who, [*introduced, *_names_spoken(characters, memory, who, claims)])


def player_slots(active: Table) -> Ints:
    """Of those who are moved by inputs, in order of id."""
    slots: Ints = (active.column(Control)["controller"] == _BY_INPUTS).nonzero()[0]
    return slots[active.ids[slots].argsort()] if len(slots) > 1 else slots


def _take_in_tiles(memory: PlayerMemory, players: list[int], bodies: list[Body]) -> None:
    views, tick = list[tuple[int, int, Array]](), memory.tick
    for who, body in zip(players, bodies, strict=True):
        view = field_of_view(memory, who, body)
        if not view.remembered and not view.asleep:
            views += [(who, view.corner, view.tiles), *([(who, *view.below)] if view.below else ())]
        view.remembered = True
    for page, who, _ in remember(memory.pages, views, tick) if views else ():
        if (last := memory.new_pages.get(who)) is None or last.tick != tick:
            last = memory.new_pages[who] = NewPages(tick, last.tick if last else -1, [])
        last.ids.append(page)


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
    memory.new_pages.pop(who, None)
    memory.name_changes[who] += 1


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
    memory.new_pages.pop(who, None)
    memory.name_changes[who] += 1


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


def _names_in_letters(characters: Characters, memory: PlayerMemory, mail: Array) -> Iterator[int]:
    """Whom an account names, and whoever is in a `KnownId` column of a feature's letter."""
    for letter in mail:
        kind = Account if letter.kind in (ACCOUNT, ACCOUNT_OVERHEARD) else characters.book.letters.get(letter.kind)
        slots = [kind.slots[one.name] for one in kind.columns if "known by name" in one.notes] if kind else []
        if slots and (speaker := characters.find(letter.sender)) is not None:
            named, is_players = (int(letter[slot]) for slot in slots), speaker[Control][0].owned
            yield from (other for other in named if not is_players or is_acquainted(memory, letter.sender, other))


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
            memory.name_changes[who] += 1
