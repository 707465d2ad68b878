"""A pack switches our features off, or puts its own in their place."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from towns import reachsim, reachsim_json, write_yaml

from reachsim.api import Simulation, check

PRODUCT = Path(__file__).parents[2]
GAME = PRODUCT / "game"
OURS = sorted(file.parent.name for file in GAME.glob("*/__init__.py"))
TINY = {"active": 4, "background": 10, "saved": 5, "focus": 1}
UNCOMPILED = {"NUMBA_DISABLE_JIT": "1"}
PLAY = """
import sys
from reachsim.api import Move, Simulation
for pack in sys.argv[1:]:
    with Simulation(pack=pack, active=4, background=10, saved=5, focus=1) as world:
        eyes = world.observer(player := world.join(start="traveller"))
        for _ in range(25):
            world.step()
            world.submit(Move(player, "e"))
            eyes.look()
        print(",".join([world.hash, *sorted(world.components)]))
"""


def hamlet(folder, *copied, **changes):
    """The starter pack without its own rule, and with copies of these features of ours."""
    shutil.copytree(GAME / "packs/starter", folder / "hamlet")
    text = (file := folder / "hamlet/pack.yaml").read_text()
    file.write_text(text.replace("rules: rules.py", "").partition("\ntuning:")[0])
    for name in copied:
        shutil.copytree(GAME / name, folder / "features" / name, ignore=shutil.ignore_patterns("__pycache__"))
    return write_yaml(folder / "pack.yaml", {"extends": "hamlet"} | changes).parent


def states_without_compiling(packs):
    """The hash and the components of each. Compiling each set of features would take far longer."""
    line = [sys.executable, "-c", PLAY, *packs]
    done = subprocess.run(line, capture_output=True, text=True, env=os.environ | UNCOMPILED, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def errors_in(folder, text):
    (folder / "pack.yaml").write_text(text)
    return [(Path(error.file).name, error.line, error.message) for error in check(folder).errors]


@pytest.mark.long
def test_a_compiled_copy_of_a_feature_gives_the_same_state_on_workers(tmp_path):
    hashes = []
    for pack, workers in (hamlet(tmp_path / "ours"), 0), (hamlet(tmp_path / "copy", "memory"), 1):
        with Simulation(pack=pack, workers=workers, **TINY) as world:
            world.step(300)
            hashes.append(world.hash)
    assert hashes[0] == hashes[1] and Path(world.features["memory"].__file__).is_relative_to(pack)


@pytest.mark.long
def test_a_copy_of_a_feature_that_others_need_gives_the_same_state_until_it_is_edited(tmp_path):
    edited = hamlet(tmp_path / "edited", "people")
    text = (file := edited / "features/people/components.py").read_text()
    file.write_text(text.replace("mood.value + change", "mood.value + change + 1"))  # which only the others call
    ours, copy, other = states_without_compiling(
        [hamlet(tmp_path / "ours"), hamlet(tmp_path / "copy", "people"), edited]
    )
    assert ours == copy != other


@pytest.mark.long
@pytest.mark.soak
def test_a_copy_of_any_feature_gives_the_same_state(tmp_path):
    packs = [hamlet(tmp_path / "ours", features=OURS), *(hamlet(tmp_path / name, name, features=OURS) for name in OURS)]
    ours, *copies = states_without_compiling(packs)
    assert dict(zip(OURS, copies, strict=True)) == dict.fromkeys(OURS, ours)


@pytest.mark.long
def test_the_game_runs_without_each_feature_that_nothing_needs_and_without_any(tmp_path):
    listed = reachsim_json("features")["features"]
    leaves = {one["name"] for one in listed} - {name for one in listed for name in one["needs"]}
    packs = [hamlet(tmp_path / name, features=OURS, without_features=[name]) for name in sorted(leaves)]
    packs.append(hamlet(tmp_path / "none", without_features=OURS))
    states = dict(zip((pack.name for pack in packs), states_without_compiling(packs), strict=True))
    for name, component in ("needs", "needs_need"), ("respawn", "upload"), ("vessels", "trip"), ("none", "mood"):
        assert component in states["custody"].split(",") and component not in states[name].split(",")


@pytest.mark.long
def test_the_shipped_town_runs_from_the_command_line_with_no_feature(tmp_path):
    write_yaml(tmp_path / "pack.yaml", {"extends": "default", "without_features": OURS})
    save = tmp_path / "end.sav"
    ran = reachsim_json(
        "run", "--pack", tmp_path, "--ticks", 30, "--workers", 0, "--background", 9, "--saved", 9, "--save", save
    )
    assert (ran["tick"], ran["mood"]) == (30, None) and reachsim_json("inspect", save)["hash"] == ran["hash"]


@pytest.mark.long
def test_the_product_runs_with_combat_and_what_needs_it_deleted(tmp_path):
    gone = "combat", "law", "respawn"
    later = "staging", "storyteller", "trouble", "custody", "aftermath"
    left_out = shutil.ignore_patterns(
        ".*", "__pycache__", "build", "dist", "docs", "tests", "*.egg-info", *gone, *later
    )
    shutil.copytree(PRODUCT, tmp_path / "reachsim", ignore=left_out)
    line = "run", "--pack", hamlet(tmp_path / "pack"), "--ticks", 20, "--workers", 0
    done = reachsim(*line, env=UNCOMPILED | {"PYTHONPATH": str(tmp_path)})
    assert done.returncode == 0 and "tick 20" in done.stdout, done.stderr
    assert all(f"feature {name} is not installed" in done.stderr for name in gone)


def test_a_feature_that_is_needed_cannot_be_switched_off(tmp_path):
    hamlet(tmp_path)
    ((file, line, message),) = errors_in(tmp_path, "extends: hamlet\nwithout_features:\n  - law\n  - combat\n")
    assert (file, line) == ("pack.yaml", 4) and "combat is needed by respawn; switch those off too" in message


@pytest.mark.parametrize("key", ["features", "without_features"])
def test_an_unknown_feature_is_reported_with_its_line_and_the_nearest_name(tmp_path, key):
    hamlet(tmp_path)
    ((file, line, message),) = errors_in(tmp_path, f"extends: hamlet\n{key}:\n  - law\n  - vesels\n")
    assert (file, line) == ("pack.yaml", 4) and "'vesels'" in message and "vessels" in message


def test_a_mistake_in_the_section_of_a_shipped_feature_is_reported_with_its_line(tmp_path):
    text = "extends: default\nvessels:\n  shuttle:\n    passengers_per_mille: 2000\n"
    ((file, line, message),) = errors_in(tmp_path, text)
    assert (file, line) == ("pack.yaml", 4) and "passengers_per_mille" in message


def test_a_feature_of_a_pack_that_fails_to_import_is_reported_with_its_own_line(tmp_path):
    (hamlet(tmp_path) / "features").mkdir()
    (tmp_path / "features/tides.py").write_text("from reachsim.api import Feature\n\nfeature = Featur('tides')\n")
    ((file, line, message),) = errors_in(tmp_path, "extends: hamlet\nfeatures: [tides]\n")
    assert (file, line) == ("tides.py", 3) and "NameError" in message


@pytest.mark.long
def test_the_town_has_people_but_no_story(tmp_path):
    write_yaml(tmp_path / "pack.yaml", {"extends": "town"})
    with Simulation(pack=tmp_path, **TINY) as town, Simulation(**TINY) as shipped:
        assert (town.cast, town.minds().reach()) == ({}, {}) and town.tiers.background > 0
        assert shipped.cast and shipped.minds().reach()


@pytest.mark.long
def test_the_test_that_comes_with_a_new_pack_passes(tmp_path):
    assert reachsim("new", tmp_path).returncode == 0
    done = subprocess.run([sys.executable, "-m", "pytest"], capture_output=True, text=True, cwd=tmp_path, check=False)
    assert done.returncode == 0 and "1 passed" in done.stdout, done.stdout
