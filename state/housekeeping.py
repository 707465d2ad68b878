"""What a process that is ours alone does before it imports anything large."""

import gc
import os
from typing import BinaryIO


def collect_seldom() -> None:
    """The compiler makes very many objects that last. This takes a tenth off every start, and off compiling."""
    gc.set_threshold(50_000, 20, 100)


def take_lifeline() -> BinaryIO:
    """The pipe from the parent, moved off standard input: Windows cannot load a library while a thread reads that."""
    lifeline, nothing = os.fdopen(os.dup(0), "rb"), os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return lifeline
