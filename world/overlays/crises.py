"""What the crises before a game came to. It follows from the overlays, so it is the same whenever it is worked out."""

from typing import NamedTuple

from ...content.lookup.catalog import fact_number, number_in
from ...content.lookup.society import society_of
from ...content.schema.drawn_maps import PlaceKind
from ...content.schema.pack import Pack
from ...state.characters import FIRST_DISTRICT
from ...state.tables.records import Array, Int8, Int16, Int32, Record, Rows, rows_from
from ..map.atlas import Atlas, place_of
from ..map.regions import place_at


class CrisisRow(Record):
    region: Int32  # where it struck
    fact: Int16
    value: Int8  # the true one


class Crises(NamedTuple):
    """For each fact that tells of a crisis before the game began: its true value, and the region where it is known."""

    rows: Rows[CrisisRow]

    @classmethod
    def from_pack(cls, pack: object) -> "Crises":
        return cls(CrisisRow.array(0))  # until the coordinator publishes some


def crises_of(pack: Pack, seed: int, overlays: Array, atlas: Atlas) -> Crises:
    """`overlays` are in order, so those of the crises are in the order that they were drawn."""
    earliest, values = overlays[overlays["began"] <= 0][["kind", "at"]].tolist(), {}
    for crisis in (pack.crises[key] for key in society_of(pack, seed).crises):
        kind, value = number_in(pack.overlays, crisis.overlay), 0
        if struck := next((one for one in earliest if one[0] == kind), None):
            earliest.remove(struck)
            if crisis.fact and (damage := pack.damage.get(crisis.overlay or "")) and damage.fact == crisis.fact:
                value = value_of_damage(pack, crisis.fact, atlas, struck[1])
        if crisis.fact in pack.facts:
            values[fact_number(pack, crisis.fact)] = value
    rows = [{"region": FIRST_DISTRICT, "fact": fact, "value": value} for fact, value in values.items()]
    return Crises(rows_from(CrisisRow, rows))


def value_of_damage(pack: Pack, fact: str, atlas: Atlas, spot: int) -> int:
    """A fact with a value for each kind of place says which kind was struck."""
    return int(place_of(atlas, place_at(atlas, spot)).kind) if len(pack.facts[fact].values) == len(PlaceKind) else 0
