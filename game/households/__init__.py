"""Ages, pronouns, kin, friends, grudges and a past: each a function of the seed and the id."""

from reachsim.api import Feature

from .biography import Biography, biography_panel, brief, give_biography, is_adult
from .bonds import give_bonds
from .members import ADULT_AGE, ELDER_AGE, head_of
from .pack_section import SECTIONS, check_sections

__all__ = ["ADULT_AGE", "ELDER_AGE", "Biography", "feature", "head_of", "is_adult"]

feature = Feature(
    "households",
    needs=["people"],
    rules=[give_biography, give_bonds],
    sections=SECTIONS,
    brief=brief,
    check=check_sections,
    character_panels={"Life": biography_panel},
)
