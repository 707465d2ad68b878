"""What a pack may say."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, create_model
from pydantic.json_schema import SkipJsonSchema

from ...state.characters import Posture
from ...state.errors import BadInputError
from ...state.features.feature import Feature, Section
from ...state.skills_and_items import MAX_SKILLS
from ...state.spaces import MAX_LOCATIONS, MAX_MAPS
from .drawn_maps import KindOfPlace, Location, MovingLocation, Tile
from .fields import MAIN_MAP, Days, Feeling, Means, Model, Name, Names, Share, Text, by_name, minute_of
from .generated_maps import Building, Crisis, Districts, Economy, Fittings, Modifier, Terrain
from .overlays import Annex, Damage, Shock
from .skills_and_items import MAX_SENSES, Gait, Gifts, Item, Material, PostureName, Sense, Skill, Stance
from .story import Cue, Dialogue, Event, Fact, Faction, Member, Monologue, News, Start
from .tiled import TiledNames

MOST_TRAITS = 8
_SPARE_TRAITS = "trousers", "hat", "eyes", "face", "skin"  # of the shipped town's


def _with_room(traits: Any) -> Any:
    """A pack can add five traits to the three of `core`, also when it extends the town."""
    if not isinstance(traits, dict):
        return traits
    spare = [trait for trait in _SPARE_TRAITS if trait in traits][: max(0, len(traits) - MOST_TRAITS)]
    return {trait: values for trait, values in traits.items() if trait not in spare}


class Activity(Model):
    posture: Annotated[Posture, *by_name(Posture, without="fixture")] = Posture.STANDING
    furniture: Name | None = None
    roams: bool = False
    asleep: bool = False
    works: bool = False
    backs_up: bool = False
    """Whoever takes it up has their memory backed up."""
    chats_per_hour: Annotated[int, Field(ge=0, le=60)] = 0
    mood_per_hour: Feeling = 0
    did: Annotated[str, Field(max_length=200)] = ""
    """How a person's day tells of it, such as "had a meal"."""


class Step(Model):
    start: str = Field(alias="from")
    at: KindOfPlace
    do: Name
    days: Days = []
    """On which it begins, such as `weekdays` or `[sat, sun]`. Without any, every day."""
    place: Name | None = None
    """A drawn place, or a building, to spend it at instead of their own place of that kind."""


class Role(Gifts):
    share: Share = 1
    means: Means = 0
    schedule: Name | None = None
    works_in: Names = []
    rota: bool = False
    """Each begins their week on a day of their own, so that some are at work on every day."""
    guards: bool = False
    """They hunt criminals, and those who need help look for them at the first of `works_in`."""


class Time(Model):
    ticks_per_minute: Annotated[int, Field(ge=1, le=600)]
    start: str
    phases: Annotated[dict[Name, str], Field(min_length=1)]


class PeopleNames(Model):
    given: Annotated[list[Name], Field(min_length=1, max_length=30_000)]
    family: Annotated[list[Name], Field(min_length=1, max_length=30_000)]
    streets: Annotated[list[Name], Field(max_length=30_000)] = []
    """For the addresses of generated places. A district uses up to 18."""


class Pastimes(Model):
    at_home: Name
    wandering: Name
    felled: Name | None = None


class Renames(Model):
    """For upgrading saves: from what something was called to what it is called now."""

    facts: dict[Name, Name] = {}
    values: dict[Name, dict[Name, Name]] = {}
    """For each fact, by its present key."""
    cast: dict[Name, Name] = {}
    roles: dict[Name, Name] = {}
    activities: dict[Name, Name] = {}
    factions: dict[Name, Name] = {}
    starts: dict[Name, Name] = {}
    items: dict[Name, Name] = {}
    skills: dict[Name, Name] = {}
    senses: dict[Name, Name] = {}
    stances: dict[Name, Name] = {}
    locations: dict[Name, Name] = {}
    places: dict[Name, Name] = {}
    events: dict[Name, Name] = {}
    monologue: dict[Name, Name] = {}
    components: dict[Name, Name] = {}
    columns: dict[Name, Name] = {}
    """Such as `illness.level: severity`, with the component's present name."""

    def columns_of(self, component: str) -> dict[str, str]:
        keys = ((*key.partition("."), new) for key, new in self.columns.items())
        return {old: new.rpartition(".")[2] for owner, _, old, new in keys if owner == component}


