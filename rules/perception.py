"""Active characters see who is in their cone or close by, and remember it. Sleepers see nothing."""

from ..content.catalog import Catalog
from ..knowledge.beliefs import Belief, Sighting
from ..knowledge.terms import Confidence, Source
from ..knowledge.whereabouts import infer_inside, note_sighting
from ..state.characters import WALKING, Body, Me, Posture, row_of
from ..state.clock import Now
from ..state.components import Component
from ..state.records import Int16, Rows
from ..state.rules import Everyone, When, Work, Write, rule
from ..state.spots import direction_to, touching
from ..state.tuning import SightTuning
from ..world.atlas import Atlas
from ..world.sight import sees, sight_range, within_view


class Elbowroom(Component):
    crowded: Int16  # a bit for each direction in which they see someone standing next to them


@rule(When.ACTIVE_TICK)
def perception(
    me: Me,
    body: Body,
    beliefs: Write[Rows[Belief]],
    history: Write[Rows[Sighting]],
    elbowroom: Write[Elbowroom],
    everyone: Everyone[Me],
    bodies: Everyone[Body],
    atlas: Atlas,
    catalog: Catalog,
    sight: SightTuning,
    now: Now,
    work: Work,
) -> None:
    elbowroom.crowded = 0
    awake, farthest = body.activity == WALKING or not catalog.activities[body.activity].asleep, sight_range(sight)
    for row in range(len(bodies) if awake else 0):
        other = bodies[row]
        if not within_view(body.at, other.at, farthest) or everyone[row].id == me.id:
            continue
        if not sees(atlas, sight, body.at, body.facing, other.at):
            continue
        work.sightings += 1
        if other.posture == Posture.STANDING and other.at != body.at and touching(body.at, other.at):
            elbowroom.crowded |= 1 << direction_to(body.at, other.at)
        held = note_sighting(beliefs, history, everyone[row].id, other.place, other.at, now.tick, atlas)
        if held < 0:
            continue
        belief = beliefs[held]
        belief.activity, belief.facing, belief.confidence = other.activity, other.facing, Confidence.DIRECT
        if other.company not in (0, belief.company):
            partner = row_of(everyone, other.company)
            if other.company == me.id or (
                partner >= 0 and sees(atlas, sight, body.at, body.facing, bodies[partner].at)
            ):
                belief.company = other.company

    for belief in beliefs:
        if belief.confidence == Confidence.DIRECT and belief.observed != now.tick:
            belief.confidence = Confidence.KNOWS_DETAILS
            infer_inside(belief, history, body.place, now.tick, atlas)
        elif belief.source == Source.INFERRED and belief.observed == now.tick - 1 and awake:
            # For as long as they watch the way in, nobody has come out.
            belief.observed += sees(atlas, sight, body.at, body.facing, belief.at)
