import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import hosts
import pytest
import story
import zmq
from towns import SMALL, reachsim, reachsim_json

from reachsim.api import BadInputError, Cluster, RunError, Simulation, make_keys, work
from reachsim.workers.keys import read_keys
from reachsim.workers.messages import Hello, decode, encode

ILLNESS = Path(__file__).parents[2] / "examples/illness"


@pytest.fixture
def keys(tmp_path):
    make_keys(tmp_path / "keys", ["near", "far"])
    return tmp_path / "keys"


@pytest.fixture
def cluster(keys):
    with Cluster("127.0.0.1:0", keys) as cluster:
        yield cluster


@contextmanager
def working(port, key, **options):
    stopping = threading.Event()
    with ThreadPoolExecutor() as pool:
        try:
            yield pool.submit(work, f"127.0.0.1:{port}", key, stopping=stopping, **options)
        finally:
            stopping.set()


def play(simulation, until):
    while simulation.tick < until:
        assert story.play_tick(simulation) == story.expected()[simulation.tick]
    return {shard.worker.split()[1]: shard.share for shard in simulation.shards}


def step_until(simulation, future):
    while not future.done():
        simulation.step()
    return future.result()


@pytest.mark.long
def test_workers_join_lag_and_leave_and_no_hash_changes(cluster, keys, caplog):
    with ExitStack() as stack:
        line = stack.enter_context(closing(hosts.Line(cluster.port)))
        near = stack.enter_context(hosts.worker(f"127.0.0.1:{cluster.port}", keys / "near.key"))
        far = stack.enter_context(hosts.worker(line.address, keys / "far.key"))
        simulation = stack.enter_context(Simulation(**story.OPTIONS, cluster=cluster))
        simulation.wait_for_workers(2)
        assert play(simulation, 20) == {"near": 0.5, "far": 0.5}
        line.delay = 0.008
        assert play(simulation, 130)["far"] < 0.4
        line.delay = 0
        line.cut()
        play(simulation, 131)
        simulation.wait_for_workers(2)
        assert play(simulation, 150) == {"near": 0.5, "far": 0.5}
        near.terminate()
        assert near.wait() == 0 and play(simulation, 250) == {"far": 1}
        far.kill()
        assert play(simulation, 270) == {} and simulation.worker_restarts == 3
    assert "worker near at 127.0.0.1 has gone at tick 151" in caplog.text
    assert len(line.carried) > 100_000 and b"landlady" not in line.carried


@pytest.mark.long
def test_a_worker_follows_the_cluster_from_one_game_to_the_next(cluster, keys):
    with working(cluster.port, keys / "near.key", pack=ILLNESS):
        for options in SMALL, SMALL | {"pack": ILLNESS, "seed": 3}:
            with Simulation(**options, cluster=cluster) as shared, Simulation(**options) as alone:
                shared.wait_for_workers(1)
                assert shared.step(30) == alone.step(30) and shared.hash == alone.hash and shared.workers == 1


def test_a_key_that_is_not_on_the_list_is_refused(cluster, keys, caplog):
    (keys / "allowed/far.pub").unlink()
    with pytest.raises(BadInputError, match="key is not in the coordinator's allowed"):
        work(f"127.0.0.1:{cluster.port}", keys / "far.key")
    assert "a worker at 127.0.0.1 is refused: its key is not in" in caplog.text


def test_a_key_for_another_coordinator_is_refused(cluster, tmp_path):
    *_, key = make_keys(tmp_path / "other", ["near"])
    with pytest.raises(BadInputError, match="made for another coordinator"):
        work(f"127.0.0.1:{cluster.port}", key)


def test_other_rules_are_refused_by_name(cluster, keys):
    with (
        Simulation(**SMALL, pack=ILLNESS, cluster=cluster) as simulation,
        working(cluster.port, keys / "near.key") as future,
        pytest.raises(BadInputError, match=r"lacks these rules, or has other code for them: \w+.*--pack"),
    ):
        step_until(simulation, future)


def test_another_version_is_told_why_and_nothing_else(cluster, keys):
    own = read_keys(keys / "near.key")
    with (
        Simulation(**SMALL, cluster=cluster) as simulation,
        zmq.Context() as context,
        context.socket(zmq.DEALER) as old,
    ):
        old.curve_secretkey, old.curve_publickey, old.curve_serverkey = own.secret, own.public, own.coordinator
        old.connect(f"tcp://127.0.0.1:{cluster.port}")
        old.send(encode(Hello("0.0.1+0", [])))
        while not old.poll(0):
            simulation.step()
        reason, final = decode(old.recv())
        simulation.step(5)
        assert final and "it is reachsim 0.0.1+0, and the coordinator is 0." in reason and not old.poll(100)


def test_what_goes_wrong_with_an_address_is_named(cluster, keys):
    with pytest.raises(BadInputError, match="Address already in use"):
        Cluster(f"127.0.0.1:{cluster.port}", keys)
    with pytest.raises(BadInputError, match="is not an address such as"):
        work("127.0.0.1", keys / "near.key")
    with socket.socket() as deaf, pytest.raises(RunError, match=r"no coordinator answers at 127\.0\.0\.1"):
        deaf.bind(("127.0.0.1", 0))
        work(f"127.0.0.1:{deaf.getsockname()[1]}", keys / "near.key", patience_s=0.3)
    with Simulation(**SMALL, cluster=cluster) as simulation, pytest.raises(RunError, match="only 0 of 1 workers"):
        simulation.wait_for_workers(1, 0.05)


def test_keys_are_private_and_never_overwritten_or_quoted(tmp_path):
    made = [Path(file) for file in reachsim_json("keys", tmp_path, "one")["made"]]
    before = [file.read_bytes() for file in made]
    assert [(file.name, file.stat().st_mode & 0o777) for file in made] == [
        ("coordinator.key", 0o600),
        ("one.key", 0o600),
    ]
    assert "exists already" in reachsim("keys", tmp_path, "two", "one").stderr and not (tmp_path / "two.key").exists()
    assert "cannot name a worker" in reachsim("keys", tmp_path, "../up").stderr
    assert len(reachsim_json("keys", tmp_path, "two")["made"]) == 1 and [file.read_bytes() for file in made] == before
    made[1].write_bytes(before[1][:-9])
    with pytest.raises(BadInputError, match=r"one\.key is not a key that `reachsim keys` has made$"):
        work("127.0.0.1:1", made[1])
