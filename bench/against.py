"""Benchmarks that take turns with another commit of this repository, on the same machine and the same libraries."""

import json
import os
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from ..coordinator.host import Progress
from ..state.errors import BadInputError, RunError
from .timing import Figure, spread

RELEASE = "a5fe5a0"
_SHARES_OF_RELEASE = {"tick_ms": 0.75, "crowd_tick_mean_ms": 0.5, "city_memory_mb": 1}
_TURN_TICKS = 100
_REST_S = 0.02  # for the last side's workers to stop spinning


class Commit(NamedTuple):
    name: str
    environment: dict[str, str]  # in which `reachsim` is its code


@contextmanager
def checked_out(commit: str) -> Iterator[Commit]:
    name = _git("rev-parse", "--verify", "--short=7", "--end-of-options", f"{commit}^{{commit}}").decode().strip()
    with TemporaryDirectory(prefix="reachsim-") as folder:
        zipfile.ZipFile(BytesIO(_git("archive", "--format=zip", "--prefix=reachsim/", name))).extractall(folder)
        yield Commit(name, os.environ | {"PYTHONPATH": folder})


def against(other: Commit, benchmark: str, seed: int, ticks: int, report: Progress) -> list[Figure]:
    sides = [dict(os.environ), other.environment]
    if benchmark == "reference":
        ours, theirs = _tick_by_tick(sides, seed, ticks, report)
    else:
        ours, theirs = _run_by_run(sides, benchmark, seed, ticks, report)
    targets = _SHARES_OF_RELEASE if other.name.startswith(RELEASE) else {}
    titles = {key: f"{key}: {ours[key]:,.2f} against {theirs[key]:,.2f}" for key in ours if theirs.get(key)}
    return [Figure(f"{key}_ratio", titles[key], ours[key] / theirs[key], "×", targets.get(key)) for key in titles]


def _tick_by_tick(sides: list[dict[str, str]], seed: int, ticks: int, report: Progress) -> list[dict[str, float]]:
    line = [sys.executable, "-P", str(Path(__file__).with_name("stepped_on_request.py")), str(seed)]
    tick_ms: list[list[float]] = [[] for _ in sides]
    with ExitStack() as stack:
        report("Starting both", 0, 1)
        children = [
            stack.enter_context(
                subprocess.Popen(line, bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=side)
            )
            for side in sides
        ]
        answers = [_step(child, 0) for child in children]
        for done in range(0, ticks, _TURN_TICKS):
            report("Taking turns", done, ticks)
            answers = [_step(child, min(_TURN_TICKS, ticks - done)) for child in children]
            for times, answer in zip(tick_ms, answers, strict=True):
                times += answer["tick_ms"]
    return [
        {"tick_ms": times["mean"], "p99_tick_ms": times["p99"]}
        | {name: count / ticks for name, count in answer["work"].items()}
        for times, answer in zip(map(spread, tick_ms), answers, strict=True)
    ]


def _step(child: subprocess.Popen[bytes], ticks: int) -> Any:
    assert child.stdin
    assert child.stdout
    time.sleep(_REST_S)
    with suppress(OSError):  # it has died, and so gives no answer
        child.stdin.write(b"%d\n" % ticks)
    if not (answer := child.stdout.readline()):
        raise RunError("the reference workload has failed on one side")
    return json.loads(answer)


def _run_by_run(
    sides: list[dict[str, str]], benchmark: str, seed: int, ticks: int, report: Progress
) -> list[dict[str, float]]:
    """Each side runs its own version twice, in an order that cancels a steady drift."""
    options = ["bench", benchmark, "--json", "--seed", str(seed), "--ticks", str(ticks)]
    runs: list[list[dict[str, Any]]] = [[] for _ in sides]
    for done, side in enumerate((0, 1, 1, 0)):
        report("Taking turns", done, 4)
        ran = subprocess.run(
            [sys.executable, "-P", "-m", "reachsim.cli", *options], env=sides[side], capture_output=True
        )
        if "error" in (figures := json.loads(ran.stdout or '{"error": ""}')):
            raise RunError(f"`bench {benchmark}` has failed on one side: {ran.stderr.decode(errors='replace').strip()}")
        runs[side].append(figures)
    return [{key: fmean((one[key]["value"], two[key]["value"])) for key in one if key in two} for one, two in runs]


def _git(*arguments: str) -> bytes:
    done = subprocess.run(["git", "--git-dir", Path(__file__).parents[1] / ".git", *arguments], capture_output=True)
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip()
        raise BadInputError(f"--against needs a clone of reachsim that has the commit: {cause}")
    return done.stdout
