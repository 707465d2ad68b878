"""Going on after a game's own rule has failed."""

import pytest
from towns import reachsim, reachsim_json, street_pack

from reachsim.api import Act, BadInputError, Face, RuleError, Save, Simulation, replay

RULES = """
class Meter(Component, world=True):
    ticks: Int32

class Wear(Component):
    steps: Int32

@rule(When.WORLD, numpy=True)
def count(meter: Write[Meter]):
    meter["ticks"] += {step}

@rule(When.ACTIVE_TICK, numpy=True, verbs=[Verb("polish", on=On.THING, reach_tiles=2, ticks=1)])
def wear_out(wear: Write[Wear], now: Now):
    wear["steps"] += {step}
    if now["tick"] == {fails_at}:
        raise ValueError("the boiler burst")
"""


def pack_in(folder, fails_at=8, step=1):
    return street_pack(folder / "pack", rules=RULES.format(fails_at=fails_at, step=step))


@pytest.fixture
def game(tmp_path):
    """It failed at tick 8, in which character 1 was to face west."""
    with Simulation(pack=pack_in(tmp_path), game=tmp_path / "game") as simulation:
        who = simulation.join()
        simulation.step(7)
        simulation.submit(Face(who, "w"))
        with pytest.raises(RuleError, match=r"No input is lost.* mended, or with --without-rule wear_out") as failure:
            simulation.step()
    assert (failure.value.rule, failure.value.tick) == ("wear_out", 8)
    return simulation.game


def steps_and_facing(world):
    return world.table("wear")["steps"].tolist(), world.character(1)["body"]["facing"]


def test_a_mended_rule_takes_over_at_the_tick_that_failed(game, tmp_path):
    with Simulation(pack=pack_in(tmp_path, fails_at=-1, step=100), game=game) as mended:
        mended.step()
        assert (mended.tick, steps_and_facing(mended)) == (8, ([107], "w"))


@pytest.mark.parametrize("workers", [0, pytest.param(2, marks=pytest.mark.long)])
@pytest.mark.long
def test_a_rule_is_switched_off_for_one_run_and_its_components_stay(game, tmp_path, caplog, workers):
    pack = tmp_path / "pack"
    with Simulation(pack=pack, game=game, without_rules=["wear_out"], workers=workers) as without:
        without.submit(Act(1, "polish", at=(4, 1, 0, 1)))
        assert [refusal.code for refusal in without.step(5)] == ["unknown_verb"]
        assert (steps_and_facing(without), without.table("meter")["ticks"].tolist()) == (([7], "w"), [12])
    assert "rule wear_out is switched off" in caplog.text
    with Save(game / "autosave.sav") as save:
        assert (save.tick, steps_and_facing(save)) == (12, ([7], "w"))
    assert replay(game, pack=pack) == (7, 12, without.hash, None, False, None)
    with Simulation(pack=pack, game=game) as again:
        again.step()
        assert steps_and_facing(again) == ([8], "w") and "wear_out is no longer switched off" in caplog.text


def test_a_rule_that_the_game_lacks_cannot_be_switched_off(game, tmp_path):
    with pytest.raises(BadInputError, match="no rule 'wearout' to switch off; did you mean 'wear_out'"):
        Simulation(pack=tmp_path / "pack", game=game, without_rules=["wearout"])


@pytest.mark.long
def test_run_takes_the_flag_that_the_failure_names_and_takes_it_twice(game, tmp_path):
    line = "run", "--game", game, "--pack", tmp_path / "pack", "--ticks", 3, "--workers", 0
    failed = reachsim(*line)
    assert failed.returncode == 1 and "--without-rule wear_out" in failed.stderr
    assert reachsim_json(*line, "--without-rule", "wear_out", "--without-rule", "count")["tick"] == 10
    with Save(game) as save:
        assert save.table("meter")["ticks"].tolist() == [7]
