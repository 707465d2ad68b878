"""Computes a tick a second time, from a save and with cold caches. They differ only if some state is hidden."""

import io
from contextlib import closing
from itertools import islice

from ...state.errors import RunError
from ...state.features.inputs import Input
from ...storage.saves import read_save, write_save
from ..cluster.dispatch import Dispatcher
from ..cluster.fleet import EmptyFleet
from ..inputs.types import Refusal
from ..tick import Coordinator
from .save_diff import differences
from .saves import copy_state, restore_copy


def step_twice(coordinator: Coordinator, inputs: list[Input]) -> list[Refusal]:
    original, stream = coordinator.authority, io.BytesIO()
    state = copy_state(original)
    original.flush(lambda records: write_save(stream, state, records)).result()
    stream.seek(0)
    copy = restore_copy(original.book, *read_save(stream, "the copy"), "the copy")
    with closing(copy.store):
        dispatcher = Dispatcher(EmptyFleet(), original.book, 1)
        refusals = coordinator.step(inputs)
        Coordinator(copy, dispatcher).step(inputs)
        if copy.hash != original.hash:
            found = "; ".join(map(str, islice(differences(original, copy), 3)))
            raise RunError(f"tick {original.tick:,} comes out differently from a saved and reloaded copy: {found}")
    return refusals
