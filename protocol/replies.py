"""What the server sends. docs/protocol.md says what each key means."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict  # pydantic, which writes the schema, needs this one

from ..compat.aliases import FeatureEntityKeys, FeatureLookKeys, FeatureSheetKeys, FeatureSnapshotKeys

Compass = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw"]
Speed = Literal["normal", "overlay", "paused"]
Topic = Literal["ticks", "players", "claims", "vitals", "crowd", "mind", "spread", "happenings"]
Role = Literal["player", "operator", "visitor", "host"]


class NewGameOffer(TypedDict):
    title: str
    characters: list[str]
    appearance: dict[str, list[str]]


class Welcome(TypedDict):
    type: Literal["welcome"]
    protocol: int
    role: Role
    tps: float
    ticks_per_minute: int
    title: str
    single_player: bool
    voice: NotRequired[bool]
    characters: NotRequired[list[str]]
    appearance: NotRequired[dict[str, list[str]]]
    new_game: NotRequired[NewGameOffer]
    entity_id: NotRequired[int]
    token: NotRequired[str]
    ack: NotRequired[int]


class Entity(FeatureEntityKeys):
    entity_id: int
    x: int
    y: int
    z: int
    kind: str
    facing: str
    posture: NotRequired[str]
    activity: NotRequired[str]
    stance: NotRequired[str]
    guard: NotRequired[bool]
    masked: NotRequired[bool]
    name: NotRequired[str]
    appearance: NotRequired[dict[str, str]]
    talking_to: NotRequired[int]
    fields: NotRequired[dict[str, int | str]]


class You(Entity):
    zone: int
    means: int
    walking_to: NotRequired[list[int]]
    passage: NotRequired[str]
    floors: NotRequired[list[int]]


class Clock(TypedDict):
    day: int
    minute: int
    phase: str


class Look(FeatureLookKeys):
    look: int
    kind: str
    walkable: bool
    blocks_sight: bool
    material: str
    visual_base: str
    furniture: str | None
    color: NotRequired[str]
    passage: NotRequired[str]
    open: NotRequired[bool]


class Zone(TypedDict):
    zone: int
    kind: str
    building: str | None
    name: NotRequired[str]
    address: NotRequired[str]
    location: str
    origin: list[int]


class LastKnown(TypedDict):
    entity_id: int
    x: int
    y: int
    z: int
    zone: int
    tick: int
    confidence: str
    state: str
    source: str
    name: NotRequired[str]
    teller: NotRequired[int]


class KnownName(TypedDict):
    entity_id: int
    name: str


class Claim(TypedDict):
    fact: str
    value: str | int


class Learned(Claim):
    key: str
    args: dict[str, str]
    text: str
    confidence: str
    state: str
    source: str
    teller: NotRequired[int]
    person: NotRequired[int]
    values: NotRequired[list[str]]


class PartClaim(TypedDict):
    part: str
    confidence: str
    state: str
    source: str
    teller: NotRequired[int]
    since: NotRequired[int]
    until: NotRequired[int]
    place: NotRequired[int]
    target: NotRequired[int]
    actor: NotRequired[int]
    looks: NotRequired[dict[str, str]]
    thing: NotRequired[str]


class KnownOccurrence(TypedDict):
    occurrence: int
    kind: str
    args: dict[str, str]
    text: str
    claims: list[PartClaim]


class Sound(TypedDict):
    kind: str
    direction: str
    near: bool


class Sensed(TypedDict):
    x: int
    y: int
    z: int
    sense: str
    facing: NotRequired[str]
    posture: NotRequired[str]


class Sheet(FeatureSheetKeys):
    senses: list[str]
    stances: list[str]


class Line(TypedDict):
    kind: Literal["speech", "overheard", "monologue", "description"]
    key: str
    args: dict[str, str]
    text: str
    speaker: NotRequired[int]
    about: NotRequired[dict[str, Any]]


class VerbInReach(TypedDict):
    verb: str
    topic: str
    targets: list[int]
    tiles: list[list[int]]


class Observation(FeatureSnapshotKeys):
    """What one character perceives on a tick, and how what they know has changed since the last observation."""

    tick: int
    clock: Clock
    you: You
    entities: list[Entity]
    fields: NotRequired[dict[str, int | str]]
    full: NotRequired[bool]
    looks: NotRequired[list[Look]]
    zones: NotRequired[list[Zone]]
    tiles: NotRequired[list[list[int]]]
    visible: NotRequired[list[list[int]]]
    verbs: NotRequired[list[VerbInReach]]
    sheet: NotRequired[Sheet]
    traces: NotRequired[list[Sensed]]
    last_known: NotRequired[list[LastKnown]]
    last_known_gone: NotRequired[list[int]]
    learned: NotRequired[list[Learned]]
    forgotten: NotRequired[list[Claim]]
    occurrences: NotRequired[list[KnownOccurrence]]
    occurrences_gone: NotRequired[list[int]]
    names: NotRequired[list[KnownName]]
    sounds: NotRequired[list[Sound]]
    lines: NotRequired[list[Line]]


class Snapshot(Observation):
    type: Literal["snapshot"]
    ack: int
    sim_speed: Speed
    skipping: NotRequired[bool]
    skip_votes: NotRequired[list[int]]
    more: NotRequired[bool]


class Refused(TypedDict):
    type: Literal["refused"]
    seq: int
    code: str
    message: str
    entity_id: NotRequired[int]


class Error(TypedDict):
    type: Literal["error"]
    code: str
    message: str
    seq: NotRequired[int]


class Result(TypedDict):
    """The answer to a request other than an input."""

    type: Literal["result"]
    seq: int
    request: str
    tick: int
    rows: list[dict[str, Any]]
    more: NotRequired[bool]


class Event(TypedDict):
    type: Literal["event"]
    topic: Topic
    tick: int
    rows: list[dict[str, Any]]
    subject: NotRequired[int | str]
    full: NotRequired[bool]
    more: NotRequired[bool]


class Spawned(TypedDict):
    entity_id: int
    x: int
    y: int
    z: int
    space: int
    facing: str
    name: str
    appearance: dict[str, str]
    is_player: bool


class Pose(TypedDict):
    entity_id: int
    posture: str
    activity: NotRequired[str]
    appearance: NotRequired[dict[str, str]]


class Goal(TypedDict):
    entity_id: int
    at: NotRequired[list[int]]
    activity: NotRequired[str]


class Speech(TypedDict):
    speaker: int
    listener: int
    key: str
    args: dict[str, str]
    text: str


class HostUpdate(TypedDict):
    """What a host is told of the bodies after a tick."""

    tick: int
    minute: int
    full: bool
    despawn: list[int]
    spawn: list[Spawned]
    moves: list[list[int]]
    poses: list[Pose]
    goals: list[Goal]
    speech: list[Speech]
    events: list[dict[str, Any]]


class Bodies(HostUpdate):
    type: Literal["bodies"]
    more: NotRequired[bool]


class Voiced(TypedDict):
    """An answer to `say`, in the character's own words if the model found any."""

    type: Literal["voiced"]
    seq: int
    speaker: int
    text: str
    plain: str


Reply = Welcome | Snapshot | Refused | Error | Result | Event | Bodies | Voiced


def error(code: str, message: str, seq: int = 0) -> Error:
    reply: Error = {"type": "error", "code": code, "message": message}
    if seq:
        reply["seq"] = seq
    return reply
