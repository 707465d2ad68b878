"""Working space for world rules, which cannot allocate."""

from typing import NamedTuple

import numpy as np

from ..tables.hash_map import new_index
from ..tables.records import Grid, Ints


class Scratch(NamedTuple):
    """Each has room for every Active character. What they hold when a rule starts means nothing."""

    lookup: Grid
    numbers: Ints


def new_scratch(room: int) -> Scratch:
    return Scratch(new_index(room), np.zeros(room, np.int64))
