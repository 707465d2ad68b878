"""Whatever happens to a file of a game, the next command says so, or loses nothing."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest
from towns import SMALL

from reachsim.api import BadInputError, Face, Retention, RunError, Save, Simulation, Tier, list_games, replay
from reachsim.server.games import Games
from reachsim.server.seats import Seat, Seats

LAST = "branches/0001/0000000020"


@pytest.fixture(scope="module")
def crashed(tmp_path_factory):
    """As a kill leaves it: at tick 27, with two inputs waiting, and SQLite's side files. Also what it should hold."""
    live, copy = tmp_path_factory.mktemp("live"), tmp_path_factory.mktemp("crashed")
    with Simulation(**SMALL, game=live, retention=Retention(5, 10, 20)) as simulation, closing(Seats(live)) as seats:
        who = simulation.join(name="Ada")
        token = seats.issue(Seat(who, "Ada"))
        for tick in range(27):
            simulation.submit(Face(who, tick % 8))
            simulation.step()
        simulation.quicksave().result()
        simulation.submit(Face(who, "n"), Face(who, "w"))
        shutil.copytree(live, copy, dirs_exist_ok=True)
        simulation.step()
        return copy, token, simulation.hash


@pytest.fixture
def game(crashed, tmp_path):
    return shutil.copytree(crashed[0], tmp_path / "game")


def delete(file, luck):
    file.unlink()


def empty(file, luck):
    file.write_bytes(b"")


def truncate(file, luck):
    raw = file.read_bytes()
    file.write_bytes(raw[: luck.randrange(len(raw) or 1)])


def flip(file, luck):
    """Among the bytes that are not padding."""
    raw = bytearray(file.read_bytes())
    used = [offset for offset, byte in enumerate(raw) if byte]
    for offset in luck.sample(used, min(len(used), luck.choice([1, 1, 20]))):
        raw[offset] ^= 1 << luck.randrange(8)
    file.write_bytes(raw)


def is_whole(game, file, token, expected):
    """Reads the game as the command that needs this file would."""
    if file.suffix == ".sav":
        list_games(game)
        with Save(file) as save:
            return save.hash == save.hash_from_scratch()
    if file.suffix in (".checkpoint", ".journal") and file.stem != LAST[-10:]:
        return replay(game, start=10).differs_at is None
    with Simulation(game=game) as resumed, closing(Seats(game)) as seats:
        resumed.step()
        resumed.table("person", Tier)
        seat = seats.for_token(token)
        # The lobby names any character who has no seat.
        return (resumed.seed, resumed.hash, resumed.join()) == (1, expected, 2) and (not seat or seat.name == "Ada")


FILES = [
    "game.json",
    "quicksave.sav",
    *(f"seats.sqlite{side}" for side in ("", "-wal", "-shm")),
    *(f"branches/0001/world.db{side}" for side in ("", "-wal", "-shm")),
    "branches/0001/journal.end",
    *(f"{stem}.{kind}" for stem in (LAST, "branches/0001/0000000010") for kind in ("checkpoint", "journal")),
]
SQLITE_MAY_NOT_NEED = ".sqlite", ".sqlite-wal", ".sqlite-shm", ".db", ".db-wal", ".db-shm"


def test_no_kind_of_file_is_left_out_of_the_damage(crashed):
    kinds = {file.suffix for file in crashed[0].rglob("*.*") if file.name != ".lock"}
    assert kinds == {f".{name.rpartition('.')[2]}" for name in FILES}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "seeds", [pytest.param(range(1), marks=pytest.mark.long), pytest.param(range(1, 25), marks=pytest.mark.soak)]
)
def test_any_damage_to_any_file_is_refused_or_reported_unless_it_costs_nothing(crashed, tmp_path, caplog, name, seeds):
    original, token, expected = crashed
    for seed in seeds:
        for spoil in [delete, empty] * (seed == 0) + [truncate, flip]:
            game = shutil.copytree(original, tmp_path / "game")
            spoil(file := game / name, random.Random(f"{name} {seed}"))
            caplog.clear()
            try:
                whole = is_whole(game, file, token, expected)
            except BadInputError as refusal:
                assert str(game) in str(refusal) or "the journal" in str(refusal)
            else:
                unneeded = file.suffix in SQLITE_MAY_NOT_NEED or (spoil is delete and "10.checkpoint" in name)
                assert str(game) in caplog.text or (whole and unneeded), (spoil.__name__, seed)
            shutil.rmtree(game)


