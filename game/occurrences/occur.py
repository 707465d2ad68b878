"""An occurrence that a host's own game has brought about."""

from typing import Any

from reachsim.api import (
    OPERATOR,
    BadInputError,
    Body,
    Id,
    Input,
    Pack,
    Person,
    RefusedError,
    Report,
    Traits,
    Whereabouts,
    World,
    WorldMail,
    appearance_of,
    check_name,
    number_in,
)


class Occur(Input):
    """Something happens now, where the `actor` is, or without one where the `target` is. Bystanders take it in.

    `kind` is a fact that has an `occurrence`, such as `theft`, and `thing` is an item. No item moves.
    """

    kind: str
    actor: Id | None = None
    target: Id | None = None
    thing: str | None = None

    def check(self, pack: Pack) -> None:
        check_name("kind of occurrence", self.kind, [key for key, fact in pack.facts.items() if fact.occurrence])
        check_name("item", self.thing, pack.items)
        if not (self.actor or self.target):
            raise BadInputError("an occurrence needs an actor or a target")

    def apply(self, world: World) -> None:
        if missing := [who for who in (self.actor, self.target) if who and not world.exists(who)]:
            raise RefusedError("nobody", f"{missing[0]} has departed, or is nobody")
        party = self.actor or self.target or 0
        letter = WorldMail.array(sender=OPERATOR, kind=Report.kind, sent=world.tick)[0]
        told, body = Report.of(letter), world.read(Body, party)
        told.of_kind, told.thing = number_in(world.pack.facts, self.kind), number_in(world.pack.items, self.thing)
        told.actor, told.target, told.tick = self.actor or 0, self.target or 0, world.tick
        told.place = world.read(Whereabouts, party).place
        if self.actor:
            told.looks, told.masked = (
                appearance_of(world.read(Person, party), body, world.lookup(Traits)),
                body.alias != 0,
            )
        with world.edit(WorldMail) as edited:
            inbox: Any = edited
            if not len(free := (inbox["sender"] == 0).nonzero()[0]):
                raise RefusedError("full", "no more can happen on this tick")
            inbox[free[0]] = letter
