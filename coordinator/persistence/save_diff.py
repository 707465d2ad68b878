"""Where two states differ, down to the character and the column."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...state.spots import position_of
from ...state.tables.components import Component
from ...state.tables.layout import Batch
from ...state.tables.records import Column, as_ints
from ...storage.codec import Codec
from ...storage.stored import LIVES, Kind, content_of
from ..authority import Authority


class Difference(NamedTuple):
    npc: int | None  # None for the world
    component: str
    row: int | None  # among the rows that one owner has
    column: str
    a: Any
    b: Any

    def __str__(self) -> str:
        owner, row = "world" if self.npc is None else f"npc {self.npc}", "" if self.row is None else f"[{self.row}]"
        return f"{owner}: {self.component}{row}.{self.column} is {self.a} against {self.b}"


def differences(one: Authority, other: Authority) -> Iterator[Difference]:
    """Characters first, since the world's totals mostly follow from them."""
    tiers = _tiers(one), _tiers(other)
    for who in sorted({who for who, _ in tiers[0].items() ^ tiers[1].items()}):
        yield Difference(who, "presence", None, "tier", tiers[0].get(who, "absent"), tiers[1].get(who, "absent"))
    for name in "active", "background":
        ids = np.intersect1d(one.tables[name].ids, other.tables[name].ids)
        yield from _cells(one.tables[name].checkout(ids), other.tables[name].checkout(ids), "")
    yield from _stored(Kind.FROZEN, "", (one, one.characters.frozen), (other, other.characters.frozen))
    yield from _stored(Kind.PARKED, "parked ", (one, one.characters.parked), (other, other.characters.parked))
    for kind in LIVES:
        yield from _stored(
            kind, f"{kind.name.lower()} ", (one, one.characters.lives[kind]), (other, other.characters.lives[kind])
        )
    for name in [name for name, table in one.tables.items() if table not in one.tables.shared and name in other.tables]:
        ours, theirs = one.tables[name], other.tables[name]
        ids = np.intersect1d(ours.ids, theirs.ids)
        for cell in _cells(ours.checkout(ids), theirs.checkout(ids), ""):
            yield cell._replace(npc=None, component=f"board of {cell.npc}" if name == "boards" else cell.component)
        if name != "boards" and len(ids) < max(len(ours), len(theirs)):
            yield Difference(None, name, None, "unshared", len(ours) - len(ids), len(theirs) - len(ids))
    yield from _cells(one.world, other.world, "")
    for (what, a), b in zip(_outline(one).items(), _outline(other).values(), strict=True):
        if a != b:
            yield Difference(None, "game", None, what, a, b)
    for section in sorted(
        key for key in one.pack_data | other.pack_data if one.pack_data.get(key) != other.pack_data.get(key)
    ):
        yield Difference(None, "pack", None, section, "one thing", "another")


def _tiers(authority: Authority) -> dict[int, str]:
    frozen = {record.id: "saved" for record in authority.store.all_of(Kind.FROZEN)}
    return frozen | {
        who: table.name
        for table in (authority.characters.active, authority.characters.background)
        for who in table.ids.tolist()
    }


def _outline(authority: Authority) -> dict[str, Any]:
    ground = sum(record.digest for kind in (Kind.PLAN, Kind.CHUNK) for record in authority.store.all_of(kind))
    return {
        "names": {record.id: content_of(record.blob) for record in authority.store.all_of(Kind.NAME)},
        "backups": [record.id for record in authority.store.all_of(Kind.BACKUP)],
        "seed": authority.context.seed,
        "tick": authority.tick,
        "components": sorted(component.stored_name for component in authority.book.components),
        "regions": sorted(authority.context.loaded_map.regions),
        "ground": f"{ground % (1 << 32):08x}",
    }


def _stored(kind: Kind, label: str, *sides: tuple[Authority, Codec]) -> Iterator[Difference]:
    """Only records whose digests differ are unpacked."""
    held = [{record.id: record for record in authority.store.all_of(kind)} for authority, _ in sides]
    ids = [who for who, record in held[0].items() if held[1].get(who, record).digest != record.digest]
    one, other = (
        Batch(codec.layout, as_ints(ids), codec.unpack([records[who].blob for who in ids]))
        for records, (_, codec) in zip(held, sides, strict=True)
    )
    return _cells(one, other, label)


def _cells(one: Batch, other: Batch, label: str) -> Iterator[Difference]:
    theirs = {component.stored_name: component for component in other.layout.spans}
    for component in one.layout.spans:
        twin = theirs.get(component.stored_name)
        if twin is None or _shape(twin) != _shape(component):
            continue
        for column, their_column in zip(component.columns, twin.columns, strict=True):
            a, b = one[component][column.name], other[twin][their_column.name]
            for cell in map(tuple, np.argwhere(a != b).tolist()):
                npc, row = None if component.of_world else int(one.ids[cell[0]]), cell[1] if len(cell) > 1 else None
                values = _shown(column, int(a[cell])), _shown(column, int(b[cell]))
                yield Difference(npc, label + component.stored_name, row, column.name, *values)


def _shape(component: type[Component]) -> object:
    return component.owned_rows, [(column.stored_name, column.dtype) for column in component.columns]


def _shown(column: Column, value: int) -> Any:
    return tuple(position_of(value)) if column.is_spot and value else value
