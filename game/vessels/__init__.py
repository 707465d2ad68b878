"""Drawn places that move between docks by a timetable, and their passengers."""

from reachsim.api import Feature

from .pack_section import VESSELS, check_vessels
from .passengers import voyaging
from .timetable import LayUp, Sail, Voyage, dock_vessels, keep_timetables, start_voyages, vessels_panel

__all__ = ["LayUp", "Sail", "feature"]


feature = Feature(
    "vessels",
    needs=["people", "movement", "schedules"],
    rules=[voyaging],
    components=[Voyage],
    inputs=[Sail, LayUp],
    sections=[VESSELS],
    check=check_vessels,
    on_start=start_voyages,
    on_load=dock_vessels,
    on_tick=keep_timetables,
    panels={"Vessels": vessels_panel},
)
