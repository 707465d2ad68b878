from contextlib import ExitStack

import hosts
import pytest
import story
from hosts import ip, within

from reachsim.api import make_keys

pytestmark = pytest.mark.deployed


def wire(hub, other, number):
    """A cable between two namespaces. Returns the coordinator's address as the other sees it."""
    ip("-n", hub, "link", "add", f"to{number}", "type", "veth", "peer", "name", "up0", "netns", other)
    for name, device, host in (hub, f"to{number}", 1), (other, "up0", 2):
        ip("-n", name, "address", "add", f"10.0.{number}.{host}/24", "dev", device)
        ip("-n", name, "link", "set", device, "up")
    return f"10.0.{number}.1:7462"


def bytes_sent(hub, number):
    with hosts.running(*within(hub), "cat", f"/sys/class/net/to{number}/statistics/tx_bytes", stdout=-1) as counter:
        return int(counter.stdout.read())


def test_a_partition_and_its_healing_change_no_hash_and_a_wrong_key_gets_nothing(tmp_path):
    make_keys(tmp_path, ["one", "two", "stranger"])
    (tmp_path / "allowed/stranger.pub").unlink()
    one, two = "worker one at 10.0.1.2", "worker two at 10.0.2.2"
    with ExitStack() as stack:
        hub, *others = (stack.enter_context(hosts.namespace()) for _ in range(4))
        play = stack.enter_context(hosts.coordinator(hub, tmp_path))
        *_, stranger = (
            stack.enter_context(hosts.worker(wire(hub, other, number), tmp_path / f"{name}.key", inside=within(other)))
            for number, other, name in zip((1, 2, 3), others, ("one", "two", "stranger"), strict=True)
        )
        assert play(30, workers=2)["workers"] == [one, two]
        assert stranger.wait(120) == 2 and "key is not in" in stranger.stderr.read()
        assert bytes_sent(hub, 3) < 5000 < bytes_sent(hub, 1) / 20  # a handshake, against a game

        ip("-n", others[0], "link", "set", "up0", "down")
        assert play(100)["workers"] == [two]
        ip("-n", others[1], "link", "set", "up0", "down")
        assert play(170)["workers"] == []
        for other in others:
            ip("-n", other, "link", "set", "up0", "up")
        assert play(story.TICKS, workers=2) == {"hashes": story.expected(), "workers": [one, two], "lost": 2}
