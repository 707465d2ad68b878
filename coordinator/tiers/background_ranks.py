"""Ranks people for a place in the Background tier: the lower, the better their claim. Most rank by how far they live.

Only the edge of the tier is ever in doubt, so only those who live there, and the absent within it, are looked at.
"""

from typing import NamedTuple

import numpy as np

from ...state.characters import FIRST_DISTRICT, FIRST_RESIDENT, REGION_SIZE, Absentee, Control, Presence, Whereabouts
from ...state.compiling.kernels import compiled, kernel
from ...state.spots import FAR, shifted, tiles_apart, x_of, y_of
from ...state.tables.hash_map import ABSENT, find
from ...state.tables.records import Grid, Ints, Rows, as_ints
from ...world.map.atlas import Atlas, Place, place_of
from ..characters import Characters
from .anchors import Anchors, tiles_to_home, tiles_to_place
from .census import Tally, first_absent, live_residents

TAGGED, _RECENT = -2 << 40, -1 << 40  # ranks that come before any distance
_ABANDONED = 1 << 40
_FIRST_DEPTH_TILES = 24


class _Live(NamedTuple):
    slots: Grid
    recent_since: int
    hysteresis_tiles: int


class Outermost:
    """The Background characters whose claim is the worst, as (id, rank)."""

    def __init__(self, characters: Characters, anchors: Anchors) -> None:
        tiers, self._characters, self._anchors = characters.context.tiers, characters, anchors
        recent_since = characters.tick - tiers.background_recency_minutes * characters.runner.ticks_per_minute
        self._live = _Live(characters.background.index, recent_since, tiers.hysteresis_tiles)
        self._depth = _FIRST_DEPTH_TILES
        self._ranks: Grid
        self._scan(characters.census.farthest_tiles - self._depth)

    def abandoned(self) -> Ints:
        """Characters whose players have been away for long. They are left out from now on."""
        is_abandoned = self._ranks[:, 1] == _ABANDONED
        ids, self._ranks = np.sort(self._ranks[is_abandoned, 0]), self._ranks[~is_abandoned]
        return ids

    def at_least(self, count: int) -> Grid:
        """So many or all that there are, and whoever ties with one of them."""
        while len(self._ranks) < count and self._floor > TAGGED:
            self._depth *= 2
            self._scan(self._floor - self._depth if self._floor > 0 else TAGGED)
        self._characters.census.farthest_tiles = int(self._ranks[:, 1].max(initial=0))
        return self._ranks

    def _scan(self, floor: int) -> None:
        characters, census, table = self._characters, self._characters.census, self._characters.background
        ranks, outsiders = np.empty((len(table), 2), np.int64), as_ints(list(census.outsiders))
        presences, controls, wheres = map(table.column, (Presence, Control, Whereabouts))
        atlas = characters.context.loaded_map.atlas
        count, scanned = _rank_live(
            atlas, self._anchors, census.tally, self._live, outsiders, presences, controls, wheres, floor, ranks
        )
        self._floor, self._ranks, census.rows_scanned = floor, ranks[:count], census.rows_scanned + scanned


def absent_residents(characters: Characters, atlas: Atlas, anchors: Anchors, radius: int) -> Grid:
    """(id, rank) for the residents in neither live tier who are tagged or live within `radius`."""
    ranks, tally = np.empty((1024, 2), np.int64), characters.census.tally
    tagged = anchors.tagged[~(characters.active.holds(anchors.tagged) | characters.background.holds(anchors.tagged))]
    while (count := _rank_absent(atlas, anchors, tally, tagged, characters.departed, radius, ranks)) > len(ranks):
        ranks = np.empty((count, 2), np.int64)
    characters.census.rows_scanned += count
    if not len(absentees := characters.absentees):
        return ranks[:count]
    retired = np.empty((len(absentees), 2), np.int64)
    more = _rank_retired(anchors, absentees.ids, absentees.column(Absentee), radius, retired)
    return np.concatenate((ranks[:count], retired[:more]))


@kernel
def _rank(
    anchors: Anchors, live: _Live, who: int, presence: Presence, control: Control, where: Whereabouts, home_tiles: int
) -> int:
    # The cast and whoever was spawned could not be found again. A player who has just left keeps their place.
    if find(anchors.tags, who) != ABSENT or (who < FIRST_RESIDENT and not control.joined):
        return TAGGED
    if presence.interacted > live.recent_since:
        return TAGGED if control.owned else _RECENT - presence.interacted
    if control.joined:
        return _ABANDONED if control.owned else tiles_to_home(anchors, where.target) - live.hysteresis_tiles
    if where.place // REGION_SIZE != who // REGION_SIZE:  # a traveller counts as living where they are, too
        home_tiles = min(home_tiles, tiles_to_home(anchors, where.target))
    return home_tiles - live.hysteresis_tiles


