"""Embed a simulation, and write rules for it. This is the whole public surface."""

from ..content.catalog import Catalog
from ..content.schema import PlaceKind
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
from ..knowledge.facts import FactBelief, belief_in
from ..knowledge.terms import BeliefState, Confidence, Source
from ..knowledge.thoughts import Thought
from ..rules.book import BUILT_IN_RULES
from ..rules.lives import Bond, Job, Mood, Person, Plan
from ..rules.movement import Intent
from ..state.chance import between, purpose
from ..state.characters import (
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
from ..state.clock import Now, dice, happens
from ..state.components import Component, Reach, Writer
from ..state.errors import BadInputError, ReachsimError, RuleError, RunError
from ..state.kernels import kernel
from ..state.mail import Mail, Outbox, send
from ..state.records import Id, Int8, Int16, Int32, Int64, Reason, Rows, Spot, Tick
from ..state.rosters import Rosters, attendee, headcount
from ..state.rules import Everyone, Rule, When, Write, reason, rule
from ..state.scratch import Scratch
from ..state.spots import Direction, Position, tiles_apart, x_of, y_of
from ..state.tuning import Tuning
from ..state.verbs import Deed, On, Topic, Verb
from ..world.atlas import Atlas, place_of, walkable
from .maps import Map
from .saves import Save, list_games, replay
from .simulation import Simulation

__all__ = [
    "BUILT_IN_RULES",
    "Act",
    "Action",
    "Atlas",
    "BadInputError",
    "Belief",
    "BeliefState",
    "Body",
    "Bond",
    "Catalog",
    "Component",
    "Confidence",
    "Control",
    "Controller",
    "Deed",
    "Depart",
    "Direct",
    "Direction",
    "Everyone",
    "Face",
    "FactBelief",
    "Id",
    "Int8",
    "Int16",
    "Int32",
    "Int64",
    "Intent",
    "Interact",
    "Job",
    "Leave",
    "Mail",
    "Map",
    "Me",
    "Mood",
    "Move",
    "Now",
    "On",
    "Outbox",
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
    "SetBudgets",
    "Sighting",
    "Simulation",
    "Source",
    "Spot",
    "StageEvent",
    "Tag",
    "Take",
    "Thought",
    "Tick",
    "Tier",
    "Topic",
    "Tuning",
    "Verb",
    "Wait",
    "Walk",
    "When",
    "Whereabouts",
    "Write",
    "Writer",
    "attendee",
    "belief_about",
    "belief_in",
    "between",
    "dice",
    "happens",
    "headcount",
    "kernel",
    "list_games",
    "place_of",
    "purpose",
    "reason",
    "replay",
    "row_of",
    "rule",
    "send",
    "tiles_apart",
    "walkable",
    "x_of",
    "y_of",
]
