"""Makes one folder that holds the server, a pack and its compiled kernels, for this operating system."""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
from pathlib import Path
from py_compile import PycInvalidationMode
from tempfile import TemporaryDirectory

import reachsim.api

PACKAGE = Path(reachsim.api.__file__).parents[1]
LITTER = shutil.ignore_patterns("__pycache__", ".*")


def freeze(scratch: Path, imports: list[str]) -> Path:
    for part in PACKAGE.glob("*/__init__.py"):
        shutil.copytree(part.parent, scratch / "source/reachsim" / part.parent.name, ignore=LITTER)
    spec, folders = Path(__file__).with_name("reachsim.spec"), ["--distpath", scratch, "--workpath", scratch / "work"]
    env = os.environ | {"SOURCE": str(scratch / "source"), "IMPORTS": " ".join(imports), "PYI_LOG_LEVEL": "ERROR"}
    subprocess.run([sys.executable, "-m", "PyInstaller", *folders, spec], env=env, check=True)
    # Copying a folder changes its files' dates, which would otherwise make this bytecode stale.
    mode = PycInvalidationMode.UNCHECKED_HASH
    compileall.compile_dir(scratch / "reachsim/_internal/reachsim", quiet=1, invalidation_mode=mode)
    return scratch / "reachsim"


def compile_kernels(bundle: Path, scratch: Path) -> None:
    """A server has compiled all that it will ever need by the time it is ready."""
    options = ["--port", "0", "--http-port", "0", "--saved", "0", "--saves-dir", scratch, "--json"]
    env = {name: value for name, value in os.environ.items() if not name.startswith(("REACHSIM_", "NUMBA_"))}
    with subprocess.Popen([bundle / "reachsim", "serve", *options], stdout=subprocess.PIPE, env=env) as server:
        assert server.stdout
        ready = server.stdout.readline()
        server.terminate()
    if b'"port"' not in ready:
        sys.exit("the bundled server did not start; a pack must hold all that it extends, within its own folder")
    for lock in bundle.glob("kernels/*/*.lock"):
        lock.unlink()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="to make")
    parser.add_argument("--pack", type=Path, help="the shipped pack by default")
    parser.add_argument("--import", dest="imports", action="append", default=[], help="a module that its rules need")
    given = parser.parse_args()
    if given.folder.exists():
        parser.error(f"{given.folder} exists already")
    if given.pack and not (given.pack / "pack.yaml").is_file():
        parser.error(f"{given.pack} holds no pack.yaml")
    with TemporaryDirectory() as scratch:
        bundle = freeze(Path(scratch), given.imports)
        if given.pack:
            shutil.copytree(given.pack, bundle / "pack", ignore=LITTER)
        compile_kernels(bundle, Path(scratch) / "saves")
        shutil.copytree(bundle, given.folder, symlinks=True)
    print(f"{given.folder} is ready to ship")


if __name__ == "__main__":
    main()
