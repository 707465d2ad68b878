"""Who is Active. Those near a focus or tagged by one always are; the budget's other places go by rank.

Candidates come from the rosters of nearby places, so a review costs the same however many live elsewhere.
"""

from typing import NamedTuple

import numpy as np

from ...state.characters import Body, Control, Controller, Presence, Tier, Whereabouts, estimated_spot, is_street
from ...state.compiling.kernels import compiled, kernel
from ...state.limits import Limit, Policy
from ...state.rosters import Rosters, rows_at
from ...state.rules.declaration import When
from ...state.rules.verbs import Deed
from ...state.spots import on_floor, z_of
from ...state.tables.hash_map import ABSENT, find
from ...state.tables.layout import Batch
from ...state.tables.records import Grid, Ints, Rows
from ...storage.stored import Kind
from ...world.map.atlas import Atlas, place_of
from ...world.senses.sight import sight_range
from ..characters import Characters
from ..terrain.chunk_streaming import load_for_arrivals
from ..terrain.ground import Ground
from .anchors import EVERYWHERE, Anchors, tiles_to_place, tiles_to_spot, widened

PARKED_RETURN_TICKS = 3
_FORCED, _DWELLING, _RECENT = -3 << 40, -2 << 40, -1 << 40  # ranks that come before any distance

ACTIVE_BUDGET = Limit(
    "active_budget", Policy.KEEP_BEST, "once those near a focus use up the budget, nobody else is Active"
)
HIDDEN_SPOTS = Limit(
    "hidden_spots", Policy.CARRY_OVER, "people become Active only on a free tile out of every focus's sight"
)


class _Review(NamedTuple):
    tick: int
    budget: int
    forced_tiles: int
    hysteresis_tiles: int
    dwelling_since: int
    recent_since: int


def review_active(characters: Characters, ground: Ground, anchors: Anchors) -> None:
    active, background, ledger, tiers = (
        characters.active,
        characters.background,
        characters.ledger,
        characters.context.tiers,
    )
    review = _Review(
        characters.tick,
        ledger.active_budget,
        sight_range(characters.context.sight) + tiers.margin_tiles if anchors.foci else -1,
        tiers.hysteresis_tiles,
        characters.tick - tiers.dwell_ticks,
        characters.tick - tiers.active_recency_minutes * characters.runner.ticks_per_minute,
    )
    ranks = np.empty((len(active) + len(background), 2), np.int64)
    atlas, rosters = characters.context.loaded_map.atlas, characters.context.rosters
    bodies, controls, wheres, presences = map(active.column, (Body, Control, Whereabouts, Presence))
    held = _rank_active(
        review, anchors, atlas, active.ids, bodies, controls, wheres, presences, active.column(Deed), ranks
    )
    wheres, presences = background.column(Whereabouts), background.column(Presence)
    count = held + _rank_nearby(review, anchors, atlas, rosters, background.index, wheres, presences, ranks[held:])
    characters.census.rows_scanned += count
    order = np.lexsort((ranks[:count, 0], ranks[:count, 1]))
    room = max(ledger.active_budget, int((ranks[:count, 1] == _FORCED).sum()))
    chosen, passed_over = order[:room], order[room:]
    if len(rising := ranks[chosen[chosen >= held], 0]):
        characters.runner.count_hit(HIDDEN_SPOTS, len(rising) - len(promote(characters, ground, rising)))
    # Someone for whom no spot was found takes nobody's place.
    falling = ranks[passed_over[passed_over < held], 0][::-1][: max(0, len(active) - anchors.foci - room)]
    controls = active.column(Control)
    if (controls["driven"] | controls["unneeded"]).any():
        falling = _spare_the_driven(characters, falling)
    if len(falling):
        demote(characters, active.remove(np.sort(falling)))
        ledger.demoted += len(falling)
    ledger.over_budget = max(0, len(active) - anchors.foci - ledger.active_budget)
    characters.runner.count_hit(ACTIVE_BUDGET, ledger.over_budget > 0)


