"""The part of a percept that is about a character's own means, and about what they have their hands in."""

import numpy as np

from ...observer.percept import Sheet
from ...rules.belongings import PUT, SEARCH, TAKE
from ...rules.containers import Stock
from ...rules.talents import Item, Skill, Talents, level_of
from ...rules.wounds import FightTuning, Health
from ...state.characters import Body, Control
from ...state.rules.verbs import Deed
from ...state.spots import corner_of
from ...state.tables.layout import Batch, Layout
from ...state.tables.records import Array, Ints, as_ints
from ...world.gear import RANGED
from ...world.map.atlas import tile_at
from ..authority import Authority


def sheet_words(layout: Layout) -> Ints:
    """The words of a row that a sheet is made from, apart from the body's senses and range, and the stance."""
    return np.flatnonzero(layout.mask((Skill, Item, Health, Talents)))


def sheet_of(authority: Authority, own: Batch) -> Sheet:
    gear, body, skills = authority.stage.gear, own[Body][0], own.or_blank(Skill)[0]
    most = int(tunings[0].health) if (tunings := authority.stage.shared.get(FightTuning)) is not None else 0
    heeds, armed = not gear.stances[own[Control][0].stance].heedless, body.range_tiles > 0
    terms = np.asarray(gear.verbs)[["reach_tiles", "skill", "level"]].tolist()
    return Sheet(
        (max(0, most - int(own.or_blank(Health)["harm"][0])), most) if most else None,
        int(own.or_blank(Talents)["power"][0]),
        int(body.senses),
        int(body.range_tiles),
        _held(skills),
        _held(own.or_blank(Item)[0]),
        [
            heeds and (armed or reach != RANGED) and (not level or level_of(skills, skill) >= level)
            for reach, skill, level in terms
        ],
    )


def contents_found(authority: Authority, deed: Deed) -> tuple[int, int, list[tuple[int, int]]] | None:
    if deed.verb not in (SEARCH, TAKE, PUT):
        return None
    if deed.target:
        found = authority.active.checkout(as_ints([deed.target])) if deed.target in authority.active else None
        return deed.target, deed.at, [] if found is None else _held(found.or_blank(Item)[0])
    gear, stocks = authority.stage.gear, authority.world.or_blank(Stock)[0]
    hoard, counts = gear.hoards[tile_at(authority.stage.geography.atlas, deed.at).hoard], dict[int, int]()
    changes = stocks[stocks["at"] == corner_of(deed.at, 2)][["item", "count"]].tolist()
    for item, count in np.asarray(gear.holdings)[hoard.first : hoard.stop].tolist() + changes:
        counts[item] = counts.get(item, 0) + count
    return 0, deed.at, sorted((item, count) for item, count in counts.items() if item and count > 0)


def _held(rows: Array) -> list[tuple[int, int]]:
    return sorted(row for row in rows.tolist() if row[0])
