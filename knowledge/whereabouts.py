"""Learning where people are: by seeing, by being told, and by inference.

A claim and a sighting conflict only if nobody could have been at both, so someone who has moved on makes no liars.
"""

from ..content.schema.drawn_maps import TileKind
from ..state.characters import WALKING, is_street
from ..state.compiling.kernels import kernel
from ..state.limits import Limits
from ..state.mail.letters import Mail
from ..state.spots import FAR, neighbour
from ..state.tables.records import Rows
from ..world.map.atlas import Atlas, place_of, tile_at, tiles_outside, walkable
from ..world.map.regions import place_at
from .beliefs import Belief, Sighting, room_for, room_in_history
from .terms import Belied, BeliefState, Confidence, Source

_UNBROKEN_TICKS = 30  # out of sight for longer, and it is another sighting
_STRAY_TILES = _UNBROKEN_TICKS // 2  # so this is how far they could have been meanwhile, at a tile a tick
_MOST_SETTLED_TICKS = 32_767  # that the column holds


@kernel
def note_sighting(
    beliefs: Rows[Belief],
    history: Rows[Sighting],
    subject: int,
    place: int,
    spot: int,
    tick: int,
    atlas: Atlas,
    limits: Limits,
) -> int:
    """Take in having seen someone at `tick`. Returns their row, or -1 if it is no news or there is no room."""
    row = room_for(beliefs, subject, limits)
    if row < 0 or tick < beliefs[row].observed:
        return -1
    belief = beliefs[row]
    seen_before = belief.source == Source.DIRECT_OBSERVATION and belief.place == place
    unbroken = seen_before and tick - belief.observed <= _UNBROKEN_TICKS
    if not unbroken:
        if seen_before and belief.activity != WALKING and not is_street(place):
            belief.haunt = place
        came_in = belief.confidence == Confidence.DIRECT
        _start_new_sighting(belief, history, place, Source.DIRECT_OBSERVATION.value, tick, limits)
        belief.came_in = came_in
    belief.at, belief.observed = spot, tick
    belief.confidence = max(belief.confidence, Confidence.KNOWS_DETAILS.value)
    if not unbroken:
        _cross_check(belief, history, atlas)
    return row


@kernel
def note_settled(belief: Belief, history: Rows[Sighting], since: int, atlas: Atlas) -> None:
    """After `note_sighting`: take in that they have plainly been at that place since this tick."""
    settled_ticks = min(belief.learned - since, _MOST_SETTLED_TICKS)
    if settled_ticks > belief.settled_ticks:
        belief.settled_ticks = settled_ticks
        _cross_check(belief, history, atlas)


@kernel
def note_claim(
    beliefs: Rows[Belief],
    history: Rows[Sighting],
    claim: Mail,
    source: int,
    confidence: int,
    tick: int,
    atlas: Atlas,
    limits: Limits,
) -> None:
    """Take in being told where someone was. It is kept in any case, and believed if it is the latest word."""
    row = room_for(beliefs, claim.subject, limits)
    if row < 0 or (beliefs[row].place == claim.value and claim.as_of <= beliefs[row].observed):
        return
    belief, told = beliefs[row], room_in_history(history, claim.subject, claim.value, tick, limits)
    told.at, told.observed, told.activity = place_of(atlas, claim.value).entrance, claim.as_of, claim.detail
    told.source, told.teller, told.teller_learned = source, claim.sender, claim.learned
    _cross_check(belief, history, atlas)
    if claim.as_of > belief.observed and told.state == BeliefState.ACTIVE and belief.confidence != Confidence.DIRECT:
        spot = told.at
        _start_new_sighting(belief, history, claim.value, source, tick, limits)
        belief.at, belief.observed, belief.activity, belief.confidence = spot, claim.as_of, claim.detail, confidence
        belief.teller, belief.teller_learned, belief.root = claim.sender, claim.learned, claim.root


@kernel
def infer_inside(
    belief: Belief, history: Rows[Sighting], own_place: int, tick: int, atlas: Atlas, limits: Limits
) -> None:
    """For someone who has just gone out of sight: if they were last seen going into a place, they are in it."""
    place = belief.place if belief.came_in else 0
    # From the side, someone is lost to sight just as they step into a doorway.
    door = belief.at if tile_at(atlas, belief.at).kind == TileKind.DOOR else neighbour(belief.at, belief.facing)
    if tile_at(atlas, door).kind == TileKind.DOOR:
        beyond = neighbour(neighbour(door, belief.facing), belief.facing)
        place = place_at(atlas, beyond) if walkable(atlas, beyond) else 0
    if belief.activity == WALKING and not is_street(place) and place != own_place:
        sighting_began = belief.learned
        _start_new_sighting(belief, history, place, Source.INFERRED.value, tick, limits)
        belief.observed, belief.teller_learned, belief.confidence = tick, sighting_began, Confidence.KNOWS_OF


@kernel
def _start_new_sighting(
    belief: Belief, history: Rows[Sighting], place: int, source: int, tick: int, limits: Limits
) -> None:
    """Move what was believed into the history, and begin anew."""
    if belief.place:
        past = room_in_history(history, belief.subject, belief.place, belief.learned, limits)
        past.at, past.observed, past.activity = belief.at, belief.observed, belief.activity
        past.source, past.teller, past.teller_learned = belief.source, belief.teller, belief.teller_learned
        past.settled_ticks = belief.settled_ticks
        if belief.state == BeliefState.CONTRADICTED:
            past.state = BeliefState.CONTRADICTED
    if place != belief.place:
        belief.lied = 0
    belief.place, belief.source, belief.learned, belief.state = place, source, tick, BeliefState.ACTIVE
    belief.company = belief.teller = belief.teller_learned = belief.came_in = belief.passed_on = 0
    belief.activity, belief.settled_ticks, belief.root = WALKING, 0, 0


@kernel
def _cross_check(belief: Belief, history: Rows[Sighting], atlas: Atlas) -> None:
    """Hold everything told about this subject against everything seen of them."""
    for told in history:
        if told.subject != belief.subject or not told.teller or told.belied:
            continue
        seen_now = belief.place != 0 and belief.source == Source.DIRECT_OBSERVATION
        if seen_now and _rules_out(told, belief, atlas):
            belief.state, told.state, told.belied = BeliefState.CONTRADICTED, BeliefState.CONTRADICTED, Belied.JUST_NOW
        for seen in history:
            seen_then = seen.subject == belief.subject and seen.source == Source.DIRECT_OBSERVATION
            if seen_then and _rules_out(told, seen, atlas):
                seen.state = told.state = BeliefState.CONTRADICTED
                told.belied = Belied.JUST_NOW


@kernel
def _rules_out(told: Sighting, seen: Belief | Sighting, atlas: Atlas) -> bool:
    """They were at `seen.at` when last observed. Earlier in their stay they were elsewhere in the place, at most."""
    if seen.place == told.place:
        return False
    first, last = seen.learned - seen.settled_ticks, seen.observed
    tiles = tiles_outside(place_of(atlas, told.place), seen.at)
    if tiles == FAR:  # on another map, which a gate may reach in a moment
        return first < told.observed <= last
    leeway_tiles = abs(told.observed - last)
    if told.observed <= last and not is_street(seen.place):
        seen_in = place_of(atlas, seen.place)
        leeway_tiles = min(leeway_tiles, max(0, first - told.observed) + max(seen_in.width, seen_in.height))
    return tiles > leeway_tiles + _STRAY_TILES