def test_an_undamaged_game_resumes_without_a_word(crashed, game, caplog):
    assert is_whole(game, game / "game.json", *crashed[1:]) and not caplog.text


@pytest.mark.long
def test_a_journal_that_is_cut_between_entries_or_deleted_says_how_much_is_lost(game, caplog):
    raw = (game / f"{LAST}.journal").read_bytes()
    ends = [0]
    while ends[-1] < len(raw):
        ends.append(ends[-1] + 12 + int.from_bytes(raw[ends[-1] : ends[-1] + 4]))
    for left, tick, loss in [
        (raw[: ends[-2]], 27, "2 of the inputs for the next tick are lost"),
        (raw[: ends[-4]], 26, "it had reached tick 27, so 1 of its ticks are lost"),
        (None, 20, "it had reached tick 27, so 7 of its ticks are lost"),
    ]:
        file = shutil.copytree(game, game.with_name(str(tick))) / f"{LAST}.journal"
        file.write_bytes(left) if left else file.unlink()
        caplog.clear()
        with Simulation(game=file.parents[2]) as resumed:
            assert resumed.tick == tick and loss in caplog.text
    caplog.clear()
    Simulation(game=file.parents[2]).close()
    assert not caplog.text, "a loss is reported once"


def test_a_game_that_has_lost_its_latest_branch_says_so(game, caplog):
    Simulation(game=game, load=game / "autosave.sav").close()
    for file in game.glob("branches/0002/*.checkpoint"):
        file.unlink()
    with Simulation(game=game) as resumed:
        assert resumed.tick == 27 and "has lost branch 2" in caplog.text


@pytest.mark.parametrize("edit", ["DELETE FROM records WHERE kind IN (3, 4)", "DELETE FROM records WHERE kind = 1"])
def test_a_store_that_has_lost_records_is_refused(game, edit):
    with closing(sqlite3.connect(game / "branches/0001/world.db")) as store, store:
        store.execute(edit)
    with pytest.raises(BadInputError, match=r"world.db is corrupt.*saves instead"):
        Simulation(game=game)


def test_a_store_that_is_damaged_under_a_running_game_stops_it_with_the_cause(game):
    with Simulation(game=game) as simulation:
        simulation.quicksave().result()
        frozen = int(simulation.table("me", [Tier.SAVED])["id"][0])
        with closing(sqlite3.connect(game / "branches/0001/world.db")) as store, store:
            store.execute("UPDATE records SET blob = substr(blob, 1, 20) WHERE kind = 1 AND id = ?", (frozen,))
        for read in lambda: simulation.character(frozen), lambda: simulation.table("me", Tier):
            with pytest.raises(RunError, match=f"world.db is corrupt.*record {frozen} fails its checksum"):
                read()
        with pytest.raises(RunError, match="the last save failed"):
            simulation.step()
            simulation.close()


@pytest.mark.parametrize("left", [b"", b'{"title": "Ha', b'{"tidle": "Harbour", "player": "Ada"}'])
def test_a_game_whose_caption_is_damaged_is_listed_without_it_and_that_is_said(game, tmp_path, caplog, left):
    (game / "caption.json").write_bytes(left)
    with closing(Games(Simulation(game=game), tmp_path, None, on_trial=False)) as games:
        assert "title" not in next(games.listing()) and "caption.json cannot be read" in caplog.text
