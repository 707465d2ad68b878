"""Every released name that now belongs to a feature, or has been renamed. Nothing is ever taken out of this file.

It imports nothing of reachsim's, so that the gateway can read it too. What saves hold is apart from this: a renamed
rule or component gives its first name as `stored_as`.
"""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

# `reachsim.api` hands these out on demand, from the feature that each is listed under.
API_NAMES = {
    "combat": ["Aim", "Alarm", "Condition", "Health", "Incite", "incite"],
    "movement": ["Intent"],
    "npc_verbs": ["Attempt", "attempt"],
    "people": ["Bond", "Job", "Mood", "Plan", "cheer"],
    "skills_and_items": ["Talents"],
    "vessels": ["LayUp", "Sail"],
}

# From today's name to the released one, which the rule has in `BUILT_IN_RULES`.
RULES = {
    "apply_shocks": "upheaval",
    "apply_equipment": "equipment",
    "starting_skills_and_items": "talents",
    "escape_blocked_tile": "scrambling",
    "place_arrivals": "arrival",
    "track_whereabouts": "track",
    "choose_spot": "stations",
    "take_stance": "stances",
    "hear_footsteps": "footfalls",
    "sprint_thoughts": "haste",
    "notify_witnesses": "acoustics",
    "starting_knowledge": "lore",
    "npc_verbs": "attempts",
    "keep_contacts_active": "scope",
    "catch_up_on_news": "catching_up",
    "talk_verbs": "deeds",
    "learn_from_mail": "listening",
    "lie_detection": "suspicion",
    "give_away_lie": "faltering",
    "update_keyring": "keys",
    "move_items": "belongings",
    "receive_gifts": "gratitude",
    "notice_theft": "losses",
    "knock_down": "falling",
    "background_combat": "scuffling",
    "fight_or_flee": "nerve",
    "attack_or_retreat": "striking",
    "hunt_criminals": "hunting",
    "report_crime": "reporting",
    "request_backup_or_respawn": "mortality",
    "respawn": "revival",
    "story_triggers": "cues",
}

# Likewise. `character()` has each under both.
TABLES = {
    "backup_state": "upload",
    "delayed_thought": "afterthought",
    "event_marks": "happened",
    "nearby": "elbowroom",
    "noticed_theft": "wariness",
    "shocks_seen": "weathered",
    "target_spot": "station",
    "theft": "loss",
    "trigger_marks": "cued",
}


class Request(NamedTuple):
    """An operator's request that is now a `command`."""

    fields: dict[str, Any]  # `int` stands for an id
    as_command: Callable[[Any], tuple[str, dict[str, Any]]]  # its action and arguments


REQUESTS = {
    "incite": Request(
        {"target": int, "against": int}, lambda old: ("incite", {"npc": old.target, "target": old.against})
    ),
    "helm": Request(
        {"vessel": str, "order": Literal["sail", "lay_up"]}, lambda old: (old.order, {"vessel": old.vessel})
    ),
}

# Queries that are now a panel, and its title.
PanelQuery = Literal["vessels"]
PANELS = {"vessels": "Vessels"}


class VesselState(NamedTuple):
    """For `vessels` of a simulation or a save."""

    motion: str  # docked, under_way or idle
    gangway: Any  # a `Position`, like the next
    dock: Any  # where it lies, or is bound
    until: int | None  # the tick on which it departs or arrives


# The keys of snapshots that the shipped features now send. The protocol's schema still describes them.


class Blow(TypedDict):
    landed: bool
    attacker: NotRequired[int]
    target: NotRequired[int]
    weapon: NotRequired[str]
    direction: NotRequired[str]


class Contents(TypedDict):
    x: int
    y: int
    target: NotRequired[int]
    items: dict[str, int]


class FeatureEntityKeys(TypedDict):
    condition: NotRequired[str]


class FeatureLookKeys(TypedDict):
    lock: NotRequired[bool]
    container: NotRequired[bool]


class FeatureSheetKeys(TypedDict):
    health: NotRequired[list[int]]
    power: int
    skills: dict[str, int]
    items: dict[str, int]
    relationships: NotRequired[list[dict[str, Any]]]
    testimony: NotRequired[list[dict[str, Any]]]
    wearing: NotRequired[list[str]]


class FeatureSnapshotKeys(TypedDict):
    blows: NotRequired[list[Blow]]
    contents: NotRequired[Contents]


# Entries that the shipped packs have gained since the first release. An older pack may have removed something that one
# of them needs, and then does without it. So it is with every entry in a shipped feature's own section.
LATER_ENTRIES = {
    "buildings": ["mansion block", "shop", "diner", "school", "lodge"],
    "damage": ["breach"],
    "roles": ["pupil", "shopkeeper", "server"],
    "schedules": ["school day", "shop hours", "bar hours"],
}

# Rules that the features of `base` have gained since. A program that lists its own `rules` gets each, if it lists any
# of the rules after it, whose work it has taken over.
LATER_RULES = {"choose_plan": ["schedule", "errands", "wander", "voyaging", "sheltering", "pursuit"]}
