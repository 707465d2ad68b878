"""The skills, senses and items that people begin with, and what carrying an item gives them."""

from reachsim.api import Feature

from .rules import POCKETS, Talents, apply_equipment, best_weapon, named_items, sheet, starting_skills_and_items

__all__ = ["POCKETS", "Talents", "best_weapon", "feature", "named_items"]


feature = Feature("skills_and_items", needs=["people"], rules=[apply_equipment, starting_skills_and_items], sheet=sheet)
