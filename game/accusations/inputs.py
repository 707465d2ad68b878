"""What a player can put to someone."""

from typing import Any

from reachsim.api import NEVER, Id, Item, OccurrenceId, PlayerInput, RefusedError, World, count_of, number_in
from reachsim.game.questions import check_known, speak_to, tick_of

from .grounds import grounds_against
from .letters import Challenge, Showing, Statement


class Confront(PlayerInput):
    """Put a contradiction or evidence to `target`: about an `occurrence`, or about whatever they are hiding."""

    target: Id
    occurrence: OccurrenceId | None = None

    def apply(self, world: World) -> None:
        check_known(world, self.character, occurrence=self.occurrence)
        other = speak_to(world, self.character, self.target)
        if not (grounds := grounds_against(world, self.character, self.target, self.occurrence)):
            raise RefusedError("no_grounds", "you know the details of nothing to put to them")
        world.send(Challenge, other, sender=self.character, occurrence=self.occurrence or 0, grounds=grounds)


class Accuse(PlayerInput):
    """Tell `target` that `person` did it. With a `kind` in place of an `occurrence`, the whole thing is invented.

    To their face, it needs no grounds. To accuse oneself is to confess.
    """

    target: Id
    person: Id
    occurrence: OccurrenceId | None = None
    kind: str | None = None

    def apply(self, world: World) -> None:
        check_known(world, self.character, person=self.person, occurrence=self.occurrence)
        kinds = [key for key, fact in world.pack.facts.items() if fact.occurrence and fact.crime]
        if self.occurrence is None and self.kind not in kinds:
            raise RefusedError("unknown_occurrence", f"name an `occurrence`, or a `kind`: {', '.join(kinds)}")
        other, occurrence = speak_to(world, self.character, self.target), self.occurrence or 0
        if self.person == self.target:
            grounds = grounds_against(world, self.character, self.target, self.occurrence)
            world.send(Challenge, other, sender=self.character, occurrence=occurrence, grounds=grounds)
        else:
            kind = 0 if occurrence else number_in(world.pack.facts, self.kind or "")
            told = {"occurrence": occurrence, "of_kind": kind, "actor": self.person, "time": NEVER}
            world.send(Statement, self.character, sender=self.character, listener=other, **told)


class Recount(PlayerInput):
    """Give `target` an account of an occurrence. A `person` (its target), `place` or `time` is put in, true or not."""

    target: Id
    occurrence: OccurrenceId
    person: Id | None = None
    place: int | None = None
    time: str | None = None

    def apply(self, world: World) -> None:
        check_known(world, self.character, person=self.person, place=self.place, occurrence=self.occurrence)
        time = NEVER if self.time is None else tick_of(world, self.time, 0)
        told = {"occurrence": self.occurrence, "target": self.person or 0, "place": self.place or 0, "time": time}
        listener = speak_to(world, self.character, self.target)
        world.send(Statement, self.character, sender=self.character, listener=listener, **told)


class Show(PlayerInput):
    """Show `target` something that they carry."""

    target: Id
    item: str

    def apply(self, world: World) -> None:
        carried: Any = world.read(Item, self.character)
        if not count_of(carried, item := number_in(world.pack.items, self.item)):
            raise RefusedError("no_item", "you do not carry that")
        world.send(Showing, speak_to(world, self.character, self.target), sender=self.character, item=item)
