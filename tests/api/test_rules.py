"""A game's own rules, through the same API as the built-in ones."""

import subprocess
import sys

import pytest
from own_rules import Purse, Weather, beg, earn, explode, trespass, weather
from towns import SMALL, drawn_pack, empty_world, join, write_yaml

from reachsim.api import (
    BUILT_IN_RULES,
    Act,
    BadInputError,
    Belief,
    Body,
    Everyone,
    Mood,
    Presence,
    Rows,
    RuleError,
    RunError,
    SetBudgets,
    Simulation,
    Tier,
    When,
    Write,
    rule,
)

RULES = (*BUILT_IN_RULES, weather, earn)


def wages(folder, **numbers):
    return write_yaml(folder / "pack.yaml", {"extends": "default", "tuning": {"wages": numbers}})


@pytest.mark.long
def test_own_components_tunings_and_rules_work_the_same_on_any_number_of_workers(tmp_path):
    results = []
    for workers in 0, 2:
        with Simulation(rules=RULES, pack=wages(tmp_path, per_minute=3), workers=workers, **SMALL) as simulation:
            simulation.step(200)
            purses = simulation.table(Purse)
            assert simulation.table(Weather)["rain"] == [1]
            assert (purses["coins"] == 5 + 3 * 10).mean() > 0.95
            assert set(simulation.table(Purse, [Tier.SAVED])["coins"]) == {5}
            assert set(purses["seen_crowd"]) == {20}
            results.append(simulation.hash)
    assert results[0] == results[1]


def test_mail_waits_through_a_freeze(tmp_path):
    with Simulation(**SMALL) as simulation:
        sleeper = int(simulation.table(Presence, [Tier.SAVED])["id"][0])
    with Simulation(rules=RULES, pack=wages(tmp_path, parcels_to=sleeper), **SMALL) as simulation:
        simulation.step(50)
        assert simulation.character(sleeper)["purse"]["parcels"] == 0
        assert simulation.hash == simulation.hash_from_scratch()
        simulation.submit(SetBudgets(background=450))
        simulation.step(30)
        purse = simulation.character(sleeper)["purse"]
        assert (purse["parcels"], purse["last_from"], simulation.character(sleeper)["mail"]) == (1, 99, [])


def test_a_verb_of_a_games_own_is_offered_checked_and_carried_out(tmp_path):
    with empty_world(drawn_pack(tmp_path, "...... ......"), rules=[*BUILT_IN_RULES, beg]) as simulation:
        me, near, far = join(simulation, 1, 3), join(simulation, 1, 1), join(simulation, 11, 0)
        simulation.step()
        assert {"verb": "beg", "targets": [near]}.items() <= next(
            offer for offer in simulation.observer(me).look()["verbs"] if offer["verb"] == "beg"
        ).items()
        codes = []
        for target in far, near, near:
            simulation.submit(Act(me, "beg", target))
            codes.append([refusal.code for refusal in simulation.step()])
        assert codes == [["unseen"], [], ["busy"]] and simulation.character(me)["purse"]["coins"] == 6


def test_a_game_can_drop_a_built_in_rule():
    unsociable = [rule for rule in BUILT_IN_RULES if rule.name != "relationships"]
    with Simulation(rules=unsociable, **SMALL) as simulation:
        simulation.step(200)
        assert not simulation.table("bond")["met"].any()


@pytest.mark.parametrize("workers", [0, 2])
@pytest.mark.long
def test_a_rule_that_raises_stops_the_run_and_is_named(workers):
    with Simulation(rules=(*BUILT_IN_RULES, explode), workers=workers, **SMALL) as simulation:
        with pytest.raises(RuleError, match="rule explode failed at tick 25: ValueError: the boiler burst"):
            simulation.step(100)
        assert simulation.worker_restarts == 0
        with pytest.raises(RunError, match="half-way through tick 25"):
            simulation.step()


def test_a_write_that_was_not_declared_is_caught():
    rules = [
        *(rule for rule in BUILT_IN_RULES if not rule.when & When.ACTIVE_MINUTE or rule.name == "schedule"),
        trespass,
    ]
    with (
        Simulation(rules=rules, **SMALL) as simulation,
        pytest.raises(RuleError, match=r"trespass.*without Write\[Mood\]"),
    ):
        simulation.step()


def reads_minds(beliefs: Everyone[Rows[Belief]]): ...
def reads_private_rows(moods: Everyone[Mood]): ...
def moves_itself(body: Write[Body]): ...
def has_no_annotation(mood): ...


@pytest.mark.parametrize(
    ("when", "function", "message"),
    [
        (When.WORLD, reads_minds, "part of a mind"),
        (When.ACTIVE_TICK, reads_minds, "not public"),
        (When.MINUTE, reads_private_rows, "not public"),
        (When.ACTIVE_TICK, moves_itself, "only world rules may write Body"),
        (When.MINUTE, has_no_annotation, "annotate it"),
    ],
)
def test_a_rule_cannot_declare_its_way_across_the_information_boundary(when, function, message):
    with pytest.raises(TypeError, match=message):
        rule(when)(function)


def test_a_rule_that_workers_cannot_import_is_refused():
    @rule(When.MINUTE)
    def hidden(mood: Mood): ...

    with pytest.raises(BadInputError, match="top level"):
        Simulation(rules=[hidden], workers=1)


@pytest.mark.long
def test_a_script_that_would_start_again_in_each_worker_is_told_how_not_to(tmp_path):
    (script := tmp_path / "game.py").write_text(
        "from reachsim.api import *\n"
        "@rule(When.MINUTE)\n"
        "def idle(mood: Mood): pass\n"
        "Simulation(rules=[*BUILT_IN_RULES, idle], workers=1, background=0, saved=0)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert done.returncode == 1 and 'if __name__ == "__main__"' in done.stderr


def test_a_rule_is_compiled_anew_when_a_constant_that_it_names_changes():
    def paying(wage):
        @rule(When.MINUTE)
        def pay(purse: Write[Purse]):
            purse.coins += wage

        return pay

    for wage in 1, 7:
        with Simulation(rules=[*BUILT_IN_RULES, paying(wage)], **SMALL) as simulation:
            simulation.step(10)
            assert set(simulation.table(Purse)["coins"]) == {5 + wage}


def test_a_mistyped_column_is_named():
    @rule(When.MINUTE)
    def typo(purse: Write[Purse]):
        purse.coinz += 1

    with pytest.raises(BadInputError, match="typo does not compile: there is no column 'coinz'"):
        Simulation(rules=[typo])
