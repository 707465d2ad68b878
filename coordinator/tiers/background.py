"""Who is live at all. The Background tier holds whoever a focus has dealt with lately, then whoever lives nearest.

A character whose player has been away for as long as that "lately" is frozen until they are taken up again.
"""

from typing import NamedTuple

import numpy as np

from ...state.characters import FIRST_RESIDENT, REGION_SIZE, Absentee, Control, Presence, Tier, Whereabouts
from ...state.compiling.kernels import compiled
from ...state.limits import Limit, Policy
from ...state.rules.runner import Runner
from ...state.tables.hash_map import ABSENT, find
from ...state.tables.layout import Batch
from ...state.tables.records import Grid, Ints, Rows, as_ints
from ...storage.stored import Kind
from ...workers.hydration.residents import hydrate
from ...world.map.atlas import Atlas, home_of, household_of
from ..characters import Characters
from .anchors import EVERYWHERE, Anchors, tiles_to_home, tiles_to_place

_TAGGED, _RECENT = -2 << 40, -1 << 40  # ranks that come before any distance
_ABANDONED = 1 << 40

THAWS = Limit("thaws", Policy.CARRY_OVER, "`tiers.thaws_per_tick` characters are thawed on one tick")


class Exchange(NamedTuple):
    thaws: list[tuple[int, bytes | None]]
    frontier_tiles: int  # how far out the tier reaches, or would if there were homes enough


def review_background(characters: Characters, anchors: Anchors) -> Exchange:
    """Freeze those who make way, and return those who are to be thawed or generated in their place."""
    background, ledger, tiers = characters.background, characters.ledger, characters.context.tiers
    room = ledger.background_budget + max(0, ledger.active_budget - (len(characters.active) - anchors.foci))
    recent_since = characters.tick - tiers.background_recency_minutes * characters.runner.ticks_per_minute
    live = np.empty((len(background), 2), np.int64)
    atlas = characters.context.loaded_map.atlas
    presences, controls, wheres = map(background.column, (Presence, Control, Whereabouts))
    _rank_live(atlas, anchors, background.ids, presences, controls, wheres, recent_since, tiers.hysteresis_tiles, live)

    if (is_abandoned := live[:, 1] == _ABANDONED).any():
        freeze(characters, np.sort(live[is_abandoned, 0]))
        live = live[~is_abandoned]
    short = room - len(background)
    radius = int(live[:, 1].max(initial=0)) + (4 * tiers.hysteresis_tiles + 32 if short > 0 else 0)
    absent = absent_residents(characters, atlas, anchors, radius)
    if len(absent) < short:
        absent = absent_residents(characters, atlas, anchors, EVERYWHERE)
    room = max(room, int((absent[:, 1] == _TAGGED).sum() + (live[:, 1] == _TAGGED).sum()))

    # Only the worst of the live can lose their place, so the others need no sorting.
    contested = min(len(live), max(0, len(absent) - short))
    if contested < len(live):
        threshold = np.partition(live[:, 1], -max(1, contested))[-max(1, contested)]
        live = live[live[:, 1] >= threshold]
    ranks, room = np.concatenate((live, absent)), room - (len(background) - len(live))
    order = np.lexsort((ranks[:, 0], ranks[:, 1]))
    chosen, passed_over = order[:room], order[room:]

    wanted = ranks[chosen[chosen >= len(live)], 0]
    thawing = wanted[: tiers.thaws_per_tick]
    freezing = ranks[passed_over[passed_over < len(live)], 0][::-1][: max(0, len(live) + len(thawing) - room)]
    ledger.unsettled = len(thawing) < len(wanted)
    characters.runner.count_hit(THAWS, ledger.unsettled)
    if len(freezing):
        freeze(characters, np.sort(freezing))
    frontier = int(ranks[chosen, 1].max(initial=0)) + tiers.hysteresis_tiles if len(chosen) == room else EVERYWHERE
    return Exchange(take_records(characters, np.sort(thawing).tolist()), frontier)


def absent_residents(characters: Characters, atlas: Atlas, anchors: Anchors, radius: int) -> Grid:
    """(id, rank) for the residents in neither live tier who are tagged or live within `radius`."""
    ranks = np.empty((1024, 2), np.int64)
    indexes = characters.active.index, characters.background.index, characters.departed
    while (count := _rank_absent(atlas, anchors, *indexes, radius, ranks)) > len(ranks):
        ranks = np.empty((count, 2), np.int64)
    if not len(absentees := characters.absentees):
        return ranks[:count]
    retired = np.empty((len(absentees), 2), np.int64)
    more = _rank_retired(anchors, absentees.ids, absentees.column(Absentee), radius, retired)
    return np.concatenate((ranks[:count], retired[:more]))


def hydrate_here(characters: Characters, thaws: list[tuple[int, bytes | None]], runner: Runner | None = None) -> Batch:
    """For those who cannot wait for a worker. They are in no table yet."""
    words, parked = hydrate(runner or characters.runner, characters.frozen, characters.world, thaws)
    characters.store.add(parked)
    return Batch(characters.book.background, as_ints([who for who, _ in thaws]), words)


