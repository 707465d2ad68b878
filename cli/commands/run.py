"""`reachsim run`."""

import gc
from array import array
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from ...state.errors import BadInputError
from ...workers.starting import start_ahead
from .. import options
from ..output import complain, progress, say_json, say_rows
from ..stopping import interrupt_on_signals, stop_between_ticks
from .cluster import open_cluster


def run(
    ticks: Annotated[int | None, Option(help="How many more ticks.", show_default="one game-day")] = None,
    seed: options.Seed = None,
    pack: options.Pack = None,
    workers: options.Workers = None,
    listen_workers: options.ListenWorkers = None,
    keys: options.Keys = None,
    wait_for: Annotated[int, Option(metavar="N", help="Begin once so many of those have joined.")] = 0,
    active: options.Active = None,
    background: options.Background = None,
    saved: options.Frozen = None,
    focus: Annotated[int | None, Option(help="Built-in wandering characters.", show_default="1")] = None,
    game: options.Game = None,
    new_game: Annotated[bool, Option("--new-game", help="Keep the game in the user's data folder.")] = False,
    load: options.Load = None,
    upgrade: options.Upgrade = False,
    without_rule: options.WithoutRule = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save at the end.")] = None,
    record: Annotated[Path | None, Option(metavar="FILE", help="Write --columns and --events as CSV.")] = None,
    columns: Annotated[list[str] | None, Option(metavar="A,B", help="Such as mood.value, or all of job.")] = None,
    events: Annotated[list[str] | None, Option(metavar="A,B", help="The pack's events, or kinds of mail.")] = None,
    every: Annotated[int, Option(metavar="TICKS", help="How often --columns are sampled.")] = 100,
    checkpoints: options.Checkpoints = 25,
    checkpoint_ticks: options.CheckpointTicks = 600,
    autosave_ticks: options.AutosaveTicks = 3000,
    worker_timeout: options.WorkerTimeout = 5,
    paranoid: Annotated[bool, Option("--paranoid", help="Check every tick against a saved and reloaded copy.")] = False,
    json: options.Json = False,
) -> None:
    """Simulate without clients, as fast as possible."""
    start_ahead(workers := options.worker_count(workers))
    from ...api import Recording, Retention, Simulation
    from ...bench.timing import milliseconds, spread
    from ...coordinator.persistence.saves import save_target
    from ...state.clock import LAST_TICK, MINUTES_PER_DAY
    from ...state.features.inputs import whole
    from ...storage.game import has_begun
    from ..summary import summarise, summary_rows

    whole("ticks", ticks or 0, 0, LAST_TICK)
    if wait_for and not listen_workers:
        raise BadInputError("--wait-for needs --listen-workers")
    if game and new_game:
        raise BadInputError("give --game or --new-game, not both")
    if save and (save.parent.exists() or save.parent != game):
        save_target(save)  # better refused now than after the run
    if bool(record) != bool(columns or events):
        raise BadInputError(
            "--record goes with --columns, --events or both, such as --columns mood.value --events told"
        )
    interrupt_on_signals()
    with (
        open_cluster(listen_workers, keys) as cluster,
        progress() as report,
        Simulation(
            seed=seed,
            pack=pack,
            active=active,
            background=background,
            saved=saved,
            focus=1 if focus is None and not load and not (game and has_begun(game)) else focus,
            workers=workers,
            worker_timeout_s=worker_timeout,
            cluster=cluster,
            game=True if new_game else game,
            load=load,
            upgrade=upgrade,
            without_rules=without_rule or (),
            retention=Retention(checkpoints, checkpoint_ticks, autosave_ticks),
            paranoid=paranoid,
            progress=report,
        ) as simulation,
        Recording(simulation, record, _split(columns), _split(events), every) if record else nullcontext() as recording,
    ):
        if cluster and wait_for:
            report(f"Waiting for workers on port {cluster.port}", 0, wait_for)
            simulation.wait_for_workers(wait_for)
        gc.freeze()  # the compiler's objects are many, and a full collection of them takes a dozen ticks
        stopping, tick_ms = stop_between_ticks(), array("f")
        ticks = MINUTES_PER_DAY * simulation.ticks_per_minute if ticks is None else ticks
        while len(tick_ms) < ticks and not stopping.is_set():
            tick_ms.append(milliseconds(simulation.step))
            if recording:
                recording.note()
            if len(tick_ms) % 50 == 1 or len(tick_ms) == ticks or paranoid:
                report("Simulating", len(tick_ms), ticks)
        if save:
            simulation.save(save).result()
        ran = {"work": simulation.work, "tick_ms": spread(tick_ms), "worker_restarts": simulation.worker_restarts}
        summary = summarise(simulation) | ran | {"game": simulation.game, "limits": simulation.limits}
    if json:
        say_json(summary)
    else:
        say_rows(summary_rows(summary))
    if stopping.is_set():
        complain(f"stopped at tick {summary['tick']:,}")
        raise Exit(130)


def _split(lists: list[str] | None) -> list[str]:
    return [name.strip() for names in lists or () for name in names.split(",") if name.strip()]