class Pack(Model):
    """A pack with everything that it extends merged in. A game keeps this, and never reads the files again."""

    format: Annotated[Literal[1], BeforeValidator(lambda value: 1 if value == "1" else value)] = 1
    name: str = ""
    features: Names = []
    """Mechanics to add to those of the pack that it extends: shipped ones, or its own in `features/`."""
    without_features: Names = []
    """Mechanics to take from those."""
    own_features: SkipJsonSchema[Names] = []  # those of `features` that came from a pack's folder
    rules: Names = []
    """Python files that hold the game's own rules."""
    without_rules: Names = []
    """Built-in rules that the game does without."""
    time: Time
    palette: dict[Name, Tile] = {}
    doors_shut: bool = False
    """Doors stand shut, and block sight, until a rule opens them. The feature `doors` sets it."""
    buildings: Annotated[dict[Name, Building], Field(max_length=62)] = {}
    fittings: Fittings | None = None
    terrains: Annotated[dict[Name, Terrain], Field(max_length=100)] = {}
    modifiers: Annotated[dict[Name, Modifier], Field(max_length=62)] = {}
    economies: Annotated[dict[Name, Economy], Field(max_length=100)] = {}
    crises: Annotated[dict[Name, Crisis], Field(max_length=100)] = {}
    districts: Districts | None = None
    maps: Annotated[dict[Name, Districts], Field(max_length=MAX_MAPS)] = {}
    """Generated maps besides `districts`."""
    locations: Annotated[dict[Name, Location], Field(max_length=MAX_LOCATIONS)] = {}
    tiled: TiledNames = TiledNames()
    """How to read those of them that are Tiled maps."""
    gates: Annotated[dict[Name, tuple[Name, Name]], Field(max_length=200)] = {}
    """Each joins two ends: `districts`, a key of `maps`, or a spawn point on a tile with `passage: gate`."""
    damage: Annotated[dict[Name, Damage], Field(max_length=100)] = {}
    shocks: Annotated[dict[Name, Shock], Field(max_length=100)] = {}
    annexes: Annotated[dict[Name, Annex], Field(max_length=100)] = {}
    start_in: Name | None = None
    activities: Annotated[dict[Name, Activity], Field(min_length=1, max_length=127)]
    pastimes: Pastimes
    schedules: dict[Name, Annotated[list[Step], Field(min_length=1, max_length=100)]] = {}
    roles: Annotated[dict[Name, Role], Field(min_length=1, max_length=1000)]
    names: PeopleNames
    appearance: Annotated[
        dict[Name, Annotated[list[Name], Field(min_length=1, max_length=128)]],
        Field(max_length=MOST_TRAITS),
        BeforeValidator(_with_room),
    ] = {}
    stances: Annotated[dict[Name, Stance], Field(min_length=1, max_length=16)]
    """Everyone has the first unless they choose another."""
    postures: dict[PostureName, Gait] = {}
    materials: dict[Name, Material] = {}
    """By the `material` of the tile underfoot."""
    senses: Annotated[dict[Name, Sense], Field(max_length=MAX_SENSES)] = {}
    skills: Annotated[dict[Name, Skill], Field(max_length=MAX_SKILLS)] = {}
    items: Annotated[dict[Name, Item], Field(max_length=10_000)] = {}
    starts: Annotated[dict[Name, Start], Field(max_length=1000)] = {}
    factions: Annotated[dict[Name, Faction], Field(max_length=100)] = {}
    cast: Annotated[dict[Name, Member], Field(max_length=1000)] = {}
    facts: Annotated[dict[Name, Fact], Field(max_length=30_000)] = {}
    news: News = News()
    dialogue: Annotated[dict[Name, Dialogue], Field(max_length=10_000)] = {}
    monologue: dict[Name, Monologue] = {}
    events: dict[Name, Event] = {}
    lines: dict[Name, Text] = {}
    tuning: dict[Name, dict[Name, Annotated[int | str, Field(union_mode="left_to_right")]]] = {}
    """The numbers and names that rules read, by section."""
    renames: Renames = Renames()

    @property
    def begins_in(self) -> str | None:
        """The location where a game begins, or None for the districts."""
        return self.start_in or (None if self.districts else next(iter(self.locations)))

    @property
    def generated(self) -> dict[str, Districts]:
        """The generated maps, in order."""
        return {MAIN_MAP: self.districts, **self.maps} if self.districts else {}

    @property
    def drawn(self) -> dict[tuple[str, str], Location]:
        """Whatever is drawn by hand, by section and key."""
        sections = "locations", *moving_sections(type(self)), "annexes"
        return {(section, key): one for section in sections for key, one in getattr(self, section).items()}

    @property
    def moving(self) -> dict[tuple[str, str], MovingLocation]:
        """Those of them that move between docks."""
        return {key: one for key, one in self.drawn.items() if isinstance(one, MovingLocation)}

    @property
    def overlays(self) -> dict[str, Damage | Shock | Annex]:
        return {**self.damage, **self.shocks, **self.annexes}

    @property
    def cues(self) -> dict[tuple[str, str], Cue]:
        """Whatever a character can set off, by section and key."""
        return {
            (section, key): cue for section in ("events", "monologue") for key, cue in getattr(self, section).items()
        }

    @property
    def texts(self) -> dict[str, str]:
        """Everything that a player may read, by the key that clients are sent."""
        spoken = {f"dialogue.{key}": line.says for key, line in self.dialogue.items()}
        return self.lines | spoken | {f"monologue.{key}": line.says for key, line in self.monologue.items()}

    def minute_at(self, when: str) -> int | None:
        """The minute of the day for a clock time or the name of a day phase."""
        phases = {name.lower(): time for name, time in self.time.phases.items()}
        return minute_of(phases.get(when.strip().lower(), when))

    def not_a_time(self, text: str) -> str:
        """The message for a `text` that `minute_at` cannot read."""
        return f"{text!r} is neither a time such as 18:30 nor one of {', '.join(self.time.phases)}"


