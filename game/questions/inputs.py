"""A player's questions. What they name is checked against what their character knows, and against nothing else."""

from typing import Annotated, Any

from reachsim.api import (
    MINUTES_PER_DAY,
    BadInputError,
    Body,
    Claim,
    Id,
    Now,
    OccurrenceId,
    PlayerInput,
    RefusedError,
    Within,
    World,
    description_from,
)

from .letters import Asking, Prompt, Query

_REACH_TILES, _TICKS = 6, 3
_NEEDS = {
    Asking.SAW: "time",
    Asking.ALIBI: "time",
    Asking.WHO: "person",
    Asking.FITS: "looks",
    Asking.ADDRESS: "person",
}


class Question(PlayerInput):
    """Ask `target` a question. The `topic` is `news`, `saw`, `alibi`, `who`, `fits`, `address` or `source`.

    `time` is the last time that the clock showed, such as `21:30`, and the question covers `minutes` either side of it.
    `looks` is a description, such as `hair=red, coat=navy`.
    """

    target: Id
    topic: str
    person: Id | None = None
    place: int | None = None
    time: str | None = None
    looks: str | None = None
    occurrence: OccurrenceId | None = None
    minutes: Annotated[int, Within(0, 720)] = 15
    days_ago: Annotated[int, Within(0, 1000)] = 0

    def apply(self, world: World) -> None:
        columns = self._columns(world)
        listener = speak_to(world, self.character, self.target)
        world.send(Query, listener, sender=self.character, **columns)

    def _columns(self, world: World) -> dict[str, int]:
        if (topic := Asking.__members__.get(self.topic.upper())) is None:
            raise RefusedError("unknown_question", f"the questions are {', '.join(Asking.__members__).lower()}")
        if (needed := _NEEDS.get(topic)) and getattr(self, needed) is None:
            raise RefusedError("unknown_question", f"the question {topic.name.lower()} needs `{needed}`")
        if topic is Asking.SOURCE and not (self.occurrence or self.person):
            raise RefusedError("unknown_question", "the question source needs `occurrence` or `person`")
        check_known(world, self.character, person=self.person, place=self.place, occurrence=self.occurrence)
        named = {"person": self.person or 0, "place": self.place or 0, "occurrence": self.occurrence or 0}
        time = world.tick if self.time is None else tick_of(world, self.time, self.days_ago)
        looks = 0 if self.looks is None else _description(world, self.looks)
        return {"topic": topic, "time": time, "minutes": self.minutes, "looks": looks, **named}


class Volunteer(Question):
    """Give `target` their own character's answer to a question, truly. It is how a player answers one."""

    def apply(self, world: World) -> None:
        columns = self._columns(world)
        listener = speak_to(world, self.character, self.target)
        world.send(Prompt, self.character, sender=self.character, listener=listener, **columns)


def check_known(
    world: World, who: int, *, person: int | None = None, place: int | None = None, occurrence: int | None = None
) -> None:
    """What is hidden from them is refused just as what does not exist."""
    if person not in (None, who) and not world.knows_of_person(who, person or 0):
        raise RefusedError("unknown_person", "you know of no such person")
    if place is not None and not (place > 0 and world.knows_of_place(who, place)):
        raise RefusedError("unknown_place", "you know of no such place")
    claims: Any = world.read(Claim, who)
    if occurrence is not None and not (occurrence and occurrence in claims["occurrence"]):
        raise RefusedError("unknown_occurrence", "you know of no such occurrence")


def tick_of(world: World, time: str, days_ago: int) -> int:
    """When the clock last showed a time, or so many days before that."""
    if (minute := world.pack.minute_at(time)) is None:
        raise RefusedError("unknown_time", world.pack.not_a_time(time[:40]))
    now = world.lookup(Now)
    minutes = (now.minute - minute) % MINUTES_PER_DAY + days_ago * MINUTES_PER_DAY
    if (tick := world.tick - world.tick % now.ticks_per_minute - minutes * now.ticks_per_minute) < 0:
        raise RefusedError("unknown_time", "that was before the game began")
    return tick


def _description(world: World, text: str) -> int:
    traits = [part.partition("=") for part in text.split(",") if part.strip()]
    try:
        description = description_from(world.pack, {trait.strip(): value.strip() for trait, _, value in traits})
    except BadInputError as error:
        raise RefusedError("unknown_trait", str(error)) from None
    if not description:
        raise RefusedError("unknown_trait", "a description is such as `hair=red, coat=navy`")
    return description


def speak_to(world: World, who: int, target: int) -> int:
    """Refuse, or take the time to say something. Returns the listener's true id."""
    if world.read(Body, who).alias:
        raise RefusedError("masked", "nobody talks to someone in a mask")
    return world.turn_to(who, target, reach_tiles=_REACH_TILES, ticks=_TICKS)
