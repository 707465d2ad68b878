"""Works out who sees or hears what has just been said, done or staged, and mails it to them."""

from typing import NamedTuple

from reachsim.api import (
    FAR,
    NOISE,
    WITNESSED,
    Actors,
    Atlas,
    Body,
    Catalog,
    Control,
    Controller,
    Everyone,
    Happening,
    HearingTuning,
    Limit,
    Limits,
    Me,
    Now,
    Outbox,
    Phase,
    Place,
    Policy,
    Rosters,
    Rows,
    SenseRow,
    Setting,
    SpatialGrid,
    When,
    Write,
    attendee,
    copy_contents,
    count_hit,
    direction_to,
    fill_grid,
    find_near,
    floors_apart,
    happens,
    headcount,
    is_unconscious,
    kernel,
    letters_left,
    loudness_at,
    makes_out,
    purpose,
    row_of,
    rule,
    send,
    shifted,
    tiles_apart,
    tiles_outside,
    x_of,
    y_of,
)

from .voice import UTTERANCES, Utterance, is_speech

_ATTENTION = purpose("attention")
_COMPANY_MINUTES = 2
UNSEEN_WITNESSES = 10_000  # at most, of one event, among those who are not Active

WITNESSES = Limit(
    "witnesses", Policy.CARRY_OVER, "events are shown on one tick for as long as letters to their witnesses last"
)


class Air(NamedTuple):
    bodies: Rows[Body]
    atlas: Atlas
    catalog: Catalog
    senses: Rows[SenseRow]
    hearing: HearingTuning


@rule(When.WORLD, order=Phase.NOTICE + 10, stored_as="acoustics")
def notify_witnesses(
    actors: Actors,
    setting: Setting,
    grid: SpatialGrid,
    utterances: Everyone[Utterance],
    happenings: Write[Rows[Happening]],
    outbox: Outbox,
    rosters: Rosters,
    hearing: HearingTuning,
    now: Now,
    limits: Limits,
) -> None:
    everyone, bodies = actors.everyone, actors.bodies
    air = Air(bodies, setting.atlas, setting.catalog, setting.gear.senses, hearing)
    fill_grid(grid, bodies)
    for speaker in range(len(bodies)):
        said = utterances[speaker]
        if now.tick - said.sent > _COMPANY_MINUTES * now.ticks_per_minute:
            bodies[speaker].company = 0
        if said.sender == 0 or said.sent != now.tick - 1:
            continue
        bodies[speaker].company = said.listener
        if said.kind and said.small_talk and letters_left(outbox) < 2 * len(bodies) + UNSEEN_WITNESSES:
            count_hit(limits, UTTERANCES, 1)
            continue
        if said.kind:
            reach = max(said.loudness, _sensing_tiles(air, bodies[speaker].exposure))
            for row in grid.rows[: find_near(grid, bodies[speaker].at, reach)]:
                who = everyone[row].id
                if who in (said.sender, said.listener):
                    continue
                heedless = is_speech(said.kind) and actors.controls[row].controller != Controller.INPUTS
                if heedless and not happens(now, who ^ said.sender << 20, _ATTENTION, hearing.attention_per_mille):
                    continue
                kind = perceived(
                    air, bodies[row], bodies[speaker].at, bodies[speaker].exposure, said.loudness, said.kind
                )
                if kind:
                    letter = send(outbox, said.sender, who, kind)
                    copy_contents(said, letter)
                    letter.small_talk = said.small_talk
    for event in happenings:
        if event.sender == 0:
            continue
        if letters_left(outbox) < len(bodies) + UNSEEN_WITNESSES:
            count_hit(limits, WITNESSES, 1)
            continue
        if event.fact == 0:
            _turn_heads(air, event, actors.controls)
        elif event.by_subject:
            count_hit(limits, UTTERANCES, row_of(everyone, event.subject) < 0)
            _show_deed(air, event, everyone, outbox)
        else:
            _show_at_spot(air, event, everyone, outbox, rosters)
        event.sender, event.sent, event.radius, event.by_subject = 0, now.tick, 0, 0


