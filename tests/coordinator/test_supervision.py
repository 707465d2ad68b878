import signal
from collections import Counter

import faults
import psutil
import pytest
import story
from own_rules import hang
from towns import SMALL

from reachsim.api import BUILT_IN_RULES, RunError, Simulation


@pytest.mark.long
@pytest.mark.parametrize("schedules", [30, pytest.param(100, marks=pytest.mark.soak)])
def test_fault_schedules_end_on_the_fault_free_hash(tmp_path, schedules):
    saves = faults.starting_points(tmp_path)
    injected = sum((faults.run_schedule(saves, seed) for seed in range(schedules)), Counter())
    assert min(injected[fault] for fault in (*faults.FAULTS, "replaced")) > schedules / 4


@pytest.mark.long
def test_workers_that_are_killed_or_stopped_are_replaced_and_no_hash_changes(caplog):
    earlier = set(psutil.Process().children())
    with Simulation(**story.OPTIONS, workers=2, worker_timeout_s=1.5) as simulation:
        first, second = set(psutil.Process().children()) - earlier
        for tick in range(story.TICKS):
            if tick == 33:
                first.send_signal(signal.SIGKILL)
            if tick == 40:
                second.send_signal(signal.SIGSTOP)  # the only one left, until a replacement has started
            assert story.play_tick(simulation) == story.expected()[tick + 1]
        assert simulation.worker_restarts >= 2
    assert "died at tick 34" in caplog.text and "did not answer in time at tick 41" in caplog.text
    assert not first.is_running() and not second.is_running()


@pytest.mark.long
def test_workers_join_and_leave_mid_run():
    with Simulation(**story.OPTIONS) as simulation, Simulation(**story.OPTIONS) as alone:
        for workers in 1, 3, 2, 0:
            simulation.set_workers(workers)
            at_least = simulation.tick + 15
            while simulation.tick < at_least or simulation.workers != workers:
                assert story.play_tick(simulation) == story.play_tick(alone)
        assert simulation.worker_restarts == 0


@pytest.mark.soak
def test_a_rule_that_hangs_every_worker_is_not_retried_for_ever():
    with Simulation(rules=[*BUILT_IN_RULES, hang], workers=1, **SMALL) as simulation:
        simulation.step(2)
        simulation._host.dispatcher._timeout_s = 0.1
        with pytest.raises(RunError, match=r"over tick 3|no worker will start"):
            simulation.step()


def test_a_tick_that_loses_every_worker_every_time_is_given_up():
    with Simulation(**SMALL) as simulation:
        dispatcher, fleet = simulation._host.dispatcher, faults.FaultyFleet(simulation._host.book, 0)
        dispatcher.change_fleet(fleet)
        dispatcher.resize(2)
        fleet.rate, fleet.allowance = 0.9, 10**6
        with pytest.raises(RunError, match=r"were lost 8 times|no worker will start"):
            simulation.step(50)
