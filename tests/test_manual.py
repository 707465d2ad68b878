"""The manual's examples, run as a reader would: with what `make wheel` makes, outside the checkout.

A block that starts with `# FILE` or `# add to FILE` is written there, and each line of a `sh` block must succeed.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(yaml|python|sh)\n(.*?)^```", re.MULTILINE | re.DOTALL)

pytestmark = pytest.mark.installed


def run(*line, cwd, env=None):
    done = subprocess.run(line, cwd=cwd, env=env, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == 0, f"{line}\n{done.stdout}\n{done.stderr}"
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment of someone who has only the wheel and pytest."""
    home = tmp_path_factory.mktemp("reader")
    run(sys.executable, "-m", "venv", "venv", cwd=home)
    locked = os.environ | dict.fromkeys(("PIP_CONSTRAINT", "PIP_BUILD_CONSTRAINT"), (ROOT / "constraints.txt").as_uri())
    run(sys.executable, ROOT / "deploy/wheel.py", home, cwd=home, env=locked)
    run(home / "venv/bin/pip", "install", *home.glob("*.whl"), "pytest", cwd=home, env=locked)
    return os.environ | {"PATH": f"{home}/venv/bin:{os.environ['PATH']}", "REACHSIM_CACHE": str(home / "cache")}


def test_the_first_start_from_a_wheel_compiles_nothing(installed, tmp_path):
    script = (
        "from reachsim.api import Simulation; s = Simulation(workers=2); o = s.observer(s.join()); s.step(9); o.look()"
    )
    run("python", "-c", script, cwd=tmp_path, env=installed | {"REACHSIM_CACHE": str(tmp_path)})
    assert not list(tmp_path.rglob("*.nbc"))


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("tutorial", ["Nell Okafor", "plays the same", "Upgraded evening.sav", "You are told:", "Silas Crane stole"]),
        ("hosts", ["stole the purse", "True False"]),
        ("packs", ["0 errors"]),
        ("world", ["0 errors, 0 warnings", "There has been a fire", "Horizon corridor"]),
        ("story", ["0 errors, 0 warnings", "believe it"]),
        ("stakes", ["0 errors, 0 warnings"]),
        ("occurrences", ["tick 300", "believe it"]),
        ("lives", ["tick 600", "it is their shift"]),
        ("rules", ["plays the same"]),
        ("features", ["0 errors, 0 warnings", "1 passed", "plays the same", "['sold_out']", "[{'actor': 1}]"]),
        ("saves", ["Upgraded old.sav"]),
    ],
)
def test_a_page_works_as_written(installed, tmp_path, page, expected):
    output = ""
    for language, text in BLOCK.findall((ROOT / "docs" / f"{page}.md").read_text("utf-8")):
        if language == "sh":
            output += "".join(run(*shlex.split(line), cwd=tmp_path, env=installed) for line in text.splitlines())
            continue
        adding, name = re.match(r"# (add to )?(\S+)\n", text).groups()
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        with (tmp_path / name).open("a" if adding else "w", encoding="utf-8") as file:
            file.write(text)
    assert [text for text in expected if text not in output] == [] and "Not carried" not in output, output