@kernel
def _sensing_tiles(air: Air, exposure: int) -> int:
    """The farthest that any sense could make someone out."""
    farthest = 0
    for sense in air.senses:
        farthest = max(farthest, sense.range_tiles, sense.all_round_tiles)
    return 1 + farthest * max(100, exposure) // 100


@kernel
def _turn_heads(air: Air, event: Happening, controls: Rows[Control]) -> None:
    for row in range(len(controls)):
        body = air.bodies[row]
        is_free = controls[row].controller != Controller.INPUTS and not is_unconscious(body, air.catalog)
        if is_free and body.at != event.at and perceived(air, body, event.at, 100, event.loudness, NOISE):
            body.facing = direction_to(body.at, event.at)


@kernel
def _show_at_spot(air: Air, event: Happening, everyone: Rows[Me], outbox: Outbox, rosters: Rosters) -> None:
    for row in range(len(everyone)):
        body = air.bodies[row]
        kind = perceived(air, body, edge_towards(event.at, event.radius, body.at), 100, event.loudness, WITNESSED)
        if kind:
            copy_contents(event, send(outbox, event.sender, everyone[row].id, kind))
    for place in air.atlas.places:
        if not reaches(event.at, event.radius, place):
            continue
        for seat in range(headcount(rosters, place.id)):
            if row_of(everyone, attendee(rosters, place.id, seat)) < 0:
                copy_contents(event, send(outbox, event.sender, attendee(rosters, place.id, seat), WITNESSED))


@kernel
def reaches(at: int, radius: int, place: Place) -> bool:
    """Whether something of this size shows to those at a place, where there are no tiles to say."""
    is_near = place.width != 0 and not place.place_count and tiles_outside(place, at) <= radius
    return is_near and floors_apart(place.corner, at) <= min(radius, 1)


@kernel
def _show_deed(air: Air, event: Happening, everyone: Rows[Me], outbox: Outbox) -> None:
    doer, has_victim = row_of(everyone, event.subject), air.catalog.facts[event.fact].values == 0
    victim = row_of(everyone, event.value) if has_victim else -1
    event.at = air.bodies[doer].at if doer >= 0 else 0
    if doer >= 0:
        for row in range(len(everyone)):
            body = air.bodies[row]
            kind = perceived(air, body, event.at, air.bodies[doer].exposure, event.loudness, WITNESSED)
            if kind:
                letter = send(outbox, event.sender, everyone[row].id, kind)
                copy_contents(event, letter)
                letter.subject *= kind == WITNESSED
                if (
                    victim >= 0
                    and perceived(air, body, air.bodies[victim].at, air.bodies[victim].exposure, 0, WITNESSED) == 0
                ):
                    letter.value = 0


@kernel
def edge_towards(at: int, radius: int, spot: int) -> int:
    """The nearest that something of this size comes, on its own floor."""
    apart = tiles_apart(at, spot)
    if radius == 0 or apart in (0, FAR):
        return at
    tiles = min(apart, radius + 2)
    return shifted(at, (x_of(spot) - x_of(at)) * tiles // apart, (y_of(spot) - y_of(at)) * tiles // apart)


@kernel
def perceived(air: Air, body: Body, source: int, exposure: int, loudness: int, kind: int) -> int:
    """The kind of mail that this body gets, or 0."""
    asleep = is_unconscious(body, air.catalog)
    if kind == WITNESSED and not asleep and makes_out(air.atlas, air.senses, body, source, exposure):
        return WITNESSED
    left = loudness_at(air.atlas, air.bodies, air.hearing, source, loudness, body.at)
    if loudness == 0 or left < (air.hearing.waking_tiles if asleep else 0):
        return 0
    return kind if is_speech(kind) else NOISE
