"""`reachsim loadtest`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from ...state.errors import BadInputError
from .. import options
from ..output import complain, progress, say, say_json, say_rows
from ..secrets import PASSWORD, secret
from ..stopping import interrupt_on_signals
from . import admin


def _limit(metavar: str, help: str) -> Any:
    return Option(min=0, metavar=metavar, help=f"Exit with 1 if {help} is above this.")


def loadtest(
    bots: Annotated[int, Option(min=1, max=1000, help="How many play at once.")] = 8,
    seconds: Annotated[float, Option(min=1, max=86_400, help="The default is a game-hour.")] = 60,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a report, with plots.")] = None,
    max_tick_p99: Annotated[float | None, _limit("MS", "the 99th percentile tick")] = None,
    max_input_p99: Annotated[float | None, _limit("MS", "that of input to snapshot")] = None,
    max_overruns: Annotated[float | None, _limit("PERCENT", "the share of ticks that overrun")] = None,
    max_memory: Annotated[float | None, _limit("MB", "the server's memory")] = None,
    max_bandwidth: Annotated[float | None, _limit("KB/S", "what each bot is sent")] = None,
    seed: options.Seed = None,
    pack: options.Pack = None,
    workers: options.Workers = None,
    active: options.Active = None,
    background: options.Background = None,
    saved: options.Frozen = None,
    focus: Annotated[int | None, Option(help="Built-in wandering characters.", show_default="1")] = None,
    tps: Annotated[float | None, Option(min=1, max=1000, help="Ticks a second.", show_default="10")] = None,
    server: Annotated[str | None, Option(metavar="HOST:PORT", help="Test this server, and start none.")] = None,
    ready_file: Annotated[Path | None, Option(metavar="FILE", help="Or the server that wrote this.")] = None,
    token_file: admin.TokenFile = None,
    password_file: Annotated[Path | None, Option(metavar="FILE", help=f"Its password; or set {PASSWORD}.")] = None,
    tls_ca: admin.TlsCa = None,
    json: options.Json = False,
) -> None:
    """Have bots walk and talk on a server, and report how it holds up."""
    from ...bench.loadtest.findings import Thresholds, figures_of, processes_of
    from ...bench.loadtest.load import Target, own_server, run_trial
    from ...bench.loadtest.report import report_page

    if html and (html.is_dir() or not html.parent.is_dir()):
        raise BadInputError(f"{html} cannot be written: it must be a file in a folder that exists")
    sizes = {"active": active, "background": background, "saved": saved, "focus": focus}
    target = None
    if server or ready_file:
        if given := [name for name, value in (sizes | {"workers": workers, "tps": tps}).items() if value is not None]:
            raise BadInputError(f"--{given[0]} is for a server that the test starts, and not for one that is running")
        target = Target(*admin.reach(server, ready_file, token_file, tls_ca), secret(password_file, PASSWORD))
    world = sizes | {"seed": seed, "pack": pack, "focus": 1 if focus is None else focus}
    interrupt_on_signals()
    with (
        progress() as report,
        nullcontext(target)
        if target
        else own_server(bots, options.worker_count(workers), tps or 10, report, **world) as target,
        admin.explaining(target.address),
    ):
        trial = run_trial(target, bots, seconds, seed or 1, report)
    figures = figures_of(trial, Thresholds(max_tick_p99, max_input_p99, max_overruns, max_memory, max_bandwidth))
    passed, processes = all(figure.met for figure in figures), processes_of(trial)
    for why in dict.fromkeys(trial.dropped):
        complain(f"warning: a bot was lost: {why}")
    if json:
        say_json({figure.key: figure.as_data() for figure in figures} | {"processes": processes, "passed": passed})
    else:
        say_rows((figure.title, figure.shown, figure.verdict) for figure in figures)
        say("")
        costs = ((row["process"], f"{row['cpu_percent']:.0f}%", f"{row['memory_mb']:,.0f} MB") for row in processes)
        say_rows([("Process", "CPU", "Memory"), *costs])
    if html:
        html.write_text(report_page(trial, figures), "utf-8")
    if not passed:
        raise Exit(1)
