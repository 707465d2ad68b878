"""A game engine moves the bodies, over the wire."""

import pytest
from servers import HELLO, REPLIES, Raw, operator, serve

from reachsim.client import Host, Player, ProtocolError

WIDE = {
    "tiles": ["." * 300] * 60 + ["#" * 300],
    "places": {"camp": {"kind": "home", "x": 140, "y": 25, "width": 10, "height": 10, "residents": 3}},
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("host"), "--saved", 0, "--background", 20, "--active", 10) as running:
        yield running


@pytest.fixture
def host(server):
    with Host(server.address, server.operator_token, owns_clock=True) as connection:
        connection.load_level(WIDE)
        connection.people = [one["entity_id"] for update in connection.tick(10) for one in update["spawn"]]
        yield connection


def test_a_host_hands_over_a_level_and_nothing_moves_but_when_it_asks(host, server):
    ann, ben, _ = host.people
    with Raw(server, HELLO) as player:
        tick = host.query("status")[0]["tick"]
        host.drive([(ann, 10, 10), (ben, 10, 121), (404, 3, 3)])
        host.drive([(ann, 12, 10, 0, 2)])
        assert host.query("status")[0]["tick"] == tick == 10
        updates = host.tick(3)
        assert [one["tick"] for one in updates] == [11, 12, 13] and all(map(REPLIES.is_valid, updates))
        assert [(one["entity_id"], one["code"]) for one in host.refusals] == [(ben, "solid"), (404, "nobody")]
        assert player.next("snapshot")["tick"] == 11
    body = next(one["row"] for one in host.query("character", target=ann) if one["component"] == "body")
    assert (body["at"]["x"], body["facing"]) == (12, "e")
    assert host.query("brief", target=ann, listener=ben)[0]["text"].startswith("You are ")


def test_a_host_that_leaves_hands_everyone_back_and_the_next_is_told_all_again(host, server):
    host.drive([(who, 280, 50 + number) for number, who in enumerate(host.people)])
    host.tick()
    with Host(server.address, server.operator_token) as second:
        assert {one["entity_id"] for one in second.next_update()["spawn"]} == {*host.people}
        with pytest.raises(ProtocolError, match="another host"):
            host.next_update()
        assert second.next_update()["tick"] == 12
        assert sum(row["driven"] for row in second.query("table", component="control")) == 3
    with operator(server) as watcher:
        watcher.skip(ticks=2)
        assert not any(row["driven"] for row in watcher.query("table", component="control"))


def test_a_player_can_do_none_of_it(server):
    hosts_own = {"drive": {"bodies": [[1, 2, 3]]}, "tick": {}, "level": {"location": WIDE["places"]}}
    hosts_own |= {"set_tile": {"at": [1, 1], "tile": "W"}, "query": {"what": "brief", "target": 1, "listener": 2}}
    with Player(server.address) as player:
        for kind, fields in hosts_own.items():
            with pytest.raises(ProtocolError, match="not for this player"):
                player.request(kind, **fields)
        for action in "relocate", "hurt", "occur", "noise", "arrive":
            assert player.outcome(player.send(action, target=1))["code"] == "unknown_verb"
    with Raw(server, HELLO | {"role": "host", "token": "guess"}) as stranger:
        assert stranger.last_words() == "bad_token"


def test_a_level_with_a_mistake_leaves_the_game_as_it_was(host):
    with pytest.raises(ProtocolError, match="camp"):
        host.load_level(WIDE | {"tiles": [".."]})
    assert host.tick()[-1]["tick"] == 11
