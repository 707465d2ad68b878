"""Debt, jealousy, grudges and fear lead to quarrels, thefts, blackmail, assaults and killings."""

from reachsim.api import Feature

from .absence import Recollection, recall_trouble, trouble_after_absence
from .acting import pick_the_moment
from .blackmail import Blackmail, Defiance, Demand, Intention, Quarrel, answer_demands
from .brooding import arm_a_few, brood, brood_after_absence, take_it_to_heart
from .schemes import scheme_panel
from .theft import Lift, close_in, give_thefts_a_cause, lift_coins, lose_coins

__all__ = ["Blackmail", "Quarrel", "feature"]

feature = Feature(
    "trouble",
    needs=[
        "people",
        "skills_and_items",
        "witnesses",
        "npc_verbs",
        "inventory",
        "combat",
        "occurrences",
        "questions",
        "households",
        "money",
        "venues",
    ],
    rules=[
        arm_a_few,
        trouble_after_absence,
        brood_after_absence,
        give_thefts_a_cause,
        lift_coins,
        lose_coins,
        answer_demands,
        recall_trouble,
        take_it_to_heart,
        brood,
        pick_the_moment,
        close_in,
    ],
    inputs=[Quarrel, Blackmail],
    letters=[Lift, Demand, Defiance, Intention, Recollection],
    character_panels={"Scheme": scheme_panel},
)
