"""What other systems do differently, as their manuals describe it, acted out on this one."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import psutil
import pytest
from towns import SMALL

from reachsim.api import Face, Retention, Save, Simulation, replay
from reachsim.storage.files import sync_commits
from reachsim.storage.store import read_only_uri

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it acts the others out")


@pytest.fixture
def like_windows(monkeypatch):
    """A file that is open can be neither replaced, renamed nor deleted."""

    def guarded(call):
        def refusing(*paths, **options):
            if {os.path.realpath(path) for path in paths} & {file.path for file in psutil.Process().open_files()}:
                raise PermissionError(errno.EACCES, "the file is being used by another process")
            return call(*paths, **options)

        return refusing

    for name in "replace", "rename", "unlink":
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))


@pytest.mark.long
def test_a_game_never_replaces_or_deletes_a_file_that_it_has_open(tmp_path, like_windows, caplog):
    for _ in "new", "resumed":
        with Simulation(**SMALL, game=tmp_path, retention=Retention(2, 5, 5)) as simulation:
            who = simulation.join()
            simulation.quicksave()
            simulation.step(15)
            simulation.quickload()
            simulation.step(15)
            simulation.submit(Face(who, "w"))  # and it closes on the tick of a checkpoint
    assert not caplog.text and replay(tmp_path).hash == simulation.hash


def test_a_checkpoint_that_another_program_has_open_is_deleted_later(tmp_path, like_windows, caplog):
    with Simulation(**SMALL, game=tmp_path, retention=Retention(2, 5, 0)) as simulation:
        with (tmp_path / "branches/0001/0000000000.checkpoint").open("rb"):
            simulation.step(15)
            simulation.quicksave().result()
            assert replay(tmp_path)[:3] == (0, 15, simulation.hash)
        simulation.step(5)
    assert replay(tmp_path).start == 15 and not caplog.text


def test_a_save_waits_for_a_reader_of_the_last_one(tmp_path, like_windows, monkeypatch):
    with Simulation(**SMALL, game=tmp_path) as simulation, simulation.quicksave().result().open("rb") as reader:
        simulation.step()
        monkeypatch.setattr("time.sleep", lambda seconds: reader.close())
        with Save(simulation.quicksave().result()) as save:
            assert save.tick == 1 and reader.closed


@pytest.mark.parametrize("is_supported", [True, False])
def test_on_macos_every_file_is_flushed_from_the_drives_cache_where_that_can_be_done(
    tmp_path, monkeypatch, is_supported
):
    import fcntl

    synced = {"full": set(), "plain": set()}

    def note(how, handle):
        synced[how].add(Path(f"/proc/self/fd/{handle}").readlink().suffix)

    def control(handle, command):
        if not is_supported or command != fcntl.F_FULLFSYNC:
            raise OSError(errno.ENOTSUP, "not supported")
        note("full", handle)

    with Simulation(**SMALL, game=tmp_path) as simulation:
        simulation._host._recorder.sync()
        monkeypatch.setattr(sys, "platform", "darwin")
        monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        monkeypatch.setattr(fcntl, "fcntl", control)
        monkeypatch.setattr(os, "fsync", lambda handle: note("plain", handle))
        simulation.step()
    used, unused = ("full", "plain") if is_supported else ("plain", "full")
    assert synced[used] >= {".journal", ".unfinished", ""} and not synced[unused]


def test_sqlite_is_asked_for_the_same(tmp_path):
    with closing(sqlite3.connect(tmp_path / "any.db")) as database:
        sync_commits(database)
        assert [database.execute(f"PRAGMA {name}").fetchone() for name in ("fullfsync", "synchronous")] == [(1,), (2,)]


def test_a_store_on_a_unc_path_opens(tmp_path):
    """To Linux, //tmp/folder is /tmp/folder."""
    with closing(sqlite3.connect(file := tmp_path / "a 100% #1?.db")) as database:
        database.execute("PRAGMA user_version = 7")
    shared = PureWindowsPath(f"/{file}")
    assert shared.drive.startswith("\\\\")
    with closing(sqlite3.connect(read_only_uri(shared), uri=True)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (7,)
    assert read_only_uri(PureWindowsPath("C:/games/world.db")) == "file:///C:/games/world.db?mode=ro"


READER = """
import sys
from reachsim.api import BadInputError, Save, Simulation, list_games, replay

for game in sys.argv[1:]:
    with Save(game) as save:
        print(save.tick, replay(game).hash, len(list_games(game)))
    try:
        Simulation(game=game)
    except BadInputError as error:
        print(error)
"""


@pytest.mark.long
def test_a_read_only_game_can_be_read_and_says_why_it_cannot_be_played(tmp_path):
    with Simulation(**SMALL, game=tmp_path / "closed", retention=Retention(5, 10, 0)) as simulation:
        simulation.step(10)
        simulation.quicksave().result()
        shutil.copytree(simulation.game, tmp_path / "killed")
        shutil.copytree(simulation.game, tmp_path / "backed up", ignore=shutil.ignore_patterns("*-shm"))
    games = list(tmp_path.iterdir())
    subprocess.run(["chmod", "-R", "a-w", *games], check=True)
    unprivileged = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] * (os.getuid() == 0)
    done = subprocess.run(
        [*unprivileged, sys.executable, "-c", READER, *games], capture_output=True, text=True, check=False
    )
    subprocess.run(["chmod", "-R", "u+w", *games], check=True)
    assert done.stdout.splitlines()[::2] == [f"10 {simulation.hash} 1"] * 3, done.stderr
    assert all(f"{game} is read-only" in done.stdout for game in games)
