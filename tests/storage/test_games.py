import os
import random
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
import story
from own_rules import earn, explode, weather
from towns import SMALL

from reachsim.api import BUILT_IN_RULES, BadInputError, Retention, RuleError, Save, Simulation, list_games, replay

OFTEN = Retention(checkpoints=50, checkpoint_ticks=20, autosave_ticks=50)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A game's folder as a crash would leave it: at tick 110, with the next tick's inputs in the journal."""
    live, crashed = tmp_path_factory.mktemp("live"), tmp_path_factory.mktemp("crashed")
    with Simulation(**story.OPTIONS, game=live, retention=OFTEN) as simulation:
        story.play_until(simulation, 110)
        simulation.save().result()
        story.submit_inputs(simulation)
        shutil.copytree(live, crashed, dirs_exist_ok=True)
    return crashed


@pytest.fixture
def game(played, tmp_path):
    return shutil.copytree(played, tmp_path / "game")


def file_of(game, tick, kind):
    return game / "branches" / "0001" / f"{tick:010}.{kind}"


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file() and "world.db-" not in file.name}


def flip(file, offset):
    raw = bytearray(file.read_bytes())
    raw[offset] ^= 1
    file.write_bytes(raw)


def assert_whole(game):
    with Simulation(game=game) as resumed:
        assert (resumed.tick, resumed.hash) == (110, story.expected()[110])
        resumed.step()
        assert story.play_until(resumed, 170) == story.expected()[170]


@pytest.mark.long
def test_a_game_resumes_with_the_inputs_that_were_waiting_however_often_it_is_opened(game):
    Simulation(game=game).close()
    assert_whole(game)
    assert replay(game)[:4] == (0, 170, story.expected()[170], None)


def test_a_new_game_gets_a_folder_in_the_users_data_and_games_are_listed_newest_first(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with Simulation(game=True, seed=42, **SMALL) as first, Simulation(game=True, seed=42, **SMALL) as second:
        assert re.fullmatch(r"\d{8}-\d{6}-42", first.game.name) and first.game.is_relative_to(tmp_path)
        first.step(3)
        for saving in first.save, first.save, first.quicksave:
            saving().result()
        second.close()
        time.sleep(0.02)
    games = list_games()
    assert [game.folder for game in games] == [first.game, second.game]
    names = {save.file.name: save.tick for save in games[0].saves}
    assert names == dict.fromkeys(["autosave.sav", "quicksave.sav", "manual_001.sav", "manual_002.sav"], 3)


@pytest.mark.long
def test_a_second_server_is_refused_and_so_is_a_folder_or_seed_that_is_not_the_games(game, tmp_path):
    with Simulation(game=game), pytest.raises(BadInputError, match="in use by another"):
        Simulation(game=game)
    with pytest.raises(BadInputError, match="not a game's folder"):
        Simulation(game=tmp_path)
    with pytest.raises(BadInputError, match="has seed 7, not 8"):
        Simulation(game=game, seed=8)
    with Simulation(seed=8, **SMALL) as other, pytest.raises(BadInputError, match="of another game"):
        Simulation(game=game, load=other.save(tmp_path / "other.sav").result())
    assert_whole(game)


@pytest.mark.long
def test_loading_an_older_save_starts_a_branch_and_damages_nothing(game):
    with Simulation(game=game, workers=2) as simulation:
        simulation.quicksave()
        simulation.step(30)
        late, later_hash = simulation.join(), simulation.hash
        simulation.save().result()
        kept = {file.name: raw for file, raw in contents(game).items() if file.suffix == ".sav"}
        simulation.quickload()
        assert (simulation.hash, simulation.worker_restarts) == (story.expected()[110], 0)
        assert simulation.join() == late + 1, "the ids of the other branch are not given again"
        simulation.step(40)
    assert (game / "autosave_0001.sav").read_bytes() == kept.pop("autosave.sav")
    assert all((game / name).read_bytes() == raw for name, raw in kept.items())
    assert replay(game)[:4] == (110, 150, simulation.hash, None)
    assert replay(game, branch=1)[:4] == (0, 140, later_hash, None)
    with Simulation(game=game, load=game / "manual_002.sav") as back:
        assert (back.hash, back.join()) == (later_hash, late + 2)


@pytest.mark.long
def test_retention_bounds_the_folder(tmp_path):
    with Simulation(**story.OPTIONS, game=tmp_path, retention=Retention(3, 10, 0)) as simulation:
        story.play_until(simulation, 200)
        assert replay_after(simulation) == (180, 200, story.expected()[200], None)
        assert len(list(tmp_path.glob("branches/*/*.journal"))) == 3
        for _ in range(6):
            simulation.quickload()
    assert len(list(tmp_path.glob("branches/*"))) == 4


def replay_after(simulation):
    simulation.quicksave().result()  # by then the checkpoints before it are written
    return replay(simulation.game)[:4]


@pytest.mark.parametrize(("start", "to", "workers", "first"), [(None, None, 2, 0), (45, 77, 0, 40), (None, 13, 0, 0)])
@pytest.mark.long
def test_replay_goes_from_any_checkpoint_to_any_tick_and_changes_nothing(game, tmp_path, start, to, workers, first):
    before = contents(game)
    result = replay(game, start=start, to=to, workers=workers, save=tmp_path / "end.sav")
    assert result == (first, to or 110, story.expected()[to or 110], None, False, None)
    with Save(tmp_path / "end.sav") as save:
        assert save.hash == result.hash
    assert contents(game) == before


@pytest.mark.long
def test_replay_names_the_first_tick_that_diverges_and_diff_names_the_cell(tmp_path):
    with Simulation(**SMALL, game=tmp_path / "game", retention=OFTEN) as simulation:
        simulation.step(39)
        table = simulation._host.authority.characters.background
        batch = table.checkout(table.sorted_ids[:1])
        batch[next(c for c in table.layout.spans if c.__name__ == "Person")]["given_name"] += 1  # a cosmic ray
        table.commit(batch)
        simulation.step(10)
    assert replay(tmp_path / "game", save=tmp_path / "clean.sav")[1::2] == (40, 40, 40)
    with Save(tmp_path / "clean.sav") as clean, Save(file_of(tmp_path / "game", 40, "checkpoint")) as struck:
        ((npc, component, _, column, a, b),) = clean.differences(struck)
    assert (npc, component, column, b - a) == (batch.ids[0], "person", "given_name", 1)


@pytest.mark.long
def test_a_journal_written_under_other_rules_is_no_desync_and_the_game_still_opens(game, caplog):
    updated = [*BUILT_IN_RULES, weather, earn]
    assert replay(game, rules=updated)[3:] == (None, True, 1)
    with Simulation(game=game, rules=updated) as resumed, Simulation(load=game / "manual_001.sav") as original:
        assert resumed.tick == 110 and "under other rules" in caplog.text and "diverge" not in caplog.text
        resumed.step(5)
        story.play_tick(original)
        original.step(4)
        assert resumed.character(story.PLAYER)["body"] == original.character(story.PLAYER)["body"]
    assert replay(game, rules=updated)[:5] == (110, 115, resumed.hash, None, False)


@pytest.mark.long
def test_a_game_stopped_by_a_rule_resumes_once_the_rule_is_gone(tmp_path):
    broken = Simulation(**story.OPTIONS, rules=[*BUILT_IN_RULES, explode], game=tmp_path)
    with broken, pytest.raises(RuleError, match="explode failed at tick 25"):
        story.play_until(broken, 30)
    with Simulation(game=tmp_path) as mended:
        assert mended.tick == 24
        mended.step()
        assert story.play_until(mended, 40) == story.expected()[40]


def test_a_damaged_latest_checkpoint_falls_back_to_the_one_before_and_says_so(game, caplog):
    flip(damaged := file_of(game, 100, "checkpoint"), 500)
    raw = damaged.read_bytes()
    assert_whole(game)
    assert "0000000100.checkpoint is truncated or corrupt" in caplog.text and "falling back" in caplog.text
    assert damaged.read_bytes() == raw


@pytest.mark.long
def test_a_journal_cut_or_zeroed_at_any_byte_resumes_from_its_last_whole_tick(game):
    """What a power cut leaves."""
    raw, reached = file_of(game, 100, "journal").read_bytes(), []
    for cut in range(0, len(raw), 37):
        copy = shutil.copytree(game, game.with_name(f"cut {cut}"))
        file_of(copy, 100, "journal").write_bytes(raw[:cut].ljust(len(raw) * (cut % 2), b"\0"))
        with Simulation(game=copy) as resumed:
            assert resumed.hash == story.expected()[resumed.tick]
        reached.append(resumed.tick)
        assert len(list(copy.glob("branches/*"))) == 1
    assert reached == sorted(reached) and (reached[0], reached[-1] >= 109) == (100, True)


def test_the_journal_reaches_the_disk_within_a_second_of_an_input(tmp_path, monkeypatch):
    synced, fsync = [], os.fsync
    monkeypatch.setattr(os, "fsync", lambda handle: (synced.append(os.fstat(handle)), fsync(handle)))
    with Simulation(**SMALL, game=tmp_path) as simulation:
        simulation.join()
        journal, deadline = file_of(tmp_path, 0, "journal").stat(), time.monotonic() + 30
        while not any((seen.st_ino, seen.st_size) == (journal.st_ino, journal.st_size) for seen in synced):
            assert time.monotonic() < deadline, "with no tick to prompt it, the journal was never synced"
            time.sleep(0.05)


def test_a_corrupt_journal_is_refused_by_replay_and_resumed_up_to_the_damage(game, caplog):
    flip(file_of(game, 100, "journal"), 250)
    with pytest.raises(BadInputError, match="is corrupt at byte"):
        replay(game)
    with Simulation(game=game) as resumed:
        assert 100 < resumed.tick < 110 and resumed.hash == story.expected()[resumed.tick]
    assert "resuming from the last tick before that" in caplog.text


@pytest.mark.parametrize("spoil", [lambda file: file.write_bytes(b"rubbish" * 999), Path.unlink])
def test_a_game_whose_store_is_ruined_is_refused_and_one_of_its_saves_brings_it_back(game, spoil):
    for file in game.glob("branches/0001/world.db*"):
        spoil(file)
    with pytest.raises(BadInputError, match="load one of the game's saves"):
        Simulation(game=game)
    with Simulation(game=game, load=game / "autosave.sav") as rescued:
        assert rescued.hash == story.expected()[100]


VICTIM = """
import sys, story
from reachsim.api import Retention, Simulation

