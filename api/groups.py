"""Things that many rules ask for together."""

from typing import NamedTuple

from ..content.lookup.catalog import Catalog
from ..knowledge.beliefs import Belief, Sighting
from ..knowledge.facts import FactBelief
from ..state.causes import CauseLog
from ..state.characters import Body, Control, Me, Presence, Whereabouts
from ..state.limits import Limits
from ..state.person import Person
from ..state.rules.declaration import Everyone, Write, group
from ..state.rules.verbs import Deed
from ..state.tables.records import Rows
from ..world.gear_lookup import Gear
from ..world.map.atlas import Atlas


@group
class Character(NamedTuple):
    """The engine's components of the character whom a rule runs for, to read."""

    me: Me
    person: Person
    control: Control
    presence: Presence
    body: Body
    where: Whereabouts


@group
class Mind(NamedTuple):
    """What a character believes, to read and write."""

    beliefs: Write[Rows[Belief]]
    history: Write[Rows[Sighting]]
    facts: Write[Rows[FactBelief]]
    causes: CauseLog
    limits: Limits


@group
class Crowd(NamedTuple):
    """For a character's rule: the ids and bodies of all who are Active, to read."""

    everyone: Everyone[Me]
    bodies: Everyone[Body]


@group
class Actors(NamedTuple):
    """For a world rule: all who are Active, with what they are doing, to read and write."""

    everyone: Everyone[Me]
    bodies: Write[Everyone[Body]]
    controls: Write[Everyone[Control]]
    deeds: Write[Everyone[Deed]]


@group
class Setting(NamedTuple):
    """The map and the pack's tables."""

    atlas: Atlas
    catalog: Catalog
    gear: Gear
