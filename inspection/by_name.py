"""Components of the shipped features that the inspector's own views show, if the game has them."""

from ..state.characters import WALKING
from ..state.tables.components import Component, stand_in
from ..state.tables.layout import Batch
from ..state.tables.records import Array

# Blank stand-ins, with the columns that are read here.
_READ = {
    "mood": {"value": 0},
    "plan": {"place": 0, "activity": WALKING},
}


def rows_named(batch: Batch, name: str) -> Array:
    found = component_named(batch, name, *_READ[name])
    return (
        batch[found]
        if found
        else stand_in(name, [[column, 8, default] for column, default in _READ[name].items()]).array(len(batch.ids))
    )


def component_named(batch: Batch, name: str, *columns: str) -> type[Component] | None:
    """None too if it lacks one of `columns`: another game may use the name for something else."""
    found = next((component for component in batch.layout.spans if component.stored_name == name), None)
    return found if found and set(columns) <= set(found.dtype.names or ()) else None