def _spare_the_driven(characters: Characters, falling: Ints) -> Ints:
    """They are only marked, and fall once their host has handed them back. Returns the others."""
    everyone = characters.everyone()
    controls, is_falling = everyone[Control], np.zeros(len(everyone.ids), bool)
    is_falling[everyone.ids.searchsorted(falling)] = True
    controls["unneeded"] = is_falling & (controls["driven"] != 0)
    characters.active.commit(everyone)
    others: Ints = everyone.ids[is_falling & (controls["driven"] == 0)]
    return others


def admit(characters: Characters, ground: Ground, newcomers: Batch) -> Ints:
    """Have the promotion rules place these Active rows, and insert those that they did. Returns their ids."""
    active, runner, presence = characters.active, characters.runner, newcomers[Presence]
    presence["tier"], presence["since"], newcomers[Body]["placed"] = Tier.ACTIVE, characters.tick, 0
    newcomers[Control]["driven"] = newcomers[Control]["unneeded"] = 0
    load_for_arrivals(ground, newcomers)
    if not characters.book.at(When.PROMOTION):  # so that a game with no rule for it can still be joined
        body, where = newcomers[Body], newcomers[Whereabouts]
        body["at"], body["place"] = where["target"], where["place"]
        body["placed"] = newcomers[Control]["controller"] != 0
    active.insert(newcomers.ids, newcomers.words)
    everyone = characters.everyone()
    runner.run(When.PROMOTION, everyone, everyone, characters.world)
    runner.commit(active, everyone, When.PROMOTION)
    newcomers.words[:, : active.layout.open_width] = everyone.words.take(everyone.ids.searchsorted(newcomers.ids), 0)
    placed = newcomers[Body]["placed"] != 0
    if len(unplaced := newcomers.ids[~placed]):
        active.remove(unplaced)
    admitted: Ints = newcomers.ids[placed]
    return admitted


def returning_rows(characters: Characters) -> list[tuple[int, bytes]]:
    """Take from the store the parked rows that are due back with their owners on this tick."""
    presence = characters.active.column(Presence)
    waiting = presence["parked"].nonzero()[0]
    if not len(waiting) or not len(due := waiting[presence["since"][waiting] <= characters.tick - PARKED_RETURN_TICKS]):
        return []
    batch = characters.active.checkout(np.sort(characters.active.ids[due]), minds=False)
    batch[Presence]["parked"] = 0
    characters.active.commit(batch)
    return [(record.id, record.blob) for record in characters.store.take(Kind.PARKED, batch.ids.tolist()) if record]


def promote(
    characters: Characters, ground: Ground, ids: Ints, controller: Controller = Controller.NOBODY, at: int = 0
) -> Ints:
    """Returns those for whom a spot was found. With `at`, their journey ends there."""
    batch = Batch(characters.book.active, ids, characters.book.tiering.widen(characters.background.checkout(ids).words))
    batch[Control]["controller"] = controller
    if at:
        batch[Whereabouts]["origin"] = batch[Whereabouts]["target"] = at
    placed = admit(characters, ground, batch)
    characters.background.remove(placed)
    characters.ledger.promoted += len(placed)
    return placed


def unpark(characters: Characters, batch: Batch) -> None:
    """Take one character's parked rows from the store now, into their Active row."""
    if parked := characters.store.take(Kind.PARKED, batch.ids.tolist())[0]:
        characters.book.tiering.restore(batch.words, characters.parked.unpack([parked.blob]))
    batch[Presence]["parked"] = 0


def demote(characters: Characters, batch: Batch) -> None:
    """`batch` holds Active rows that are in no table."""
    ids, (words, overflow, overflows) = batch.ids, characters.book.tiering.narrow(batch.words)
    presence = characters.book.background.view(words, Presence)
    presence["tier"], presence["since"], presence["parked"] = Tier.BACKGROUND, characters.tick, overflows
    characters.background.insert(ids, words)
    characters.store.add(characters.parked.pack(ids[overflows], overflow[overflows]))


