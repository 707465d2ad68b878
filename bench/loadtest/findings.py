"""A load test's measurements, boiled down and held against the user's thresholds."""

from itertools import pairwise
from statistics import fmean
from typing import Any, NamedTuple

from ..timing import Figure, spread, work_figures
from .load import Trial


class Thresholds(NamedTuple):
    tick_p99_ms: float | None = None
    input_p99_ms: float | None = None
    overrun_percent: float | None = None
    memory_mb: float | None = None
    kb_per_second: float | None = None
    least_tps: float | None = None


def figures_of(trial: Trial, limits: Thresholds) -> list[Figure]:
    rows, first, last = [row for _, row in trial.ticks], trial.samples[0], trial.samples[-1]
    seconds, memory = (
        last.second - first.second,
        max(sum(series) for series in zip(*memory_mb(trial).values(), strict=True)),
    )
    down, up = (n / seconds / trial.bots / 1000 for n in (last.received - first.received, last.sent - first.sent))
    overruns = 100 * fmean(row["overran"] for row in rows)
    return [
        Figure("bots", f"Bots, for {seconds:.0f} s", trial.bots),
        Figure("dropped_bots", "Lost on the way", len(trial.dropped), at_most=0),
        Figure("ticks_per_second", f"Ticks a second, of {trial.tps:g}", len(rows) / seconds, at_least=limits.least_tps),
        Figure("overrun_percent", "Overruns", overruns, "%", limits.overrun_percent),
        *_percentiles("tick", "Tick", [row["tick_ms"] for row in rows], limits.tick_p99_ms),
        *_percentiles("input", "Input to snapshot", [ms for _, ms in trial.delays], limits.input_p99_ms),
        Figure("down_kb_per_second", "To each bot", down, " kB/s", limits.kb_per_second),
        Figure("up_kb_per_second", "From each bot", up, " kB/s"),
        Figure("memory_mb", "Memory of the server's processes, peak", memory, " MB", limits.memory_mb),
        Figure("inputs", "Inputs answered", len(trial.delays), at_least=None if limits.input_p99_ms is None else 1),
        Figure("active", "  Active NPCs, mean", fmean(row["tiers"]["active"] for row in rows)),
        Figure("background", "  Background NPCs, mean", fmean(row["tiers"]["background"] for row in rows)),
        *work_figures("", trial.work, len(rows)),
    ]


def processes_of(trial: Trial) -> list[dict[str, Any]]:
    spans = [after.second - before.second for before, after in pairwise(trial.samples)]
    cpu, memory = cpu_percent(trial), memory_mb(trial)
    return [{"process": name, "cpu_percent": fmean(cpu[name], spans), "memory_mb": max(memory[name])} for name in cpu]


def memory_mb(trial: Trial) -> dict[str, list[float]]:
    return {name: [size / 1e6 for size in sizes] for name, sizes in _by_process(trial, "memory_bytes").items()}


def cpu_percent(trial: Trial) -> dict[str, list[float]]:
    """Of one core, between each two samples."""
    moments = [sample.second for sample in trial.samples]
    return {
        name: [
            100 * max(0, more - less) / (end - start)
            for (start, less), (end, more) in pairwise(zip(moments, used, strict=True))
        ]
        for name, used in _by_process(trial, "cpu_seconds").items()
    }


def _by_process(trial: Trial, key: str) -> dict[str, list[float]]:
    samples = [{row["process"]: row[key] for row in sample.processes} for sample in trial.samples]
    return {name: [sample.get(name, 0) for sample in samples] for name in {name: 0 for one in samples for name in one}}


def _percentiles(key: str, title: str, times_ms: list[float], most_p99: float | None) -> list[Figure]:
    return [
        Figure(f"{key}_{name}_ms", f"{title}, {name}", ms, " ms", most_p99 if name == "p99" else None)
        for name, ms in spread(times_ms).items()
    ]