def enter_background(characters: Characters, batch: Batch) -> None:
    batch[Presence]["tier"], batch[Presence]["since"] = Tier.BACKGROUND, characters.tick
    characters.background.insert(batch.ids, batch.words)
    characters.move(batch.ids, 0, batch[Whereabouts]["place"])


def enter_store(characters: Characters, batch: Batch) -> None:
    batch[Presence]["tier"], batch[Presence]["since"] = Tier.SAVED, characters.tick
    characters.store.add(characters.frozen.pack(batch.ids, batch.words))
    characters.ledger.saved += len(batch.ids)
    if (theirs := (batch[Control]["owned"] | batch[Control]["joined"]) != 0).any():
        table = characters.absentees
        rows = Batch(table.layout, batch.ids[theirs], table.layout.blank(int(theirs.sum())))
        rows[Absentee]["at"], rows[Absentee]["owned"] = (
            batch[Whereabouts]["target"][theirs],
            batch[Control]["owned"][theirs],
        )
        table.insert(rows.ids, rows.words)


def forget_absentees(characters: Characters, ids: Ints) -> None:
    """For any characters whose frozen records are being taken."""
    if len(table := characters.absentees):
        table.remove(ids[table.holds(ids)])


def freeze(characters: Characters, ids: Ints) -> None:
    batch = characters.background.remove(ids)
    characters.move(ids, batch[Whereabouts]["place"], 0)
    enter_store(characters, batch)
    characters.ledger.frozen += len(ids)


def take_records(characters: Characters, ids: list[int]) -> list[tuple[int, bytes | None]]:
    records, ledger = characters.store.take(Kind.FROZEN, ids), characters.ledger
    unborn = records.count(None)
    forget_absentees(characters, as_ints(ids))
    ledger.generated += unborn
    ledger.thawed += len(ids) - unborn
    ledger.saved -= len(ids) - unborn
    return [(who, record.blob if record else None) for who, record in zip(ids, records, strict=True)]


@compiled
def _rank_live(
    atlas: Atlas,
    anchors: Anchors,
    ids: Ints,
    presences: Rows[Presence],
    controls: Rows[Control],
    wheres: Rows[Whereabouts],
    recent_since: int,
    hysteresis: int,
    ranks: Grid,
) -> None:
    # Each row is far from the last in memory. In a loop this short, many are fetched at once.
    for slot in range(len(ids)):
        ranks[slot, 0] = wheres[slot].place
        ranks[slot, 1] = 4 * presences[slot].interacted + 2 * controls[slot].owned + controls[slot].joined
    first = stop = home_tiles = 0
    for slot in range(len(ids)):
        who, place, interacted = int(ids[slot]), ranks[slot, 0], ranks[slot, 1] >> 2
        owned, joined = ranks[slot, 1] & 2, ranks[slot, 1] & 1
        # The cast and whoever was spawned could not be found again. A player who has just left keeps their place.
        if find(anchors.tags, who) != ABSENT or (who < FIRST_RESIDENT and not joined):
            rank = _TAGGED
        elif interacted > recent_since:
            rank = _TAGGED if owned else _RECENT - interacted
        elif joined:
            rank = _ABANDONED if owned else tiles_to_home(anchors, wheres[slot].target) - hysteresis
        else:
            if not first <= who < stop:  # a household mostly lies together
                household = household_of(atlas, who)
                first, stop = household.first_resident, household.first_resident + household.residents
                home_tiles = tiles_to_home(anchors, home_of(atlas, who).entrance)
            rank = home_tiles - hysteresis
            if place // REGION_SIZE != who // REGION_SIZE:  # a traveller counts as living where they are, too
                rank = min(rank, tiles_to_home(anchors, wheres[slot].target) - hysteresis)
        ranks[slot, 0], ranks[slot, 1] = who, rank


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


@compiled
def _rank_absent(
    atlas: Atlas, anchors: Anchors, active: Grid, background: Grid, departed: Grid, radius: int, ranks: Grid
) -> int:
    """Writes as many as fit, and returns how many there are."""
    count = row = 0
    for who in anchors.tagged:
        if find(background, who) == ABSENT and find(active, who) == ABSENT:
            if count < len(ranks):
                ranks[count, 0], ranks[count, 1] = who, _TAGGED
            count += 1
    while row < len(atlas.places):
        place = atlas.places[row]
        row += place.place_count if place.place_count and tiles_to_place(anchors, place) > radius else 1
        tiles = tiles_to_home(anchors, place.entrance) if place.residents else 0
        if tiles > radius:
            continue
        for who in range(place.first_resident, place.first_resident + place.residents):
            if find(background, who) != ABSENT or find(active, who) != ABSENT:
                continue
            if find(anchors.tags, who) == ABSENT and find(departed, who) == ABSENT:
                if count < len(ranks):
                    ranks[count, 0], ranks[count, 1] = who, tiles
                count += 1
    return count
