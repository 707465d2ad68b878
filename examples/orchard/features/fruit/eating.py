"""Crows eat the apples that they are sent, and nibble under trees. This part runs on the workers."""

from typing import Annotated

from reachsim.api import (
    Amount,
    Body,
    Component,
    Int32,
    LetterKind,
    Mail,
    Me,
    Now,
    PerMille,
    Rows,
    Shown,
    Tuning,
    When,
    Write,
    happens,
    purpose,
    rule,
    tiles_apart,
)

from .trees import Grove

_NIBBLE = purpose("nibble")


class FruitTuning(Tuning, section="fruit"):
    reach_tiles: Amount
    nibbles_per_mille: PerMille


class Windfall(LetterKind, says="windfall"):
    apples: Int32


class Belly(Component):
    apples: Annotated[Int32, Shown()]
    nibbles: Int32


@rule(When.MINUTE)
def eat(
    me: Me, belly: Write[Belly], body: Body, inbox: Rows[Mail], grove: Grove, tuning: FruitTuning, now: Now
) -> None:
    for mail in inbox:
        if mail.kind == Windfall.kind:
            belly.apples += Windfall.of(mail).apples
    for trunk in grove.trunks:
        if tiles_apart(body.at, trunk.at) <= tuning.reach_tiles:
            belly.nibbles += happens(now, me.id, _NIBBLE, tuning.nibbles_per_mille)


def belly_panel(belly: Belly) -> list[dict[str, int]]:
    return [{"apples": belly.apples, "nibbles": belly.nibbles}]
