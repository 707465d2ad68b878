"""Run a simulation from Python, and write mechanics for it. The shipped game is written on these names alone.

To run a world, make a `Simulation`, `submit` inputs to it and `step` it.

To add a mechanic, keep its state in a `Component` and change that state in a function marked `@rule`. A rule is given
whatever its annotations ask for: `Body` to read its character's body, `Write[Hunger]` to change a component, `Now`
for the time. A `Feature` bundles rules with their inputs, letters and pack sections, and a pack switches it on.
`reachsim.api.testing.Sandbox` tests it without compiling.

Rules are compiled with Numba, so they work on integers: ids, ticks, and spots, which are packed positions. In an id
or a spot, 0 means none. A character's rule runs on a worker and writes only that character. A world rule runs once a
tick on the coordinator, and sees every Active character.

Characters are in tiers. Active ones stand on tiles and are stepped every tick, Background ones go from place to place
once a game-minute, and Saved ones are frozen until they are thawed. A focus is a character, usually a player's, around
whom others are kept Active.
"""

import importlib
from typing import TYPE_CHECKING, Any

from ..compat.aliases import API_NAMES
from ..content.lookup.catalog import Catalog, number_in
from ..content.lookup.clothes_and_shocks import ClothesAndShocks
from ..content.lookup.script import (
    ANY,
    CUE_MARK_ROWS,
    CUES_PER_ROW,
    CueMarks,
    DialogueRow,
    PartRow,
    Script,
    Trigger,
    belongs,
    code_of,
    rows_in,
)
from ..content.lookup.sites import place_named
from ..content.reading.findings import Finding, check_name, unknown
from ..content.schema.drawn_maps import Dock, MovingLocation, Passage, PlaceKind, TileKind
from ..content.schema.fields import Days, Model, Name, Names, Range, day_bits
from ..content.schema.pack import Pack
from ..content.schema.skills_and_items import Detail
from ..content.schema.story import Disclosure
from ..coordinator.inputs.types import (
    Act,
    BackUp,
    Climb,
    Cross,
    Depart,
    Direct,
    Face,
    HandBack,
    Interact,
    Leave,
    Move,
    Overlay,
    PlantFact,
    Refusal,
    Release,
    Relocate,
    RelocateAll,
    Restore,
    SetBudgets,
    SetTile,
    StageEvent,
    Stance,
    Tag,
    Take,
    Wait,
    Walk,
)
from ..knowledge.beliefs import Belief, Sighting, belief_about, in_sight
from ..knowledge.claims import (
    PARTS,
    Account,
    Claim,
    Manner,
    Part,
    believed,
    best_claim,
    chain_fact,
    claim_row,
    forget_claim,
    is_believed,
    new_claim,
    part_of,
    period,
    period_ticks,
    put_part,
)
from ..knowledge.conditions import meets_conditions
from ..knowledge.descriptions import (
    Traits,
    appearance_of,
    compare_looks,
    describe,
    description_from,
    trait_in,
    with_trait,
)
from ..knowledge.facts import FactBelief, FactNumber, belief_in, first_hand, learn, listener_bit, new_belief, root_of
from ..knowledge.happenings import Happening, Report, expose, occurrence_id, report, say
from ..knowledge.terms import (
    ACCOUNT,
    ACCOUNT_OVERHEARD,
    ACCOUNTS,
    ASKING,
    NOISE,
    OVERHEARD,
    PERCEIVED,
    PLANTED,
    QUESTION,
    RETELL,
    STORY_EVENT,
    TOLD,
    WHEREABOUTS,
    WITNESSED,
    Belied,
    BeliefState,
    Confidence,
    Source,
)
from ..knowledge.thoughts import THOUGHTS, Thought, ThoughtKind, add_thought, has_room_to_think, think
from ..knowledge.whereabouts import infer_inside, note_claim, note_settled, note_sighting
from ..state.causes import CauseLog, Origin, log_cause
from ..state.characters import (
    FIRST_ALIAS,
    FIRST_RESIDENT,
    NEVER,
    SCOPE_TAGS,
    WALKING,
    WORLD,
    Action,
    ActivityNumber,
    Body,
    Control,
    Controller,
    Description,
    Directive,
    ItemNumber,
    Keyring,
    KnownId,
    Me,
    Nearby,
    OccurrenceId,
    PersonId,
    PlaceId,
    Posture,
    Presence,
    Scope,
    ScopeTag,
    SenseBits,
    StanceNumber,
    Tier,
    Time,
    Whereabouts,
    estimated_spot,
    grant_tag,
    is_street,
    region_of,
    row_of,
    row_seen_as,
    seen_as,
)
from ..state.clock import (
    LAST_TICK,
    MINUTES_PER_DAY,
    Now,
    dice,
    happens,
    is_between,
    is_due,
    minutes_away,
    share_of,
    ticks_in,
    trait,
    weekday,
)
from ..state.compiling.kernels import kernel
from ..state.errors import BadInputError, ReachsimError, RefusedError, RuleError, RunError
from ..state.features.feature import Feature, Migration, Section, SnapshotEvent
from ..state.features.inputs import Input, PlayerInput
from ..state.history import History, record
from ..state.limits import Limit, Limits, Policy, count_hit
from ..state.mail.letter_kinds import LetterKind
from ..state.mail.letters import (
    OPERATOR,
    Letter,
    Mail,
    Message,
    Outbox,
    WorldMail,
    copy_contents,
    letters_left,
    post,
    read_board,
    send,
    send_many,
)
from ..state.person import Person
from ..state.plan_log import Milestone, PlanLog, log_plan
from ..state.rng import between, mix, purpose, roll
from ..state.rosters import Rosters, attendee, attends, headcount
from ..state.rules.declaration import Everyone, Phase, Rule, When, Work, Write, group, reason, rule
from ..state.rules.director import (
    Director,
    OrderKind,
    back_up,
    direct,
    order_input,
    overlay,
    plant,
    remove,
    restore,
    show,
    spawn,
)
from ..state.rules.scratch import Scratch
from ..state.rules.tuning import (
    ActivityKey,
    Amount,
    CastKey,
    FactKey,
    ItemKey,
    KindKey,
    LineKey,
    OverlayKey,
    PeopleKey,
    Percent,
    PerMille,
    Positive,
    SightTuning,
    Signed,
    SiteKey,
    SkillKey,
    StanceKey,
    StartKey,
    TimeOfDay,
    Tuning,
    Within,
)
from ..state.rules.verbs import Deed, On, Topic, Verb, refuse
from ..state.skills_and_items import AVERAGE_SKILL, MOST_OF_A_KIND, Item, Skill, count_of, level_of, stow
from ..state.spaces import is_generated
from ..state.spatial_grid import SpatialGrid, fill_grid, find_near
from ..state.spots import (
    EAST,
    FAR,
    SOUTH,
    Direction,
    Position,
    corner_of,
    direction_to,
    floors_apart,
    neighbour,
    on_floor,
    position_of,
    ring_step,
    same_floor,
    shifted,
    space_of,
    spot_at,
    tiles_along_axes,
    tiles_apart,
    touching,
    x_of,
    y_of,
    z_of,
)
from ..state.tables.components import Component, Reach, Shown, Writer
from ..state.tables.hash_map import ABSENT, clear, drop, find, put
from ..state.tables.records import (
    Array,
    Grid,
    Id,
    Int8,
    Int16,
    Int32,
    Int64,
    Ints,
    Reason,
    Record,
    Rows,
    Spot,
    StoredAs,
    Tick,
)
from ..state.terrain import OpenDoor
from ..world.gear_lookup import Gear, SenseRow
from ..world.map.atlas import (
    Atlas,
    Place,
    can_step,
    contains,
    cost_for,
    has_region,
    household_of,
    place_of,
    places_in,
    residents_of,
    spot_within,
    streets_of,
    tile_at,
    tiles_outside,
    walkable,
)
from ..world.map.passages import Gates, beyond, is_shaft, landing_of, steps_through, towards
from ..world.map.regions import TOWN_CENTRE, place_at, region_at, streets_at
from ..world.navigation.distance_fields import downhill
from ..world.navigation.routes import Router, avoiding, for_someone
from ..world.navigation.waypoints import LONG_JOURNEY_TILES, spot_along, steer
from ..world.overlays.crises import Crises
from ..world.overlays.shocks import Shocks, is_touched
from ..world.senses.detection import is_unconscious, makes_out, sense_of
from ..world.senses.sight import along_line, clear_line, sight_range, steps_between, within, within_view
from ..world.senses.sound import HearingTuning, loudness_at
from ..world.verb_conditions import actor_obstacle, begin_deed, target_kinds, target_obstacle
from .briefing import Briefing
from .groups import Actors, Character, Crowd, Mind, Setting
from .world import World

