"""Active characters see who is in their cone or close by, stealth allowing, and remember it. Sleepers see nothing."""

from typing import NamedTuple

from reachsim.api import (
    Belief,
    Body,
    Confidence,
    Crowd,
    Detail,
    Everyone,
    Limits,
    Me,
    Nearby,
    Now,
    Phase,
    Posture,
    Rows,
    Setting,
    Sighting,
    SightTuning,
    Source,
    SpatialGrid,
    When,
    Work,
    Write,
    direction_to,
    find_near,
    group,
    infer_inside,
    is_unconscious,
    makes_out,
    note_settled,
    note_sighting,
    row_of,
    rule,
    seen_as,
    sense_of,
    sight_range,
    tiles_apart,
    touching,
    within_view,
)

from .visits import Visit, seems_here_since


@group
class _Memory(NamedTuple):
    beliefs: Write[Rows[Belief]]
    history: Write[Rows[Sighting]]
    limits: Limits


@rule(When.ACTIVE_TICK, order=Phase.NOTICE)
def perception(
    crowd: Crowd,
    visits: Everyone[Visit],
    grid: SpatialGrid,
    setting: Setting,
    me: Me,
    body: Body,
    memory: _Memory,
    nearby: Write[Nearby],
    sight: SightTuning,
    now: Now,
    work: Work,
) -> None:
    beliefs, history, limits = memory
    everyone, bodies, atlas = crowd.everyone, crowd.bodies, setting.atlas
    nearby.crowded = nearby.unknown = 0
    awake, farthest, senses = not is_unconscious(body, setting.catalog), sight_range(sight), setting.gear.senses
    if awake:
        for row in grid.rows[: find_near(grid, body.at, farthest)]:
            other = bodies[row]
            if not within_view(body.at, other.at, farthest) or everyone[row].id == me.id:
                continue
            sense = sense_of(atlas, senses, body, other.at, other.exposure)
            if sense < 0:
                continue
            if senses[sense].shows != Detail.EVERYTHING:
                if nearby.unknown == 0 or tiles_apart(body.at, other.at) < tiles_apart(body.at, nearby.unknown):
                    nearby.unknown = other.at
                continue
            work.sightings += 1
            if other.posture == Posture.STANDING and other.at != body.at and touching(body.at, other.at):
                nearby.crowded |= 1 << direction_to(body.at, other.at)
            who = seen_as(everyone[row], other)
            held = note_sighting(beliefs, history, who, other.place, other.at, now.tick, atlas, limits)
            if held < 0:
                continue
            belief = beliefs[held]
            if belief.confidence != Confidence.DIRECT:  # they have just come into view
                note_settled(belief, history, seems_here_since(visits[row], other, now), atlas)
            belief.activity, belief.facing, belief.guard = other.activity, other.facing, other.guard
            belief.confidence = Confidence.DIRECT
            if other.company not in (0, belief.company):
                partner = row_of(everyone, other.company)
                if other.company == me.id or (
                    partner >= 0 and makes_out(atlas, senses, body, bodies[partner].at, bodies[partner].exposure)
                ):
                    belief.company = other.company if partner < 0 else seen_as(everyone[partner], bodies[partner])

    for belief in beliefs:
        if belief.confidence == Confidence.DIRECT and belief.observed != now.tick:
            belief.confidence = Confidence.KNOWS_DETAILS
            infer_inside(belief, history, body.place, now.tick, atlas, limits)
        elif belief.source == Source.INFERRED and belief.observed == now.tick - 1 and awake:
            # For as long as they watch the way in, nobody has come out.
            belief.observed += makes_out(atlas, senses, body, belief.at, 100)
