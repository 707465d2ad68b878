"""The bundle's program. It is the `reachsim` command, and stands in for Python when the server starts its children."""

import os
import runpy
import sys
from pathlib import Path

home = Path(sys.executable).resolve().parent
os.environ |= {"NUMBA_CPU_NAME": "generic", "REACHSIM_CACHE": str(home)}
if (home / "pack").is_dir():
    os.environ.setdefault("REACHSIM_PACK", str(home / "pack"))

module = "reachsim.cli"
if sys.argv[1:3] == ["-P", "-m"] and sys.argv[3:4] in (["reachsim.workers"], ["reachsim.gateway"]):
    module, sys.argv[1:] = sys.argv[3], []
runpy.run_module(module, run_name="__main__")
