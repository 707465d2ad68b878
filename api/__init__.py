"""Embed a simulation, and write rules for it. This is the whole public surface."""

from ..content.catalog import Catalog
from ..content.schema import PlaceKind
from ..content.script import Script
from ..coordinator.inputs import (
    Act,
    Depart,
    Direct,
    Face,
    Interact,
    Leave,
    Move,
    PlantFact,
    Refusal,
    Release,
    SetBudgets,
    StageEvent,
    Tag,
    Take,
    Wait,
    Walk,
)
from ..coordinator.recorder import Retention
from ..knowledge.beliefs import Belief, Sighting, belief_about
from ..knowledge.facts import FactBelief, FactNumber, belief_in
from ..knowledge.terms import BeliefState, Confidence, Source
from ..knowledge.thoughts import Thought, think
from ..rules.book import BUILT_IN_RULES
from ..rules.dialogue import say
from ..rules.gates import belongs
from ..rules.lives import Bond, Job, Mood, Person, Plan, cheer, minutes_away
from ..rules.movement import Intent
from ..state.chance import between, purpose
from ..state.characters import (
    WORLD,
    Action,
    Body,
    Control,
    Controller,
    Me,
    Posture,
    Presence,
    ScopeTag,
    Tier,
    Whereabouts,
    row_of,
)
from ..state.clock import Now, dice, happens, trait
from ..state.components import Component, Reach, Shown, Writer
from ..state.directing import Director, direct, plant, remove, show, spawn
from ..state.errors import BadInputError, ReachsimError, RuleError, RunError
from ..state.kernels import kernel
from ..state.mail import Mail, Outbox, WorldMail, send, send_many
from ..state.records import Id, Int8, Int16, Int32, Int64, Reason, Rows, Spot, Tick
from ..state.rosters import Rosters, attendee, headcount
from ..state.rules import Everyone, Rule, When, Write, reason, rule
from ..state.scratch import Scratch
from ..state.spots import Direction, Position, spot_at, tiles_apart, x_of, y_of
from ..state.tuning import (
    ActivityKey,
    CastKey,
    FactKey,
    LineKey,
    PeopleKey,
    SiteKey,
    StartKey,
    TimeOfDay,
    Tuning,
    Within,
)
from ..state.verbs import Deed, On, Topic, Verb
from ..world.atlas import Atlas, place_of, walkable
from ..world.sight import clear_line
from .checking import check
from .maps import Map
from .recording import Recording
from .saves import Save, list_games, replay, upgrade
from .simulation import Simulation

__all__ = [
    "BUILT_IN_RULES",
    "WORLD",
    "Act",
    "Action",
    "ActivityKey",
    "Atlas",
    "BadInputError",
    "Belief",
    "BeliefState",
    "Body",
    "Bond",
    "CastKey",
    "Catalog",
    "Component",
    "Confidence",
    "Control",
    "Controller",
    "Deed",
    "Depart",
    "Direct",
    "Direction",
    "Director",
    "Everyone",
    "Face",
    "FactBelief",
    "FactKey",
    "FactNumber",
    "Id",
    "Int8",
    "Int16",
    "Int32",
    "Int64",
    "Intent",
    "Interact",
    "Job",
    "Leave",
    "LineKey",
    "Mail",
    "Map",
    "Me",
    "Mood",
    "Move",
    "Now",
    "On",
    "Outbox",
    "PeopleKey",
    "Person",
    "PlaceKind",
    "Plan",
    "PlantFact",
    "Position",
    "Posture",
    "Presence",
    "Reach",
    "ReachsimError",
    "Reason",
    "Recording",
    "Refusal",
    "Release",
    "Retention",
    "Rosters",
    "Rows",
    "Rule",
    "RuleError",
    "RunError",
    "Save",
    "ScopeTag",
    "Scratch",
    "Script",
    "SetBudgets",
    "Shown",
    "Sighting",
    "Simulation",
    "SiteKey",
    "Source",
    "Spot",
    "StageEvent",
    "StartKey",
    "Tag",
    "Take",
    "Thought",
    "Tick",
    "Tier",
    "TimeOfDay",
    "Topic",
    "Tuning",
    "Verb",
    "Wait",
    "Walk",
    "When",
    "Whereabouts",
    "Within",
    "WorldMail",
    "Write",
    "Writer",
    "attendee",
    "belief_about",
    "belief_in",
    "belongs",
    "between",
    "check",
    "cheer",
    "clear_line",
    "dice",
    "direct",
    "happens",
    "headcount",
    "kernel",
    "list_games",
    "minutes_away",
    "place_of",
    "plant",
    "purpose",
    "reason",
    "remove",
    "replay",
    "row_of",
    "rule",
    "say",
    "send",
    "send_many",
    "show",
    "spawn",
    "spot_at",
    "think",
    "tiles_apart",
    "trait",
    "upgrade",
    "walkable",
    "x_of",
    "y_of",
]
