"""What an occurrence leaves behind can be found. It shows what happened, and never who did it."""

from reachsim.api import Feature

from .dropping import Drop, PickUp, drop_item
from .traces import TRACES, find_traces, leave_traces, trace_events

__all__ = ["Drop", "PickUp", "drop_item", "feature"]


feature = Feature(
    "evidence",
    needs=["people", "skills_and_items", "occurrences"],
    rules=[leave_traces, find_traces],
    inputs=[Drop, PickUp],
    sections=[TRACES],
    snapshot_events=trace_events,
)
