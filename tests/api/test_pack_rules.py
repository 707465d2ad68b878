"""Rules that a pack brings with it."""

import pandas
import pytest
from towns import SMALL, reachsim, reachsim_json, street_pack

from reachsim.api import (
    BadInputError,
    Face,
    Mood,
    Recording,
    RuleError,
    RunError,
    Save,
    Simulation,
    Tier,
    check,
    replay,
)

CROWD = "locations: {street: {places: {flat: {residents: 6}}}}\n"
PURSE = """
class Purse(Component):
    coins: Int32
    luck: Int64
"""
STORYTELLER = """
class Plot(Component, world=True):
    stranger: Id
    heard: Int32
class Scene(Tuning, section="scene"):
    start: StartKey
    goal: SiteKey
    victim: CastKey
HELP = purpose("help")
@rule(When.MINUTE, numpy=True)
def cry(me: Me, outbox: Outbox):
    strangers = me["id"][me["id"] // 100_000 == 6]
    send_many(outbox, strangers, strangers * 0 + WORLD, HELP)["value"] = 2
@rule(When.WORLD)
def storyteller(plot: Write[Plot], inbox: Rows[WorldMail], director: Director, scene: Scene, now: Now):
    if now.tick == 10:
        plot.stranger = spawn(director, scene.start, 0)
        direct(director, plot.stranger, scene.goal, -1, 60)
        remove(director, scene.victim)
    plot.heard += inbox[0].value * (inbox[0].kind == HELP)
"""


@pytest.mark.long
def test_a_storyteller_spawns_directs_and_removes_and_a_quickload_rewinds_it(tmp_path):
    text = "cast: {ann: {home: flat}}\ntuning: {scene: {start: visitor, goal: shop, victim: ann}}"
    pack = street_pack(tmp_path / "pack", text, STORYTELLER)
    with Simulation(pack=pack, game=tmp_path / "game") as world:
        world.step(5)
        world.quicksave().result()
        assert world.step(75) == []
        first, (plot,) = world.hash, world.table("plot")
        assert world.character(plot["stranger"])["body"]["place"] == 1_000_002 and plot["heard"] == 2 * 7
        assert world.character(world.cast["ann"])["presence"]["tier"] == "departed"
        world.quickload()
        assert world.table("plot")["stranger"] == [0] and world.table("me", Tier)["id"].tolist() == [world.cast["ann"]]
        world.step(75)
        assert world.hash == first
    assert replay(tmp_path / "game", pack=pack)[2:] == (first, None, False, None)


def test_a_numpy_rule_rolls_and_writes_as_a_compiled_one_does(tmp_path):
    bodies = {
        "numpy=True": 'purse["coins"] += happens(now, me["id"], 7, 500); purse["luck"] = dice(now, me["id"], 8)',
        "": "purse.coins += happens(now, me.id, 7, 500); purse.luck = dice(now, me.id, 8)",
    }
    hashes = set()
    for option, body in bodies.items():
        rules = f"{PURSE}@rule(When.MINUTE, {option})\ndef earn(me: Me, purse: Write[Purse], now: Now):\n    {body}"
        with Simulation(pack=street_pack(tmp_path, CROWD, rules), active=2) as world:
            world.step(200)
            hashes.add(world.hash)
            assert 6 < world.table("purse")["coins"].mean() < 14
    assert len(hashes) == 1


def test_a_field_is_shown_to_its_owner_to_onlookers_or_to_everyone(tmp_path):
    rules = """
    from typing import Annotated
    class Looks(Component):
        pulse: Annotated[Int8, Shown(owner_only=True)] = 70
        stance: Annotated[Int8, Shown()] = Posture.SEATED
        guilt: Int8 = 9
    class Sky(Component, world=True, reach=Reach.PUBLIC):
        rain: Annotated[Int8, Shown()] = 2
    @rule(When.MINUTE, numpy=True)
    def own(looks: Looks, sky: Sky): ...
    """
    with Simulation(pack=street_pack(tmp_path, "cast: {ann: {home: flat}}", rules)) as world:
        me = world.join(start="visitor")
        world.submit(Face(me, "w"))
        world.step(2)
        seen = world.observer(me).look()
    assert seen["you"]["fields"] == {"looks.pulse": 70, "looks.stance": "seated"} and seen["fields"] == {"sky.rain": 2}
    assert [entity["fields"] for entity in seen["entities"]] == [{"looks.stance": "seated"}]


def test_a_rule_can_replace_a_built_in_one_and_a_pack_can_drop_one(tmp_path):
    rules = "@rule(When.MINUTE, numpy=True, replaces='mood')\ndef bliss(mood: Write[Mood]): mood['value'] = 9000"
    with Simulation(pack=street_pack(tmp_path, CROWD + "without_rules: perception", rules)) as world:
        world.step(40)
        assert set(world.table(Mood)["value"]) == {9000} and len(world.table("belief")) == 0


