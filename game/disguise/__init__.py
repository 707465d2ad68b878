"""Clothes change how someone looks, and a covered face gives them a passing id."""

from reachsim.api import Feature

from .clothes import Worn, dress, keep_dressed, sheet, undress
from .inputs import TakeOff, Wear
from .pack_section import CLOTHES

__all__ = ["CLOTHES", "TakeOff", "Wear", "dress", "feature", "undress"]


feature = Feature(
    "disguise",
    needs=["people", "skills_and_items", "witnesses"],
    rules=[keep_dressed],
    components=[Worn],
    inputs=[Wear, TakeOff],
    sections=[CLOTHES],
    sheet=sheet,
)
