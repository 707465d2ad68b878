"""Gives each occurrence its id, records it, and mails every witness the part of it that they could take in."""

from typing import NamedTuple

from reachsim.api import (
    OPERATOR,
    PERCEIVED,
    WITNESSED,
    WORLD,
    Account,
    Body,
    Catalog,
    Component,
    Confidence,
    Deed,
    Description,
    Everyone,
    FactNumber,
    Happening,
    HearingTuning,
    History,
    Id,
    Int16,
    ItemNumber,
    Limit,
    Limits,
    Manner,
    Me,
    Message,
    Now,
    OccurrenceId,
    Outbox,
    Part,
    Person,
    Phase,
    Place,
    Policy,
    Report,
    Rosters,
    Rows,
    Setting,
    Spot,
    Tick,
    Traits,
    When,
    WorldMail,
    Write,
    appearance_of,
    attendee,
    between,
    copy_contents,
    count_hit,
    group,
    headcount,
    is_street,
    kernel,
    letters_left,
    mix,
    occurrence_id,
    period,
    place_at,
    place_of,
    purpose,
    put_part,
    record,
    roll,
    row_of,
    rule,
    seen_as,
    send,
    ticks_in,
    tiles_apart,
)
from reachsim.game.witnesses import UNSEEN_WITNESSES, WITNESSES, Air, Provocation, edge_towards, perceived, reaches

from .glimpses import TraitRanges, WitnessTuning, glimpse, light_at
from .reports import is_provoked

_GLANCE = purpose("glance at an occurrence")
_CLOSE_TILES, _SAME_QUARREL_MINUTES = 8, 30
_PAST_MINUTES = 3  # after which a report is of something that nobody can see any more
_KNOWS_OF, _DETAILS = Confidence.KNOWS_OF.value, Confidence.KNOWS_DETAILS.value

JUST_HAPPENED = Limit("just_happened", Policy.KEEP_BEST, "other rules are shown 15 of the occurrences of one tick")
REPORTS = Limit("reports", Policy.REFUSE, "a report is of a kind of occurrence, and has a party or a place")


class JustHappened(Component, world=True, rows=16):
    """This tick's occurrences, for world rules that run after `Phase.NOTICE + 5`. They end at the first empty row."""

    occurrence: OccurrenceId
    at: Spot
    place: Id
    actor: Id
    target: Id
    looks: Description  # the actor's
    seen_as: Id  # the id that the actor showed, or 0 if nobody could tell
    tick: Tick
    kind: FactNumber
    thing: ItemNumber
    loudness: Int16
    radius: Int16


@group
class _Scene(NamedTuple):
    everyone: Everyone[Me]
    bodies: Write[Everyone[Body]]
    provocations: Write[Everyone[Provocation]]
    rosters: Rosters
    ranges: TraitRanges
    tuning: WitnessTuning
    history: History
    outbox: Outbox
    now: Now


@rule(When.WORLD, order=Phase.NOTICE + 5)
def witness_occurrences(
    scene: _Scene,
    setting: Setting,
    people: Everyone[Person],
    deeds: Everyone[Deed],
    happenings: Write[Rows[Happening]],
    latest: Write[Rows[JustHappened]],
    inbox: Rows[WorldMail],
    traits: Traits,
    hearing: HearingTuning,
    limits: Limits,
) -> None:
    air, now = Air(scene.bodies, setting.atlas, setting.catalog, setting.gear.senses, hearing), scene.now
    for row in range(len(people)):
        if scene.bodies[row].looks == 0:
            scene.bodies[row].looks = appearance_of(people[row], scene.bodies[row], traits)
    for old in latest:
        old.occurrence = 0
    count = 0
    for event in happenings:
        if event.sender == 0 or not setting.catalog.facts[event.fact].occurs:
            continue
        if letters_left(scene.outbox) < len(people) + UNSEEN_WITNESSES:
            count_hit(limits, WITNESSES, 1)
            continue
        if _from_event(_next(latest, count, limits), event, deeds, scene, air):
            _publish(latest[min(count, len(latest) - 1)], 0, event.sender == OPERATOR, scene, air)
            event.sender, event.sent, event.radius, event.by_subject, count = 0, now.tick, 0, 0, count + 1
    for mail in inbox:
        if mail.sender == 0:
            break
        if mail.kind == Report.kind and _is_usable(Report.of(mail), mail, scene, setting.catalog, limits):
            told, new = Report.of(mail), _next(latest, count, limits)
            _from_report(new, told, scene, air)
            _publish(new, told.cause, told.staged != 0, scene, air)
            count += 1
    latest[len(latest) - 1].occurrence = 0


@kernel
def _next(latest: Rows[JustHappened], count: int, limits: Limits) -> JustHappened:
    """The last row is only for working in."""
    count_hit(limits, JUST_HAPPENED, count >= len(latest) - 1)
    return latest[min(count, len(latest) - 1)]


