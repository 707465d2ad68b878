import golden
import pytest
import story
from story import TICKS, expected, in_another_process
from towns import DAY, bodies

from reachsim.api import Move, Simulation
from reachsim.state.versions import SIMULATION_VERSION


def test_the_story_crosses_every_tier_boundary_and_its_incremental_hash_is_right():
    with Simulation(**story.OPTIONS) as simulation:
        visited, moments, riders_tiers = set(), set(), []
        for _ in range(TICKS):
            assert story.play_tick(simulation) == simulation.hash_from_scratch()
            foci = bodies(simulation)[bodies(simulation)["id"] < 100]
            visited.update(foci[["at_z", "at_space"]].tolist())
            if simulation.tick in (300, 370, 400):
                riders_tiers.append(simulation.character(story.RIDER)["presence"]["tier"])
            moments.add(
                (any(one.stage == "active" for one in simulation.overlays), simulation.vessels["shuttle"].motion)
            )
        assert min(simulation.transitions) > 0
        assert riders_tiers == ["active", "saved", "active"] and simulation.limits["inbox"]
        assert min(simulation.work.values()) > 0
        origins = {
            holding.chain[-1].source
            for fact in simulation.minds().reach()
            for holding in simulation.minds().holders(fact)
        }
        assert origins >= {"lie", "misremembering", "operator", "background", "direct_observation"}
        assert len(simulation.table("stock")) and len(simulation.table("latch")) and len(simulation.table("loss"))
        assert simulation.minds().lost(story.LOCAL).backup_tick and simulation.minds().lost(story.RUNNER)
        assert simulation.map((600, 256)).corner.x == 512
        assert {(False, 801), (True, 0)} <= {(z > 0, space) for z, space in visited}
        assert {(True, "under_way"), (False, "docked")} <= moments, "saves of it are made mid-fire and mid-voyage"


@pytest.mark.parametrize("workers", [2, *(pytest.param(count, marks=pytest.mark.long) for count in (1, 5))])
def test_any_number_of_workers_gives_the_same_hash_on_every_tick(workers):
    assert in_another_process(workers, TICKS, PYTHONHASHSEED=str(workers)) == expected()


@pytest.mark.long
def test_interpreted_kernels_give_the_same_hashes_as_compiled_ones():
    assert in_another_process(0, 25, NUMBA_DISABLE_JIT="1") == expected()[:26]


@pytest.mark.parametrize(
    "run", ["story", pytest.param("hour", marks=pytest.mark.long), pytest.param("day", marks=pytest.mark.soak)]
)
def test_real_runs_give_the_golden_hashes_of_this_simulation_version(run):
    assert golden.RUNS[run]() == golden.pinned()[str(SIMULATION_VERSION)][run], "see docs/releases.md"


def test_no_two_ticks_or_seeds_share_a_hash():
    assert len({*expected(), *story.hashes(20, seed=8)}) == TICKS + 1 + 21


@pytest.mark.parametrize(
    ("seed", "ticks"), [(1, 200), *(pytest.param(seed, DAY, marks=pytest.mark.soak) for seed in (1, 2, 3))]
)
@pytest.mark.long
def test_a_crowd_that_comes_and_goes_with_full_minds_is_the_same_whoever_shares_a_shard(seed, ticks):
    options = {"seed": seed, "focus": 1, "saved": 0}
    with Simulation(**options) as whole, Simulation(workers=3, **options) as split:
        (player,) = {whole.join(), split.join()}
        for tick in range(ticks):
            for simulation in whole, split:
                simulation.submit(Move(player, tick // 40 % 4 * 2))
                simulation.step()
            assert whole.hash == split.hash, next(iter(whole.differences(split)))
        assert whole.limits == split.limits != {}
