"""Mistakes in a game's rule are found before it runs, each at its line."""

from pathlib import Path

import pytest
from towns import street_pack

from reachsim.api import BUILT_IN_RULES, BadInputError, Simulation, check
from reachsim.api.checks.rule_mistakes import mistakes_in

ROOT = Path(__file__).parents[2]
HEAD = """
import datetime, math, os, random, secrets, time, uuid
import numpy as np
from random import randint as pick
from typing import NamedTuple
from . import helpers
RATE, RATES, NAMES = 1.5, (1.0, 0.5), ("a", "b")
class Purse(Component):
    coins: Int32
class Both(NamedTuple):
    purse: Purse
    mood: Mood
@rule(When.ACTIVE_MINUTE, numpy={})
def r(me: Me, purse: Write[Purse], mood: Mood, bonds: Rows[Bond], all: Everyone[Body], out: Outbox, now: Now,
      atlas: Atlas):
"""
HELPERS = """import random
from reachsim.api import kernel
@kernel
def half(x): return x / 2
@kernel
def pay(purse, x=0.5): purse["coins"] += x
@kernel
def cheer(mood, really=True):
    if really:
        mood["value"] = 1
@kernel
def luck(): return random.randint(1, 6)
"""
COMPILED, NUMPY = False, True


def pack_with(folder, numpy, body):
    (folder / "helpers.py").write_text(HELPERS)
    return street_pack(folder, rules=HEAD.format(numpy) + "".join(f"    {line}\n" for line in body.split("\n")))


def found(folder, numpy, body):
    """The line of each error, as its text, with the message."""
    errors = check(pack_with(folder, numpy, body)).errors
    return [(Path(one.file).read_text().splitlines()[one.line - 1].strip(), one.message) for one in errors]


def assert_each_line_is_reported(folder, numpy, lines, *words):
    """Lines that end in `# fine` are not."""
    errors = found(folder, numpy, "\n".join(lines))
    assert [line for line, _ in errors] == [line.strip() for line in lines if not line.endswith("# fine")]
    assert all(word in message for _, message in errors for word in words)


@pytest.mark.long
def test_a_fraction_that_a_compiled_rule_stores_is_an_error(tmp_path):
    lines = [
        "purse.coins += 0.5",
        "purse.coins /= 2",
        "purse['coins'] = purse.coins * RATE",
        "purse.coins = helpers.half(purse.coins)",
        "purse.coins = max(0, math.sqrt(me.id))",
        "for rate in RATES: purse.coins += rate",
        "send(out, me.id, me.id, 2).value = math.pi",
        "send(out, me.id, me.id / 2, 2)",
        "x = me.id * 1.5  # fine",
        "purse.coins = int(x) + round(x) + math.floor(x) + np.int32(x)  # fine",
        "purse.coins = np.floor(x) + np.round(x) + x // 2.5 + 1e3 + float(me.id) * 2.0  # fine",
        "purse.coins += happens(now, me.id, 3, 0.5) + (x > 3)  # fine",
        "x = int(x); purse.coins = x; helpers.pay(purse, 2.0)  # fine",
    ]
    assert_each_line_is_reported(tmp_path, COMPILED, lines, "stores a fraction", "//")


def test_a_fraction_that_a_numpy_rule_stores_is_an_error(tmp_path):
    lines = [
        "purse['coins'] += 0.5",
        "purse['coins'] = purse['coins'] / 2",
        "purse['coins'][me['id'] > 3] = RATE",
        "purse['coins'] = helpers.half(purse['coins'])",
        "purse['coins'] = np.where(me['id'] > 3, np.sqrt(me['id']), 0).clip(0, 9)",
        "coins = purse['coins']; coins.fill(RATES[1])",
        "send_many(out, me['id'], me['id'], 2)['value'] = math.pi",
        "x = me['id'] * 1.5  # fine",
        "purse['coins'] = x.astype(int) + x.round() + np.floor(x) + np.rint(x) + x // 2 + RATES[0]  # fine",
        "purse['coins'] = np.where(x > 0.5, 1, 0) + np.array(x, dtype=np.int32) + np.int64(x) + int(RATE)  # fine",
        "x = x.astype(purse['coins'].dtype); purse['coins'] = x  # fine",
    ]
    assert_each_line_is_reported(tmp_path, NUMPY, lines, "stores a fraction", "//")


@pytest.mark.parametrize("numpy", [COMPILED, NUMPY])
def test_a_rule_that_stores_a_fraction_never_starts(tmp_path, numpy):
    pack = pack_with(tmp_path, numpy, "helpers.pay(purse)")
    for _ in range(2):  # nor from the cache
        with pytest.raises(BadInputError, match=r"helpers\.py:6: rule r stores a fraction in the column `coins`"):
            Simulation(pack=pack)


