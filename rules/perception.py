"""Active characters see who is in their cone or close by, and remember it. Sleepers see nothing."""

from ..content.catalog import Catalog
from ..knowledge.beliefs import Belief, Confidence, observe
from ..knowledge.decay import DecayTuning, fade
from ..state.characters import WALKING, Body, Me, Posture
from ..state.clock import Now
from ..state.components import Component
from ..state.records import Int16, Rows
from ..state.rules import Everyone, When, Work, Write, rule
from ..state.spots import direction_to, touching
from ..state.tuning import SightTuning
from ..world.atlas import Atlas
from ..world.sight import sees, sight_range, within


class Elbowroom(Component):
    crowded: Int16  # a bit for each direction in which they see someone standing next to them


@rule(When.ACTIVE_TICK)
def perception(
    me: Me,
    body: Body,
    beliefs: Write[Rows[Belief]],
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
    if body.activity == WALKING or not catalog.activities[body.activity].asleep:
        farthest = sight_range(sight)
        for row in range(len(bodies)):
            other = bodies[row]
            if not within(body.at, other.at, farthest) or everyone[row].id == me.id:
                continue
            if sees(atlas, sight, body.at, body.facing, other.at):
                observe(beliefs, everyone[row].id, other, now.tick)
                work.sightings += 1
                if other.posture == Posture.STANDING and other.at != body.at and touching(body.at, other.at):
                    elbowroom.crowded |= 1 << direction_to(body.at, other.at)
    for belief in beliefs:
        if belief.confidence == Confidence.DIRECT and belief.observed != now.tick:
            belief.confidence = Confidence.KNOWS_DETAILS


@rule(When.MINUTE | When.THAW)
def forgetting(beliefs: Write[Rows[Belief]], decay: DecayTuning, now: Now) -> None:
    for belief in beliefs:
        if belief.subject != 0:
            fade(belief, now, decay)
