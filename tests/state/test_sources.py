"""Digests follow what code does, and nothing else about it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from reachsim.content.rule_files import import_files
from reachsim.state.compiling.digests import code_digest, engine_version

ROOT = Path(__file__).parents[2]
HEAD = """import dataclasses, enum, functools, numba, numpy as np
from typing import NamedTuple
from reachsim import api
"""


def digest(folder, text, name="f"):
    (file := folder / "rules.py").write_text(HEAD + text)
    return code_digest(getattr(import_files([file])[file], name))


@pytest.mark.parametrize(
    ("text", "one", "other"),
    [
        ("def f(x): return x[{}]", "1:2", "1:3"),
        ("def f(x): return x[{}, 0]", ":2", "::2"),
        ("def f(x): return x in {}", "{1, 2}", "{1, 3}"),
        ("def f(x): return {}", "b'a'", "b'b'"),
        ("def f(x): return {}", "1j", "2j"),
        ("def f(x, y={}): return y", "1", "2"),
        ("def f(x, *, y={}): return y", "1", "2"),
        ("def f({}): return x - y", "x, y", "y, x"),
        ("def g(y): return lambda x: y\nf = g({})", "slice(1)", "slice(2)"),
        ("A, B = {}\ndef f(x): return A, B", "None, 1", "1, None"),
        ("A = {}\ndef f(x): return A", "np.True_", "np.False_"),
        ("A = {}\ndef f(x): return A", "range(2)", "range(3)"),
        ("A = {}\ndef f(x): return A", "np.int8", "np.int16"),
        ("A = {}\ndef f(x): return A", "numba.int8", "numba.int16"),
        ("A = {}\ndef f(x): return A", "min", "max"),
        ("A = {}\ndef f(x): return A", "api.dice", "api.trait"),
        ("A = np.zeros({})\ndef f(x): return A", "(2, 3)", "(3, 2)"),
        ("A = np.zeros({})\ndef f(x): return A", "2, 'i4'", "1, 'i8'"),
        ("A = (1, np.array([{}]))\ndef f(x): return A", "1", "2"),
        ("A = dict(wage=[{}])\ndef f(x): return A", "1", "2"),
        ("A = NamedTuple('A', [(n, int) for n in '{}'])(1, 2)\ndef f(x): return A.a", "ab", "ba"),
        ("class A(enum.IntEnum): B = {}\ndef f(x): return A(x)", "1", "2"),
        ("class A: B = {}\nclass C(A): ...\ndef f(x): return C.B", "1", "2"),
        ("class A:\n def g(s): return s.h()\n def h(s): return {}\na = A()\ndef f(x): return a.g()", "1", "2"),
        ("@dataclasses.dataclass\nclass A: b: int\na = A({})\ndef f(x): return a.b", "1", "2"),
        ("@api.kernel\ndef g(x): return g(x - {})\ndef f(x): return g(x)", "1", "2"),
        ("@numba.njit\ndef g(x): return {}\ndef f(x): return g(x)", "1", "2"),
        ("@functools.cache\ndef g(x): return {}\ndef f(x): return g(x)", "1", "2"),
        ("g = functools.partial(min, {})\ndef f(x): return g(x)", "1", "2"),
        ("exec('def f(x): return x[{}]')", "1:2", "1:3"),
    ],
)
def test_whatever_a_rule_can_read_reaches_its_digest(tmp_path, text, one, other):
    first, again, second = (digest(tmp_path, text.format(part)) for part in (one, one, other))
    assert first == again != second


RULE = """
class Stage(enum.IntEnum):
    WELL = 0
class Purse(api.Component):
    coins: api.Int32
@dataclasses.dataclass
class Prices:
    wage: int
class Pair(NamedTuple):
    one: int
PRICES, PAIR = Prices(2), Pair(1)
def f(purse: Purse):
    purse.coins += api.dice(purse[1:2], Stage.WELL, f"{PAIR.one:>{PRICES.wage}}") + np.sum([n for n in Purse.array()])
"""


def test_a_rules_name_comments_layout_and_python_are_no_part_of_its_digest(tmp_path):
    reworded = RULE.replace("def f(purse: Purse):", '\n\ndef g(\n    purse,\n):\n    """Pay."""\n    # Daily.')
    reworded = reworded.replace("Stage.WELL,", "\n(Stage.WELL),\n")
    assert digest(tmp_path, RULE) == digest(tmp_path, reworded, "g") == "51acdd6fd3960d6d"


def test_a_file_that_is_edited_after_its_import_does_not_speak_for_the_running_code(tmp_path):
    edited = digest(tmp_path, "def f(x): return 2")
    (file := tmp_path / "rules.py").write_text(HEAD + "def f(x): return 1")
    running = import_files([file])[file].f
    file.write_text(HEAD + "def f(x): return 2")
    assert code_digest(running) != edited


@pytest.mark.long
def test_the_engines_digest_follows_its_code_and_not_its_comments_or_layout(tmp_path):
    for part in ROOT.glob("*/__init__.py"):
        shutil.copytree(part.parent, tmp_path / "reachsim" / part.parent.name, ignore=shutil.ignore_patterns("*.pyc"))
    file, cache = tmp_path / "reachsim/state/rng.py", tmp_path / "cache"
    text = file.read_text()

    def version_with(edited):
        file.write_text(edited)
        line = [sys.executable, "-c", "from reachsim.state.compiling.digests import *; print(engine_version())"]
        env = os.environ | {"REACHSIM_CACHE": str(cache)}
        return subprocess.check_output(line, cwd=tmp_path, env=env, text=True).strip()

    reworded = "# Chance.\n" + text.replace('"""', '"""Reworded. ', 1).replace("(seed) ^", "(\nseed,\n)^")
    assert version_with(reworded) == engine_version()
    for kept in cache.glob("kernels/*/*"):
        kept.write_bytes(kept.read_bytes()[:20])
    assert version_with(text) == engine_version() != version_with(text.replace(">> 30", ">> 29"))
