"""Games of an older simulation version go on, and those of a newer one are refused."""

import errno

import pytest
from release.kept import Kept
from towns import SMALL, reachsim_json

from reachsim.api import BadInputError, Retention, RunError, Save, Simulation, list_games, replay
from reachsim.state.versions import SIMULATION_VERSION
from reachsim.storage.branch import Branch

FIRST = Kept("0.1.0")
LAST_TICK = FIRST.notes["killed"]["tick"]


@pytest.fixture
def old(tmp_path):
    """The arguments that resume a game of the first release, which was killed after its last checkpoint."""
    FIRST.unpack(tmp_path, "killed")
    return {"game": tmp_path / "killed/game", "pack": tmp_path / "packs" / FIRST.notes["killed"]["pack"]}


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.long
def test_an_older_game_goes_on_in_a_new_branch_says_so_once_and_leaves_its_files_as_they_were(old, caplog):
    game = old["game"]
    branch, autosave = contents(game / "branches/0001"), (game / "autosave.sav").read_bytes()
    with Simulation(**old) as resumed:
        assert resumed.tick == LAST_TICK
    (said,) = (message for message in caplog.messages if "pack" not in message)
    assert "of simulation version 1" in said and "in order under today's rules, without comparing hashes" in said
    assert contents(game / "branches/0001") == branch and (game / "autosave_0001.sav").read_bytes() == autosave
    Simulation(**old).close()
    assert caplog.text.count("simulation version") == 1 and len(list(game.glob("branches/*"))) == 2


def test_an_older_game_is_still_its_releases_if_the_new_branch_cannot_be_written(old, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Branch, "write_checkpoint", refuse)
    with pytest.raises(RunError, match="No space left"):
        Simulation(**old)
    assert b'"format":1' in (old["game"] / "game.json").read_bytes()
    monkeypatch.undo()
    with Simulation(**old) as resumed:
        assert resumed.tick == LAST_TICK
    assert b'"format":2' in (old["game"] / "game.json").read_bytes()


@pytest.mark.long
def test_replay_compares_from_the_first_checkpoint_of_this_version_and_names_the_ticks_before(old):
    before = replay(**old)
    assert (before.tick, before.differs_at, before.compared) == (LAST_TICK, None, False)
    with Simulation(**old) as resumed:
        resumed.step(5)
    after = replay(**old)
    assert (after, after.compared) == ((LAST_TICK, LAST_TICK + 5, resumed.hash, None, False, None), True)
    assert before.unchecked == after.unchecked == [(1, 0, LAST_TICK, 1)]
    told = reachsim_json("replay", old["game"], "--pack", old["pack"], "--branch", 1, "--workers", 0)
    assert told["verdict"].startswith(f"No hash was compared. Ticks 0 to {LAST_TICK} of branch 1 cannot be checked")
    assert told["unchecked"] == [{"branch": 1, "start": 0, "tick": LAST_TICK, "simulation_version": 1}]


def test_a_cut_journal_of_the_first_release_is_reported_too(old, caplog):
    file = max(old["game"].glob("branches/0001/*.journal"))
    file.write_bytes(file.read_bytes()[:-200])
    with Simulation(**old) as resumed:
        assert f"cut off or missing after tick {resumed.tick}: whatever came after that is lost" in caplog.text


def test_the_files_of_a_newer_simulation_version_are_refused_by_name_and_left_alone(tmp_path, monkeypatch):
    with Simulation(**SMALL, game=tmp_path, retention=Retention(5, 2, 2)) as simulation:
        simulation.step(3)
    monkeypatch.setattr("reachsim.storage.stamps.SIMULATION_VERSION", SIMULATION_VERSION - 1)
    before, newer = (
        contents(tmp_path),
        f"was written by a newer reachsim: it is of simulation version {SIMULATION_VERSION}",
    )
    for name, opening in [
        ("3.checkpoint", lambda: Simulation(game=tmp_path)),
        ("0.checkpoint", lambda: replay(tmp_path)),
        ("autosave.sav", lambda: Simulation(load=tmp_path / "autosave.sav")),
        ("autosave.sav", lambda: Save(tmp_path / "autosave.sav")),
    ]:
        with pytest.raises(BadInputError, match=f"{name} {newer}"):
            opening()
    assert newer in list_games(tmp_path)[0].saves[0].problem and contents(tmp_path) == before


def test_so_is_a_journal_of_one(tmp_path, monkeypatch):
    monkeypatch.setattr("reachsim.storage.journal.SIMULATION_VERSION", SIMULATION_VERSION + 1)
    Simulation(**SMALL, game=tmp_path).close()
    with pytest.raises(BadInputError, match=r"0\.journal was written by a newer reachsim: it is of simulation version"):
        Simulation(game=tmp_path)