if TYPE_CHECKING:
    from ..coordinator.cluster.remote_workers import Cluster
    from ..coordinator.persistence.recorder import Retention
    from ..workers.keys import make_keys
    from .checks.packs import check
    from .maps import Map
    from .recording import Recording
    from .remote_worker import work
    from .saves import Save, list_games, replay, upgrade
    from .simulation import Simulation

    # The rules of the features of `base`, under their released names, for building a `Simulation`'s `rules`.
    BUILT_IN_RULES: tuple[Rule, ...]

# A worker imports features, and so this module, but has no use for these and for all that they would load.
_ON_DEMAND = {
    ".simulation": ["Simulation"],
    ".saves": ["Save", "list_games", "replay", "upgrade"],
    ".remote_worker": ["work"],
    ".recording": ["Recording"],
    ".maps": ["Map"],
    ".checks.packs": ["check"],
    "..workers.keys": ["make_keys"],
    "..coordinator.persistence.recorder": ["Retention"],
    "..coordinator.cluster.remote_workers": ["Cluster"],
}

# Each comment opens a section of docs/api.md: its title, and then its introduction. `make docs` writes that page.
__all__ = [
    # Start here. With these twenty you can run a world and write a mechanic for it.
    "Simulation", "Feature", "rule", "When", "Phase", "Component", "Int32", "Write", "Rows", "Everyone", "Me", "Body",
    "Now", "Tuning", "kernel", "happens", "purpose", "LetterKind", "Input", "World",

    # Embedding. Saves, replays, maps, recordings and workers on other hosts, for a program that runs a `Simulation`.
    "Save", "list_games", "replay", "upgrade", "Retention", "Recording", "Map", "check", "Cluster", "make_keys", "work",
    "BUILT_IN_RULES",

    # Errors. Catch `ReachsimError` to catch them all.
    "ReachsimError", "BadInputError", "RefusedError", "RunError", "RuleError",

    # Player inputs. What a character is told to do, for `Simulation.submit`.
    "PlayerInput", "Move", "Face", "Walk", "Wait", "Climb", "Cross", "Stance", "Act", "Interact", "Refusal",

    # Operator inputs. Changes to the world from outside it, also for `Simulation.submit`.
    "Take", "Release", "Leave", "Direct", "Tag", "SetBudgets", "PlantFact", "StageEvent", "Overlay", "Depart", "BackUp",
    "Restore",

    # Host inputs. From a game engine that moves the bodies itself. Features have more: see Hosts in the manual.
    "Relocate", "RelocateAll", "HandBack", "SetTile",

    # Declaring state. The options of a `Component`, and the types of its columns.
    "Record", "Writer", "Reach", "Shown", "StoredAs", "Int8", "Int16", "Int64", "Id", "Tick", "Spot", "Reason",
    "ActivityNumber", "FactNumber", "ItemNumber", "StanceNumber", "SenseBits", "KnownId", "PersonId", "PlaceId",
    "OccurrenceId", "Description", "Time", "Array", "Ints", "Grid",

    # Rules. Groups of parameters, reasons, limits and working space.
    "Rule", "group", "Character", "Mind", "Crowd", "Actors", "Setting", "reason", "Limit", "Policy", "Limits",
    "count_hit", "Work", "Scratch", "find", "put", "drop", "clear", "ABSENT",

    # Features. What else a `Feature` can declare.
    "Section", "Model", "Name", "Names", "Finding", "check_name", "SnapshotEvent", "Migration", "MovingLocation",
    "Dock", "Briefing", "unknown", "Days", "day_bits", "Range",

    # Tuning. The types of a `Tuning`'s columns. For a `…Key` the pack gives a name, and the rule gets its number.
    "Amount", "Positive", "Signed", "Percent", "PerMille", "Within", "TimeOfDay", "ActivityKey", "CastKey", "FactKey",
    "ItemKey", "KindKey", "LineKey", "OverlayKey", "PeopleKey", "SiteKey", "SkillKey", "StanceKey", "StartKey",

    # Packs. A pack's content, and the lookup tables through which rules read it.
    "Pack", "Catalog", "Gear", "Script", "belongs", "code_of", "rows_in", "ANY", "PartRow", "DialogueRow", "Trigger",
    "CueMarks", "CUES_PER_ROW", "CUE_MARK_ROWS", "ClothesAndShocks", "Shocks", "is_touched", "Crises",
    "number_in", "place_named",

    # Randomness and time. A roll depends only on its arguments, so every run and every worker gets the same one.
    "dice", "trait", "between", "share_of", "roll", "mix", "ticks_in", "minutes_away", "MINUTES_PER_DAY", "NEVER",
    "LAST_TICK", "weekday", "is_between", "is_due",

    # Characters. The components that the engine gives everyone, and who is at which place.
    "Person", "Presence", "Tier", "Control", "Controller", "Action", "Posture", "Whereabouts", "estimated_spot",
    "Directive", "Keyring", "Nearby", "row_of", "Rosters", "headcount", "attendee", "attends", "Scope", "ScopeTag",
    "grant_tag", "SCOPE_TAGS", "WALKING", "FIRST_RESIDENT", "seen_as", "row_seen_as", "FIRST_ALIAS",
    "PlanLog", "log_plan", "Milestone",

    # Skills and items. What a character is good at, and what they carry.
    "Skill", "level_of", "AVERAGE_SKILL", "Item", "count_of", "stow", "MOST_OF_A_KIND",

    # Verbs. What a character can do to a person or a thing.
    "Verb", "On", "Topic", "Deed", "refuse", "actor_obstacle", "target_kinds", "target_obstacle", "begin_deed",

    # Mail. A character's rule writes only that character, and affects anyone else by sending a letter.
    "Mail", "Outbox", "send", "Letter", "Message", "send_many", "copy_contents", "letters_left", "post", "read_board",
    "say", "WorldMail", "WORLD", "TOLD", "OVERHEARD", "WITNESSED", "NOISE", "PLANTED", "ASKING", "QUESTION",
    "STORY_EVENT", "RETELL", "OPERATOR",

    # Beliefs. A claim is a fact, whom it is about, and a value. Characters believe claims, and where people are.
    "FactBelief", "belief_in", "first_hand", "learn", "new_belief", "root_of", "meets_conditions", "Belief", "Sighting",
    "belief_about", "in_sight", "note_sighting", "note_claim", "infer_inside", "WHEREABOUTS", "Confidence",
    "note_settled", "listener_bit",
    "BeliefState", "Source", "Belied", "Disclosure", "Happening", "expose", "CauseLog", "log_cause", "Origin",

    # Occurrences. A rule reports what happens. Minds hold a claim about each part of it, and pass on accounts.
    "report", "Report", "Claim", "Part", "PARTS", "believed", "best_claim", "claim_row", "is_believed", "new_claim",
    "forget_claim", "period", "period_ticks", "Account", "Manner", "part_of", "put_part", "ACCOUNT",
    "ACCOUNT_OVERHEARD", "PERCEIVED", "ACCOUNTS", "chain_fact", "History", "record", "occurrence_id",

    # Descriptions. What a witness keeps of a stranger: some of the traits of the pack's `appearance`.
    "Traits", "describe", "appearance_of", "compare_looks", "trait_in", "with_trait", "description_from",

    # Thoughts. A player reads their character's thoughts as monologue.
    "think", "Thought", "ThoughtKind", "add_thought", "has_room_to_think", "THOUGHTS",

    # Directing. Orders that a world rule gives the engine, which reach characters in any tier.
    "Director", "spawn", "remove", "direct", "plant", "show", "overlay", "back_up", "restore", "order_input",
    "OrderKind",

    # Positions. A spot is a position packed into one integer. x runs east and y south, in tiles of half a metre.
    "Position", "spot_at", "position_of", "x_of", "y_of", "z_of", "space_of", "Direction", "EAST", "SOUTH", "shifted",
    "neighbour", "on_floor", "corner_of", "direction_to", "tiles_apart", "tiles_along_axes", "steps_between",
    "floors_apart", "same_floor", "touching", "within", "along_line", "ring_step", "FAR",

    # The map. A space is a generated map or a drawn location. It has regions, and each region has places.
    "Atlas", "tile_at", "TileKind", "walkable", "can_step", "cost_for", "Place", "PlaceKind", "place_of", "place_at",
    "places_in", "household_of", "residents_of", "contains", "tiles_outside", "spot_within", "is_street",
    "streets_of", "streets_at", "region_of", "region_at", "has_region", "is_generated", "TOWN_CENTRE", "OpenDoor",

    # Routes. Finding a way across tiles, between floors and through gates.
    "Router", "for_someone", "avoiding", "steer", "downhill", "spot_along", "LONG_JOURNEY_TILES", "Passage",
    "is_shaft",
    "landing_of", "steps_through", "Gates", "towards", "beyond",

    # Senses. What a character can see and hear.
    "makes_out", "sense_of", "SenseRow", "Detail", "is_unconscious", "clear_line", "within_view",
    "SpatialGrid", "find_near", "fill_grid",
    "SightTuning", "sight_range", "HearingTuning", "loudness_at",

    # From the shipped features. Each is also in its own `reachsim.game.FEATURE`, and needs that feature.
    "Plan", "Mood", "cheer", "Job", "Bond", "Intent", "Attempt", "attempt", "Talents", "Health", "Condition", "Alarm",
    "Aim", "Incite", "incite", "Sail", "LayUp",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _ON_DEMAND.items():
        if name in names:
            return getattr(importlib.import_module(module, __name__), name)
    for feature, names in API_NAMES.items():
        if name in names:
            # Not kept, since a pack may have put its own feature in that one's place.
            return getattr(importlib.import_module(f"reachsim.game.{feature}"), name)
    if name == "BUILT_IN_RULES":
        return importlib.import_module(".packs", __name__).built_in_rules()
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
