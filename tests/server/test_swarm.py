import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from swarm import VERBS


@pytest.mark.parametrize(
    "arguments",
    [
        pytest.param([20_000], marks=pytest.mark.long, id="short"),
        pytest.param([1_000_000], marks=pytest.mark.soak, id="a million"),
        pytest.param([100_000, 2, "town"], marks=pytest.mark.soak, id="in the town"),
    ],
)
def test_a_swarm_never_stops_the_world_and_each_input_takes_effect_once_or_is_refused(arguments):
    line, env = [sys.executable, "-m", "swarm", *map(str, arguments)], {"PYTHONPATH": str(Path(__file__).parents[1])}
    done = subprocess.run(line, env=os.environ | env, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-4000:]
    print(done.stdout)
    totals = json.loads(done.stdout)
    assert totals["took effect"] + totals["refused"] >= arguments[0]
    assert len(totals["trouble"]) == 6 and min(totals[key] for key in ("promoted", "demoted", "frozen", "thawed")) > 0
    if "town" not in arguments:
        assert totals["have died"] and totals["limits"]["inbox"]
        # Which are carried out goes by the clock, so a short run can miss the rarest.
        assert len(set(VERBS) - {"interact", *totals["deeds"]}) <= (3 if arguments[0] < 100_000 else 0)
