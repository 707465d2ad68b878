"""`reachsim run`."""

import gc
import signal
import threading
from array import array
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from ..state.errors import BadInputError
from .options import Json, Pack, Seed, Workers, worker_count
from .output import complain, progress, say_json, say_rows

_ENDINGS = [name for name in signal.Signals if name.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def run(
    ticks: Annotated[int | None, Option(help="How many more ticks.", show_default="one game-day")] = None,
    seed: Seed = None,
    pack: Pack = None,
    workers: Workers = None,
    active: Annotated[int | None, Option(help="The Active tier's budget.", show_default="80")] = None,
    background: Annotated[int | None, Option(help="The Background tier's budget.", show_default="2000")] = None,
    saved: Annotated[int | None, Option(help="The frozen population at the start.", show_default="10000")] = None,
    focus: Annotated[int | None, Option(help="Built-in wandering characters.", show_default="1")] = None,
    game: Annotated[Path | None, Option(metavar="DIR", help="Keep the game in this folder, or resume it.")] = None,
    new_game: Annotated[bool, Option("--new-game", help="Keep the game in the user's data folder.")] = False,
    load: Annotated[Path | None, Option(metavar="FILE", help="Start from a save.")] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save at the end.")] = None,
    checkpoints: Annotated[int, Option(help="How many checkpoints a game keeps, with their journal.")] = 25,
    checkpoint_ticks: Annotated[int, Option(help="Ticks between checkpoints.")] = 600,
    autosave_ticks: Annotated[int, Option(help="Ticks between autosaves; 0 for none.")] = 3000,
    worker_timeout: Annotated[float, Option(metavar="SECONDS", help="After which a worker is replaced.")] = 5,
    paranoid: Annotated[bool, Option("--paranoid", help="Check every tick against a saved and reloaded copy.")] = False,
    json: Json = False,
) -> None:
    """Simulate without clients, as fast as possible."""
    from ..api import Retention, Simulation
    from ..bench.timing import milliseconds, spread
    from ..coordinator.inputs import whole
    from ..coordinator.snapshots import save_target
    from ..state.clock import LAST_TICK, MINUTES_PER_DAY
    from ..storage.game import has_begun
    from .summary import summarise, summary_rows

    whole("ticks", ticks or 0, 0, LAST_TICK)
    if game and new_game:
        raise BadInputError("give --game or --new-game, not both")
    if save and (save.parent.exists() or save.parent != game):
        save_target(save)  # better refused now than after the run
    for name in _ENDINGS:
        signal.signal(name, signal.default_int_handler)
    with (
        progress() as report,
        Simulation(
            seed=seed,
            pack=pack,
            active=active,
            background=background,
            saved=saved,
            focus=1 if focus is None and not load and not (game and has_begun(game)) else focus,
            workers=worker_count(workers),
            worker_timeout_s=worker_timeout,
            game=True if new_game else game,
            load=load,
            retention=Retention(checkpoints, checkpoint_ticks, autosave_ticks),
            paranoid=paranoid,
            progress=report,
        ) as simulation,
    ):
        gc.freeze()  # the compiler's objects are many, and a full collection of them takes a dozen ticks
        stopping, tick_ms = _stop_between_ticks(), array("f")
        ticks = MINUTES_PER_DAY * simulation.ticks_per_minute if ticks is None else ticks
        while len(tick_ms) < ticks and not stopping.is_set():
            tick_ms.append(milliseconds(simulation.step))
            if len(tick_ms) % 50 == 1 or len(tick_ms) == ticks or paranoid:
                report("Simulating", len(tick_ms), ticks)
        if save:
            simulation.save(save).result()
        ran = {"work": simulation.work, "tick_ms": spread(tick_ms), "worker_restarts": simulation.worker_restarts}
        summary = summarise(simulation) | ran | {"game": simulation.game}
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

    for name in _ENDINGS:
        signal.signal(name, stop)
    return stopping
