"""The cache of compiled code. Each load here imports its rule afresh, as a new process would."""

import os
import subprocess
import sys
import time

import numpy as np
import pytest

from reachsim.api import Mood, Now
from reachsim.content.rule_files import rules_in
from reachsim.state.compiling.cache import MOST_BYTES
from reachsim.state.rules import frame
from reachsim.state.rules.rulebook import Rulebook
from reachsim.state.tables.layout import Batch

RULE = """from reachsim.api import *
STEPS = (1, 2, 4, 8)
@rule(When.MINUTE)
def cheer_up(mood: Write[Mood]):
    for step in STEPS[:2]:
        mood.value += step
"""
DAY_S = 24 * 60 * 60


@pytest.fixture
def cache(tmp_path, monkeypatch):
    frame._run.load()  # from the usual cache, so that this one holds only the rule
    monkeypatch.setenv("REACHSIM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def imported(cache, text=RULE):
    (file := cache.with_name("rules.py")).write_text(text)
    return rules_in([file])[0]


def gain(rule):
    book = Rulebook([rule])
    caller, one = frame.Frame(book, {Now: Now.array()}), Batch(book.active, np.ones(1, np.int64), book.active.blank(1))
    one[Mood]["value"] = 0
    assert caller.run(caller.calls([rule]), one, one, one, np.zeros(1, np.int64))
    return one[Mood]["value"][0]


def in_another_process(cache, code, **env):
    start = "import sys, pathlib; from reachsim.content.rule_files import rules_in; "
    start += "(rule,) = rules_in([pathlib.Path(sys.argv[1])]); "
    line = [sys.executable, "-c", start + code, cache.with_name("rules.py")]
    return subprocess.run(line, env=os.environ | env, capture_output=True, text=True, check=True).stdout.strip()


def aged(file, days, size=None):
    if size is not None:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("wb") as stream:
            stream.truncate(size)  # which takes no room on the disk
    os.utime(file, (time.time() - days * DAY_S,) * 2)
    return file


def test_a_comment_keeps_the_compiled_rule_and_an_edited_slice_does_not(cache):
    assert gain(imported(cache)) == 3
    reworded = imported(cache, "# Cheer.\n\n" + RULE.replace("    for", '    """A little."""\n\n    for'))
    assert reworded.compiled.is_compiled and gain(reworded) == 3
    assert gain(imported(cache, RULE.replace("[:2]", "[:3]"))) == 7


def test_a_rule_is_compiled_anew_when_its_component_changes(cache):
    text = "from reachsim.api import *\nclass Purse(Component):\n    coins: {}\n"
    text += "@rule(When.MINUTE)\ndef earn(purse: Write[Purse]): purse.coins += 1"
    imported(cache, text.format("Int8")).compiled.load()
    assert imported(cache, text.format("Int8")).compiled.is_compiled
    assert not imported(cache, text.format("Int64")).compiled.is_compiled


@pytest.mark.parametrize(
    "damage",
    [lambda old: b"", lambda old: old[: len(old) // 2], lambda old: old[:-2000] + bytes(500) + old[-1500:]],
    ids=["empty", "truncated", "overwritten"],
)
def test_a_damaged_file_is_compiled_again(cache, damage):
    gain(imported(cache))
    for file in cache.glob("kernels/*/*"):
        file.write_bytes(damage(file.read_bytes()))
    assert not (rule := imported(cache)).compiled.is_compiled and gain(rule) == 3
    assert imported(cache).compiled.is_compiled


@pytest.mark.long
def test_another_process_shares_what_was_compiled_only_if_its_processor_is_the_same(cache):
    gain(imported(cache))
    assert in_another_process(cache, "print(rule.compiled.is_compiled)") == "True"
    assert in_another_process(cache, "print(rule.compiled.is_compiled)", NUMBA_CPU_FEATURES="-avx") == "False"


def test_a_cache_that_cannot_be_written_is_said_once_and_the_rule_still_runs(cache, caplog):
    cache.write_text("a file, where the folder should be")
    assert [gain(imported(cache)) for _ in range(2)] == [3, 3]
    (warning,) = caplog.messages
    assert str(cache) in warning and "REACHSIM_CACHE" in warning


def test_compiling_removes_what_has_not_been_used_for_a_month(cache):
    old, recent = (aged(cache / f"kernels/{days}/rule.nbc", days, 100) for days in (31, 29))
    gain(imported(cache))
    assert not old.parent.exists() and recent.exists()


def test_a_cache_over_its_size_loses_the_least_recently_used_but_nothing_used_today(cache):
    files = [aged(cache / f"kernels/some/{days}.nbc", days, MOST_BYTES * 2 // 5) for days in (9, 5, 2, 0.5)]
    gain(imported(cache))
    assert [file.exists() for file in files] == [False, False, True, True]


def test_what_was_used_today_stays_however_big(cache):
    big = aged(cache / "kernels/some/rule.nbc", 0.5, 2 * MOST_BYTES)
    gain(imported(cache))
    assert big.exists()


@pytest.mark.long
def test_reading_counts_as_use_and_this_engines_own_kernels_are_never_removed(cache):
    gain(imported(cache))
    deliver = "from reachsim.state.mail.inboxes import deliver; "
    in_another_process(cache, deliver + "deliver.load()")
    for file in cache.glob("kernels/*/*"):
        aged(file, 60)
    gain(imported(cache))
    imported(cache, RULE.replace("[:2]", "[:1]"))
    assert in_another_process(cache, deliver + "rule.compiled.load(); print(deliver.is_compiled)") == "True"
    assert imported(cache).compiled.is_compiled


@pytest.mark.long
def test_a_bundles_cache_is_used_after_a_move_and_left_as_it_was_shipped(tmp_path):
    code = "import sys, pathlib; sys.frozen = True; from reachsim.content.rule_files import rules_in; "
    code += (
        "(rule,) = rules_in([pathlib.Path('pack/rules.py')]); print(rule.compiled.is_compiled); rule.compiled.load()"
    )

    def start(bundle):
        env = os.environ | {"REACHSIM_CACHE": str(bundle), "NUMBA_CPU_NAME": "generic"}
        return subprocess.check_output([sys.executable, "-c", code], cwd=bundle, env=env, text=True).strip()

    (tmp_path / "made/pack").mkdir(parents=True)
    (tmp_path / "made/pack/rules.py").write_text(RULE)
    assert start(tmp_path / "made") == "False"
    moved = (tmp_path / "made").rename(tmp_path / "moved")
    shipped = {file: aged(file, 400).stat().st_mtime for file in moved.rglob("*")}
    assert start(moved) == "True" and {file: file.stat().st_mtime for file in moved.rglob("*")} == shipped
