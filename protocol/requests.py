"""What clients send."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, create_model, model_validator

from ..compat.aliases import REQUESTS, PanelQuery
from .frames import Message, ProtocolError
from .limits import PROTOCOL
from .replies import Compass, Role, Speed, Topic


def _without_fraction(value: Any) -> Any:
    """Some JSON writers, Godot's among them, turn 1 into 1.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


_WHOLE = BeforeValidator(_without_fraction)
Number = Annotated[int, Field(ge=0, lt=1 << 53), _WHOLE]
EntityId = Annotated[int, Field(ge=1, lt=1 << 53), _WHOLE]
Coordinate = Annotated[int, Field(ge=-(1 << 20), lt=1 << 20), _WHOLE]
Floor = Annotated[int, Field(ge=-128, le=127), _WHOLE]
Text = Annotated[str, Field(max_length=200)]
_Signed = Annotated[int, Field(gt=-(1 << 53), lt=1 << 53), _WHOLE]
Arguments = Annotated[
    dict[Text, bool | _Signed | Text | Annotated[list[Coordinate], Field(max_length=4)] | None], Field(max_length=32)
]


class _Request(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    seq: Number = 0


class Hello(_Request):
    type: Literal["hello"]
    protocol: Number
    role: Role = "player"
    name: Text | None = None
    password: Text | None = None
    character: Text | None = None
    appearance: Annotated[dict[Text, Text], Field(max_length=16)] | None = None
    token: Text | None = None
    owns_clock: bool = False


class Input(_Request):
    type: Literal["input"]
    seq: EntityId
    action: Text
    direction: Compass | None = None
    target: EntityId | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    z: Floor | None = None
    fact: Text | None = None
    value: Text | Number | None = None
    item: Text | None = None
    stance: Text | None = None
    args: Arguments | None = None  # for a feature's input

    @model_validator(mode="after")
    def _complete(self) -> "Input":
        if self.action in ("move", "face") and self.direction is None:
            raise ValueError(f"{self.action} needs a direction")
        if self.action == "stance" and self.stance is None:
            raise ValueError("stance needs a stance")
        if self.action == "climb" and self.z is None:
            raise ValueError("climb needs a floor, z")
        if (self.x is None) != (self.y is None) or (self.action == "walk" and self.x is None):
            raise ValueError("a tile needs both x and y")
        return self


class SetSpeed(_Request):
    type: Literal["speed"]
    speed: Speed
    hold: bool = False


class Skip(_Request):
    type: Literal["skip"]
    until: Text | None = None
    minutes: Annotated[int, Field(ge=1, le=1440), _WHOLE] | None = None
    ticks: Annotated[int, Field(ge=1, le=14_400), _WHOLE] | None = None


class Ping(_Request):
    type: Literal["ping"]


class Resync(_Request):
    type: Literal["resync"]


class Leave(_Request):
    type: Literal["leave"]
    for_good: bool = False


class Games(_Request):
    type: Literal["games"]


class Save(_Request):
    type: Literal["save"]
    quick: bool = False


class Load(_Request):
    type: Literal["load"]
    game: Text | None = None
    save: Text | None = None


class NewGame(_Request):
    type: Literal["new_game"]
    seed: Number | None = None


Spot = Annotated[list[Coordinate], Field(min_length=2, max_length=4)]


class Spawn(_Request):
    type: Literal["spawn"]
    at: Spot | None = None
    start: Text | None = None
    name: Text | None = None


class Remove(_Request):
    type: Literal["remove"]
    target: EntityId


class Direct(_Request):
    type: Literal["direct"]
    target: EntityId
    at: Spot
    activity: Text | None = None
    minutes: Number = 60


class Plant(_Request):
    type: Literal["plant"]
    target: EntityId
    fact: Text
    value: Text | Number | None = None


class BackUp(_Request):
    type: Literal["back_up"]
    target: EntityId


class Restore(_Request):
    type: Literal["restore"]
    target: EntityId


class Stage(_Request):
    type: Literal["stage"]
    at: Spot
    fact: Text
    value: Text | Number | None = None
    loudness: Number = 0


class Overlay(_Request):
    type: Literal["overlay"]
    kind: Text
    at: Spot
    radius: Number | None = None
    intensity: Number | None = None
    direction: Compass | None = None


class Budgets(_Request):
    type: Literal["budgets"]
    active: Number | None = None
    background: Number | None = None


class FeatureCommand(_Request):
    """A feature's input, from an operator."""

    type: Literal["command"]
    action: Text
    args: Arguments = {}


class Kick(_Request):
    type: Literal["kick"]
    target: EntityId
    for_good: bool = False


class Query(_Request):
    type: Literal["query"]
    what: (
        Literal[
            "status",
            "timing",
            "processes",
            "players",
            "character",
            "table",
            "holders",
            "why",
            "lost",
            "spread",
            "names",
            "facts",
            "looks",
            "regions",
            "places",
            "tiles",
            "overlays",
            "panels",
            "history",
            "claims",
            "brief",
            "columns",
            "column",
        ]
        | PanelQuery
    )
    target: EntityId | None = None
    targets: Annotated[list[EntityId], Field(max_length=200)] | None = None
    region: Number | None = None
    z: Floor = 0
    component: Text | None = None
    column: Text | None = None
    tier: Literal["active", "background"] = "active"
    fact: Text | None = None
    kind: Text | None = None
    occurrence: EntityId | None = None
    listener: EntityId | None = None


class Subscribe(_Request):
    type: Literal["subscribe"]
    topics: Annotated[list[Topic], Field(max_length=16)]
    target: EntityId | None = None
    fact: Text | None = None


_Lax = Annotated[int, Field(strict=False, gt=-(1 << 53), lt=1 << 53)]  # takes 1.0 too, and costs far less than `_WHOLE`


class Drive(_Request):
    type: Literal["drive"]
    bodies: list[Annotated[list[_Lax], Field(min_length=3, max_length=5)]] = []
    space: Annotated[int, Field(ge=0, le=1023), _WHOLE] | None = None
    arrived: list[EntityId] = []
    failed: list[EntityId] = []
    hand_back: list[EntityId] = []


class SetTile(_Request):
    type: Literal["set_tile"]
    at: Spot
    tile: Text


class Tick(_Request):
    type: Literal["tick"]
    ticks: Annotated[int, Field(ge=1, le=14_400), _WHOLE] = 1


class Level(_Request):
    type: Literal["level"]
    location: dict[Text, Any]
    seed: Number | None = None
    more: bool = False


class Say(_Request):
    type: Literal["say"]
    target: EntityId
    text: Annotated[str, Field(min_length=1, max_length=200)]


GameRequest = Games | Save | Load | NewGame
HostRequest = Drive | Tick | Level
Command = Spawn | Remove | Direct | Plant | BackUp | Restore | Stage | Overlay | Budgets | FeatureCommand | SetTile
Request = (
    Hello
    | Input
    | SetSpeed
    | Skip
    | Ping
    | Resync
    | Leave
    | GameRequest
    | Command
    | Kick
    | Query
    | Subscribe
    | HostRequest
    | Say
)


class ReleasedRequest(_Request):
    """The base of those that stand for a `FeatureCommand`."""

    type: str


def _released(name: str, fields: dict[str, Any]) -> type[_Request]:
    checked: dict[str, Any] = {key: ({int: EntityId, str: Text}.get(kind, kind), ...) for key, kind in fields.items()}
    checked["type"] = Literal[name], ...
    return create_model(name.title(), __base__=ReleasedRequest, **checked)


RELEASED_REQUESTS = [_released(name, old.fields) for name, old in REQUESTS.items()]

_BY_TYPE: dict[str, Any] = {
    get_args(kind.model_fields["type"].annotation)[0]: kind for kind in (*get_args(Request), *RELEASED_REQUESTS)
}


def parse_request(message: Message) -> Request:
    name = message.get("type")
    if not isinstance(name, str) or name not in _BY_TYPE:
        raise ProtocolError("unknown_type", f"type must be one of {', '.join(_BY_TYPE)}")
    if name == "hello" and message.get("protocol") != PROTOCOL:
        raise ProtocolError("bad_protocol", f"this server speaks protocol {PROTOCOL}")
    try:
        request: Request = _BY_TYPE[name].model_validate(message)
    except ValidationError as error:
        first = error.errors()[0]
        where = "".join(f"{part}: " for part in first["loc"][:1])
        raise ProtocolError("bad_message", where + first["msg"].removeprefix("Value error, ")) from None
    return request
