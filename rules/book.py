"""The built-in game: its rules, in the order that they run."""

from .arrival import arrival
from .birth import birth
from .job import job, job_after_absence
from .mood import mood, mood_after_absence
from .movement import movement
from .perception import forgetting, perception
from .relationships import relationships, relationships_after_absence
from .schedule import schedule
from .scope import scope
from .stations import stations
from .travel import track, travel
from .walking import walking
from .wander import wander

BUILT_IN_RULES = (
    # On the coordinator.
    movement,
    scope,
    arrival,
    # On entering the Background tier from nothing, or from the store.
    birth,
    mood_after_absence,
    job_after_absence,
    relationships_after_absence,
    # Once a game-minute.
    schedule,
    wander,
    travel,
    job,
    relationships,
    mood,
    forgetting,
    # Every tick, for the Active.
    perception,
    track,
    stations,
    walking,
)
