import subprocess
import sys

import pytest
import story
from own_rules import Purse, earn, hoard, weather
from towns import SMALL, drawn_pack, place

from reachsim.api import (
    BUILT_IN_RULES,
    BadInputError,
    Component,
    Int16,
    Int32,
    Int64,
    RunError,
    Save,
    SetBudgets,
    Simulation,
    Tier,
    When,
    Write,
    rule,
)


@pytest.fixture(scope="module")
def saves(tmp_path_factory):
    """Saves at many ticks, each written in the background while the story went on."""
    folder, ticks = tmp_path_factory.mktemp("saves"), [*range(60), *range(60, 330, 27)]
    with Simulation(**story.OPTIONS) as simulation:
        writing = {}
        for tick in ticks:
            story.play_until(simulation, tick)
            writing[tick] = simulation.save(folder / f"{tick}.sav")
    return {tick: future.result() for tick, future in writing.items()}


@pytest.mark.parametrize(("workers", "every"), [pytest.param(0, 3, marks=pytest.mark.long), (2, 65)])
def test_a_save_goes_on_in_a_new_process_as_if_it_had_never_stopped(saves, workers, every):
    ticks = list(saves)[every - 1 :: every]
    expected = [state for tick in ticks for state in story.expected()[tick : tick + 26]]
    assert story.in_another_process(workers, 25, *(saves[tick] for tick in ticks)) == expected


def test_a_save_needs_neither_its_pack_nor_the_generator_again(tmp_path):
    pack = drawn_pack(tmp_path / "pack", "..#.. .....", {"hut": place("home", 0, 0, 2, 2, residents=3)})
    with Simulation(pack=pack) as simulation:
        file = simulation.save(tmp_path / "hut.sav").result()
        simulation.step(100)
    (pack / "pack.yaml").unlink()
    with Simulation(load=file) as loaded:
        loaded.step(100)
        assert (loaded.hash, loaded.map().text()) == (simulation.hash, "..#..\n.....")


def later_purse():
    class Purse(Component):
        debts: Int16 = 9
        coins: Int64
        parcels: Int32
        last_from: Int64
        seen_crowd: Int32

    @rule(When.MINUTE)
    def borrow(purse: Write[Purse]):
        purse.debts += 0

    return borrow


def test_a_column_added_later_loads_with_its_default_in_every_tier(tmp_path):
    with Simulation(rules=[*BUILT_IN_RULES, weather, earn], **SMALL) as old:
        old.step(50)
        old.submit(SetBudgets(background=50))
        old.step()
        coins = old.table(Purse, Tier)[["id", "coins"]].tolist()
        file = old.save(tmp_path / "old.sav").result()
    with Simulation(rules=[*BUILT_IN_RULES, later_purse()], load=file) as new:
        for _ in "frozen", "thawed by a worker":
            purses = new.table("purse", Tier)
            assert (purses[["id", "coins"]].tolist(), set(purses["debts"])) == (coins, {9})
            new.submit(SetBudgets(background=450))
            new.step(20)
        assert (new.tiers.saved, new.hash) == (0, new.hash_from_scratch())


@pytest.mark.long
def test_components_that_no_rule_declares_any_more_are_carried_along(tmp_path):
    with Simulation(rules=[*BUILT_IN_RULES, weather, earn], **SMALL) as full:
        full.step(150)
        purses = full.table(Purse, Tier)[["id", "coins"]].tolist()
        file = full.save(tmp_path / "full.sav").result()
    with Simulation(load=file, workers=1) as plain:
        assert plain.hash == full.hash
        plain.submit(SetBudgets(active=40, background=20))
        plain.step(20)
        plain.save(file).result()
    with Save(file) as save:
        assert (save.table(Purse, Tier)[["id", "coins"]].tolist(), save.table("weather")["rain"]) == (purses, [1])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda raw: b"", "is empty"),
        (lambda raw: raw[:5], "truncated or corrupt"),
        (lambda raw: raw[:40], "truncated or corrupt"),
        (lambda raw: raw[:-1], "truncated or corrupt"),
        (lambda raw: raw + b"\n", "truncated or corrupt"),
        (lambda raw: raw[:9] + b"\x03" + raw[10:], "newer reachsim: it is format 3"),
        (lambda raw: b"SQLite format 3\0" + raw, "not a reachsim save"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_and_left_untouched(saves, tmp_path, spoil, message):
    (file := tmp_path / "bad.sav").write_bytes(spoiled := spoil(saves[20].read_bytes()))
    with pytest.raises(BadInputError, match=message):
        Simulation(load=file)
    assert file.read_bytes() == spoiled


def test_any_flipped_bit_is_caught_and_the_running_game_goes_on(saves, tmp_path):
    raw, file = saves[20].read_bytes(), tmp_path / "bad.sav"
    with Simulation(load=saves[5]) as simulation:
        for offset in [*range(200), *range(200, len(raw), len(raw) // 100), len(raw) - 1]:
            file.write_bytes(raw[:offset] + bytes([raw[offset] ^ 1 << offset % 8]) + raw[offset + 1 :])
            with pytest.raises(BadInputError):
                simulation.load(file)
        assert story.play_until(simulation, 20) == story.expected()[20]


FULL_DISK = """
import resource, sys
from reachsim.api import RunError, Simulation

with Simulation(game=sys.argv[1], background=100, saved=100) as simulation:
    simulation.quicksave().result()
    simulation.step(20)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4000, limits[1]))
    try:
        simulation.quicksave().result()
    except RunError as error:
        print(error)
    simulation.step(20)
    try:
        simulation.step(1000)
    except RunError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of files to fill the disk")
@pytest.mark.long
def test_a_full_disk_fails_the_save_keeps_the_last_one_and_leaves_the_game_resumable(tmp_path):
    done = subprocess.run([sys.executable, "-c", FULL_DISK, tmp_path], capture_output=True, text=True, check=True)
    assert "quicksave.sav was not saved, and any earlier save there is kept" in done.stdout
    assert "the journal cannot be written: File too large" in done.stdout
    assert not list(tmp_path.rglob("*.unfinished"))
    with Simulation(game=tmp_path) as resumed, Simulation(load=tmp_path / "quicksave.sav") as straight:
        assert (straight.tick, resumed.tick > 100) == (0, True)
        straight.step(resumed.tick)
        assert resumed.hash == straight.hash


@pytest.mark.long
def test_paranoia_agrees_with_the_story():
    assert story.hashes(55, paranoid=True) == story.expected()[:56]


def test_paranoia_catches_state_that_a_save_would_miss():
    with Simulation(rules=[*BUILT_IN_RULES, hoard], paranoid=True, **SMALL) as simulation:
        with pytest.raises(RunError, match=r"tick 6 comes out differently .* weather.rain is 2 against 1"):
            simulation.step(10)
        assert simulation.tick == 6
