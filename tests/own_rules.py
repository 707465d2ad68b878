"""Rules as a game would write them. They are in a module of their own so that workers can import them."""

from reachsim.api import (
    Body,
    Component,
    Deed,
    Everyone,
    Id,
    Int32,
    Mail,
    Me,
    Mood,
    Now,
    On,
    Outbox,
    Reach,
    Rows,
    Scratch,
    Tuning,
    Verb,
    When,
    Write,
    purpose,
    rule,
    send,
)

PARCEL = purpose("parcel")
BEG = Verb("beg", on=On.PERSON, reach_tiles=4, ticks=10)


class Purse(Component):
    coins: Int32 = 5
    parcels: Int32
    last_from: Id
    seen_crowd: Int32


class Weather(Component, world=True, reach=Reach.PUBLIC):
    rain: Int32


class Wages(Tuning, section="wages"):
    per_minute: Int32 = 1
    parcels_to: Id = 0


@rule(When.WORLD)
def weather(sky: Write[Weather], outbox: Outbox, wages: Wages, now: Now):
    sky.rain = now.tick > 100
    if now.tick == 20 and wages.parcels_to:
        send(outbox, 99, wages.parcels_to, PARCEL)


@rule(When.MINUTE)
def earn(purse: Write[Purse], inbox: Rows[Mail], sky: Weather, wages: Wages, crowd: Everyone[Body]):
    purse.coins += 0 if sky.rain else wages.per_minute
    purse.seen_crowd = len(crowd)
    for mail in inbox:
        if mail.kind == PARCEL:
            purse.parcels, purse.last_from = purse.parcels + 1, mail.sender


@rule(When.ACTIVE_TICK, verbs=[BEG])
def beg(purse: Write[Purse], deed: Deed, now: Now):
    if deed.tick == now.tick and deed.verb == BEG:
        purse.coins += 1


@rule(When.BACKGROUND_MINUTE)
def explode(me: Me, now: Now):
    if now.tick >= 25:
        raise ValueError("the boiler burst")


@rule(When.ACTIVE_TICK)
def trespass(mood: Mood):
    mood.value = 1


@rule(When.WORLD)
def hoard(sky: Write[Weather], scratch: Scratch, now: Now):
    """Keeps a count where no save will find it."""
    if now.tick >= 5:
        scratch.numbers[len(scratch.numbers) - 1] += 1
        sky.rain = scratch.numbers[len(scratch.numbers) - 1]


@rule(When.BACKGROUND_MINUTE)
def hang(purse: Write[Purse], now: Now):
    while now.tick == 3 and purse.coins:
        purse.parcels = purse.parcels % 7 + 1
