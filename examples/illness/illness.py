"""An illness. It spreads by coughing, runs its course through a freeze, shows only up close, and can be treated."""

from enum import IntEnum
from typing import Annotated

from reachsim import api
from reachsim.api import Body, Everyone, Int8, Int32, Mail, Me, Mood, Now, Outbox, Rows, When, Write, rule

COUGH, REMEDY = api.purpose("cough"), api.purpose("remedy")  # kinds of mail
SEEDED, COUGHS, CATCHES = api.purpose("seeded"), api.purpose("coughs"), api.purpose("catches")  # kinds of roll
TREAT = api.Verb("treat", on=api.On.PERSON, reach_tiles=4, ticks=10)
COUGH_TILES = 6


class Stage(IntEnum):
    WELL = 0
    INCUBATING = 1
    SICK = 2
    IMMUNE = 3


class Illness(api.Component):
    stage: Int8 = Stage.WELL
    caught: Int32  # the minute
    feverish: Annotated[Int8, api.Shown(within_tiles=4)]


class Germ(api.Tuning, section="illness"):
    ill_at_first_per_mille: Int32
    coughs_per_mille: Int32
    catching_per_mille: Int32
    incubation_minutes: Int32
    sick_minutes: Int32
    thanks: api.LineKey
    not_ill: api.LineKey


@rule(When.BIRTH)
def outbreak(me: Me, illness: Write[Illness], germ: Germ, now: Now) -> None:
    if now.tick == 0 and api.happens(now, me.id, SEEDED, germ.ill_at_first_per_mille):
        illness.stage, illness.caught = Stage.SICK, now.minute - germ.incubation_minutes


@api.kernel
def run_its_course(illness: Illness, germ: Germ, now: Now) -> None:
    """By the clock alone, so one call catches up on any absence."""
    if illness.stage == Stage.INCUBATING or illness.stage == Stage.SICK:
        minutes_sick = now.minute - illness.caught - germ.incubation_minutes
        if minutes_sick >= 0:
            illness.stage = Stage.SICK if minutes_sick < germ.sick_minutes else Stage.IMMUNE
    illness.feverish = illness.stage == Stage.SICK


@rule(When.THAW)
def illness_after_absence(illness: Write[Illness], germ: Germ, now: Now) -> None:
    run_its_course(illness, germ, now)


@rule(When.MINUTE)
def sicken(
    me: Me, illness: Write[Illness], mood: Write[Mood], inbox: Rows[Mail], outbox: Outbox, germ: Germ, now: Now
) -> None:
    for mail in inbox:
        if mail.kind == COUGH and illness.stage == Stage.WELL:
            if api.happens(now, me.id, CATCHES, germ.catching_per_mille):
                illness.stage, illness.caught = Stage.INCUBATING, now.minute
        elif mail.kind == REMEDY:
            api.say(outbox, me.id, mail.sender, germ.thanks if illness.feverish else germ.not_ill)
            if illness.feverish:
                illness.stage = Stage.IMMUNE
    run_its_course(illness, germ, now)
    api.cheer(mood, -5 * illness.feverish)


@rule(When.ACTIVE_MINUTE)
def cough_on_tiles(
    me: Me, body: Body, illness: Illness, ids: Everyone[Me], bodies: Everyone[Body], outbox: Outbox,
    atlas: api.Atlas, germ: Germ, now: Now,
) -> None:  # fmt: skip
    if illness.feverish and api.happens(now, me.id, COUGHS, germ.coughs_per_mille):
        reached = 0
        for row in range(len(bodies)):
            near = ids[row].id != me.id and api.tiles_apart(body.at, bodies[row].at) <= COUGH_TILES
            if near and reached < 3 and api.clear_line(atlas, body.at, bodies[row].at):
                api.send(outbox, me.id, ids[row].id, COUGH)
                reached += 1


@rule(When.BACKGROUND_MINUTE)
def cough_at_places(
    me: Me, illness: Illness, where: api.Whereabouts, rosters: api.Rosters, outbox: Outbox, germ: Germ, now: Now
) -> None:
    """Without tiles, it lands on anyone at the same place."""
    if illness.feverish and now.tick >= where.arrives and api.happens(now, me.id, COUGHS, germ.coughs_per_mille):
        pick = api.dice(now, me.id, COUGH) % max(1, api.headcount(rosters, where.place))
        api.send(outbox, me.id, api.attendee(rosters, where.place, pick), COUGH)


@rule(When.ACTIVE_TICK, verbs=[TREAT])
def treat(me: Me, deed: api.Deed, outbox: Outbox, now: Now) -> None:
    if deed.tick == now.tick and deed.verb == TREAT:
        api.send(outbox, me.id, deed.target, REMEDY)
