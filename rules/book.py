"""The built-in game: its rules, in the order that they run."""

from .acoustics import acoustics
from .arrival import arrival
from .birth import birth
from .deeds import deeds
from .errands import errands
from .events import cues, events
from .gossip import gossip
from .jealousy import jealousy
from .job import job, job_after_absence
from .listening import listening
from .memory import catching_up, forgetting, lore
from .mood import mood, mood_after_absence
from .movement import movement
from .perception import perception
from .relationships import relationships, relationships_after_absence
from .schedule import schedule
from .scope import scope
from .scrambling import scrambling
from .sheltering import sheltering
from .stations import stations
from .suspicion import suspicion
from .travel import track, travel
from .upheaval import upheaval
from .voyaging import voyaging
from .walking import walking
from .wander import wander

BUILT_IN_RULES = (
    # On the coordinator.
    scrambling,
    movement,
    acoustics,
    scope,
    events,
    arrival,
    # On entering the Background tier from nothing, or from the store.
    birth,
    lore,
    mood_after_absence,
    job_after_absence,
    relationships_after_absence,
    catching_up,
    # Once a game-minute.
    listening,
    suspicion,
    upheaval,
    schedule,
    errands,
    wander,
    voyaging,
    sheltering,
    travel,
    job,
    relationships,
    gossip,
    jealousy,
    mood,
    forgetting,
    # Every tick, for the Active.
    perception,
    track,
    deeds,
    stations,
    walking,
    cues,
)
