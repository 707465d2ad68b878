"""Palette modifiers: which of them a district and a block have, and what they make of tiles."""

import numpy as np

from ...content.lookup.society import Society
from ...content.schema.generated_maps import Modifier
from ...content.schema.pack import Pack
from ...state.rng import Dice
from ...state.tables.records import Array
from ..map.palette import Palette

WEALTH = "wealth"  # the one axis that is drawn for each block


def drawn_modifiers(pack: Pack, society: Society, dice: Dice, terrain: int, *, for_block: bool) -> int:
    """A bit for one modifier of each axis."""
    land, chosen = list(pack.terrains)[terrain], 0
    for axis in dict.fromkeys(one.axis for one in pack.modifiers.values() if (one.axis == WEALTH) == for_block):
        shares = [
            society.modifiers[name] * (one.axis == axis and land in (one.terrains or [land]))
            for name, one in pack.modifiers.items()
        ]
        if any(shares):
            chosen |= 1 << dice.weighted(shares)
    return chosen


def modifiers_in(pack: Pack, chosen: int) -> dict[str, Modifier]:
    return {name: one for number, (name, one) in enumerate(pack.modifiers.items()) if chosen >> number & 1}


def restyling(pack: Pack, palette: Palette, chosen: int) -> Array:
    """What each palette number becomes. Modifiers apply in the pack's order, each to what the last left."""
    table = np.arange(len(palette.tiles) + 1, dtype=np.int16)
    table[-1] = -1  # where nothing is drawn
    for modifier in modifiers_in(pack, chosen).values():
        step = np.arange(len(table), dtype=np.int16)
        step[-1] = -1
        for old, new in modifier.tiles.items():
            step[palette.shared[old]] = palette.shared[new]
        table = step[table]
    return table
