"""Outlets: the buffers that rules write letters, causes and orders into, since a kernel cannot allocate.

A step's allowance grows with the mail that it reads and the crowd that it sees, so only a runaway rule uses it up.
What is over it is written to a spare record, and counted.
"""

from typing import Any

import numpy as np

from ..compiling.kernels import kernel
from ..tables.records import Ints, Record, sparse_zeros

# The places in an outlet's `counts`.
WRITTEN, LEFT, LAST_SPAWNED, ALLOWANCE, BATCH_ALLOWANCE, REFUSED = range(6)

_LEAST_ALLOWANCE = 16_384
RECORDS_A_LETTER = 16


def allowance_for(letters: int) -> int:
    """For a step that may have so many letters to answer."""
    return _LEAST_ALLOWANCE + RECORDS_A_LETTER * letters


def new_outlet(outlet: type, record: type[Record], room: int) -> Any:
    return outlet(sparse_zeros((room,), record.dtype), np.zeros(REFUSED + 1, np.int64))


@kernel
def next_record(counts: Ints) -> int:
    """Where to write: the spare, which comes last, once the allowance is used up."""
    if counts[LEFT] == 0:
        counts[REFUSED] += 1
        return -1
    counts[LEFT] -= 1
    counts[WRITTEN] += 1
    return int(counts[WRITTEN]) - 1
