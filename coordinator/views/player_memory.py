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
from ..authority import Authority
from ..mail.delivery import arrivals
from .field_of_view import field_of_view
from .names import name_of


def update_player_memory(authority: Authority) -> None:
    active = authority.active
    slots = (active.column(Control)["controller"] == Controller.INPUTS).nonzero()[0]
    players = dict(sorted(zip(active.ids[slots].tolist(), slots.tolist(), strict=True)))
    authority.fields_of_view = {who: view for who, view in authority.fields_of_view.items() if who in players}
    if not players:
        return
    bodies, inboxes = active.column(Body), take_rows(active.column(Mail), slots)
    has_mail = set(slots[((inboxes["sent"] == authority.tick) & (inboxes["sender"] != 0)).any(axis=1)].tolist())
    for who, slot in players.items():
        body: Any = bodies[slot]
        view = field_of_view(authority, who, body)
        if not view.remembered and not view.asleep:
            remember(authority.tables.pages, who, view.corner, view.tiles, authority.tick)
            if view.below:
                remember(authority.tables.pages, who, *view.below, authority.tick)
        view.remembered = True
        if slot in has_mail or len(authority.mail_queue.arrivals(who)):
            mail = arrivals(authority, who, active.column(Mail)[slot])
            claims = mail[np.isin(mail["kind"], (TOLD, OVERHEARD, PLANTED, ASKING, QUESTION)) | (mail["sender"] == who)]
            introduced = mail["sender"][
                np.isin(mail["kind"], [kind for kind, letter in authority.book.letters.items() if letter.introduces])
            ].tolist()
            _acquaint(authority, who, [*introduced, *_names_spoken(authority, who, claims)])


def recall_names(authority: Authority, batch: Batch) -> None:
    """Someone who becomes a player's knows their friends by name, and whoever their facts are about."""
    who, facts = int(batch.ids[0]), batch.or_blank(FactBelief)[0]
    columns = [
        (one, column.name) for one in batch.layout.spans for column in one.columns if "known by name" in column.notes
    ]
    friends = [other for component, name in columns for other in batch[component][name].ravel().tolist()]
    _acquaint(authority, who, [who, *friends, *_people_in(authority, facts[facts["fact"] != 0], "about")])


def is_acquainted(authority: Authority, who: int, other: int) -> bool:
    return memory_id(who, other) in authority.tables.acquaintances


def names_known_to(authority: Authority, who: int, before: dict[int, str]) -> dict[int, str]:
    """Names never change, so those from `before` need not be looked up again."""
    rows = authority.tables.acquaintances.column(Acquaintance)
    own = np.flatnonzero(rows["owner"] == who)
    known = zip(*(rows[column][own].tolist() for column in ("other", "given_name", "family_name")), strict=True)
    return {other: name for other, *born in known if (name := before.get(other) or name_of(authority, other, *born))}


def forget_all(authority: Authority, who: int) -> None:
    for table, owned in zip(
        (authority.tables.pages, authority.tables.acquaintances), _owned(authority, who), strict=True
    ):
        table.remove(owned.ids)


def back_up_player_memory(authority: Authority, who: int) -> None:
    pages, names = _owned(authority, who)
    pages[Remembered]["backed_up"], names[Acquaintance]["backed_up"] = pages[Remembered]["tile"], 1
    authority.tables.pages.commit(pages)
    authority.tables.acquaintances.commit(names)


def restore_player_memory(authority: Authority, who: int) -> None:
    pages, names = _owned(authority, who)
    pages[Remembered]["tile"] = pages[Remembered]["backed_up"]
    authority.tables.pages.commit(pages)
    authority.tables.pages.remove(pages.ids[~pages[Remembered]["tile"].any(axis=1)])
    authority.tables.acquaintances.remove(names.ids[names[Acquaintance]["backed_up"] == 0])
    authority.fields_of_view.pop(who, None)


def _owned(authority: Authority, who: int) -> list[Batch]:
    """Their pages, and their acquaintances."""
    tables = (authority.tables.pages, Page), (authority.tables.acquaintances, Acquaintance)
    return [table.checkout(np.sort(table.ids[table.column(rows)["owner"] == who])) for table, rows in tables]


def _names_spoken(authority: Authority, listener: int, claims: Array) -> Iterator[int]:
    """Another player's character can name only those whose names they know."""
    for sender in np.unique(claims["sender"]).tolist():
        speaker = authority.find(sender) if sender != listener else None
        is_players = speaker is not None and speaker[Control][0].owned
        people = _people_in(authority, take_rows(claims, claims["sender"] == sender), "subject")
        yield from (other for other in people if not is_players or is_acquainted(authority, sender, other))


def _people_in(authority: Authority, claims: Array, subject: str) -> list[int]:
    """A fact with no list of values has a person for its value."""
    personal = (np.asarray(authority.context.catalog.facts)["values"][claims["fact"]] == 0) & (
        claims["fact"] != WHEREABOUTS
    )
    return [*claims[subject].tolist(), *claims["value"][personal].tolist()]


def _acquaint(authority: Authority, who: int, others: Iterable[int]) -> None:
    table = authority.tables.acquaintances
    for other in sorted(set(others)):
        if other > 0 and not is_acquainted(authority, who, other) and (found := authority.find(other)) is not None:
            person, batch = found.or_blank(Person)[0], Batch(table.layout, as_ints([0]), table.layout.blank(1))
            row = batch[Acquaintance][0]
            row.owner, row.other, row.given_name, row.family_name = who, other, person.given_name, person.family_name
            table.insert(as_ints([memory_id(who, other)]), batch.words)
