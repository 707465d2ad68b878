"""`reachsim run`."""

import gc
import signal
import threading
import time
from array import array
from typing import Annotated

from typer import Exit, Option

from .options import Json, Pack, Seed, Workers, worker_count
from .output import complain, progress, say_json, say_rows


def run(
    ticks: Annotated[int | None, Option(help="How many more ticks.", show_default="one game-day")] = None,
    seed: Seed = None,
    pack: Pack = None,
    workers: Workers = None,
    active: Annotated[int | None, Option(help="The Active tier's budget.", show_default="80")] = None,
    background: Annotated[int | None, Option(help="The Background tier's budget.", show_default="2000")] = None,
    saved: Annotated[int | None, Option(help="The frozen population at the start.", show_default="10000")] = None,
    focus: Annotated[int | None, Option(help="Built-in wandering characters.", show_default="1")] = None,
    json: Json = False,
) -> None:
    """Simulate without clients, as fast as possible."""
    from ..api import Simulation
    from ..coordinator.inputs import whole
    from ..state.clock import LAST_TICK, MINUTES_PER_DAY
    from .summary import summarise, summary_rows

    whole("ticks", ticks or 0, 0, LAST_TICK)
    options = {"seed": seed, "pack": pack, "active": active, "background": background, "saved": saved, "focus": focus}
    given = {"focus": 1} | {name: value for name, value in options.items() if value is not None}
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with progress() as report, Simulation(**given, workers=worker_count(workers), progress=report) as simulation:  # type: ignore[arg-type]
        gc.freeze()  # the compiler's objects are many, and a full collection of them takes a dozen ticks
        stopping, tick_ms = _stop_between_ticks(), array("f")
        ticks = MINUTES_PER_DAY * simulation.ticks_per_minute if ticks is None else ticks
        while len(tick_ms) < ticks and not stopping.is_set():
            began = time.perf_counter()
            simulation.step()
            tick_ms.append(1000 * (time.perf_counter() - began))
            if len(tick_ms) % 50 == 1 or len(tick_ms) == ticks:
                report("Simulating", len(tick_ms), ticks)
        summary = summarise(simulation, tick_ms)
    if json:
        say_json(summary)
    else:
        say_rows(summary_rows(summary))
    if stopping.is_set():
        complain(f"stopped at tick {summary['tick']:,}")
        raise Exit(130)


def _stop_between_ticks() -> threading.Event:
    """The first Ctrl-C lets the tick finish, and a second does not wait."""
    stopping = threading.Event()

    def stop(*_: object) -> None:
        stopping.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    return stopping
