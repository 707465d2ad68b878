"""Works out who sees or hears what has just been said, done or staged, and mails it to them."""

from typing import NamedTuple

from ..content.lookup.catalog import Catalog
from ..knowledge.terms import NOISE, OVERHEARD, WITNESSED
from ..state.characters import WORLD, Body, Control, Controller, Me, row_of
from ..state.clock import Now, happens
from ..state.compiling.kernels import kernel
from ..state.limits import Limit, Limits, Policy, count_hit
from ..state.mail.letters import Message, Outbox, copy_contents, letters_left, send
from ..state.rng import purpose
from ..state.rosters import Rosters, attendee, headcount
from ..state.rules.declaration import Everyone, When, Write, rule
from ..state.spots import FAR, floors_apart, shifted, tiles_apart, x_of, y_of
from ..state.tables.components import Component
from ..state.tables.records import Int8, Int16, Rows, Spot
from ..world.gear import Gear, SenseRow
from ..world.map.atlas import Atlas, tiles_outside
from ..world.senses.detection import makes_out
from ..world.senses.sound import HearingTuning, loudness_at
from .lives import is_out
from .voice import UTTERANCES, Utterance

_ATTENTION = purpose("attention")
_COMPANY_MINUTES = 2
_UNSEEN_WITNESSES = 10_000  # at most, of one event, among those who are not Active

EVENTS = Limit("events", Policy.REFUSE, "65,536 events can wait to be perceived")
WITNESSES = Limit(
    "witnesses", Policy.CARRY_OVER, "events are shown on one tick for as long as letters to their witnesses last"
)


class Happening(Message, Component, world=True, rows=16, max_rows=1 << 16):
    """An event on this tick. Whoever perceives it learns its claim. Any world rule can add one."""

    at: Spot
    loudness: Int16
    radius: Int16  # in tiles, of one that is more than a point
    by_subject: Int8  # whether it is its subject's doing, and so shows only to those who make them out


class _Air(NamedTuple):
    bodies: Rows[Body]
    atlas: Atlas
    catalog: Catalog
    senses: Rows[SenseRow]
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
    gear: Gear,
    hearing: HearingTuning,
    now: Now,
    limits: Limits,
) -> None:
    air = _Air(bodies, atlas, catalog, gear.senses, hearing)
    for speaker in range(len(bodies)):
        said = utterances[speaker]
        if now.tick - said.sent > _COMPANY_MINUTES * now.ticks_per_minute:
            bodies[speaker].company = 0
        if said.sender == 0 or said.sent != now.tick - 1:
            continue
        bodies[speaker].company = said.listener
        if said.kind and said.small_talk and letters_left(outbox) < 2 * len(bodies) + _UNSEEN_WITNESSES:
            count_hit(limits, UTTERANCES, 1)
            continue
        for row in range(len(bodies) if said.kind else 0):
            who = everyone[row].id
            if who in (said.sender, said.listener):
                continue
            heedless = said.kind == OVERHEARD and controls[row].controller != Controller.INPUTS
            if heedless and not happens(now, who ^ said.sender << 20, _ATTENTION, hearing.attention_per_mille):
                continue
            kind = _perceived(air, bodies[row], bodies[speaker].at, bodies[speaker].exposure, said.loudness, said.kind)
            if kind:
                letter = send(outbox, said.sender, who, kind)
                copy_contents(said, letter)
                letter.small_talk = said.small_talk
    for event in happenings:
        if event.sender == 0:
            continue
        if letters_left(outbox) < len(bodies) + _UNSEEN_WITNESSES:
            count_hit(limits, WITNESSES, 1)
            continue
        if event.by_subject:
            count_hit(limits, UTTERANCES, row_of(everyone, event.subject) < 0)
            _lay_bare(air, event, everyone, outbox)
        else:
            _show_at_spot(air, event, everyone, outbox, rosters)
        event.sender, event.sent, event.radius, event.by_subject = 0, now.tick, 0, 0


@kernel
def expose(happenings: Rows[Happening], fact: int, doer: int, value: int, loudness: int, now: Now) -> bool:
    """For world rules that run before `acoustics`: an Active character does something that others may notice.

    Whoever makes them out learns `fact` about them, and whoever only hears learns it about nobody in particular.
    False if there is no room for it, and there is room for two events of each Active character.
    """
    for event in happenings:
        if event.sender == 0 and fact:
            event.sender, event.fact, event.subject, event.value, event.as_of = WORLD, fact, doer, value, now.tick
            event.loudness, event.by_subject = min(loudness, 1000), 1
            return True
    return fact == 0


@kernel
def _show_at_spot(air: _Air, event: Happening, everyone: Rows[Me], outbox: Outbox, rosters: Rosters) -> None:
    for row in range(len(everyone)):
        body = air.bodies[row]
        kind = _perceived(air, body, _edge_towards(event, body.at), 100, event.loudness, WITNESSED)
        if kind:
            copy_contents(event, send(outbox, event.sender, everyone[row].id, kind))
    for place in air.atlas.places:
        reached = place.width and not place.place_count and tiles_outside(place, event.at) <= event.radius
        if not reached or floors_apart(place.corner, event.at) > min(event.radius, 1):
            continue
        for seat in range(headcount(rosters, place.id)):
            if row_of(everyone, attendee(rosters, place.id, seat)) < 0:
                copy_contents(event, send(outbox, event.sender, attendee(rosters, place.id, seat), WITNESSED))


@kernel
def _lay_bare(air: _Air, event: Happening, everyone: Rows[Me], outbox: Outbox) -> None:
    doer, has_victim = row_of(everyone, event.subject), air.catalog.facts[event.fact].values == 0
    victim = row_of(everyone, event.value) if has_victim else -1
    event.at = air.bodies[doer].at if doer >= 0 else 0
    for row in range(len(everyone) if doer >= 0 else 0):
        body = air.bodies[row]
        kind = _perceived(air, body, event.at, air.bodies[doer].exposure, event.loudness, WITNESSED)
        if kind:
            letter = send(outbox, event.sender, everyone[row].id, kind)
            copy_contents(event, letter)
            letter.subject *= kind == WITNESSED
            if (
                victim >= 0
                and _perceived(air, body, air.bodies[victim].at, air.bodies[victim].exposure, 0, WITNESSED) == 0
            ):
                letter.value = 0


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
def _perceived(air: _Air, body: Body, source: int, exposure: int, loudness: int, kind: int) -> int:
    """The kind of mail that this body gets, or 0."""
    asleep = is_out(body, air.catalog)
    if kind == WITNESSED and not asleep and makes_out(air.atlas, air.senses, body, source, exposure):
        return WITNESSED
    left = loudness_at(air.atlas, air.bodies, air.hearing, source, loudness, body.at)
    if loudness == 0 or left < (air.hearing.waking_tiles if asleep else 0):
        return 0
    return OVERHEARD if kind == OVERHEARD else NOISE
