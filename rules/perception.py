"""Active characters see who is in their cone or close by, stealth allowing, and remember it. Sleepers see nothing."""

from ..content.lookup.catalog import Catalog
from ..content.schema.skills_and_items import Detail
from ..knowledge.beliefs import Belief, Sighting
from ..knowledge.terms import Confidence, Source
from ..knowledge.whereabouts import infer_inside, note_sighting
from ..state.characters import Body, Me, Posture, row_of
from ..state.clock import Now
from ..state.limits import Limits
from ..state.rules.declaration import Everyone, When, Work, Write, rule
from ..state.rules.tuning import SightTuning
from ..state.spots import direction_to, tiles_apart, touching
from ..state.tables.components import Component
from ..state.tables.records import Int16, Rows, Spot
from ..world.gear import Gear
from ..world.map.atlas import Atlas
from ..world.senses.detection import UNSENSED, makes_out, sense_of
from ..world.senses.sight import sight_range, square_round, within_view
from .lives import is_out


class Elbowroom(Component):
    unknown: Spot  # the nearest that they sense somebody without making them out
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
    gear: Gear,
    sight: SightTuning,
    now: Now,
    work: Work,
    limits: Limits,
) -> None:
    elbowroom.crowded = elbowroom.unknown = 0
    awake, farthest, senses = not is_out(body, catalog), sight_range(sight), gear.senses
    corner, outside = square_round(body.at, farthest)
    for row in range(len(bodies) if awake else 0):
        other = bodies[row]
        if (other.at - corner) & outside or not within_view(body.at, other.at, farthest) or everyone[row].id == me.id:
            continue
        sense = sense_of(atlas, senses, body, other.at, other.exposure)
        if sense == UNSENSED:
            continue
        if senses[sense].shows != Detail.EVERYTHING:
            if elbowroom.unknown == 0 or tiles_apart(body.at, other.at) < tiles_apart(body.at, elbowroom.unknown):
                elbowroom.unknown = other.at
            continue
        work.sightings += 1
        if other.posture == Posture.STANDING and other.at != body.at and touching(body.at, other.at):
            elbowroom.crowded |= 1 << direction_to(body.at, other.at)
        held = note_sighting(beliefs, history, everyone[row].id, other.place, other.at, now.tick, atlas, limits)
        if held < 0:
            continue
        belief = beliefs[held]
        belief.activity, belief.facing, belief.guard = other.activity, other.facing, other.guard
        belief.confidence = Confidence.DIRECT
        if other.company not in (0, belief.company):
            partner = row_of(everyone, other.company)
            if other.company == me.id or (
                partner >= 0 and makes_out(atlas, senses, body, bodies[partner].at, bodies[partner].exposure)
            ):
                belief.company = other.company

    for belief in beliefs:
        if belief.confidence == Confidence.DIRECT and belief.observed != now.tick:
            belief.confidence = Confidence.KNOWS_DETAILS
            infer_inside(belief, history, body.place, now.tick, atlas, limits)
        elif belief.source == Source.INFERRED and belief.observed == now.tick - 1 and awake:
            # For as long as they watch the way in, nobody has come out.
            belief.observed += makes_out(atlas, senses, body, belief.at, 100)
