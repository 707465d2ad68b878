"""The built-in game: its rules, in the order that they run."""

from .acoustics import acoustics
from .arrival import arrival
from .attempts import attempts
from .belongings import belongings, gratitude
from .birth import birth
from .combat import combat, falling
from .death import mortality, revival
from .deeds import deeds
from .errands import errands
from .events import cues, events
from .faltering import faltering
from .gossip import gossip
from .haste import haste
from .jealousy import jealousy
from .job import job, job_after_absence
from .law import hunting, reporting
from .listening import listening
from .locks import keys, locks
from .losses import losses
from .memory import catching_up, forgetting, lore
from .mood import mood, mood_after_absence
from .movement import movement
from .nerve import nerve
from .perception import perception
from .pursuit import pursuit
from .relationships import relationships, relationships_after_absence
from .schedule import schedule
from .scope import scope
from .scrambling import scrambling
from .scuffling import scuffling
from .sheltering import sheltering
from .stations import stations
from .stealth import footfalls, stances, stealth
from .striking import striking
from .suspicion import suspicion
from .talents import equipment, talents
from .travel import track, travel
from .upheaval import upheaval
from .voyaging import voyaging
from .walking import walking
from .wander import wander
from .wounds import wounds

BUILT_IN_RULES = (
    # On the coordinator.
    scrambling,
    equipment,
    falling,
    stances,
    attempts,
    belongings,
    locks,
    combat,
    movement,
    stealth,
    footfalls,
    acoustics,
    scope,
    events,
    revival,
    arrival,
    # On entering the Background tier from nothing, or from the store.
    birth,
    talents,
    lore,
    mood_after_absence,
    job_after_absence,
    relationships_after_absence,
    catching_up,
    # Once a game-minute. Some of these run on every tick for the Active.
    deeds,
    keys,
    wounds,
    scuffling,
    listening,
    suspicion,
    gratitude,
    losses,
    nerve,
    hunting,
    reporting,
    upheaval,
    schedule,
    errands,
    wander,
    voyaging,
    sheltering,
    perception,
    pursuit,
    travel,
    job,
    relationships,
    gossip,
    jealousy,
    mood,
    forgetting,
    # Every tick, for the Active. Some of these run once a minute in Background.
    track,
    faltering,
    stations,
    walking,
    striking,
    mortality,
    cues,
    haste,
)
