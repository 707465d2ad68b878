"""What `run` has to tell at the end."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..api import Job, Mood, Person, Plan, Simulation, Whereabouts
from ..bench.timing import spread


def summarise(simulation: Simulation, tick_ms: Sequence[float]) -> dict[str, Any]:
    residents = simulation.table(Person)["home"] != 0
    plan, where, mood, job = (simulation.table(component)[residents] for component in (Plan, Whereabouts, Mood, Job))
    there = plan["place"] == where["place"]
    counts = np.bincount(plan["activity"][there], minlength=len(simulation.activities)).tolist()
    moods = np.percentile(mood["value"] if len(mood) else [0], [10, 50, 90]).round().astype(int).tolist()
    return {
        "tick": simulation.tick,
        "clock": simulation.clock,
        "hash": simulation.hash,
        "tiers": simulation.tiers._asdict(),
        "transitions": simulation.transitions._asdict(),
        "doing": {name: count for name, count in zip(simulation.activities, counts, strict=True) if count},
        "travelling": int((~there).sum()),
        "mood": dict(zip(("p10", "p50", "p90"), moods, strict=True)),
        "jobs": {
            "employed": int(job["employed"].sum()),
            "dismissed": int(((job["workplace"] != 0) & (job["employed"] == 0)).sum()),
        },
        "work": simulation.work,
        "tick_ms": spread(tick_ms),
        "worker_restarts": simulation.worker_restarts,
    }


def summary_rows(summary: dict[str, Any]) -> Iterator[tuple[str, str]]:
    def counts(numbers: dict[str, int]) -> str:
        return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in numbers.items())

    tiers = {name: count for name, count in summary["tiers"].items() if count or name != "over_budget"}
    doing = dict(sorted(summary["doing"].items(), key=lambda item: -item[1]))
    yield "Time", f"{summary['clock']} (tick {summary['tick']:,})"
    yield "Tiers", counts(tiers)
    yield "Transitions", counts(summary["transitions"])
    yield "Doing", f"{counts(doing)}; {summary['travelling']:,} on their way".lstrip("; ")
    yield "Mood", "median {p50:+,}; four in five are from {p10:+,} to {p90:+,}".format(**summary["mood"])
    yield "Jobs", counts(summary["jobs"])
    yield "Work done", counts(summary["work"])
    yield "Tick", ", ".join(f"{name} {ms:.2f} ms" for name, ms in summary["tick_ms"].items())
    if summary["worker_restarts"]:
        yield "Workers", f"{summary['worker_restarts']:,} replaced"
    yield "Hash", summary["hash"]
