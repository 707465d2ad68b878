"""Attacks, wounds, and deciding whether to fight or flee, on tiles and without."""

from reachsim.api import Feature

from .alarms import Aim, Alarm, raise_alarm, start_fight
from .attacks import combat, knock_down
from .background_fights import Blow, Felled, background_combat
from .close_range import attack_or_retreat
from .display import blow_events, fight_loudness, health_panel, sheet
from .fight_or_flee import fight_or_flee
from .hurt import Hurt
from .incite import Incite, Incited, incite
from .pursuit import pursuit
from .wounds import Condition, Health, is_down, slay, wounds

__all__ = [
    "Aim",
    "Alarm",
    "Condition",
    "Felled",
    "Health",
    "Hurt",
    "Incite",
    "feature",
    "incite",
    "is_down",
    "raise_alarm",
    "slay",
    "start_fight",
]


feature = Feature(
    "combat",
    needs=["people", "skills_and_items", "movement", "witnesses", "npc_verbs", "relationships"],
    rules=[knock_down, combat, wounds, background_combat, fight_or_flee, pursuit, attack_or_retreat],
    inputs=[Incite, Hurt],
    letters=[Blow, Felled, Incited],
    snapshot_events=blow_events,
    sounds={"fight": fight_loudness},
    sheet=sheet,
    character_panels={"Health": health_panel},
)
