"""`reachsim census`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from ...workers.starting import start_ahead
from .. import options
from ..output import progress, say_json, say_rows
from ..stopping import interrupt_on_signals


def census(
    days: Annotated[int, Option(min=1, max=1000, metavar="N", help="How many game-days.")] = 7,
    seed: options.Seed = None,
    pack: options.Pack = None,
    workers: options.Workers = None,
    active: options.Active = None,
    background: options.Background = None,
    saved: options.Frozen = None,
    focus: Annotated[int, Option(help="Built-in wandering characters.")] = 1,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save at the end.")] = None,
    json: options.Json = False,
) -> None:
    """Run a new game as `run` does, and report how its people live."""
    start_ahead(workers := options.worker_count(workers))
    from ...api import Simulation
    from ...coordinator.persistence.saves import save_target
    from ...inspection.census import take_census

    if save:
        save_target(save)
    interrupt_on_signals()
    counts: dict[str, Any] = {"active": active, "background": background, "saved": saved, "focus": focus}
    with (
        progress() as report,
        Simulation(seed=seed, pack=pack, workers=workers, progress=report, **counts) as simulation,
    ):
        found = take_census(simulation, days, report)
        if save:
            simulation.save(save).result()
    if json:
        say_json(found)
    else:
        say_rows(_rows(found))


def _rows(found: dict[str, Any]) -> Iterator[tuple[str, str]]:
    for section, figures in found.items():
        title = section.title()
        for name, value in figures.items() if isinstance(figures, dict) else [("", figures)]:
            for text in value if name == "cafe_sample" else [_text(value)]:
                yield title, f"{name.replace('_', ' ')}: {text}" if name else text
                title = ""


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name.replace('_', ' ')} {_text(one)}" for name, one in value.items())
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return (
        "-"
        if value is None
        else f"{value:,.3g}"
        if isinstance(value, float) and value < 100
        else f"{value:,.0f}"
        if isinstance(value, float)
        else str(value)
    )
