"""How people dress, and what each shock makes of them, as arrays that kernels can read."""

from typing import NamedTuple

from ...state.tables.records import Int8, Int16, Int32, Record, Rows, rows_from
from ..schema.overlays import Shock, ShockKind
from ..schema.pack import Pack
from .catalog import number_in


class DressRow(Record):
    modifier: Int8
    trait: Int8
    value: Int8


class ShockRow(Record):
    means_percent: Int16
    replaces: Int8


class LeaningRow(Record):
    """A shock's share for one role, or for one faction."""

    share: Int32
    overlay: Int16
    role: Int16 = -1
    faction: Int16


class ClothesAndShocks(NamedTuple):
    """How people dress in each district, and what each of the pack's shocks does to them."""

    dress: Rows[DressRow]
    shocks: Rows[ShockRow]  # by the number of the overlay
    leanings: Rows[LeaningRow]


def build_clothes_and_shocks(pack: Pack) -> ClothesAndShocks:
    """A game keeps its modifiers when its pack is edited, so they may name looks that are gone."""
    dress = [
        {"modifier": number, "trait": place, "value": values.index(value)}
        for number, modifier in enumerate(pack.modifiers.values())
        for place, (trait, values) in enumerate(pack.appearance.items())
        for value in modifier.dress.get(trait, ())
        if value in values
    ]
    shocks: list[dict[str, int]] = [{} for _ in range(len(pack.overlays) + 1)]
    leanings = []
    for number, shock in enumerate(pack.overlays.values(), 1):
        if isinstance(shock, Shock):
            shocks[number] = {"means_percent": shock.means_percent, "replaces": shock.kind == ShockKind.MIGRATION}
            roles = {number_in(pack.roles, key) - 1: n for key, n in shock.roles.items() if key in pack.roles}
            factions = {number_in(pack.factions, key): n for key, n in shock.factions.items() if key in pack.factions}
            leanings += [{"overlay": number, "role": role, "share": share} for role, share in roles.items()]
            leanings += [{"overlay": number, "faction": one, "share": share} for one, share in factions.items()]
    return ClothesAndShocks(rows_from(DressRow, dress), rows_from(ShockRow, shocks), rows_from(LeaningRow, leanings))