@kernel
def _rank(review: _Review, anchors: Anchors, who: int, tiles: int, presence: Presence) -> int:
    if tiles <= review.forced_tiles or find(anchors.tags, who) != ABSENT:
        return _FORCED
    return _RECENT - presence.interacted if presence.interacted > review.recent_since else tiles


@kernel
def _tiles_within(near: int, to_place: int, to_spot: int) -> int:
    """In Background they could be anywhere in a place, so once any of it is near, all who are there count as near."""
    return min(to_place, to_spot) if to_place <= near else max(to_place, to_spot)


@kernel
def _at_street_level(atlas: Atlas, spot: int, streets: int) -> int:
    """Where Background would have someone who is between places."""
    return on_floor(spot, z_of(place_of(atlas, streets).corner)) if streets else spot


@compiled
def _rank_active(
    review: _Review,
    anchors: Anchors,
    atlas: Atlas,
    ids: Ints,
    bodies: Rows[Body],
    controls: Rows[Control],
    wheres: Rows[Whereabouts],
    presences: Rows[Presence],
    deeds: Rows[Deed],
    ranks: Grid,
) -> int:
    count, near = 0, review.forced_tiles + (review.hysteresis_tiles // 2 if anchors.foci else 0)
    for slot in range(len(ids)):
        if controls[slot].controller:
            continue
        presence, tiles = presences[slot], tiles_to_spot(anchors, bodies[slot].at)
        if not is_street(wheres[slot].place):
            tiles = _tiles_within(near, tiles_to_place(anchors, place_of(atlas, wheres[slot].place)), tiles)
        else:
            tiles = min(tiles, tiles_to_spot(anchors, _at_street_level(atlas, bodies[slot].at, wheres[slot].place)))
        rank = _FORCED if tiles <= near else _rank(review, anchors, int(ids[slot]), tiles, presence)
        # The rest of their mind is on its way, or their last deed has yet to be done and heard.
        if presence.parked or (deeds[slot].verb and deeds[slot].tick >= review.tick - 1):
            rank = _FORCED
        elif rank != _FORCED:
            rank += _DWELLING if presence.since > review.dwelling_since and rank >= 0 else -review.hysteresis_tiles
        ranks[count, 0], ranks[count, 1] = ids[slot], rank
        count += 1
    return count


@compiled
def _rank_nearby(
    review: _Review,
    anchors: Anchors,
    atlas: Atlas,
    rosters: Rosters,
    slots: Grid,
    wheres: Rows[Whereabouts],
    presences: Rows[Presence],
    ranks: Grid,
) -> int:
    """Rank the Background characters within a radius, widened until it holds a budget's worth of people."""
    tagged = 0
    for who in anchors.tagged:
        if find(slots, who) != ABSENT:
            ranks[tagged, 0], ranks[tagged, 1] = who, _FORCED
            tagged += 1
    radius = max(review.forced_tiles, 32)
    while True:
        count, people, row = tagged, 0, 0
        while row < len(atlas.places):
            place = atlas.places[row]
            near = tiles_to_place(anchors, place)
            row += max(1, place.place_count) if near > radius else 1  # a far region is passed over whole
            if near <= radius:
                for pair in rows_at(rosters, place.id):
                    who = int(rosters.pairs[pair, 1])
                    slot = find(slots, who)
                    if slot == ABSENT:
                        people += place.place_count == 0
                        continue
                    spot = estimated_spot(wheres[slot], review.tick)
                    if place.place_count:
                        tiles = tiles_to_spot(anchors, on_floor(spot, z_of(place.corner)))
                    else:
                        tiles = _tiles_within(review.forced_tiles, near, tiles_to_spot(anchors, spot))
                    if tiles <= radius and find(anchors.tags, who) == ABSENT:
                        ranks[count, 0], ranks[count, 1] = who, _rank(review, anchors, who, tiles, presences[slot])
                        count, people = count + 1, people + 1
        if people >= review.budget + review.budget // 4 or radius == EVERYWHERE:
            return count
        radius = widened(radius)
