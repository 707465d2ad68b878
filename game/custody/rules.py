"""An arrest takes no blows. The sentence is for what the guard believes, and ends early if the prisoner is cleared."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import Field

from reachsim.api import (
    FIRST_ALIAS,
    NEVER,
    PERCEIVED,
    Account,
    ActivityKey,
    Atlas,
    BeliefState,
    Body,
    Catalog,
    Character,
    Component,
    Control,
    Controller,
    Everyone,
    FactBelief,
    FactNumber,
    Id,
    Ints,
    KindKey,
    LetterKind,
    Mail,
    Name,
    Now,
    OccurrenceId,
    Outbox,
    Pack,
    Phase,
    PlaceId,
    Positive,
    Rows,
    Section,
    Setting,
    StoredAs,
    Tick,
    Tier,
    Tuning,
    When,
    Write,
    in_sight,
    place_of,
    purpose,
    reason,
    report,
    rule,
    ticks_in,
    within,
)
from reachsim.game.combat import Aim, Alarm, Condition, Health
from reachsim.game.people import Motives, Surroundings, Urgency, is_here, post_near, propose, step_at, withdraw
from reachsim.game.witnesses import Voice, address

_HELD = purpose("custody")
_REACH_TILES, _URGENCY = 4, Urgency.ORDERS + 5

IN_CUSTODY = reason("serve_sentence", "they are in custody", stored_as="in custody")

SENTENCES: Section[dict[str, int]] = Section(
    "sentences",
    dict[Name, Annotated[int, Field(ge=1, le=1_000_000)]],
    {},
    "The minutes of custody for each crime, by the key of its fact.",
)


class Custody(Component, stored_as="custody_custody"):
    post: PlaceId
    since: Tick = NEVER  # the arrest answers for all that they did before it
    until: Tick


class Arrest(LetterKind, says="arrest", stored_as="custody_arrest"):
    cause: Annotated[OccurrenceId, StoredAs("subject")]
    place: Annotated[Id, StoredAs("value")]
    crime: Annotated[FactNumber, StoredAs("fact")]
    committed: Annotated[Tick, StoredAs("as_of")]


class CustodyTuning(Tuning, section="custody"):
    sentence_minutes: Positive
    activity: ActivityKey
    cleared: KindKey


class Sentences(NamedTuple):
    minutes: Ints  # by fact; 0 for the usual

    @classmethod
    def from_pack(cls, pack: Pack) -> "Sentences":
        return cls(np.array([0, *(SENTENCES.of(pack).get(key, 0) for key in pack.facts)], np.int64))


@rule(When.ACTIVE_TICK | When.BACKGROUND_MINUTE, order=Phase.ACT + 25)
def arrest_suspects(
    voice: Voice,
    body: Body,
    around: Surroundings,
    alarm: Write[Alarm],
    facts: Write[Rows[FactBelief]],
    catalog: Catalog,
) -> None:
    """It comes before a guard would strike. Someone who has turned on them, or whose face is covered, is fought."""
    if alarm.aim != Aim.HUNT or alarm.foe >= FIRST_ALIAS:
        return
    if voice.presence.tier == Tier.ACTIVE:
        row = in_sight(around.beliefs, alarm.foe)
        if row < 0 or not within(body.at, around.beliefs[row].at, _REACH_TILES):
            return
    elif not is_here(around, alarm.foe):
        return
    gravest = -1
    for row in range(len(facts)):
        crime = facts[row]
        if crime.about == alarm.foe and catalog.facts[crime.fact].crime and crime.state != BeliefState.STALE:
            crime.state = BeliefState.STALE
            gravest = row if gravest < 0 or crime.salience > facts[gravest].salience else gravest
    alarm.aim = Aim.CALM
    if gravest >= 0:
        address(voice, alarm.foe)
        letter, crime = Arrest.send(voice.outbox, voice.me.id, alarm.foe), facts[gravest]
        letter.cause, letter.place, letter.crime, letter.committed = (
            crime.occurrence,
            voice.where.place,
            crime.fact,
            crime.as_of,
        )


@rule(When.MINUTE | When.THAW, order=Phase.PLAN + 32)
def serve_sentence(
    own: Character,
    custody: Write[Custody],
    alarm: Write[Alarm],
    health: Health,
    motives: Motives,
    inbox: Rows[Mail],
    outbox: Outbox,
    setting: Setting,
    sentences: Sentences,
    tuning: CustodyTuning,
) -> None:
    me, now, catalog = own.me.id, motives.now, setting.catalog
    for mail in inbox:
        if mail.sender == 0 or own.presence.tier < Tier.BACKGROUND:
            break
        told, account = Arrest.of(mail), Account.of(mail)
        if mail.kind == Arrest.kind and told.committed > custody.since and health.condition != Condition.DEAD:
            custody.post = post_near(setting.atlas, catalog, told.place) or own.person.home or told.place
            custody.since, alarm.aim = now.tick, Aim.CALM
            custody.until = now.tick + ticks_in(now, sentences.minutes[told.crime] or tuning.sentence_minutes)
            if catalog.facts[catalog.basics[0].arrest].occurs:
                report(outbox, me, catalog.basics[0].arrest, mail.sender, me, now).cause = told.cause
        elif (
            mail.kind == PERCEIVED
            and account.of_kind == tuning.cleared
            and account.target == me
            and now.tick < custody.until
        ):
            custody.until = now.tick
            withdraw(motives, _HELD)
    if now.tick < custody.until:
        step = catalog.steps[step_at(me, own.person, catalog, now.minute)[0]] if own.person.home else catalog.steps[0]
        activity = step.activity if catalog.activities[step.activity].asleep else tuning.activity
        propose(motives, _HELD, custody.post, activity, _URGENCY, custody.until, IN_CUSTODY)


@rule(When.WORLD, order=Phase.MOVE + 10)
def hold_players(
    bodies: Write[Everyone[Body]],
    controls: Write[Everyone[Control]],
    custodies: Everyone[Custody],
    atlas: Atlas,
    now: Now,
) -> None:
    """A player's character does not go of their own accord, so they are put there, and put back if they walk out."""
    for row in range(len(bodies)):
        body, custody = bodies[row], custodies[row]
        if now.tick < custody.until and controls[row].controller == Controller.INPUTS and body.place != custody.post:
            body.at, body.place, body.ready = (
                place_of(atlas, custody.post).entrance,
                custody.post,
                now.tick + now.ticks_per_minute,
            )
            controls[row].goal, controls[row].landed = 0, now.tick


def custody_panel(custody: Custody, now: Now) -> list[dict[str, Any]]:
    return [{"place": custody.post, "until tick": custody.until}] if now.tick < custody.until else []
