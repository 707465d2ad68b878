"""With `--opaque-ids`, a player's ids say nothing, and everything can still be done with them."""

import copy
import os
import re
from itertools import pairwise

import pytest
from manor import manor_pack, spot
from servers import REPLIES, operator, serve

from reachsim.api import BadInputError, Simulation
from reachsim.api.simulation import host_of
from reachsim.api.view import authority_of
from reachsim.client import Player, ProtocolError
from reachsim.server.id_cipher import IdCipher, id_secret_of
from reachsim.server.opaque_ids import wire_snapshot
from reachsim.server.seats import Seats

LAST_ID = (1 << 53) - 1
LAST_JOINED = 400_000  # so that no true id can be taken for a coordinate or a tick
POINTING = '''
"""Pointing at people."""

from reachsim.api import BadInputError, Feature, Id, PlayerInput, RefusedError


class Point(PlayerInput):
    at: Id
    past: Id | None = None
    metres: int = 1

    def check(self, pack):
        if self.metres != 1:
            raise BadInputError(f"{self.at} is not {self.metres} metres off")

    def apply(self, world):
        if not all(world.exists(who) for who in (self.at, self.past or self.at)):
            raise RefusedError("nobody", f"{self.character} cannot find {self.at}")


feature = Feature("pointing", inputs=[Point])
'''


class Recorded(Player):
    def __init__(self, *arguments, **options):
        self.received = []
        super().__init__(*arguments, **options)

    def _take_in(self, message):
        self.received.append(message)
        super()._take_in(message)

    def does(self, verb, target, **topic):
        """The refusal, if there is one, once they are no longer busy."""
        while (refusal := self.outcome(self.act(verb, target, **topic))) and refusal["code"] == "busy":
            pass
        return refusal

    def sees_at(self, x, y):
        def found():
            return next((who for who, one in self.world.entities.items() if (one["x"], one["y"]) == (x, y)), None)

        self.wait_until(found)
        return found()


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pack")
    (folder / "features/pointing").mkdir(parents=True)
    (folder / "features/pointing/__init__.py").write_text(POINTING)
    starts = {"north": {"role": "clerk", "at": [0, 0]}, "south": {"role": "clerk", "at": [0, 1]}}
    facts = {"assault": {"values": []}, "debt": {"values": [], "salience": 0}}
    return manor_pack(folder, "..#. ..#.", starts=starts, facts=facts, features=["pointing"])


@pytest.fixture(scope="module")
def server(tmp_path_factory, pack):
    folder = tmp_path_factory.mktemp("opaque")
    with Simulation(game=folder / "game", pack=pack) as world:
        host_of(world).note_joined(LAST_JOINED)
    with serve(folder, "--game", folder / "game", "--pack", pack, "--opaque-ids", "--tps", 100) as running:
        running.game = folder / "game"
        yield running


@pytest.fixture
def host(server):
    with operator(server) as host:
        yield host
        for row in host.query("table", component="body"):
            host.remove(row["id"])


@pytest.fixture
def ada(server, host):
    with Recorded(server.address, name="Ada", character="north") as player:
        yield player


def true_id(host, name):
    return next(row["entity_id"] for row in host.query("players") if row["name"] == name)


def stand(host, x, y):
    who = host.spawn(spot(x, y), start="oaf")
    host.direct(who, spot(x, y), "stand")
    return who