@pytest.mark.parametrize(
    ("advice", "calls"),
    [
        ("dice", "random.random(); pick(1, 6); np.random.rand(); np.random.default_rng(); random.Random(1)"),
        ("dice", "secrets.randbelow(6); secrets.choice(NAMES); os.urandom(1); os.getpid(); uuid.uuid4()"),
        ("dice", "[random.random() for _ in me]; sorted(NAMES, key=lambda _: pick(1, 6))"),
        ("`Now`", "time.time(); time.perf_counter_ns(); time.localtime(); datetime.datetime.now()"),
        ("purpose", "hash('a'); hash(f'{me}'); hash((1, NAMES[0])); hash(str(me))"),
    ],
)
def test_what_differs_from_run_to_run_is_an_error(tmp_path, advice, calls):
    fine = "hash((1, now.tick)), time.gmtime(0), datetime.date(2000, 1, 1), uuid.UUID(int=1)  # fine"
    assert_each_line_is_reported(tmp_path, NUMPY, [*calls.split("; "), fine], "differs from one run", advice)


@pytest.mark.parametrize("numpy", [COMPILED, NUMPY])
@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("purse['coins'] = helpers.luck()", "def luck(): return random.randint(1, 6)", "calls `random.randint`"),
        ("import time as t; t.time()", "import time as t; t.time()", "calls `t.time`"),
        ("helpers.cheer(mood)", 'mood["value"] = 1', "Mood.value without declaring it"),
        ("helpers.pay(purse)", 'def pay(purse, x=0.5): purse["coins"] += x', "fraction in the column `coins`"),
    ],
)
def test_a_mistake_is_one_error_at_its_own_line_whichever_file_holds_it(tmp_path, numpy, body, line, words):
    ((reported, message),) = found(tmp_path, numpy, body)
    assert reported == line and words in message


def test_a_statement_that_the_compiler_does_not_know_is_an_error_and_no_traceback(tmp_path):
    ((_, message),) = found(tmp_path, COMPILED, "import cmath")
    assert "r does not compile" in message


@pytest.mark.parametrize(
    ("source", "lines"),
    [("hash('coin')", [2]), ("__import__('random').random()", [3]), ("__import__('random').Random(1).random()", [])],
)
def test_a_constant_that_differs_from_run_to_run_is_an_error(tmp_path, source, lines):
    rules = f"LUCK = {source}\n@rule(When.MINUTE, numpy=True)\ndef r(mood: Write[Mood]): mood['value'] = LUCK > 0"
    errors, _, rule = check(street_pack(tmp_path, rules=rules), determinism_ticks=5 * len(lines))
    assert [error.line for error in errors] == lines and rule == ("r" if lines else None)


@pytest.mark.long
def test_a_write_that_a_compiled_rule_did_not_declare_is_an_error(tmp_path):
    lines = [
        "mood.value = 1",
        "same = mood; same.value += 1",
        "for bond in bonds: bond.trust = 0",
        "for n, bond in enumerate(bonds): bond.fear = n",
        "bonds[me.id % 2].trust, purse.coins = 1, 2",
        "bonds.trust[0] = 1",
        "Both(purse, mood).mood.value = 1",
        "cheer(mood, 5)",
        "all[0].facing = 1",
        "now.tick = 0",
        "place_of(atlas, 1).kind = 0",
        "value = mood.value; value += 1; purse.coins = value; Both(purse, mood).purse.coins = 1  # fine",
        "row = purse; row.coins = bonds[0].trust; helpers.cheer(mood, False)  # fine",
    ]
    assert_each_line_is_reported(tmp_path, COMPILED, lines, "rule r writes")


def test_a_write_that_a_numpy_rule_did_not_declare_is_an_error(tmp_path):
    lines = [
        "mood['value'][me['id'] > 3] = 1",
        "values = mood['value']; values += 1",
        "for row in mood: row['value'] = 1",
        "for n in range(len(me)): bonds[n, 0]['trust'] = 1",
        "bonds['trust'][:, 0].fill(1)",
        "np.add(values, 1, out=values)",
        "np.add.at(values, [0], 1)",
        "copy = mood['value'].copy(); copy += 1; some = mood[me['id'] > 3]; some['value'] = 1  # fine",
        "values = values + 1; values[0] = 1; tick = now.tick; tick += 1  # fine",
    ]
    assert_each_line_is_reported(tmp_path, NUMPY, lines, "rule r writes", "annotate the parameter as Write[")


@pytest.mark.parametrize(("line", "advice"), [("all['facing'] = 1", "`send`"), ("now.tick = 0", "in a component")])
def test_what_a_rule_could_not_declare_gets_other_advice(tmp_path, line, advice):
    assert_each_line_is_reported(tmp_path, NUMPY, [line], advice)


@pytest.mark.long
def test_our_own_rules_raise_no_alarm():
    assert [mistake for rule in BUILT_IN_RULES for mistake in mistakes_in(rule)] == []
    for pack in "game/packs/starter", "examples/illness":
        assert check(ROOT / pack).errors == []
