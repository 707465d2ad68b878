"""Works out who sees or hears what has just been said, done or staged, and mails it to them."""

from typing import NamedTuple

from ..content.catalog import Catalog
from ..knowledge.terms import NOISE, OVERHEARD, WITNESSED
from ..state.chance import purpose
from ..state.characters import WALKING, Body, Control, Controller, Me, row_of
from ..state.clock import Now, happens
from ..state.components import Component
from ..state.kernels import kernel
from ..state.mail import Message, Outbox, copy_contents, send
from ..state.records import Int16, Rows, Spot
from ..state.rosters import Rosters, attendee, headcount
from ..state.rules import Everyone, When, Write, rule
from ..state.spots import FAR, floors_apart, shifted, tiles_apart, x_of, y_of
from ..state.tuning import SightTuning
from ..world.atlas import Atlas, tiles_outside
from ..world.sight import sees
from ..world.sound import HearingTuning, loudness_at
from .voice import Utterance

_ATTENTION = purpose("attention")
_COMPANY_MINUTES = 2


class Happening(Message, Component, world=True, rows=16):
    """An event on this tick. Whoever perceives it learns its claim. Any world rule can add one."""

    at: Spot
    loudness: Int16
    radius: Int16  # in tiles, of one that is more than a point


class _Air(NamedTuple):
    bodies: Rows[Body]
    atlas: Atlas
    catalog: Catalog
    sight: SightTuning
    hearing: HearingTuning


@rule(When.WORLD)
def acoustics(
    everyone: Everyone[Me],
    bodies: Write[Everyone[Body]],
    controls: Everyone[Control],
    utterances: Everyone[Utterance],
    happenings: Write[Rows[Happening]],
    outbox: Outbox,
    rosters: Rosters,
    atlas: Atlas,
    catalog: Catalog,
    sight: SightTuning,
    hearing: HearingTuning,
    now: Now,
) -> None:
    air = _Air(bodies, atlas, catalog, sight, hearing)
    for speaker in range(len(bodies)):
        said = utterances[speaker]
        if now.tick - said.sent > _COMPANY_MINUTES * now.ticks_per_minute:
            bodies[speaker].company = 0
        if said.sender == 0 or said.sent != now.tick - 1:
            continue
        bodies[speaker].company = said.listener
        for row in range(len(bodies) if said.kind else 0):
            who = everyone[row].id
            if who in (said.sender, said.listener) or outbox.counts[1] == 0:
                continue
            heedless = said.kind == OVERHEARD and controls[row].controller != Controller.INPUTS
            if heedless and not happens(now, who ^ said.sender << 20, _ATTENTION, hearing.attention_per_mille):
                continue
            kind = _perceived(air, bodies[row], bodies[speaker].at, said.loudness, said.kind)
            if kind:
                copy_contents(said, send(outbox, said.sender, who, kind))

    for event in happenings:
        if event.sender == 0:
            continue
        for row in range(len(bodies)):
            kind = _perceived(air, bodies[row], _edge_towards(event, bodies[row].at), event.loudness, WITNESSED)
            if kind and outbox.counts[1]:
                copy_contents(event, send(outbox, event.sender, everyone[row].id, kind))
        for place in atlas.places:
            reached = place.width and not place.place_count and tiles_outside(place, event.at) <= event.radius
            if not reached or floors_apart(place.corner, event.at) > min(event.radius, 1):
                continue
            for number in range(headcount(rosters, place.id)):
                if row_of(everyone, attendee(rosters, place.id, number)) < 0 and outbox.counts[1]:
                    copy_contents(event, send(outbox, event.sender, attendee(rosters, place.id, number), WITNESSED))
        event.sender, event.sent, event.radius = 0, now.tick, 0


@kernel
def _edge_towards(event: Happening, spot: int) -> int:
    """The nearest that it comes, on its own floor."""
    apart = tiles_apart(event.at, spot)
    if event.radius == 0 or apart in (0, FAR):
        return event.at
    tiles = min(apart, event.radius + 2)
    return shifted(
        event.at, (x_of(spot) - x_of(event.at)) * tiles // apart, (y_of(spot) - y_of(event.at)) * tiles // apart
    )


@kernel
def _perceived(air: _Air, body: Body, source: int, loudness: int, kind: int) -> int:
    """The kind of mail that this body gets, or 0."""
    asleep = body.activity != WALKING and air.catalog.activities[body.activity].asleep == 1
    if kind == WITNESSED and not asleep and sees(air.atlas, air.sight, body.at, body.facing, source):
        return WITNESSED
    left = loudness_at(air.atlas, air.bodies, air.hearing, source, loudness, body.at)
    if loudness == 0 or left < (air.hearing.waking_tiles if asleep else 0):
        return 0
    return OVERHEARD if kind == OVERHEARD else NOISE
