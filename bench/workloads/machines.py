"""The four Background machines in one process, in turns with a Mesa model of them."""

import gc
from importlib.util import find_spec
from typing import TYPE_CHECKING

from ...api import BUILT_IN_RULES, BadInputError, Bond, RunError, Simulation
from ...api.view import authority_of
from ...coordinator.host import Progress
from ...state.tables.records import plain_rows
from ..timing import Figure, milliseconds, work_figures

if TYPE_CHECKING:
    from .peer import Town

_RULES = "birth", "schedule", "travel", "job", "relationships", "mood"
_TURN_TICKS = 50


def against_mesa(seed: int, ticks: int, report: Progress, people: int = 20_000) -> list[Figure]:
    if not find_spec("mesa"):
        raise BadInputError("this benchmark compares with Mesa: pip install 'reachsim[bench]'")
    from .peer import Town

    rules, ours_ms, theirs_ms = [rule for rule in BUILT_IN_RULES if rule.name in _RULES], 0.0, 0.0
    with Simulation(seed=seed, rules=rules, active=0, background=people, saved=0, progress=report) as simulation:
        town = Town(simulation)
        gc.freeze()
        runner = authority_of(simulation).runner
        before = runner.rule_seconds
        for done in range(0, ticks, _TURN_TICKS):
            report("Against Mesa", done, ticks)
            turn = range(min(_TURN_TICKS, ticks - done))
            ours_ms += sum(milliseconds(simulation.step) for _ in turn)
            theirs_ms += sum(milliseconds(town.step) for _ in turn)
        work, machines_ms = simulation.work, 1000 * (runner.rule_seconds - before)
        if strays := _differing(simulation, town):
            raise RunError(f"the Mesa model has come to another state for {len(strays):,} people, such as {strays[0]}")
    return [
        Figure(
            "mesa_ms", f"Mesa, {people:,} people: mean of {ticks:,} ticks to the same state", theirs_ms / ticks, " ms"
        ),
        Figure("machines_ms", "The four machines here", machines_ms / ticks, " ms"),
        Figure("machines_speedup", "Faster than Mesa by", theirs_ms / machines_ms, "×", at_least=100),
        Figure(
            "machines_tick_speedup",
            "With the rest of the tick: mail, diffs, hash, tiers",
            theirs_ms / ours_ms,
            "×",
            at_least=25,
        ),
        *work_figures("machines_", work, ticks),
    ]


def _differing(simulation: Simulation, town: "Town") -> list[int]:
    from .peer import COMPARED

    table = authority_of(simulation).characters.background
    ours = {name: plain_rows(table.column(kind)) for name, kind in COMPARED.items()}
    ours["bonds"] = list(map(plain_rows, table.column(Bond)))
    return [
        who
        for slot, who in enumerate(table.ids.tolist())
        if any(rows[slot] != getattr(town.residents[who], name) for name, rows in ours.items())
    ]
