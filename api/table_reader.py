"""Reads the state for people and programs: a component as one flat array, or one character as plain data."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np

from ..compat.aliases import TABLES
from ..content.reading.findings import suggest
from ..coordinator.authority import Authority
from ..coordinator.views.names import name_of
from ..state.characters import Presence, Tier
from ..state.errors import BadInputError
from ..state.features.inputs import member
from ..state.person import Person
from ..state.rules.declaration import explain
from ..state.spots import Position, position_of, space_of, x_of, y_of, z_of
from ..state.tables.components import Component
from ..state.tables.layout import Batch
from ..state.tables.records import Array, Column, Record, as_ints
from ..storage.codec import Codec
from ..storage.stored import Kind, Stored

LIVE = (Tier.ACTIVE, Tier.BACKGROUND)
TierChoice = Tier | str | Iterable[Tier | str]
_AT_ONCE = 256
_NAME_COLUMNS = "given_name", "family_name"


def flattened(record: type[Record], rows: Array, **leading: Any) -> Array:
    """A copy with 64-bit columns, in which a spot named `at` has become `at_x`, `at_y`, `at_z` and `at_space`."""
    columns = dict(leading)
    for column in record.columns:
        values: Any = rows[column.name].astype(np.int64)
        if column.is_spot:
            parts = (np.where(values, part(values), 0) for part in (x_of, y_of, z_of, space_of))
            columns |= {f"{column.name}_{axis}": part for axis, part in zip(Position._fields, parts, strict=True)}
        else:
            columns[column.name] = values
    flat = np.empty(len(rows), [(name, np.int64) for name in columns])
    for name, values in columns.items():
        flat[name] = values
    return flat


class Reader:
    def __init__(self, authority: Authority) -> None:
        self._authority, pack = authority, authority.context.pack
        self._names: dict[str, Sequence[str | None]] = {
            "activities": list(pack.activities),
            "facts": [None, *pack.facts],
            "factions": [None, *pack.factions],
            "starts": [None, *pack.starts],
            "items": [None, *pack.items],
            "skills": [None, *pack.skills],
            "stances": list(pack.stances),
            "roles": list(pack.roles),
            "given names": pack.names.given,
            "family names": pack.names.family,
        }

    def table(self, wanted: str | type[Component], tiers: TierChoice = LIVE) -> Array:
        component = self.component(wanted)
        if component.of_world:
            return _flat_rows(component, self._authority.world)
        if component.table_name:
            keyed = self._authority.tables.keyed[component]
            return flattened(component, keyed.checkout(keyed.sorted_ids)[component], id=keyed.sorted_ids)
        chosen = {Tier(member("a tier", tier, Tier)) for tier in ([tiers] if isinstance(tiers, str | int) else tiers)}
        batches = (batch for tier in chosen for batch in self._batches(tier))
        parts = [self._owned_by(batch, component) for batch in batches]
        rows = np.concatenate(
            parts or [self._owned_by(self._authority.characters.active.checkout(as_ints([])), component)]
        )
        return rows[np.argsort(rows["id"], kind="stable")]

    def rows_of(self, who: int, wanted: type[Component]) -> Array:
        """None, if the game has no such component. So with the next."""
        batch = self._find(who)
        return self._owned_by(batch, self.component(wanted)) if self._has(wanted) else _no_rows(wanted)

    def rows_of_everyone(self, wanted: type[Component]) -> Array:
        return self.table(wanted, Tier) if self._has(wanted) else _no_rows(wanted)

    def character(self, who: int) -> dict[str, Any]:
        """Every component of one character in any tier, with names in place of numbers."""
        batch = self.whole(who)
        described: dict[str, Any] = {}
        for component in batch.layout.spans:
            rows, name = batch[component][0], component.component_name
            name = name if self.component(name) is component else component.stored_name  # a game's own has taken it
            if component.owned_rows is None:
                described[name] = self.plain(component, rows)
            else:
                described[name] = [self.plain(component, row) for row in rows if row[0]]
        described |= {old: described[new] for new, old in TABLES.items() if new in described and old not in described}
        if person := described.get(Person.component_name):
            person |= self._true_name(who, batch[Person][0])
        return described

    def whole(self, who: int) -> Batch:
        return self._unparked(self._find(who), None)

    def plain(self, component: type[Component], row: Any, only: Container[str] | None = None) -> dict[str, Any]:
        cells = zip(component.columns, row.tolist(), strict=True)
        return {column.name: self._value(column, value) for column, value in cells if not only or column.name in only}

    def named(self, component: type[Component], name: str, values: list[int]) -> list[Any]:
        """One whole column of the live tiers' `table`, with names in place of the numbers that stand for them."""
        if component is Person and name in _NAME_COLUMNS:
            return [self._true_name(int(row["id"]), row)[name] for row in self.table(Person)]
        column = next((column for column in component.columns if column.name == name), None)
        shown: dict[int, Any] = {value: self._value(column, value) if column else value for value in set(values)}
        return [shown[value]["reason"] if isinstance(shown[value], dict) else shown[value] for value in values]

    def life(self, kind: Kind, who: int, component: type[Component]) -> Array:
        """Their rows in the record of this kind: none, if there is no record."""
        records = filter(None, self._authority.store.get(kind, [int(self._find(who).ids[0])]))
        batches = _unpacked(self._authority.characters.lives[kind], records)
        if batches and component in batches[0].layout.spans:
            return _flat_rows(component, batches[0])
        return _no_rows(component)

    def exists(self, who: int) -> bool:
        return self._authority.characters.find(who) is not None

    def _has(self, component: type[Component]) -> bool:
        return component.stored_name in self._authority.book.by_name

    def _true_name(self, who: int, person: Any) -> dict[str, str | None]:
        """`Person` holds the name that they were born with, which a part's name or a player's choice replaces."""
        given, family = (int(person[column]) for column in _NAME_COLUMNS)
        born = [self._name_in("given names", given), self._name_in("family names", family)]
        name = name_of(self._authority.characters, who, given, family)
        if name is None or name == f"{born[0]} {born[1]}":
            return dict(zip(_NAME_COLUMNS, born, strict=True))
        first, _, last = name.rpartition(" ")
        return dict(zip(_NAME_COLUMNS, (first, last) if first else (name, ""), strict=True))

    def _name_in(self, table: str, number: int) -> str | None:
        return self._names[table][number] if 0 <= number < len(self._names[table]) else None

    def _find(self, who: int) -> Batch:
        if (batch := self._authority.characters.find(who)) is None:
            raise BadInputError(f"there is no character {who}{self._nearest_ids(who)}")
        return batch

    def _owned_by(self, batch: Batch, component: type[Component]) -> Array:
        return _flat_rows(component, self._unparked(batch, component))

    def _unparked(self, batch: Batch, only: type[Component] | None) -> Batch:
        """With the rows that are parked in the store put back."""
        authority, tiering, parked = self._authority, self._authority.book.tiering, batch[Presence]["parked"] != 0
        if not parked.any() or only not in (None, *tiering.parkable):
            return batch
        words = batch.words if batch.layout is authority.book.active else tiering.widen(batch.words)
        records, owners = authority.store.get(Kind.PARKED, batch.ids[parked].tolist()), words[parked]
        tiering.restore(owners, authority.characters.parked.unpack([record.blob for record in records if record]), only)
        words[parked] = owners
        return Batch(authority.book.active, batch.ids, words)

    def component(self, wanted: str | type[Component]) -> type[Component]:
        known, name = self._authority.book.by_name, getattr(wanted, "stored_name", str(wanted))
        if name not in known:
            raise BadInputError(f"no rule declares a component named {name!r}{suggest(name, known)}")
        return known[name]

    def _batches(self, tier: Tier) -> Iterator[Batch]:
        authority = self._authority
        if tier in LIVE:
            table = authority.characters.active if tier == Tier.ACTIVE else authority.characters.background
            ids = table.sorted_ids
            yield from (table.checkout(ids[start : start + _AT_ONCE]) for start in range(0, len(ids), _AT_ONCE))
        elif tier != Tier.UNGENERATED:
            records = authority.store.all_of(Kind.FROZEN if tier == Tier.SAVED else Kind.TOMBSTONE)
            while some := _unpacked(authority.characters.frozen, islice(records, _AT_ONCE)):
                yield from some

    def _value(self, column: Column, value: int) -> Any:
        if column.is_spot:
            return position_of(value)._asdict() if value else None
        if "reason" in column.notes:
            return dict(zip(("rule", "reason"), found, strict=True)) if (found := explain(value)) else value or None
        if "senses" in column.notes:
            return [key for bit, key in enumerate(self._authority.context.pack.senses) if value >> bit & 1]
        for note in column.notes:
            if isinstance(note, str) and note in self._names:
                return self._name_in(note, value)
        return column.named(value)

    def _nearest_ids(self, who: int) -> str:
        ids = [*self._authority.characters.active.ids.tolist(), *self._authority.characters.background.ids.tolist()]
        ids += [record.id for record in self._authority.store.all_of(Kind.FROZEN)]
        nearest = sorted(sorted(ids, key=lambda other: abs(other - who))[:3])
        return f"; the nearest ids are {', '.join(map(str, nearest))}" if nearest else ""


def _no_rows(component: type[Component]) -> Array:
    return flattened(component, component.array(0), id=0)


def _unpacked(codec: Codec, records: Iterable[Stored]) -> list[Batch]:
    found = list(records)
    ids, blobs = as_ints([record.id for record in found]), [record.blob for record in found]
    return [Batch(codec.layout, ids, codec.unpack(blobs))] if found else []


def _flat_rows(component: type[Component], batch: Batch) -> Array:
    rows, owners = batch[component], {} if component.of_world else {"id": batch.ids, "tier": batch[Presence]["tier"]}
    if component.owned_rows is not None:
        held = rows[component.columns[0].name] != 0
        rows, owners = rows[held], {name: np.repeat(values, held.sum(axis=1)) for name, values in owners.items()}
    return flattened(component, rows, **owners)