def test_players_talk_ask_tell_and_fight_with_ids_of_their_own_and_are_never_sent_a_true_one(server, host, ada):
    with Recorded(server.address, name="Ben", character="south") as ben:
        clerk = stand(host, 2, 2)
        ada_is, ben_is = true_id(host, "Ada"), true_id(host, "Ben")
        ada_at, ben_at = ((one.world.you["x"], one.world.you["y"]) for one in (ada, ben))
        her_ben, her_clerk, his_ada, his_clerk = (
            *(ada.sees_at(*ben_at), ada.sees_at(2, 2)),
            *(ben.sees_at(*ada_at), ben.sees_at(2, 2)),
        )
        assert len({ada.entity_id, her_ben, her_clerk, ben.entity_id, his_ada, his_clerk}) == 6
        assert ada.world.you["entity_id"] == ada.entity_id

        assert ada.does("talk", her_clerk) is None
        ada.wait_until(lambda: her_clerk in [line.get("speaker") for line in ada.world.lines])

        host.plant(ada_is, f"debt:{clerk}", ben_is)
        her_debt, his_debt = f"debt:{her_clerk}", f"debt:{his_clerk}"
        ada.wait_until(lambda: (her_debt, her_ben) in ada.world.knowledge)
        assert ada.does("ask", her_ben, fact=her_debt) is None
        ben.wait_until(lambda: his_debt in [line["args"].get("fact") for line in ben.world.lines])
        assert ada.does("tell", her_ben, fact=her_debt, value=her_ben) is None
        ben.wait_until(lambda: (his_debt, ben.entity_id) in ben.world.knowledge)
        assert ben.world.knowledge[his_debt, ben.entity_id]["teller"] == his_ada
        assert ada.does("tell", her_ben, fact=her_debt, value=str(her_ben)) is None
        for topic in {"fact": f"debt:{clerk}"}, {"fact": her_debt, "value": str(ben_is)}:
            assert ada.does("tell", her_ben, **topic)["code"] == "unknown_topic"

        assert ada.does("attack", her_ben) is None
        ben.wait_until(lambda: ben.world.blows)
        assert (ben.world.blows[0]["attacker"], ben.world.blows[0]["target"]) == (his_ada, ben.entity_id)
        host.remove(clerk)
        ada.wait_until(lambda: her_clerk in ada.world.last_known)

    received = ada.received + ben.received
    assert min(ada_is, ben_is, clerk) > LAST_JOINED
    assert not {ada_is, ben_is, clerk} & set(map(int, re.findall(r"\d+", repr(received))))
    for message in received:
        if message.keys() & {"token", "learned", "lines", "blows", "last_known"}:
            REPLIES.validate(message)


def test_an_id_that_is_made_up_or_true_is_refused_like_that_of_someone_hidden(server, host, ada):
    near, hidden = stand(host, 2, 2), stand(host, 6, 0)
    her_ids = IdCipher(id_secret_of(server.game), true_id(host, "Ada"))
    assert ada.sees_at(2, 2) == her_ids.to_wire(near)
    guesses = her_ids.to_wire(hidden), near, 1, LAST_ID
    for code, refusals in {
        "unseen": [ada.does("talk", who) for who in guesses],
        "unknown_topic": [ada.does("ask", her_ids.to_wire(near), fact=f"whereabouts:{who}") for who in guesses],
    }.items():
        assert {(one["code"], one["message"]) for one in refusals} == {(code, refusals[0]["message"])}


def test_a_features_input_takes_the_players_ids_and_its_complaints_give_none_away(host, ada):
    clerk, her_clerk = stand(host, 2, 2), ada.sees_at(2, 2)
    assert ada.outcome(ada.send("point", at=her_clerk)) is None
    assert ada.outcome(ada.send("point", at=her_clerk, past=ada.entity_id)) is None
    assert ada.outcome(ada.send("point", at=her_clerk, past=clerk))["message"] == "… cannot find …"
    with pytest.raises(ProtocolError, match=r"^… is not … metres off$"):
        ada.outcome(ada.send("point", at=her_clerk, metres=2))
    with pytest.raises(ProtocolError, match="at must be a whole number from 1 to"):
        ada.outcome(ada.send("point", at="him"))


def test_people_are_listed_in_the_order_of_the_ids_that_are_sent(host, ada):
    tiles = [(x, y) for x in range(4) for y in (2, 3)]
    for tile in tiles:
        stand(host, *tile)
    ada.face("s")
    by_true_id = [ada.sees_at(*tile) for tile in tiles]
    ada.request("ping")
    listed = [one["entity_id"] for one in ada.next_snapshot()["entities"]]
    assert listed == sorted(listed) and set(listed) >= set(by_true_id)
    assert len(targets := ada.world.verbs["talk"]["targets"]) > 4 and targets == sorted(targets)


