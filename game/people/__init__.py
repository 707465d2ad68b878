"""Who people are: birth, homes, the arbiter of what they do, and the components that most other features share."""

from reachsim.api import Feature

from .birth import address_of, birth, part_of_cast
from .brief import brief
from .company import Surroundings, is_here, is_masked, onlookers, someone_here
from .components import (
    EXTREME,
    Bond,
    Job,
    Life,
    Mood,
    PeopleTuning,
    Plan,
    Regard,
    Tie,
    arrived,
    asleep,
    bond_row,
    bond_with,
    cheer,
    clamp_feeling,
    distrust,
    home_of,
    is_guard,
    knows,
    lives_with,
    sway,
)
from .motives import (
    Agenda,
    Motive,
    Motives,
    Urgency,
    begin_stay,
    choose_plan,
    is_acting_on,
    log_absence,
    motive_row,
    propose,
    redirect,
    withdraw,
)
from .nearby_places import is_post, place_near, post_near
from .shocks import apply_shocks, scaled_means
from .timetable import is_free, shifts_begun, step_at

__all__ = [
    "EXTREME",
    "Agenda",
    "Bond",
    "Job",
    "Life",
    "Mood",
    "Motive",
    "Motives",
    "PeopleTuning",
    "Plan",
    "Regard",
    "Surroundings",
    "Tie",
    "Urgency",
    "address_of",
    "arrived",
    "asleep",
    "begin_stay",
    "bond_row",
    "bond_with",
    "cheer",
    "clamp_feeling",
    "distrust",
    "feature",
    "home_of",
    "is_acting_on",
    "is_free",
    "is_guard",
    "is_here",
    "is_masked",
    "is_post",
    "knows",
    "lives_with",
    "motive_row",
    "onlookers",
    "part_of_cast",
    "place_near",
    "post_near",
    "propose",
    "redirect",
    "scaled_means",
    "shifts_begun",
    "someone_here",
    "step_at",
    "sway",
    "withdraw",
]


feature = Feature("people", rules=[birth, log_absence, apply_shocks, choose_plan], brief=brief)
