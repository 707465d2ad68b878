"""Makes a wheel that carries the engine's kernels, compiled for any processor of this kind.

They serve this system, this version of Python and this Numba. Any other compiles its own, as from a clone.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import reachsim.api
from reachsim.state.compiling.cache import SHIPPED

PACKAGE = Path(reachsim.api.__file__).parents[1]
LITTER = shutil.ignore_patterns("__pycache__", ".*")
_COMPILE = """
from reachsim.api import Simulation
from reachsim.state.compiling.kernels import ON_DEMAND, load_all

Simulation(saved=0, workers=1).close()
load_all(ON_DEMAND)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="to put it in")
    folder = parser.parse_args().folder
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "reachsim")
        for part in PACKAGE.glob("*/__init__.py"):
            shutil.copytree(part.parent, source / part.parent.name, ignore=LITTER)
        for name in "pyproject.toml", "README.md":
            shutil.copy(PACKAGE / name, source)
        env = {name: value for name, value in os.environ.items() if not name.startswith(("REACHSIM_", "NUMBA_"))}
        env |= {"NUMBA_CPU_NAME": "generic", "REACHSIM_CACHE": scratch}
        subprocess.run([sys.executable, "-P", "-c", _COMPILE], env=env, check=True)
        shutil.copytree(
            Path(scratch, "kernels"), source / SHIPPED.relative_to(PACKAGE), ignore=shutil.ignore_patterns("*.lock")
        )
        subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "-w", folder, source], check=True)
    print(f"the wheel is in {folder}")


if __name__ == "__main__":
    main()
