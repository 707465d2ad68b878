"""Victims call the watch. Guards ask around at the scene, check alibis, and clear someone whom another bears out."""

from reachsim.api import Feature

from .cases import call_the_watch, work_a_case
from .rules import check_alibis

__all__ = ["feature"]

feature = Feature(
    "investigation",
    needs=["people", "witnesses", "occurrences", "questions"],
    rules=[check_alibis, call_the_watch, work_a_case],
)
