import signal
import subprocess

import psutil
import pytest
import story
from PIL import Image
from towns import COMMAND, SMALL, flags, reachsim, reachsim_json

from reachsim.api import Simulation


@pytest.mark.long
def test_run_goes_through_workers_gives_the_librarys_hash_and_leaves_no_files(tmp_path):
    result = reachsim_json(
        "run", "--ticks", 300, "--seed", 3, *flags(SMALL), cwd=tmp_path, env={"TMPDIR": str(tmp_path)}
    )
    with Simulation(seed=3, focus=1, **SMALL) as simulation:
        simulation.step(300)
        assert (result["tick"], result["hash"], result["worker_restarts"]) == (300, simulation.hash, 0)
        assert (result["tiers"], result["transitions"]) == (
            simulation.tiers._asdict(),
            simulation.transitions._asdict(),
        )
    assert 0 < result["tick_ms"]["p50"] <= result["tick_ms"]["p99"] <= result["tick_ms"]["max"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.long
def test_run_shows_progress_and_a_summary():
    done = reachsim("run", "--ticks", 100, "--workers", 0, *flags(SMALL))
    assert "Simulating: 100 of 100" in done.stderr
    assert all(words in done.stdout for words in ("day 1, 07:55", "150 background", "promoted", "on their way", "p99"))


@pytest.mark.long
@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)], ids=["ctrl-c", "kill"])
def test_no_process_is_left_behind(tmp_path, monkeypatch, sent, code):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with subprocess.Popen([COMMAND, "run", *flags(SMALL)], stderr=subprocess.PIPE, text=True) as run:
        next(line for line in run.stderr if "Simulating" in line)
        workers = psutil.Process(run.pid).children()
        run.send_signal(sent)
        assert "Traceback" not in run.stderr.read()  # the pipe closes when the last process that holds it has gone
    assert (run.returncode, len(workers) >= 2) == (code, True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run --active -1", "active must be a whole number from 0"),
        ("run --ticks -5", "ticks must be"),
        ("run --pack nowhere", "nowhere: there is no such pack folder"),
        ("run --load ragged.yaml", "ragged.yaml is not a reachsim save"),
        ("run --save no/such/folder.sav", "there is no folder"),
        ("run --save odd.yaml", "something other than a save is there"),
        ("replay .", "is not a game's folder"),
        ("map nowhere.yaml", "nowhere.yaml: cannot be read"),
        ("map ragged.yaml", "ragged.yaml:3: tiles[1]: this row is 2 tiles long"),
        ("map odd.yaml", r"\x1b[2J"),
        ("map --sight 600,1", "off the map"),
        ("map --sight here", "takes numbers such as"),
        ("map --path 1,1", "go together"),
        ("map --png no/such/folder.png", "cannot be written"),
    ],
)
def test_bad_input_is_named_and_exits_with_2(tmp_path, line, message):
    (tmp_path / "ragged.yaml").write_text("tiles:\n - FFF\n - FF")
    (tmp_path / "odd.yaml").write_text('tiles: [F]\n"\\e[2J": 1')
    done = reachsim(*line.split(), cwd=tmp_path, refused=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and "Traceback" not in done.stderr


def test_a_refused_command_leaves_no_worker_waiting():
    earlier = set(psutil.Process().children())
    assert reachsim("run", "--workers", 2, "--ticks", -5, refused=True).returncode == 2
    assert set(psutil.Process().children()) <= earlier


def test_map_shows_sight_and_routes_as_data_text_and_a_picture(tmp_path):
    (file := tmp_path / "two rooms.yaml").write_text("tiles: [FFWFF, FFWFW, FFFWF]")
    result = reachsim_json("map", file, "--sight", "0,0", "--radius", 1, "--path", "0,0", "--to", "5,5")
    assert sorted(result["visible"]) == [[0, 0], [0, 1], [1, 0]]
    assert (result["path"][0], result["path"][-1]) == ([0, 0], [5, 5])
    assert reachsim_json("map", file, "--path", "0,0", "--to", "8,0", "--png", tmp_path / "map.png")["path"] is None
    assert Image.open(tmp_path / "map.png").size == (160, 96)
    assert reachsim("map", file).stdout.startswith("..#..\n..#.#\n...#.\n")


@pytest.mark.long
def test_a_game_is_run_resumed_replayed_listed_inspected_and_compared(tmp_path):
    game, half, whole = tmp_path / "games" / "mine", tmp_path / "half.sav", tmp_path / "whole.sav"
    options = ["--workers", 0, *flags(SMALL), "--ticks"]
    straight = reachsim_json("run", *options, 60, "--save", whole)
    reachsim_json("run", *options, 30, "--game", game, "--save", half)
    resumed = reachsim("run", *options, 30, "--game", game)
    assert straight["hash"] in resumed.stdout and "warning" not in resumed.stderr
    assert reachsim_json("run", "--load", half, "--ticks", 30, "--workers", 0, "--paranoid")["hash"] == straight["hash"]

    replayed = reachsim_json("replay", game, "--workers", 0)
    assert (replayed["tick"], replayed["hash"], replayed["diverged_at"]) == (60, straight["hash"], None)
    assert "autosave.sav" in reachsim("saves", "--saves-dir", game.parent).stdout
    assert reachsim_json("inspect", whole).items() <= straight.items()
    assert reachsim_json("diff", whole, game)["equal"]
    different = reachsim("diff", half, whole, "--limit", 1000)
    assert different.returncode == 1 and "npc 1: body.at is (" in different.stdout
    assert "Because" in (shown := reachsim("inspect", whole, "--npc", 1).stdout) and "(rule wander)" in shown


@pytest.mark.long
def test_a_belief_is_traced_compared_and_exported(tmp_path):
    with Simulation(**story.OPTIONS) as simulation:
        story.play_until(simulation, story.TICKS)
        save = simulation.save(tmp_path / "story.sav").result()
    assert "missing-money" in reachsim_json("inspect", save)["facts"]
    last = reachsim_json("inspect", save, "--fact", "missing-money", "--export", tmp_path / "spread.graphml")[
        "holders"
    ][-1]
    chain = reachsim_json("why", save, "--npc", last["npc"], "--fact", "missing-money")["chain"]
    assert chain[0]["npc"] == last["npc"] and chain[-1]["source"] in ("lie", "background")
    assert "<edge" in (tmp_path / "spread.graphml").read_text()
    assert (
        "believes: The money missing" in reachsim("why", save, "--npc", last["npc"], "--fact", "missing-money").stdout
    )
    assert "They disagree" in reachsim("inspect", save, "--npc", last["npc"], "--versus", 1).stdout
    for npc, fact, message in (
        (1, "misisng-money", "the nearest are missing-money"),
        (9, "gone", "the nearest ids are 6, 7, 8"),
    ):
        done = reachsim("why", save, "--npc", npc, "--fact", fact)
        assert done.returncode == 2 and message in done.stderr
