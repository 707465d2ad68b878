"""A world in a few lines, as `run` and `inspect` show it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..api.minds import Minds
from ..api.view import View
from ..state.limits import Policy, limit_named

_LIFE_COLUMNS = {"person": ["home"], "plan": ["place", "activity"], "mood": ["value"], "job": ["workplace", "employed"]}


def summarise(world: View) -> dict[str, Any]:
    minds = world.minds()
    reach = minds.reach()
    return {
        "seed": world.seed,
        "tick": world.tick,
        "clock": world.clock,
        "hash": world.hash,
        "tiers": world.tiers._asdict(),
        "transitions": world.transitions._asdict(),
        "facts": list(reach),
        "story": [claim for fact in reach if ":" not in fact for claim in _claims(minds, fact)],
        **_lives(world),
    }


def _lives(world: View) -> dict[str, Any]:
    """Each is None in a game that lacks the components of the `people` feature."""
    if not all(set(columns) <= set(world.components.get(name, ())) for name, columns in _LIFE_COLUMNS.items()):
        return dict.fromkeys(("doing", "travelling", "mood", "jobs"))
    residents = world.table("person")["home"] != 0
    plan, where, mood, job = (world.table(name)[residents] for name in ("plan", "whereabouts", "mood", "job"))
    there = plan["place"] == where["place"]
    counts = np.bincount(plan["activity"][there] + 1, minlength=len(world.activities) + 1).tolist()
    moods = np.percentile(mood["value"] if len(mood) else [0], [10, 50, 90]).round().astype(int).tolist()
    return {
        "doing": {name: count for name, count in zip(["idle", *world.activities], counts, strict=True) if count},
        "travelling": int((~there).sum()),
        "mood": dict(zip(("p10", "p50", "p90"), moods, strict=True)),
        "jobs": {
            "employed": int(job["employed"].sum()),
            "dismissed": int(((job["workplace"] != 0) & (job["employed"] == 0)).sum()),
        },
    }


def _claims(minds: Minds, fact: str) -> Iterator[dict[str, Any]]:
    holders = minds.holders(fact)
    for value in dict.fromkeys(holding.value for holding in holders):
        chains = [holding.chain for holding in holders if holding.value == value]
        yield {
            "fact": fact,
            "value": value,
            "text": minds.sentence(fact, value),
            "believers": len(chains),
            "second_hand": sum(len(chain) > 1 for chain in chains),
            "longest_chain": max(map(len, chains)),
            "is_a_lie": any(chain[-1].source == "lie" for chain in chains),
        }


def _limit_rows(hits: dict[str, int]) -> Iterator[tuple[str, str]]:
    if not hits:
        yield "Limits", "none was hit"
    heading = "Limits hit"
    for policy in reversed(Policy):
        if found := [f"{name} {times:,}" for name, times in hits.items() if limit_named(name).policy is policy]:
            yield heading, f"{', '.join(found)}: {policy.value}"
            heading = ""


def summary_rows(summary: dict[str, Any]) -> Iterator[tuple[str, str]]:
    def counts(numbers: dict[str, int]) -> str:
        return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in numbers.items())

    tiers = {name: count for name, count in summary["tiers"].items() if count or name != "over_budget"}
    yield "Time", f"{summary['clock']} (tick {summary['tick']:,})"
    yield "Tiers", counts(tiers)
    yield "Transitions", counts(summary["transitions"])
    if summary["doing"] is not None:
        doing = dict(sorted(summary["doing"].items(), key=lambda item: -item[1]))
        yield "Doing", f"{counts(doing)}; {summary['travelling']:,} on their way".lstrip("; ")
        yield "Mood", "median {p50:+,}; four in five are from {p10:+,} to {p90:+,}".format(**summary["mood"])
        yield "Jobs", counts(summary["jobs"])
    for number, claim in enumerate(summary["story"]):
        yield "" if number else "Story", f"{claim['text']} [{claim['fact']}]" + ", spread by a liar" * claim["is_a_lie"]
        yield "", "  {believers:,} believe it, {second_hand:,} of them at second hand".format(**claim)
    if events := Counter(fact.partition(":")[0] for fact in summary["facts"] if ":" in fact):
        yield "Talked of", counts(events)
    if "tick_ms" in summary:
        yield "Work done", counts(summary["work"])
        yield "Tick", ", ".join(f"{name} {ms:.2f} ms" for name, ms in summary["tick_ms"].items())
    if "limits" in summary:
        yield from _limit_rows(summary["limits"])
    if summary.get("worker_restarts"):
        yield "Workers", f"{summary['worker_restarts']:,} replaced"
    if summary.get("game"):
        yield "Game", str(summary["game"])
    yield "Hash", f"{summary['hash']} (seed {summary['seed']})"