@pytest.mark.parametrize(
    ("option", "body", "message"),
    [
        ("", "mood.value = 1", r"it wrote Mood.value without Write\[Mood\]"),
        ("numpy=True", "mood['value'] = 1", r"it wrote Mood.value without Write\[Mood\]"),
        ("numpy=True", "now.minute = 1", "it wrote Now.minute"),
        ("numpy=True", "mood['valeu']", r"no field of name valeu \(rules.py:3\)"),
    ],
)
def test_an_undeclared_write_is_an_error_even_where_other_rules_may_write(tmp_path, option, body, message):
    rules = f"@rule(When.MINUTE, {option})\ndef sneak(mood: Mood, now: Now): {body}"
    with (
        Simulation(pack=street_pack(tmp_path, CROWD, rules)) as world,
        pytest.raises(RuleError, match=f"sneak.*{message}"),
    ):
        world.step(10)


def test_code_is_loaded_only_from_a_pack_that_is_named(tmp_path):
    rules = (
        f"open({str(tmp_path / 'ran')!r}, 'w').close()\n{PURSE}@rule(When.MINUTE, numpy=True)\ndef own(p: Purse): ..."
    )
    pack, game = street_pack(tmp_path / "pack", CROWD, rules), tmp_path / "game"
    with Simulation(pack=pack, game=game) as world:
        world.step(3)
    (tmp_path / "ran").unlink()
    for attempt in lambda: Simulation(game=game), lambda: Simulation(load=game / "autosave.sav"), lambda: replay(game):
        with pytest.raises(BadInputError, match=r"rules of its own, in rules\.py.*name its pack"):
            attempt()
    with Save(game) as saved:
        assert len(saved.table("purse")) == 6
    assert not (tmp_path / "ran").exists()
    assert reachsim_json("replay", game, "--pack", pack, "--workers", 0)["other_rules"] is False


def test_a_worker_with_other_rules_is_refused(tmp_path):
    rules = PURSE + "@rule(When.MINUTE, numpy=True)\ndef earn(purse: Write[Purse]): purse['coins'] += {}"
    with Simulation(pack=street_pack(tmp_path, CROWD, rules.format(1))) as world:
        street_pack(tmp_path, CROWD, rules.format(2))
        with pytest.raises(RunError, match="rules' files have changed"):
            world.set_workers(1)
            world.step()


@pytest.mark.parametrize(
    ("body", "way"),
    [
        ("purse['coins'] += len(purse)", "on 3 workers"),
        ("SEEN.add(now.tick); purse['coins'] = now.tick > 5 and 1 in SEEN", "after saving and loading"),
    ],
)
@pytest.mark.long
def test_the_determinism_check_names_the_rule_that_differs_among_those_that_write_the_column(tmp_path, body, way):
    template = "@rule(When.ACTIVE_TICK, numpy=True)\ndef {}(purse: Write[Purse], now: Now):\n    {}\n"
    honest = "purse['coins'] += 1"
    rules = f"{PURSE}SEEN = set()\n" + "".join(
        map(template.format, ["first", "culprit", "last"], [honest, body, honest])
    )
    (error,), _, rule = check(street_pack(tmp_path, CROWD, rules), determinism_ticks=30)
    assert (rule, error.line) == ("culprit", 10) and way in error.message and "purse.coins" in error.message


def test_a_recording_is_read_by_pandas_in_one_call_and_changes_nothing(tmp_path):
    file = tmp_path / "day.csv"
    with Simulation(**SMALL) as town, Simulation(**SMALL) as twin:
        with Recording(
            town, file, ["mood.value", "plan.activity", "ledger.saved"], ["greeting"], every=20
        ) as recording:
            for _ in range(40):
                town.step()
                recording.note()
        twin.step(40)
        table, moods = pandas.read_csv(file), town.table(Mood)
        assert town.hash == twin.hash
    samples = table[table["kind"] == "sample"]
    assert set(samples["tick"]) == {0, 20, 40} and "sleep" in set(samples["plan.activity"])
    last = samples[samples["tick"] == 40]
    assert (list(last["id"]), list(last["mood.value"])) == (moods["id"].tolist(), moods["value"].tolist())
    assert list(table[table["kind"] == "ledger"]["ledger.saved"]) == [300] * 3
    assert len(greetings := table[table["kind"] == "greeting"]) and greetings["other"].notna().all()


@pytest.mark.long
@pytest.mark.parametrize(("flags", "message"), [("--columns mood.valu", "'value'"), ("--events tolld", "'told'")])
def test_a_misspelt_recording_is_refused_and_overwrites_nothing(tmp_path, flags, message):
    (file := tmp_path / "day.csv").write_text("mine")
    done = reachsim("run", "--pack", street_pack(tmp_path), "--workers", 0, "--record", file, *flags.split())
    assert done.returncode == 2 and f"did you mean {message}" in done.stderr and file.read_text() == "mine"
