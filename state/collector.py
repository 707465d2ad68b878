"""Python's garbage collector, in processes that are ours alone. The compiler makes very many objects that last."""

import gc


def collect_seldom() -> None:
    """Before importing the engine. This takes a tenth off every start, and off compiling."""
    gc.set_threshold(50_000, 20, 100)
