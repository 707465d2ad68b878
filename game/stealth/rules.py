"""Stance, posture and the ground underfoot decide how far off someone is seen and heard. Footsteps turn heads."""

from reachsim.api import (
    WALKING,
    Atlas,
    Body,
    Catalog,
    Control,
    Controller,
    Everyone,
    Gear,
    HearingTuning,
    Me,
    Now,
    PerMille,
    Phase,
    Scratch,
    SpatialGrid,
    Tuning,
    When,
    Write,
    direction_to,
    fill_grid,
    find_near,
    happens,
    is_unconscious,
    loudness_at,
    makes_out,
    purpose,
    rule,
    tile_at,
    within_view,
)
from reachsim.game.movement import Gait, Intent, note_bodies, pose

_GLANCE = purpose("glance")
_LOUDEST_PERCENT = 2000


class StealthTuning(Tuning, section="stealth"):
    glance_per_mille: PerMille


@rule(When.WORLD, order=Phase.PREPARE + 30, stored_as="stances")
def take_stance(
    bodies: Write[Everyone[Body]], controls: Everyone[Control], intents: Everyone[Intent], gear: Gear, scratch: Scratch
) -> None:
    """Whoever is not busy takes up their stance's posture, once their tile has room for it."""
    noted = False
    for row in range(len(bodies)):
        body, control = bodies[row], controls[row]
        body.stance = control.stance if control.controller == Controller.INPUTS else intents[row].stance
        if body.activity == WALKING and body.posture != gear.stances[body.stance].posture:
            if not noted:
                note_bodies(scratch.lookup, bodies)
                noted = True
            pose(scratch.lookup, body, row, gear.stances[body.stance].posture, WALKING)


@rule(When.WORLD, order=Phase.MOVE + 10)
def stealth(bodies: Write[Everyone[Body]], atlas: Atlas, gear: Gear) -> None:
    for body in bodies:
        ground, posture = tile_at(atlas, body.at), gear.postures[body.posture]
        stance = gear.stances[body.stance if body.activity == WALKING else 0]
        body.exposure = stance.visible_percent * posture.visible_percent * ground.visible_percent // 10_000
        body.noise = min(
            stance.noise_percent * posture.noise_percent * ground.noise_percent // 10_000, _LOUDEST_PERCENT
        )


@rule(When.WORLD, order=Phase.NOTICE, stored_as="footfalls")
def hear_footsteps(
    everyone: Everyone[Me],
    bodies: Write[Everyone[Body]],
    controls: Everyone[Control],
    gaits: Everyone[Gait],
    grid: SpatialGrid,
    atlas: Atlas,
    catalog: Catalog,
    gear: Gear,
    hearing: HearingTuning,
    tuning: StealthTuning,
    now: Now,
) -> None:
    """An NPC who is standing or sitting still may look round at steps that they hear, and louder ones more often."""
    fill_grid(grid, bodies)
    for walker in range(len(bodies)):
        if gaits[walker].stepped != now.tick:
            continue
        source, loudness = bodies[walker].at, hearing.footstep_tiles * bodies[walker].noise // 100
        chance = tuning.glance_per_mille * bodies[walker].noise // 100
        for row in grid.rows[: find_near(grid, source, loudness)]:
            body = bodies[row]
            if not within_view(body.at, source, loudness) or now.tick <= body.ready or is_unconscious(body, catalog):
                continue
            pair = everyone[row].id ^ everyone[walker].id << 20
            if controls[row].controller == Controller.INPUTS or not happens(now, pair, _GLANCE, chance):
                continue
            heard = loudness_at(atlas, bodies, hearing, source, loudness, body.at) >= 0
            if heard and not makes_out(atlas, gear.senses, body, source, bodies[walker].exposure):
                body.facing = direction_to(body.at, source)
