"""What was written against an earlier release still works: programs, scripts, packs and clients."""

import pytest
from release import wire
from release.outputs import OBSERVED
from release.surface import DECLARED, broken

from reachsim.api import Simulation, check

# Whether Sam has first seen anyone between his backup and his restore goes by the clock.
BY_CHANCE = {"gone: host 14 lost result.rows[].beliefs[].value: is number"}


@pytest.mark.parametrize("part", DECLARED)
def test_no_name_has_gone_and_nothing_more_is_required(kept, part):
    assert broken(kept.lines(part), list(DECLARED[part]())) == []


@pytest.mark.parametrize("part", OBSERVED)
@pytest.mark.long
def test_commands_and_routes_give_the_keys_that_they_gave(tmp_path, kept, part):
    kept.unpack(tmp_path, "save")
    faults = broken(kept.lines(part), list(OBSERVED[part](tmp_path, kept.notes)))
    assert [
        one for one in faults if not one.startswith("gone: diff") or "plan.began" not in one
    ] == []  # which columns differ is up to the rules


@pytest.mark.parametrize("name", ["starter", "village", "illness", "manor", "town"])
@pytest.mark.long
def test_an_old_pack_is_sound_and_runs(tmp_path, kept, name):
    kept.unpack(tmp_path)
    assert check(tmp_path / "packs" / name).errors == []
    with Simulation(pack=tmp_path / "packs" / name, background=100, saved=0, focus=1) as world:
        world.step(60)
        assert world.tiers.active + world.tiers.background and world.hash == world.hash_from_scratch()


@pytest.mark.long
def test_the_server_answers_an_old_clients_frames_with_all_that_it_used_to(tmp_path, kept):
    kept.unpack(tmp_path)
    then = kept.read("wire")["talk"]
    now = wire.converse(tmp_path, [(turn["who"], turn["sent"]) for turn in then])
    assert set(broken(list(wire.shapes(then)), list(wire.shapes(now)))) <= BY_CHANCE


def test_the_client_reads_an_old_servers_frames_as_it_used_to(kept):
    recorded = kept.read("wire")
    assert wire.as_a_client_reads(recorded["talk"]) == recorded["read"]