with Simulation(game=sys.argv[1], retention=Retention(3, 4, 7)) as simulation:
    waiting = len(simulation._authority.waiting)
    print("opened", simulation.tick, simulation.hash, waiting, flush=True)
    while True:
        if not waiting:
            story.submit_inputs(simulation)
        print("acknowledged", simulation.tick, flush=True)
        waiting, saving = 0, simulation.quicksave()
        simulation.step()
        saving.result()
"""


@pytest.mark.long
def test_a_coordinator_killed_at_random_moments_resumes_with_every_acknowledged_input(tmp_path):
    """It saves on every tick, so most kills land in a save or a checkpoint."""
    luck, env = random.Random(3), os.environ | {"PYTHONPATH": str(Path(story.__file__).parent)}
    with Simulation(**story.OPTIONS, game=tmp_path) as simulation, Simulation(**story.OPTIONS) as straight:
        story.play_until(simulation, 35)  # from here the story has at most one input a tick
        simulation.close()
        acknowledged = 34
        for _ in range(3):
            with subprocess.Popen(
                [sys.executable, "-c", VICTIM, tmp_path], stdout=subprocess.PIPE, text=True, env=env
            ) as victim:
                _, tick, state, waiting = victim.stdout.readline().split()
                assert state == story.play_until(straight, int(tick))
                assert int(tick) + int(waiting) > acknowledged or int(tick) == acknowledged >= 150
                victim.stdout.readline()
                time.sleep(luck.uniform(0, 0.25))
                victim.kill()
                acknowledged = max([int(tick), *map(int, re.findall(r"(\d+)\n", victim.stdout.read()))])
            for file in tmp_path.glob("*.sav"):
                with Save(file) as save:
                    assert save.hash == story.expected()[save.tick]
    assert replay(tmp_path).diverged_at is None


def test_replay_does_not_pass_a_journal_that_stops_short_of_the_checkpoints(game):
    for tick in 80, 100:
        file_of(game, tick, "journal").unlink()
    with pytest.raises(BadInputError, match="ends at tick 80, before 100"):
        replay(game)
    assert replay(game, to=50).hash == story.expected()[50]


def test_a_new_game_among_old_saves_keeps_them(game):
    shutil.rmtree(game / "branches")
    Simulation(game=game, **SMALL).close()
    with Save(game / "autosave_0000.sav") as old, Save(game / "autosave.sav") as new:
        assert (old.tick, new.tick) == (100, 0)


def test_a_game_that_has_lost_its_description_still_opens(game):
    (game / "game.json").write_text("")
    with pytest.raises(BadInputError, match="delete it to have it rebuilt"):
        Simulation(game=game)
    (game / "game.json").unlink()
    assert_whole(game)


def test_a_save_holds_the_inputs_that_were_waiting(tmp_path):
    with Simulation(game=tmp_path, **SMALL) as simulation:
        player = simulation.join()
        simulation.quicksave()
        simulation.quickload()
        simulation.step()
        assert simulation.character(player)["presence"]["tier"] == "active"
    assert replay(tmp_path)[1:4] == (1, simulation.hash, None)
