"""Who gets a character, and who keeps one."""

import sqlite3
from contextlib import closing

import pytest
from servers import HELLO, Raw, fresh_game, operator, serve
from towns import street_pack

from reachsim.api import BadInputError, Release, Simulation
from reachsim.client import Player, ProtocolError
from reachsim.coordinator.inputs.types import Join
from reachsim.protocol.limits import CHARACTERS
from reachsim.server.seats import Seat, Seats

CAST = "cast: {baker: {name: Inès Hale, role: local, home: flat, playable: true}}"


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return street_pack(tmp_path_factory.mktemp("pack"), CAST)


@pytest.fixture(scope="module")
def server(tmp_path_factory, pack):
    with serve(folder := tmp_path_factory.mktemp("seats"), "--pack", pack) as running:
        running.saves = folder / "saves"
        yield running


@pytest.fixture
def host(server):
    with fresh_game(server) as operator:
        operator.subscribe("players")
        yield operator


def wait_for_leaving(host):
    while "left" not in [row["event"] for row in host.next_event()["rows"]]:
        pass


@pytest.mark.long
def test_a_part_is_free_again_if_its_player_goes_without_a_word_and_is_theirs_once_they_are_heard(server, host):
    with Raw(server, HELLO | {"character": "baker"}) as unlucky:
        lost = unlucky.next("welcome")["token"]
        with pytest.raises(ProtocolError, match="someone else plays"):
            Player(server.address, character="baker")
    wait_for_leaving(host)
    with Raw(server, HELLO | {"role": "visitor"}) as menu:
        assert "baker" in menu.next("welcome")["characters"]
    with Player(server.address, character="baker") as second:
        second.request("ping")
    wait_for_leaving(host)
    with pytest.raises(ProtocolError, match="someone else plays"):
        Player(server.address, character="baker")
    with pytest.raises(ProtocolError, match="that token"):
        Player(server.address, token=lost)
    with Player(server.address, token=second.token) as back:
        assert back.outcome(back.face("w")) is None
        back.leave(for_good=True)
    with Player(server.address, character="baker") as third:
        assert third.snapshot["ack"] == 0


@pytest.mark.long
def test_a_locked_seats_file_turns_newcomers_away_and_stops_nobody_else(server, host):
    with Player(server.address) as first:
        file = server.saves / host.query("status")[0]["game"] / "seats.sqlite"
        with closing(sqlite3.connect(file)) as other:
            other.execute("BEGIN IMMEDIATE")
            with pytest.raises(ProtocolError, match="cannot record a new player"):
                Player(server.address)
            with pytest.raises(BadInputError, match="is locked by another program"):
                Seats(file.parent)
            assert first.outcome(first.face("w")) is None
            Player(server.address, token=first.token).close()
    with Player(server.address, name="Ada") as second:
        assert [row["entity_id"] for row in host.query("players")] == [first.entity_id, second.entity_id]
    with pytest.raises(ProtocolError, match="someone in the story"):
        Player(server.address, name="INES  HALE")


@pytest.mark.long
def test_at_the_cap_a_newcomer_takes_the_seat_of_whoever_will_miss_it_least(tmp_path, pack):
    with Simulation(pack=pack, game=tmp_path / "game") as simulation, closing(Seats(simulation.game)) as seats:
        playing, regular, brief, silent, unseated = characters = [simulation.join() for _ in range(5)]
        simulation.submit(*map(Release, characters))
        assert simulation.step() == []
        tokens = {who: seats.issue(Seat(who)) for who in characters[:4]}
        for who, seconds in [(brief, 0), (regular, 3600), *((who, 600) for who in range(6, CHARACTERS + 2))]:
            tokens[who] = tokens.get(who) or seats.issue(Seat(who))
            seats.confirm(who)
            seats.note_play(who, seconds)
        assert len(seats) == CHARACTERS
    with serve(tmp_path, "--pack", pack, "--game", tmp_path / "game") as server, operator(server) as host:
        with Player(server.address, token=tokens[playing]) as first, Player(server.address) as second:
            second.next_snapshot()
            assert silent not in (owned := [row["entity_id"] for row in host.query("players")]) and brief in owned
            with Player(server.address) as third:
                assert first.outcome(first.face("w")) is None is third.outcome(third.face("w"))
                left = {row["entity_id"] for row in host.query("players")}
        assert left == {playing, regular, unseated, second.entity_id, third.entity_id}
        with pytest.raises(ProtocolError, match="that token"):
            Player(server.address, token=tokens[brief])
    log = (tmp_path / "log").read_text()
    assert f"character {brief}, who is away, becomes an NPC" in log
    assert f"no seat for 1 of the players' characters, such as {unseated}" in log


@pytest.mark.parametrize(
    "name",
    [
        *("Inès Hale", "ines  hale", "Ine\u0300sHale.", "lnes Ha1e", "\uff29nes Hale", "In\u0435s \u041dale"),
        *(
            "Ines Hale\ufe0f",
            "\u3164",
            "\u2800\u2800",
            "Ada\u3164",
            "\u200b",
            "A\u200dda",
            "\u034f",
            "\ufe0f",
            "\u00a0",
        ),
    ],
)
def test_a_new_character_cannot_have_an_invisible_name_or_one_that_passes_for_the_casts(pack, name):
    with Simulation(pack=pack) as simulation, pytest.raises(BadInputError, match="name"):
        simulation.join(name=name)


def test_other_names_are_welcome_and_so_are_those_that_a_game_holds_already(pack):
    with Simulation(pack=pack) as simulation:
        names = ["Ines", "Ines Hall", "李雷", "Ольга", "अनिल", "\u2764\ufe0f"]
        joined = [simulation.join(name=name) for name in names]
        simulation._host.submit([Join(7, name="\u3164"), Join(8, name="Inès Hale")])
        assert simulation.step() == []
        assert [simulation.minds().name(who) for who in [*joined, 7, 8]] == [*names, "\u3164", "Inès Hale"]
