"""The reference workload, stepped for as many ticks as each line of input says. It answers each with a line of JSON.

It is run as a script, against any commit, so it uses only what the first release made public.
"""

import gc
import json
import sys
import time

from reachsim.api import Simulation


def main() -> None:
    with Simulation(seed=int(sys.argv[1]), workers=2, focus=1) as simulation:
        gc.freeze()
        for line in sys.stdin:
            tick_ms = []
            for _ in range(int(line)):
                began = time.perf_counter()
                simulation.step()
                tick_ms.append(1000 * (time.perf_counter() - began))
            print(json.dumps({"tick_ms": tick_ms, "work": simulation.work}), flush=True)


if __name__ == "__main__":
    main()
