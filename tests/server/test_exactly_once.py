"""Servers that are killed, and clients that send again whatever is above the welcome's `ack`."""

import random
import sys
import time
from contextlib import contextmanager, suppress

import pytest
from servers import HELLO, Raw, operator, serve
from towns import street_pack

from reachsim.api import Save
from reachsim.client import Player

pytestmark = pytest.mark.long

BYSTANDER = 500_001
PACK = """
cast: {bystander: {role: local, home: flat}}
tuning: {sight: {all_round_tiles: 24}}
"""
RULES = """
TAP = Verb("tap", on=On.PERSON, reach_tiles=24, ticks=0)

class Taps(Component):
    count: Int32

@rule(When.ACTIVE_TICK, verbs=[TAP], numpy=True)
def tap(taps: Write[Taps], deed: Deed, now: Now):
    taps["count"] += (deed["tick"] == now["tick"]) & (deed["verb"] == TAP)

@rule(When.WORLD, numpy=True)
def fragile(deeds: Everyone[Deed], now: Now):
    if now["tick"] > 1 and FRAGILE and (deeds["tick"] == now["tick"]).any():
        raise ValueError("it broke")
"""


@contextmanager
def served(folder, *options, fragile=False):
    pack = street_pack(folder / "pack", PACK, rules=f"FRAGILE = {fragile}\n{RULES}")
    with serve(folder, "--pack", pack, "--game", folder / "game", "--checkpoint-ticks", 15, *options) as server:
        yield server


def tap(seq):
    return {"type": "input", "seq": seq, "action": "tap", "target": BYSTANDER}


def taps_of(server, who):
    with operator(server) as host:
        return next(row["count"] for row in host.query("table", component="taps") if row["id"] == who)


def tap_until(client, ack, last):
    """One at a time, since a character does one thing in a tick."""
    for seq in range(ack + 1, last + 1):
        client.send(tap(seq))
        while (message := client.next("snapshot", "refused", "error")).get("ack") != seq:
            assert message["type"] == "snapshot", message


def journals(folder):
    return sorted(folder.glob("game/branches/*/*.journal"))


def lose_nothing(folder):
    pass


def lose_the_journals_end(folder):
    """As a power cut does."""
    raw = (file := journals(folder)[-1]).read_bytes()
    file.write_bytes(raw[: len(raw) // 2])


def lose_the_last_checkpoint(folder):
    max(folder.glob("game/branches/*/*.checkpoint")).write_bytes(b"")


def lose_that_and_its_journal(folder):
    for file in journals(folder)[-2:]:
        file.write_bytes(b"")
    lose_the_last_checkpoint(folder)


def test_each_input_takes_effect_once_whenever_the_server_is_killed_and_whatever_it_then_loses(tmp_path):
    luck, token, sent = random.Random(15), None, 0
    for loss in lose_nothing, lose_the_journals_end, lose_the_last_checkpoint, lose_that_and_its_journal, None:
        with served(tmp_path) as server, Raw(server, HELLO | {"token": token}) as client:
            welcome = client.next("welcome")
            token, who = welcome["token"], welcome["entity_id"]
            assert welcome["ack"] == taps_of(server, who) <= sent
            tap_until(client, welcome["ack"], sent := sent + 50)
            assert taps_of(server, who) == sent
            client.send(tap(sent := sent + 1))
            time.sleep(luck.uniform(0, 0.03))
            server.process.kill()
        if loss:
            loss(tmp_path)


def test_an_input_that_is_journalled_when_a_rule_fails_is_acknowledged_and_takes_effect_once(tmp_path):
    """The server stops between the journal and the snapshot, which is the window that a kill rarely hits."""
    with served(tmp_path, fragile=True) as server, Raw(server, HELLO) as client:
        token = client.next("welcome")["token"]
        client.send({"type": "input", "seq": 1, "action": "face", "direction": "e"}, tap(2))
        with suppress(ConnectionError):
            assert all(message.get("ack", 0) < 2 for message in client.messages())
        assert server.process.wait() == 1
    assert "--without-rule fragile" in (tmp_path / "log").read_text()
    options = "--without-rule", "fragile"
    with served(tmp_path, *options, fragile=True) as server, Raw(server, HELLO | {"token": token}) as client:
        assert (client.next("welcome")["ack"], taps_of(server, 1)) == (2, 1)
        client.send(tap(2))
        assert (client.next("error")["code"], taps_of(server, 1)) == ("old_seq", 1)


def test_no_load_rewinds_an_ack_and_no_refusal_at_the_door_advances_it(tmp_path):
    with served(tmp_path) as server, operator(server) as host:
        with Raw(server, HELLO) as client:
            token = client.next("welcome")["token"]
            tap_until(client, 0, 2)
            host.save(quick=True)
            tap_until(client, 2, 5)
            late = Player(server.address, name="Late")
            assert late.outcome(late.act("tap", BYSTANDER)) is None
            late.close()
            host.load()
            client.send({"type": "input", "seq": 6, "action": "stance", "stance": "handstand"})
            assert client.next("error")["code"] == "bad_message"
            host.set_speed("paused")
            client.send(tap(7))
            assert client.next("refused")["code"] == "paused"
        server.process.kill()
    for options in (), ("--load", tmp_path / "game/quicksave.sav"):
        with served(tmp_path, *options) as server, Player(server.address, token=token) as first:
            assert (first.snapshot["ack"], taps_of(server, 1)) == (5, 2)
            with Player(server.address, token=late.token) as second:
                assert (second.snapshot["ack"], second.world.you["name"], taps_of(server, 2)) == (1, "Late", 0)


def test_a_player_whose_joining_was_lost_with_the_journal_joins_again_by_their_token(tmp_path):
    with served(tmp_path, "--checkpoint-ticks", 100_000) as server, Player(server.address, name="Ada") as ada:
        assert ada.outcome(ada.act("tap", BYSTANDER)) is None
        server.process.kill()
    journals(tmp_path)[-1].unlink()
    with served(tmp_path) as server, Player(server.address) as other, Player(server.address, token=ada.token) as back:
        assert (other.entity_id, back.entity_id, back.world.you["name"], back.snapshot["ack"]) == (2, 1, "Ada", 0)
    assert "of its ticks are lost" in (tmp_path / "log").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="it writes to /dev/full")
def test_a_server_whose_last_save_fails_says_so_and_exits_with_1(tmp_path):
    with served(tmp_path) as server, Player(server.address) as player:
        assert player.outcome(player.act("tap", BYSTANDER)) is None
        (tmp_path / f"game/.{server.process.pid}-autosave.sav.unfinished").symlink_to("/dev/full")
    assert server.process.returncode == 1 and "the last save failed" in (tmp_path / "log").read_text()
    with Save(tmp_path / "game") as save:
        assert save.table("taps")["count"].sum() == 1