@kernel
def _from_event(new: JustHappened, event: Happening, deeds: Rows[Deed], scene: _Scene, air: Air) -> bool:
    """False if it is to stay a plain fact: it is about someone who is not doing it, or its value says more."""
    kind, doer = air.catalog.facts[event.fact], row_of(scene.everyone, event.subject) if event.by_subject else -1
    new.at = scene.bodies[doer].at if doer >= 0 else event.at
    if new.at == 0 or (event.subject and doer < 0):
        return False
    new.place, other, new.thing = place_at(air.atlas, new.at), event.value * (kind.values == 0), 0
    if kind.values and event.value and event.value != place_of(air.atlas, new.place).kind:
        return False
    if doer >= 0 and deeds[doer].tick == scene.now.tick and not kind.about_target:
        other, new.thing = other or deeds[doer].target, deeds[doer].item
    new.actor, new.target = (other, event.subject) if kind.about_target else (event.subject, other)
    new.kind, new.tick, new.loudness, new.radius = event.fact, event.as_of, event.loudness, event.radius
    new.occurrence, new.looks, new.seen_as = occurrence_id(scene.now, new.tick, new.at, new.kind), 0, new.actor
    event.at = new.at  # where its sound comes from
    return True


@kernel
def _is_usable(told: Report, mail: Message, scene: _Scene, catalog: Catalog, limits: Limits) -> bool:
    """One that is invented is only recorded, and one that lacks its place is sent for that."""
    if not (0 < told.of_kind < len(catalog.facts) and catalog.facts[told.of_kind].occurs):
        count_hit(limits, REPORTS, 1)
        return False
    if told.invented:
        entry = record(scene.history, told.cause, told.of_kind, told.tick, told.place, told.actor, told.target)
        entry.invented, entry.cause = 1, mail.sender
        return False
    party = told.actor or told.target or mail.sender
    if told.place or row_of(scene.everyone, party) >= 0:
        return True
    count_hit(limits, REPORTS, party == WORLD)
    if party != WORLD:
        copy_contents(mail, send(scene.outbox, WORLD, party, Report.kind))
    return False


@kernel
def _from_report(new: JustHappened, told: Report, scene: _Scene, air: Air) -> None:
    row = -1 if told.place and _is_past(told.tick, scene.now) else row_of(scene.everyone, told.actor or told.target)
    new.kind, new.tick, new.actor, new.target, new.thing = told.of_kind, told.tick, told.actor, told.target, told.thing
    new.place = scene.bodies[row].place if row >= 0 else told.place
    new.at = scene.bodies[row].at if row >= 0 else place_of(air.atlas, new.place).entrance
    new.looks, new.seen_as = told.looks, 0 if told.masked else told.actor
    new.loudness, new.radius = air.hearing.speech_tiles * air.catalog.facts[new.kind].frightening, 0
    shown = scene.bodies[row].alias or new.seen_as if row >= 0 else new.seen_as
    new.occurrence = occurrence_id(scene.now, new.tick, mix(mix(new.at) ^ new.target) ^ shown, new.kind)


@kernel
def _publish(new: JustHappened, cause: int, staged: bool, scene: _Scene, air: Air) -> None:
    now, is_past = scene.now, _is_past(new.tick, scene.now)
    doer = -1 if is_past else row_of(scene.everyone, new.actor)
    entry = record(scene.history, new.occurrence, new.kind, new.tick, new.place, new.actor, new.target)
    entry.thing, entry.cause, entry.staged = new.thing, cause, staged
    entry.everyday = air.catalog.facts[new.kind].everyday
    kind, light = air.catalog.facts[new.kind], light_at(air.atlas, new.at, scene.tuning, now)
    if kind.everyday:
        new.looks = 0
    elif doer >= 0:
        new.looks, new.seen_as, provocation = (
            scene.bodies[doer].looks,
            seen_as(scene.everyone[doer], scene.bodies[doer]),
            scene.provocations[doer],
        )
        if not cause and is_provoked(provocation, new.target, now):
            entry.cause, entry.staged = provocation.cause, provocation.staged
        if new.target:  # a killing follows from the blow before it
            provocation.cause, provocation.target, provocation.staged = new.occurrence, new.target, entry.staged
            provocation.until = now.tick + ticks_in(now, _SAME_QUARREL_MINUTES)
    if new.actor:
        put_part(_account(new, new.actor, Manner.SEEN.value, scene), Part.ACTOR.value, new.actor, _DETAILS)
    faces_it = _faces_it(new, air.catalog)
    if faces_it and (kind.private or row_of(scene.everyone, new.target) < 0 or doer < 0):
        _describe_actor(_account(new, new.target, Manner.SEEN.value, scene), new, 1, light, True, scene, new.target)
    if kind.private or is_past:
        return
    if doer >= 0 or new.actor == 0:
        _show_on_tiles(new, doer, light, scene, air)
    if not is_street(new.place):
        _show_at_place(new, place_of(air.atlas, new.place), light, faces_it, scene, air)
    for row in range(len(air.atlas.places) if new.radius else 0):
        place = air.atlas.places[row]
        if place.id != new.place and reaches(new.at, new.radius, place):
            _show_at_place(new, place, light, faces_it, scene, air)