def pack_model(features: Iterable[Feature], unread: Iterable[str] = ()) -> type[Pack]:
    """`Pack` with these features' sections, and with the `unread` keys as plain data."""
    sections: dict[str, Section[Any]] = {}
    for feature in features:
        for section in feature.sections:
            if section.key in (*Pack.model_fields, *sections, *dir(Pack), "extends"):
                raise BadInputError(f"feature {feature.name} cannot add a section {section.key!r}: that key is taken")
            sections[section.key] = section
    plain = (key for key in unread if key not in sections and key not in Pack.model_fields)
    return _model_with(tuple(sections.values()), tuple(plain))


@lru_cache(maxsize=8)  # pydantic takes a tenth of a second over each
def _model_with(sections: tuple[Section[Any], ...], plain: tuple[str, ...]) -> type[Pack]:
    fields: dict[str, Any] = {
        one.key: (one.shape, Field(one.default, description=one.about or None)) for one in sections
    }
    fields |= dict.fromkeys(plain, (Any, None))
    return create_model("Pack", __base__=Pack, __doc__=Pack.__doc__, **fields) if fields else Pack


def moving_sections(model: type[Pack]) -> list[str]:
    entries = {
        key: get_args(info.annotation)[-1:] for key, info in model.model_fields.items() if key not in Pack.model_fields
    }
    return [
        key
        for key, kinds in entries.items()
        if kinds and isinstance(kinds[0], type) and issubclass(kinds[0], MovingLocation)
    ]
