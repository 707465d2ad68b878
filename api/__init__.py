"""Embed a simulation, and write rules for it. This is the whole public surface."""

from ..content.lookup.catalog import Catalog
from ..content.lookup.script import Script
from ..content.schema.drawn_maps import PlaceKind
from ..coordinator.cluster.remote_workers import Cluster
from ..coordinator.inputs.types import (
    Act,
    BackUp,
    Climb,
    Cross,
    Depart,
    Direct,
    Face,
    Incite,
    Interact,
    LayUp,
    Leave,
    Move,
    Overlay,
    PlantFact,
    Refusal,
    Release,
    Restore,
    Sail,
    SetBudgets,
    StageEvent,
    Stance,
    Tag,
    Take,
    Wait,
    Walk,
)
from ..coordinator.persistence.recorder import Retention
from ..knowledge.beliefs import Belief, Sighting, belief_about
from ..knowledge.facts import FactBelief, FactNumber, belief_in
from ..knowledge.terms import BeliefState, Confidence, Source
from ..knowledge.thoughts import Thought, think
from ..rules.acoustics import Happening, expose
from ..rules.alarms import Aim, Alarm
from ..rules.attempts import Attempt, attempt
from ..rules.book import BUILT_IN_RULES
from ..rules.dialogue import say
from ..rules.gates import belongs
from ..rules.lives import Bond, Job, Mood, Person, Plan, cheer, minutes_away
from ..rules.locks import Keyring
from ..rules.movement import Intent
from ..rules.talents import Item, Skill, Talents, count_of, level_of, stow
from ..rules.wounds import Condition, Health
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
from ..state.compiling.kernels import kernel
from ..state.errors import BadInputError, ReachsimError, RuleError, RunError
from ..state.limits import Limit, Limits, Policy, count_hit
from ..state.mail.letters import Mail, Outbox, WorldMail, send, send_many
from ..state.rng import between, purpose
from ..state.rosters import Rosters, attendee, headcount
from ..state.rules.declaration import Everyone, Rule, When, Write, reason, rule
from ..state.rules.director import Director, back_up, direct, incite, overlay, plant, remove, restore, show, spawn
from ..state.rules.scratch import Scratch
from ..state.rules.tuning import (
    ActivityKey,
    CastKey,
    FactKey,
    ItemKey,
    LineKey,
    OverlayKey,
    PeopleKey,
    SiteKey,
    SkillKey,
    StanceKey,
    StartKey,
    TimeOfDay,
    Tuning,
    Within,
)
from ..state.rules.verbs import Deed, On, Topic, Verb, refuse
from ..state.spots import Direction, Position, spot_at, tiles_apart, x_of, y_of
from ..state.tables.components import Component, Reach, Shown, Writer
from ..state.tables.records import Id, Int8, Int16, Int32, Int64, Reason, Rows, Spot, StoredAs, Tick
from ..workers.keys import make_keys
from ..world.gear import Gear
from ..world.map.atlas import Atlas, place_of, walkable
from ..world.senses.detection import makes_out
from ..world.senses.sight import clear_line
from .checks.packs import check
from .maps import Map
from .recording import Recording
from .saves import Save, list_games, replay, upgrade
from .simulation import Simulation
from .working import work

__all__ = [
    "BUILT_IN_RULES",
    "WORLD",
    "Act",
    "Action",
    "ActivityKey",
    "Aim",
    "Alarm",
    "Atlas",
    "Attempt",
    "BackUp",
    "BadInputError",
    "Belief",
    "BeliefState",
    "Body",
    "Bond",
    "CastKey",
    "Catalog",
    "Climb",
    "Cluster",
    "Component",
    "Condition",
    "Confidence",
    "Control",
    "Controller",
    "Cross",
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
    "Gear",
    "Happening",
    "Health",
    "Id",
    "Incite",
    "Int8",
    "Int16",
    "Int32",
    "Int64",
    "Intent",
    "Interact",
    "Item",
    "ItemKey",
    "Job",
    "Keyring",
    "LayUp",
    "Leave",
    "Limit",
    "Limits",
    "LineKey",
    "Mail",
    "Map",
    "Me",
    "Mood",
    "Move",
    "Now",
    "On",
    "Outbox",
    "Overlay",
    "OverlayKey",
    "PeopleKey",
    "Person",
    "PlaceKind",
    "Plan",
    "PlantFact",
    "Policy",
    "Position",
    "Posture",
    "Presence",
    "Reach",
    "ReachsimError",
    "Reason",
    "Recording",
    "Refusal",
    "Release",
    "Restore",
    "Retention",
    "Rosters",
    "Rows",
    "Rule",
    "RuleError",
    "RunError",
    "Sail",
    "Save",
    "ScopeTag",
    "Scratch",
    "Script",
    "SetBudgets",
    "Shown",
    "Sighting",
    "Simulation",
    "SiteKey",
    "Skill",
    "SkillKey",
    "Source",
    "Spot",
    "StageEvent",
    "Stance",
    "StanceKey",
    "StartKey",
    "StoredAs",
    "Tag",
    "Take",
    "Talents",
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
    "attempt",
    "attendee",
    "back_up",
    "belief_about",
    "belief_in",
    "belongs",
    "between",
    "check",
    "cheer",
    "clear_line",
    "count_hit",
    "count_of",
    "dice",
    "direct",
    "expose",
    "happens",
    "headcount",
    "incite",
    "kernel",
    "level_of",
    "list_games",
    "make_keys",
    "makes_out",
    "minutes_away",
    "overlay",
    "place_of",
    "plant",
    "purpose",
    "reason",
    "refuse",
    "remove",
    "replay",
    "restore",
    "row_of",
    "rule",
    "say",
    "send",
    "send_many",
    "show",
    "spawn",
    "spot_at",
    "stow",
    "think",
    "tiles_apart",
    "trait",
    "upgrade",
    "walkable",
    "work",
    "x_of",
    "y_of",
]
