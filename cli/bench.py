"""`reachsim bench`."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from .options import Json, Seed
from .output import progress, say_json, say_rows


def bench(
    ticks: Annotated[int, Option(min=1, help="The targets are for a game-day.")] = 14_400,
    seed: Seed = None,
    pack: Annotated[Path | None, Option(metavar="DIR", help="Measure only what this pack adds to a tick.")] = None,
    at_most: Annotated[float | None, Option(metavar="PERCENT", help="The target for --pack.")] = None,
    json: Json = False,
) -> None:
    """Measure ticks, travel, saves, recovery, knowledge, play and the inspector. Exits with 1 on a missed target."""
    from ..bench.brawl import cost_of_a_brawl
    from ..bench.durability import cost_of_durability
    from ..bench.inspector import cost_of_inspecting
    from ..bench.journey import cost_of_a_journey
    from ..bench.memory import memory_of_a_run
    from ..bench.minds import cost_of_knowledge
    from ..bench.network import cost_of_playing
    from ..bench.packs import cost_of_pack
    from ..bench.reference import reference_workload

    seed = 1 if seed is None else seed
    with progress() as report:
        if pack:
            figures = cost_of_pack(pack, seed, ticks, at_most, report)
        else:
            figures = reference_workload(seed, ticks, report)
            figures += memory_of_a_run(seed, ticks, report)
            figures += cost_of_a_journey(seed, min(ticks // 720, 20), report)
            figures += cost_of_a_brawl(seed, min(ticks, 600), report)
            figures += cost_of_durability(seed, min(ticks, 6000), report)
            figures += cost_of_knowledge(seed, min(ticks, 3000), report)
            figures += cost_of_playing(seed, min(max(ticks, 100), 1200), report)
            figures += cost_of_inspecting(seed, min(ticks, 4800), min(ticks, 600), report)
    if json:
        say_json({figure.key: figure.as_data() for figure in figures})
    else:
        say_rows((figure.title, figure.shown, figure.verdict) for figure in figures)
    if not all(figure.met for figure in figures):
        raise Exit(1)