@pytest.mark.long
def test_ids_last_through_a_reconnection_a_load_and_a_restart_and_are_off_by_default(tmp_path, pack):
    game = "--game", tmp_path / "game", "--pack", pack
    with serve(tmp_path, *game, "--opaque-ids") as server, operator(server) as host:
        with Player(server.address, name="Ada") as ada:
            first = ada.entity_id
            ada.reconnect()
            host.load(host.save())
            while not ada.next_snapshot().get("full"):
                pass
            assert ada.entity_id == ada.world.you["entity_id"] == first != true_id(host, "Ada")
        host.new_game()  # of the same seed
        with Player(server.address) as twin:
            assert twin.entity_id not in (first, 1)
    assert os.name == "nt" or (tmp_path / "game/ids.key").stat().st_mode & 0o777 == 0o600
    for flags, expected in (["--opaque-ids"], first), ([], 1):
        with serve(tmp_path, *game, *flags) as server, Player(server.address, token=ada.token) as back:
            assert back.entity_id == back.world.you["entity_id"] == expected


def test_a_secret_and_seats_from_a_backup_can_be_put_in_the_folder_of_a_new_game(tmp_path, pack):
    secret = id_secret_of(tmp_path)
    Seats(tmp_path).close()
    with Simulation(game=tmp_path, pack=pack) as world:
        assert id_secret_of(world.game) == secret


def test_a_damaged_secret_is_refused(tmp_path):
    (tmp_path / "ids.key").write_bytes(id_secret_of(tmp_path)[:-1])
    with pytest.raises(BadInputError, match=r"ids\.key is corrupt"):
        id_secret_of(tmp_path)


def test_the_cipher_is_one_to_one_over_all_ids_and_keeps_no_neighbours_together():
    ids, true = IdCipher(bytes(32), 1), [*range(1, 500), 1 << 51, LAST_ID]
    wire = [ids.to_wire(who) for who in true]
    assert [ids.to_true(who) for who in wire] == true
    assert all(0 < who <= LAST_ID for who in wire) and ids.to_wire(0) == ids.to_true(0) == 0
    assert min(later - earlier for earlier, later in pairwise(sorted(wire))) > 1_000_000
    assert 200 < sum(earlier < later for earlier, later in pairwise(wire)) < 300


def test_ids_are_found_by_their_keys_at_any_depth_and_no_order_of_the_true_ones_is_left(pack):
    def snapshot(people):
        """As the builder would give it, if these were the true ids."""
        me, everyone = people[0], sorted(people)
        return {
            "tiles": [[1, 2, 0, 3, 4, 5, 6]],
            "sheet": {"items": {"speaker": 2}, "cases": [{"occurrence": me, "actor": who} for who in everyone]},
            "names": [{"person": who, "other": 0, "target": True} for who in everyone],
            "blows": [{"landed": False}] + [{"attacker": who, "target": me} for who in everyone],
            "verbs": [{"verb": "talk", "targets": everyone}, {"verb": "attack", "targets": [me]}],
            "occurrences_gone": everyone,
            "forgotten": [{"fact": f"debt:{who}", "value": other} for who in everyone for other in everyone]
            + [{"fact": "plot", "value": 7}],
            "lines": [{"speaker": who, "key": key, "about": {"person": me}} for who in everyone for key in "ba"]
            + [{"key": "thought"}],
        }

    with Simulation(pack=pack) as world:
        rules = authority_of(world).context.pack
    ids, true = IdCipher(bytes(32), 1), snapshot(range(1, 9))
    before = copy.deepcopy(true)
    assert wire_snapshot(true, ids, rules) == snapshot([ids.to_wire(who) for who in range(1, 9)])
    assert true == before