@kernel
def _farthest_home(anchors: Anchors, streets: Place) -> int:
    """No home of the region is farther."""
    least = FAR
    for number in range(len(anchors.spots) if streets.id >= FIRST_DISTRICT * REGION_SIZE else 0):
        spot = int(anchors.spots[number])
        east = streets.width * (2 * (x_of(spot) - x_of(streets.corner)) < streets.width)
        south = streets.height * (2 * (y_of(spot) - y_of(streets.corner)) < streets.height)
        least = min(least, tiles_apart(spot, shifted(streets.corner, east, south)) + int(anchors.extra_tiles[number]))
    return least


@compiled
def _rank_live(
    atlas: Atlas,
    anchors: Anchors,
    tally: Tally,
    live: _Live,
    outsiders: Ints,
    presences: Rows[Presence],
    controls: Rows[Control],
    wheres: Rows[Whereabouts],
    floor: int,
    ranks: Grid,
) -> tuple[int, int]:
    """Those in Background whose rank is at least `floor`. Returns how many they are, and how many were looked at."""
    count = scanned = row = 0
    for who in outsiders:
        slot = find(live.slots, who)
        if slot != ABSENT:
            ranks[count, 0] = who
            ranks[count, 1] = _rank(anchors, live, who, presences[slot], controls[slot], wheres[slot], FAR)
            count, scanned = count + (ranks[count, 1] >= floor), scanned + 1
    while row < len(atlas.places):
        place, row = atlas.places[row], row + 1
        if place.place_count and not (
            live_residents(tally, place.id // REGION_SIZE)
            and _farthest_home(anchors, place) - live.hysteresis_tiles >= floor
        ):
            row += place.place_count - 1
        elif place.residents:
            tiles = tiles_to_home(anchors, place_of(atlas, place.lodging).entrance if place.lodging else place.entrance)
            residents = place.residents if tiles - live.hysteresis_tiles >= floor else 0
            for who in range(place.first_resident, place.first_resident + residents):
                slot = find(live.slots, who)
                if slot != ABSENT:
                    ranks[count, 0] = who
                    ranks[count, 1] = _rank(anchors, live, who, presences[slot], controls[slot], wheres[slot], tiles)
                    count, scanned = count + (ranks[count, 1] >= floor), scanned + 1
    return count, scanned


@compiled
def _rank_retired(anchors: Anchors, ids: Ints, absentees: Rows[Absentee], radius: int, ranks: Grid) -> int:
    """Those who came as a player's and are NPCs now count as living where they were frozen."""
    count = 0
    for slot in range(len(ids)):
        tiles = tiles_to_home(anchors, absentees[slot].at)
        if not absentees[slot].owned and tiles <= radius and find(anchors.tags, ids[slot]) == ABSENT:
            ranks[count, 0], ranks[count, 1] = ids[slot], tiles
            count += 1
    return count


@kernel
def _is_all_live(atlas: Atlas, tally: Tally, streets_row: int) -> bool:
    streets = atlas.places[streets_row]
    last = atlas.places[streets_row + streets.place_count - 1]
    return (
        live_residents(tally, streets.id // REGION_SIZE)
        == last.first_resident + last.residents - streets.first_resident
    )


@compiled
def _rank_absent(
    atlas: Atlas, anchors: Anchors, tally: Tally, tagged: Ints, departed: Grid, radius: int, ranks: Grid
) -> int:
    """Writes as many as fit, and returns how many there are."""
    count = row = 0
    for who in tagged:
        if count < len(ranks):
            ranks[count, 0], ranks[count, 1] = who, TAGGED
        count += 1
    while row < len(atlas.places):
        place = atlas.places[row]
        is_passed_over = place.place_count and (
            _is_all_live(atlas, tally, row) or tiles_to_place(anchors, place) > radius
        )
        row += place.place_count if is_passed_over else 1
        stop = place.first_resident + place.residents
        who = first_absent(tally, place.first_resident, stop)
        tiles = tiles_to_home(anchors, place.entrance) if who < stop else 0
        while who < stop and tiles <= radius:
            if find(anchors.tags, who) == ABSENT and find(departed, who) == ABSENT:
                if count < len(ranks):
                    ranks[count, 0], ranks[count, 1] = who, tiles
                count += 1
            who = first_absent(tally, who + 1, stop)
    return count
