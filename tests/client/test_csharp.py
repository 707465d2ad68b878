"""The C# client, built by the real compiler and run against a real server."""

import os
import shutil
import subprocess
from pathlib import Path

import csharp_messages
import pytest
from servers import rooms_pack
from towns import COMMAND

from reachsim.api import replay

CSHARP = Path(__file__).parents[2] / "examples/csharp"
DOTNET = os.environ.get("DOTNET") or shutil.which("dotnet")
needs_dotnet = pytest.mark.skipif(not DOTNET, reason="it needs `dotnet` on the path, or in DOTNET")


def run(project, folder, *options):
    quiet = os.environ | {
        "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
        "DOTNET_NOLOGO": "1",
        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    }
    building = [
        DOTNET,
        "build",
        CSHARP / project,
        "--artifacts-path",
        folder / "build",
        "--disable-build-servers",
        "-o",
        folder,
    ]
    ours = "--saves-dir", folder / "saves", "--workers", 0
    for line in building, [DOTNET, folder / f"{project}.dll", COMMAND, *ours, *options]:
        done = subprocess.run(list(map(str, line)), capture_output=True, text=True, env=quiet, timeout=600, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


def test_its_messages_are_those_of_the_schema():
    assert csharp_messages.FILE.read_text() == csharp_messages.messages(), "make docs"


@needs_dotnet
@pytest.mark.long
def test_a_player_keeps_their_character_and_inputs_through_a_killed_server(tmp_path):
    lines = run("Tests", tmp_path, "--game", tmp_path / "game", "--tps", 50, "--pack", rooms_pack(tmp_path))
    assert lines == [
        *("not_started", "not_started", "bad_token"),
        'Åda "Q" knows dawn at 2,2',
        *("not_allowed", "unseen"),
        "character 1 at 3,3",
        "400 lines",
        "game_changed",
    ]


@needs_dotnet
@pytest.mark.long
def test_the_tiny_host_has_a_crime_witnessed_and_its_game_replays_on_0_and_3_workers(tmp_path):
    *talk, crime, end = run("TinyHost", tmp_path)
    assert talk and not [line for line in talk if line.startswith("Refused")]
    assert "stole the purse" in crime and int(crime.split()[-5]) > 1
    _, _, steps, _, game, _, _, final = end.split()
    assert int(steps) > 50
    for workers in 0, 3:
        again = replay(tmp_path / "saves" / game, workers=workers)
        assert (again.tick, again.hash, again.diverged_at) == (600, final, None)
