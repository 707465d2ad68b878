"""What a pack may say of generated maps: the templates that they are made from. Lengths are in metres."""

from typing import Annotated

from pydantic import Field

from .drawn_maps import KindOfPlace
from .fields import Factor, Model, Name, Names, Percent, PerMille, Share, between

WIDEST_PLOT, DEEPEST_PLOT = 40, 28  # of anything but a building that spans blocks
TALL_STOREYS = 3  # from which a building has a roof to discover


class Room(Model):
    floor: Name
    furniture: Name | None = None
    fixture: Name | None = None
    """One tile, by the front wall."""
    spacing: Annotated[int, Field(ge=1, le=16)] = 2


class Building(Model):
    kind: KindOfPlace | None = None
    """Without one, nobody lives, works or meets there."""
    share: Share = 1
    frontage: Annotated[tuple[int, int], between(5, 116)] = (22, 28)
    depth: Annotated[tuple[int, int], between(5, 54)] = (11, 14)
    wall: Name | None = None
    door: Name | None = None
    window: Name | None = None
    """For the floors above the street."""
    scatter: Name | None = None
    rooms: Annotated[list[Room], Field(min_length=1, max_length=3)]
    """From the street door to the back."""
    storeys: Annotated[tuple[int, int], between(1, 100)] = (1, 1)
    flats: Annotated[int, Field(ge=1, le=6)] = 1
    """How many places each floor is cut into, if it has stairs and is deep enough. Their rooms run from the hall."""
    l_shaped_percent: Percent = 0
    """The chance that a back corner is a yard, if it has walls and one floor, and its plot is 12×10 m or more."""
    turned_percent: Percent = 0
    """The chance that it stands at an angle in a walled garden. That takes a plot of 16×16 m."""
    names: Annotated[Names, Field(max_length=1000)] = []
    """What each is called, without "the". A name can have `{street}` and `{family}` in it."""
    bands: Annotated[Names, Field(max_length=8)] = []
    """Buildings that its upper floors are laid out like, lowest first."""
    basements: Annotated[tuple[int, int], between(0, 100)] = (0, 0)
    cellar: Room | None = None
    sealed_percent: Percent = 0
    """The chance that the lowest cellar has a back room with no door."""
    crowding_percent: Factor = 100
    """How many people its floor space draws."""
    wealth_percent: Factor = 100

    @property
    def has_stairs(self) -> bool:
        return self.storeys[1] > 1 or self.basements[1] > 0


class Fittings(Model):
    """The tiles that every generated map needs."""

    bridge: Name
    arch: Name
    lookout: Name
    """Marks the water's edge at the end of a view."""
    gate: Name
    dock: Name
    """Becomes a `gate` while a vessel lies there."""
    hall: Name
    stairs: Name
    lift: Name
    earth: Name
    sky: Name
    roof: Name
    parapet: Name
    restricted_roof: Name
    hidden_door: Name
    cache: Name
    """What hidden and sealed rooms hold."""
    roof_bar: Name
    """The building that a public roof is furnished like."""


class Terrain(Model):
    share: Share = 1
    ground: Name
    """If nobody can walk on it, the terrain lies between districts."""
    growth: Name | None = None
    growth_percent: Percent = 20
    rows: bool = False
    """Growth stands in fields."""
    shore: Name | None = None
    """The terrain along its edge."""


class Modifier(Model):
    """A district has one modifier of each axis. The axis `wealth` is drawn for each block."""

    axis: Name
    share: Share = 1
    terrains: Names = []
    """The only ones where it is found."""
    tiles: dict[Name, Name] = {}
    """What it builds with instead."""
    dress: dict[Name, Names] = {}
    """For traits of `appearance`, what most people here have."""
    wealth_percent: Factor = 100
    public_roof_percent: Annotated[int, Field(ge=1, le=99)] | None = None
    conduits: Names = []
    """What runs in hollow walls."""


class Economy(Model):
    """A seed has one. Its numbers are percents, by which it multiplies shares."""

    share: Share = 1
    roles: dict[Name, Share] = {}
    buildings: dict[Name, Share] = {}
    modifiers: dict[Name, Share] = {}
    factions: dict[Name, Share] = {}


class Crisis(Model):
    """Something that befell the first district before the game began."""

    share: Share = 1
    overlay: Name | None = None
    """Damage or a shock."""
    days_ago: Annotated[int, Field(ge=0, le=1000)] = 3
    fact: Name | None = None
    known_per_mille: PerMille = 20


class Districts(Model):
    residents: Annotated[int, Field(ge=1, le=9000)]
    households: Annotated[list[Share], Field(max_length=20)] = []
    """The shares of homes with one resident, two, and so on. Without it, residents fill the homes by floor space."""
    empty_homes: Annotated[int, Field(ge=0, le=1000)] = 0
    """With `households`, how many are left for new characters to begin in."""
    rings: Annotated[int, Field(ge=0, le=2000)] | None = None
    """How many rings of districts surround the first. Without it, the map has no edge."""
    street: Name
    pavement: Name
    lots: dict[KindOfPlace, Share]
    organic_percent: Annotated[tuple[int, int], between(0, 100)] = (10, 90)
    """A seed draws from this range the share of its districts that grew without a plan."""
    street_drift: Annotated[int, Field(ge=0, le=8)] = 0
    """How far the streets of a Grid may lie from where they would cut it into equal blocks."""
    open_blocks: Annotated[tuple[int, int], between(0, 8)] = (0, 3)
    terrains: Names = []
    """The only ones on this map."""
    barrier_percent: Percent = 35
    """How often water or mountains lie where they might."""
    full: bool = True
    """Whether it is audited for every guarantee, or for the first tier alone."""
    hub: Name | None = None
    watch: Name | None = None
    """The building that overlooks the arch by the hub."""
    terminal: Name | None = None
    """The building for gates and docks."""
    landmarks: Annotated[Names, Field(max_length=12)] = []
    """Every district has one of each."""
    spanning: Names = []
    """Buildings that take two blocks. A district has one of them, if there is room."""
    crises: Annotated[tuple[int, int], between(0, 10)] = (0, 0)
    variety_percent: Annotated[int, Field(ge=0, le=90)] = 0
    """How far a seed moves the shares of roles and factions either way."""
    scenario: Annotated[int, Field(ge=0, le=1_000_000)] = 0
    """Another number gives a new game the same streets and buildings, with other rooms, growth and crises."""
