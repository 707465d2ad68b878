"""Run it with `pytest`. A sandbox compiles nothing, so it takes no time."""

from pathlib import Path

from reachsim.api.testing import Sandbox


def test_only_those_at_work_are_paid() -> None:
    hamlet = Sandbox("earn", pack=Path(__file__).parent)
    job = {"workplace": hamlet.place("mill")}
    worker, idler = hamlet.add("mill", job=job), hamlet.add("cottages", job=job)
    hamlet.minutes(60)
    assert hamlet.get(worker, "purse").coins == 3
    assert hamlet.get(idler, "purse").coins == 0
