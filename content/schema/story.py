"""What a pack may say of its people and its plot.

Wherever it names people, a name is a member of the cast, a tag, a faction, a role, or `players`.
"""

from enum import IntEnum
from typing import Annotated, Literal

from pydantic import Field

from .fields import Claims, Feeling, Means, Model, Name, Names, PerMille, SiteName, Text, by_name
from .skills_and_items import Gifts

PLAYERS, THEM = "players", "them"
MAX_CUES = 496


class Disclosure(IntEnum):
    """Each is also the confidence that it takes to pass such a fact on."""

    SURFACE = 0
    REAL = 1
    SECRET = 2


class Faction(Model):
    per_mille: PerMille = 0
    """How many residents in a thousand belong."""
    regard: dict[Name, Feeling] = {}
    """What talking with each faction adds to how a talk feels. It may name itself."""


class Relationship(Model):
    affinity: Feeling = 0
    trust: Feeling = 0
    fear: Annotated[int, Field(ge=0, le=10_000)] = 0


class Member(Gifts):
    """One of the cast: someone with a `home` of their own, or a generated resident who takes the part."""

    name: Name | None = None
    home: Name | None = None
    work: Name | None = None
    haunt: Name | None = None
    location: Name | None = None
    """Where those places are, if another location uses their names too."""
    nearest: Annotated[int, Field(ge=1)] | None = None
    """Instead of a home: the resident who lives so-manyth nearest to the start."""
    resident: Annotated[int, Field(ge=0, lt=1 << 53)] | None = None
    """Instead of a home: a resident's id. A game fills it in for everyone."""
    role: Name | None = None
    faction: Name | None = None
    tags: Names = []
    means: Means | None = None
    appearance: dict[Name, Name] = {}
    relationships: Annotated[dict[Name, Relationship], Field(max_length=12)] = {}
    knows: Claims = {}
    """What they believe at the start. A fact without a value has its first."""
    dishonesty: Annotated[int, Field(ge=0, le=100)] = 0
    playable: bool = False


class Start(Gifts):
    """A way for a new character to begin. In the districts they wake in a home that fits their means."""

    role: Name
    faction: Name | None = None
    knows: Claims = {}
    means: Means = 0
    location: Name | None = None
    at: SiteName | None = None


class Occurs(Model):
    """Makes a fact a kind of occurrence: each time that it comes about is remembered by itself."""

    text: Annotated[str, Field(max_length=500)]
    """What happened, with {actor}, {target} and {thing}. Where one is not known, `{target|someone}` gives those
    words, and `[ from {target?}]` is left out."""
    about: Literal["actor", "target"] = "actor"
    """Whom the fact is then about."""
    private: bool = False
    """Only its parties know of it at first."""
    everyday: bool = False
    """It is a thing to chat about: it is forgotten within a day, and leads to no belief in the fact."""


class Fact(Model):
    text: Annotated[str, Field(max_length=500)] = ""
    """A sentence, with {about} and {value} if you like."""
    own_text: Annotated[str, Field(max_length=500)] = ""
    """How the one whom it is about says it."""
    about: Name | None = None
    values: Annotated[list[Name], Field(max_length=100)] = ["true", "false"]
    """The first is the truth. With none, the value is a person."""
    disclosure: Annotated[Disclosure, *by_name(Disclosure)] = Disclosure.SURFACE
    salience: Annotated[int, Field(ge=0, le=100)] = 30
    """The percent chance that it comes up while it is news."""
    pinned: bool = False
    changes: bool = False
    frightening: bool = False
    crime: bool = False
    """Guards who believe it hunt whom it is about, who keeps quiet about it."""
    known_by: Names = []
    known_per_mille: PerMille = 0
    lead: bool = False
    """Every start believes its last value, unless it `knows` another: something for a new player to look into."""
    occurrence: Occurs | None = None


class News(Model):
    """The fact that each built-in happening makes known."""

    dismissal: Name | None = None
    confrontation: Name | None = None
    closeness: Name | None = None
    departure: Name | None = None
    theft: Name | None = None
    loss: Name | None = None
    """About someone who finds that they have been robbed."""
    burglary: Name | None = None
    """Picking a lock."""
    assault: Name | None = None
    killing: Name | None = None
    arrest: Name | None = None
    """About someone whom a guard has brought down. It settles what they did before."""


class Gate(Model):
    who: Names = []
    """Whom it is for. With nobody named, it is for anyone."""
    knows: Claims = {}
    """What they must believe. A fact without a value means any."""
    unaware: Claims = {}
    """What they must not believe."""


class Dialogue(Gate):
    """What someone says when a player talks to them, or asks. The first that fits is said."""

    says: Text
    asked: Name | None = None
    """The fact that they are asked about. Without it, the line answers `talk`."""
    trust: Feeling | None = None
    """How far they must trust the listener."""
    claims: Claims = {}
    """What the line asserts, of a fact that they know. If they believe otherwise, it is a lie."""


class Cue(Gate):
    enters: SiteName | None = None
    leaves: SiteName | None = None
    location: Name | None = None
    """Where its sites are, if their names do not say."""
    repeats: bool = False


class Monologue(Cue):
    """What a player's character thinks, once, on coming to believe something or on passing somewhere."""

    says: Text
    anomaly: bool = False
    """At a sprint it comes as a double-take, where another line may not come at all."""


class Action(Model):
    """One of `show`, `plant`, `send`, `spawn`, `remove`, `overlay` and `incite`. `them` is whoever set it off."""

    show: Name | None = None
    """A fact that becomes plain to whoever sees `at`."""
    plant: Name | None = None
    """A fact that `who` comes to believe."""
    send: Name | None = None
    """Someone who goes `to` a site."""
    spawn: Name | None = None
    """A start, from which someone appears `at` a site."""
    remove: Name | None = None
    """Someone who leaves for good."""
    overlay: Name | None = None
    """Damage, a shock or an annex that comes about `at` a site, or else where `who` is."""
    incite: Name | None = None
    """Someone who attacks `who`."""
    who: Name | None = None
    value: Name | None = None
    at: SiteName | None = None
    to: SiteName | None = None
    location: Name | None = None
    loudness: Annotated[int, Field(ge=0, le=1000)] = 0
    activity: Name | None = None
    minutes: Annotated[int, Field(ge=0, le=1_000_000)] = 60

    @property
    def verbs(self) -> list[str]:
        verbs = "show", "plant", "send", "spawn", "remove", "overlay", "incite"
        return [verb for verb in verbs if getattr(self, verb)]


class Event(Cue):
    """Happens at a `time`, or when someone `knows` something, `enters` or `leaves`. Once, unless it `repeats`."""

    time: str | None = None
    day: Annotated[int, Field(ge=1, le=100_000)] | None = None
    do: Annotated[list[Action], Field(max_length=32)] = []
