"""When the tiers and the loaded ground are reviewed, and the work that this leaves for the workers."""

import numpy as np

from ...state.characters import Control
from ...state.features.inputs import Input
from ...workers.messages import Tasks
from ..characters import Characters
from ..inputs.types import Join, Leave, Release, SetBudgets, Tag, Take
from ..mail.queue import PostOffice
from ..terrain.chunk_streaming import chunks_to_fill, load_for_foci
from ..terrain.district_planning import begin_district, next_slice
from ..terrain.ground import Ground
from .active import returning_rows, review_active
from .anchors import find_anchors
from .background import review_background

_RETIERING = Join, Take, Release, Leave, Tag, SetBudgets


def retier(characters: Characters, ground: Ground, post: PostOffice, inputs: list[Input]) -> Tasks:
    """The tiers and the loaded ground are reviewed every few ticks, and at once when hurried."""
    ledger, tick, hurried = characters.ledger, characters.tick, _is_hurried(characters, inputs)
    every = characters.context.tiers.review_ticks
    active_due = hurried or tick % every == every // 2  # so that no tick bears both
    background_due = hurried or ledger.unsettled or tick % (2 * every) == 0
    thaws: list[tuple[int, bytes | None]] = []
    if hurried:
        load_for_foci(characters, ground)
    if active_due or background_due:
        anchors = find_anchors(characters, ground)
        if active_due:
            review_active(characters, ground, anchors)
        if background_due:
            thaws, frontier_tiles = review_background(characters, anchors)
            begin_district(characters, ground, anchors, frontier_tiles)
    streaming, planning = active_due or ledger.unfilled, ledger.planning
    chunks, job = chunks_to_fill(characters, ground) if streaming else [], next_slice(characters) if planning else None
    if background_due or streaming or planning:
        characters.world.commit()
    return Tasks(thaws, returning_rows(characters), post.queue.take_due().tobytes(), job, chunks)


def _is_hurried(characters: Characters, inputs: list[Input]) -> bool:
    """Whether what the tiers gather around has changed at a stroke."""
    has_landed = np.count_nonzero(characters.active.column(Control)["landed"] == characters.tick)
    return bool(has_landed) or any(isinstance(item, _RETIERING) for item in inputs)
