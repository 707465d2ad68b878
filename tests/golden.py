"""The runs whose hashes are pinned for each simulation version. As a program, it adds those of a new version."""

import json
import sys
from pathlib import Path

import story
from towns import DAY, HOUR

from reachsim.api import Simulation
from reachsim.state.versions import SIMULATION_VERSION

FILE = Path(__file__).parent / "coordinator/golden.json"


def reference_workload(ticks):
    """As `reachsim run` plays it. The hash at the start, and after each quarter."""
    with Simulation(seed=1, focus=1) as town:
        hashes = [town.hash]
        for _ in range(4):
            town.step(ticks // 4)
            hashes.append(town.hash)
        return hashes


RUNS = {
    "story": lambda: story.expected()[::50],
    "hour": lambda: reference_workload(HOUR),
    "day": lambda: reference_workload(DAY),
}


def pinned():
    return json.loads(FILE.read_bytes())


if __name__ == "__main__":
    if str(SIMULATION_VERSION) in pinned():
        sys.exit(f"version {SIMULATION_VERSION} has its hashes; if the rules have changed, raise it")
    FILE.write_text(
        json.dumps(pinned() | {SIMULATION_VERSION: {name: run() for name, run in RUNS.items()}}, indent=2) + "\n"
    )