@kernel
def _is_past(tick: int, now: Now) -> bool:
    return now.tick - tick > ticks_in(now, _PAST_MINUTES)


@kernel
def _faces_it(new: JustHappened, catalog: Catalog) -> bool:
    """Whether the target cannot miss it. A thief tries not to be noticed, and the dead tell nothing."""
    kind = catalog.facts[new.kind]
    return new.target not in (0, new.actor) and new.kind != catalog.basics[0].killing and kind.frightening >= kind.crime


@kernel
def _show_on_tiles(new: JustHappened, doer: int, light: int, scene: _Scene, air: Air) -> None:
    victim, exposure = row_of(scene.everyone, new.target), scene.bodies[doer].exposure if doer >= 0 else 100
    for row in range(len(scene.everyone)):
        who, body = scene.everyone[row].id, scene.bodies[row]
        is_victim = row == victim and _faces_it(new, air.catalog)
        if row == doer or (row == victim and new.kind == air.catalog.basics[0].killing) or (is_victim and doer < 0):
            continue
        how = perceived(air, body, edge_towards(new.at, new.radius, body.at), exposure, new.loudness, WITNESSED)
        if how == 0 and not is_victim:
            continue
        account = _account(new, who, Manner.SEEN.value if how == WITNESSED else Manner.HEARD.value, scene)
        tiles = tiles_apart(body.at, new.at)
        if how == WITNESSED:
            _describe_actor(account, new, tiles, light, is_victim or body.guard != 0, scene, who)
        if how != WITNESSED or tiles > _CLOSE_TILES:
            put_part(account, Part.THING.value, 0, 0)
        if row != victim:
            seen = scene.bodies[victim] if victim >= 0 else body
            shows = victim >= 0 and not seen.alias and _is_face_clear(tiles_apart(body.at, seen.at), light, scene)
            if not (shows and perceived(air, body, seen.at, seen.exposure, 0, WITNESSED)):
                put_part(account, Part.TARGET.value, 0, 0)


@kernel
def _show_at_place(new: JustHappened, place: Place, light: int, faces_it: bool, scene: _Scene, air: Air) -> None:
    """Without tiles, how near each of them stood is drawn by lot."""
    for seat in range(headcount(scene.rosters, place.id)):
        who = attendee(scene.rosters, place.id, seat)
        is_told = who == new.actor or (who == new.target and (faces_it or new.kind == air.catalog.basics[0].killing))
        luck = roll(scene.now.seed, new.tick, who, _GLANCE)
        if is_told or row_of(scene.everyone, who) >= 0 or (new.actor and luck % 100 >= scene.tuning.notice_percent):
            continue
        tiles = between(mix(luck), 1, max(2, (place.width + place.height) // 3))
        account = _account(new, who, Manner.NEARBY.value if new.actor else Manner.SEEN.value, scene)
        _describe_actor(account, new, tiles, light, False, scene, who)
        if tiles > _CLOSE_TILES:
            put_part(account, Part.THING.value, 0, 0)


@kernel
def _account(new: JustHappened, witness: int, manner: int, scene: _Scene) -> Account:
    """Of everything but who did it."""
    account = Account.of(send(scene.outbox, WORLD, witness, PERCEIVED))
    account.occurrence, account.of_kind, account.manner = new.occurrence, new.kind, manner
    sure = Confidence.SUSPECTS.value if manner == Manner.HEARD else _DETAILS
    put_part(account, Part.WHAT.value, 0, sure)
    put_part(account, Part.WHEN.value, period(new.tick, new.tick), _DETAILS)
    put_part(account, Part.WHERE.value, new.place, sure)
    put_part(account, Part.TARGET.value, new.target, sure)
    put_part(account, Part.THING.value, new.thing, sure)
    return account


@kernel
def _describe_actor(
    account: Account, new: JustHappened, tiles: int, light: int, intent: bool, scene: _Scene, witness: int
) -> None:
    """A face that shows goes in as an id. Whether they can put a name to it is for their own mind to say."""
    attention, luck = 100 if intent else scene.tuning.attention_percent, mix(new.occurrence ^ mix(witness))
    noted = glimpse(new.looks, tiles, light, attention, luck, scene.ranges, scene.tuning)
    put_part(account, Part.DESCRIPTION.value, noted, _DETAILS if 100 * tiles <= _CLOSE_TILES * light else _KNOWS_OF)
    if _is_face_clear(tiles, light, scene):
        put_part(account, Part.ACTOR.value, new.seen_as, _DETAILS)


@kernel
def _is_face_clear(tiles: int, light: int, scene: _Scene) -> bool:
    return 100 * tiles <= scene.tuning.face_tiles * light
