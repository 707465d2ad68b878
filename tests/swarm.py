"""A seeded swarm of players in a packed hall, on a real server that is killed now and then, with bounds checks on.

They use every verb, leave, come back and give up their characters, while an operator swings the budgets. Afterwards
the journal is run again in one process, and every input that was acknowledged is accounted for.

    PYTHONPATH=tests python -m swarm INPUTS [SEED] [town]
"""

import json
import os
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

if __name__ == "__main__":
    os.environ["NUMBA_BOUNDSCHECK"] = "1"  # before Numba is imported, and for the server too

import psutil
from manor import manor_pack
from servers import operator
from towns import floor, place, write_yaml

from reachsim.api import BUILT_IN_RULES, Act, Interact, PlayerInput, Simulation, Stance, Tier, purpose
from reachsim.api.simulation import host_of
from reachsim.client import LocalServer, Player
from reachsim.content.lookup.catalog import number_in
from reachsim.coordinator.inputs.types import Join, input_from_data
from reachsim.state.mail.letters import QueuedLetter
from reachsim.storage.game import branches_of

PLAYERS, INPUTS_A_TICK, INPUTS_A_SECOND, TOKENS_EACH = 48, 4, 80, 3
VERBS = [*(verb.name for rule in BUILT_IN_RULES for verb in rule.verbs), "pay", "interact"]
WAYS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"]
ITEMS = [None, "token", "bread", "savings", "knife", "purse", "no such thing"]
STARTS = {
    "armed": {"items": ["knife", "pistol", *["token"] * TOKENS_EACH], "senses": "heat"},
    "plain": {"items": ["brass", *["token"] * TOKENS_EACH]},
}
RULES = """
from reachsim.api import *

PAY, COIN = Verb("pay", on=On.PERSON, reach_tiles=6), purpose("coin")

class Purse(Component):
    received: Int32

@rule(When.ACTIVE_TICK, verbs=[PAY])
def pay(me: Me, deed: Deed, outbox: Outbox, now: Now):
    if deed.tick == now.tick and deed.verb == PAY:
        send(outbox, me.id, deed.target, COIN)

@rule(When.MINUTE)
def bank(purse: Write[Purse], inbox: Rows[Mail]):
    for mail in inbox:
        purse.received += mail.kind == COIN
"""
HALL = """
    ..c..C....>...
    ..............
    .u..c.n.C..c..
    ..............
    ....C..c.^....
    ..............
    .c...c.u....C.
    ..............
    ####L####+####
    ..c.....s.....
    ..............
"""
TUNING = {"tiers": {"background_recency_minutes": 2}, "fighting": {"down_minutes": 1, "dead_minutes": 1}}


def swarm_pack(folder, in_town):
    starts = {key: {"role": "clerk"} | gifts for key, gifts in STARTS.items()}
    ours = {"rules": "rules.py", "items": {"token": {}, "brass": {}}}
    if in_town:
        write_yaml(folder / "pack.yaml", {"extends": "default", "starts": starts, "tuning": TUNING} | ours)
    else:
        starts = {key: start | {"location": "here", "at": [6, 4]} for key, start in starts.items()}
        places = {"hall": place("home", 0, 0, 14, 8, residents=200), "yard": place("social", 0, 9, 14, 2)}
        upstairs = floor("..........>... .............. ......c....... .............. .........^....")
        facts = {
            f"news-{number}": {"known_per_mille": 500, "salience": 90, "values": ["so", "not"]} for number in range(5)
        }
        tuning = TUNING | {"nerve": {"report_per_mille": 300, "feud_per_mille": 20}}
        people = {
            "activities": {"stand": {"chats_per_hour": 40}},
            "roles": {"guard": {"schedule": "only", "share": 1, "guards": True}},
        }
        manor_pack(
            folder, HALL, places, floors={1: upstairs}, tuning=tuning, starts=starts, facts=facts, **people, **ours
        )
    (folder / "rules.py").write_text(RULES)
    return folder


class Member:
    """One player, with all that they have sent and been told."""

    def __init__(self, address, luck):
        self.player, self.luck = Player(address, character=luck.choice(list(STARTS)), timeout=300), luck
        self.sent, self.refused, self.untold = {}, {}, set()
        self.is_here, self.is_gone, self.rested = True, False, 0.0

    def listen(self):
        """Returns whether there has been a snapshot."""
        before, self.player.timeout = self.player.snapshot, 0
        with suppress(TimeoutError):
            while True:
                self.player.next_snapshot()
        self.player.timeout = 300
        self.refused |= {refusal["seq"]: refusal["code"] for refusal in self.player.refusals}
        self.player.refusals.clear()
        return self.player.snapshot is not before

    def play(self):
        if not self.listen() or time.monotonic() < self.rested:
            return 0
        self.rested = time.monotonic() + INPUTS_A_TICK / INPUTS_A_SECOND
        for _ in range(INPUTS_A_TICK):
            seq, what = self._one_input()
            self.sent[seq] = what
        return INPUTS_A_TICK

    def hang_up(self):
        """The answers to what is in flight go nowhere."""
        self.untold |= {seq for seq in self.sent if seq > self.player.snapshot["ack"]}
        self.is_here = False
        self.player.close()

    def settle(self):
        self.player.wait_until(lambda: self.player.snapshot["ack"] >= max(self.sent, default=0))
        self.listen()

    def _one_input(self):
        player, world, luck = self.player, self.player.world, self.luck
        near = tuple(world.you[axis] + luck.randint(-5, 5) for axis in "xy")
        match luck.choices(
            ["verb", "move", "face", "walk", "stance", "climb", "cross", "wait"], [24, 6, 2, 3, 1, 2, 1, 1]
        )[0]:
            case "move" | "face" as action:
                return getattr(player, action)(way := luck.choice(WAYS)), (action, way)
            case "walk":
                return player.walk(*near), ("walk", near)
            case "stance":
                return player.stance(stance := luck.choice(["walk", "walk", "walk", "sneak", "crawl", "sprint"])), (
                    "stance",
                    stance,
                )
            case "climb":
                return player.climb(z := luck.randint(0, 1)), ("climb", z)
            case "cross" | "wait" as action:
                return player.act(action), (action, None)
        verb, aims = luck.choice(VERBS), [near, *world.entities]
        if offer := world.verbs.get(verb if verb != "interact" else "examine"):
            aims = [*offer["targets"], *map(tuple, offer["tiles"])] if luck.random() < 0.9 else aims
        facts = [belief["fact"] for belief in world.knowledge.values()] + [
            f"whereabouts:{luck.choice([1, *world.entities])}"
        ]
        aim = luck.choice(aims)
        return player.act(verb, aim, fact=luck.choice(facts), item=luck.choice(ITEMS)), (verb, aim)


def come_back(members, server):
    def reconnect(member):
        member.player.reconnect(server.address)
        member.is_here = True

    with ThreadPoolExecutor(PLAYERS) as threads:
        list(threads.map(reconnect, [one for one in members if not one.is_here and not one.is_gone]))


def as_sent(item):
    name, at = type(item).__name__.lower(), getattr(item, "at", None)
    if isinstance(item, Act | Interact):
        return getattr(item, "verb", name), item.target or at[:2]
    if hasattr(item, "direction"):
        return name, item.direction.name.lower()
    return name, item.stance if isinstance(item, Stance) else at[:2] if at else getattr(item, "z", None)


@contextmanager
def serving(folder, pack):
    options = (
        "--game",
        folder / "game",
        "--pack",
        pack,
        "--saved",
        0,
        "--workers",
        2,
        "--tps",
        25,
        "--worker-timeout",
        60,
    )
    keeping = "--checkpoints", 100_000, "--checkpoint-ticks", 200, "--autosave-ticks", 0, "--log-file", folder / "log"
    with (
        LocalServer(*options, *keeping, "--saves-dir", folder / "saves") as server,
        operator(server, timeout=300) as host,
    ):
        host.set_speed("normal", hold=True)  # even while nobody is there
        yield server, host


def play(folder, pack, inputs, luck):
    """Returns everyone who has played, and how often each kind of trouble was made."""
    everyone, trouble, made = [], Counter(), 0
    lives = max(3, inputs // 100_000)
    for life in range(1, lives + 1):
        with serving(folder, pack) as (server, host):
            come_back(everyone, server)
            period = min(5000, inputs // 20)
            while made < inputs * life // lives:
                while sum(not one.is_gone for one in everyone) < PLAYERS:
                    everyone.append(Member(server.address, random.Random(luck.random())))
                members, until = [one for one in everyone if not one.is_gone], made + period
                while made < until:
                    made += (more := sum(one.play() for one in members if one.is_here))
                    time.sleep(0 if more else 0.005)
                trouble[make_trouble(sum(trouble.values()), server, host, members, luck)] += 1
            if life < lives:
                sum(one.play() for one in members if one.is_here)
                time.sleep(luck.uniform(0, 0.05))
                server.process.kill()
                trouble["server killed"] += 1
                for one in everyone:
                    one.hang_up()
                continue
            come_back(everyone, server)
            for one in (one for one in everyone if not one.is_gone):
                one.settle()
                one.hang_up()
        assert server.process.returncode == 0
    return everyone, trouble


def make_trouble(number, server, host, members, luck):
    here = [one for one in members if one.is_here]
    come_back(members, server)
    match number % 5:
        case 0:
            for one in luck.sample(here, len(here) // 3):
                one.hang_up()
            return "some left"
        case 1:
            host.request("budgets", active=luck.choice([0, 10, 300]), background=luck.choice([0, 50, 2000]))
            return "budgets changed"
        case 2:
            (one := luck.choice(here)).settle()
            one.player.leave(for_good=True)
            one.is_gone, one.is_here = True, False
            return "one gave up"
        case 3:
            workers = [
                one for one in psutil.Process(server.process.pid).children() if "reachsim.workers" in one.cmdline()
            ]
            luck.choice(workers).kill()
            return "worker killed"
    for one in members:
        one.hang_up()
    host.request("budgets", active=0, background=20)
    began = host.query("status")[0]["tick"]
    while host.query("status")[0]["tick"] < began + 70:  # long enough to be frozen
        time.sleep(0.1)
    come_back(members, server)
    return "all left"


def account(folder, pack, everyone):
    """Run the journal again, and hold it against what the players sent and were told. Returns some totals."""
    ((_, branch),) = branches_of(folder / "game").items()
    journalled, totals, deeds = defaultdict(list), Counter(), Counter()
    with Simulation(load=branch.checkpoints()[0], pack=pack) as world:
        for entry in branch.journal(branch.first_sound_checkpoint([0])):
            if entry.hash is None:
                break
            host_of(world).submit(items := [input_from_data(host_of(world).book, data) for data in entry.inputs])
            refusals = {id(refusal.input): refusal.code for refusal in world.step()}
            assert int(world.hash, 16) == entry.hash, f"tick {entry.tick} differs in one process"
            totals["joins"] += sum(isinstance(item, Join) and id(item) not in refusals for item in items)
            for item in (item for item in items if isinstance(item, PlayerInput)):
                journalled[item.character].append((as_sent(item), refusals.get(id(item))))
                totals["refused" if id(item) in refusals else "took effect"] += 1
            acts = [item for item in items if isinstance(item, Act) and id(item) not in refusals]
            check_deeds(world, acts)
            deeds.update(act.verb for act in acts)
        for member in everyone:
            check_answers(member, journalled.pop(member.player.entity_id, []))
        assert not journalled
        check_nothing_is_lost(world, deeds["pay"], totals["joins"])
        deaths = sum(row["restored"] > 0 for row in world.table("presence", Tier))
        more = {"ticks": world.tick, "have died": int(deaths), **world.transitions._asdict()}
        return dict(totals) | more | {"deeds": dict(deeds), "limits": world.limits}


def check_deeds(world, acts):
    """Each left its mark on this very tick, and so was done once: a character has one deed."""
    deeds, blows, said = (
        {row["id"]: row for row in world.table(name, "active")} for name in ("deed", "blows", "utterance")
    )
    assert len({act.character for act in acts}) == len(acts)
    for act in acts:
        deed = deeds[act.character]
        assert (deed["tick"], deed["verb"], deed["target"]) == (world.tick, purpose(act.verb), act.target or 0), act
        if act.verb in ("attack", "shoot"):
            assert blows[act.character]["dealt"] == world.tick, act
        elif act.verb in ("talk", "ask", "tell", "lie"):
            assert said[act.character]["sent"] == world.tick, act
        else:
            assert deed["outcome"] or act.verb in ("search", "examine", "pay"), act


def check_answers(member, journalled):
    assert [what for what, _ in journalled] == list(member.sent.values()), "each is journalled once, in order"
    for (seq, (action, _)), (_, code) in zip(member.sent.items(), journalled, strict=True):
        may_fail_later = action in ("move", "walk", "climb", "cross", "interact")
        if (code or not may_fail_later) and seq not in member.untold:
            assert member.refused.get(seq) == code, f"{action} {seq}: a player hears of each refusal, and of no other"


def check_nothing_is_lost(world, payments, joins):
    queue = host_of(world).authority.tables.mail_queue.column(QueuedLetter)
    unread = sum((letters["kind"] == purpose("coin")).sum() for letters in (world.table("mail", Tier), queue))
    assert world.table("purse", Tier)["received"].sum() + unread == payments
    token, held = (
        number_in(host_of(world).authority.context.pack.items, "token"),
        (world.table("item", Tier), world.table("stock")),
    )
    assert sum(rows["count"][rows["item"] == token].sum() for rows in held) == TOKENS_EACH * joins
    assert not {"mail_queue", "rule_output", "events", "no_recipient"} & world.limits.keys()


def swarm(inputs, seed=1, in_town=False):
    with tempfile.TemporaryDirectory() as name:
        pack = swarm_pack((folder := Path(name)) / "pack", in_town)
        try:
            everyone, trouble = play(folder, pack, inputs, random.Random(seed))
        except Exception as error:
            lines = (folder / "log").read_text().splitlines()
            error.add_note("\n".join([line for line in lines if "the player of" not in line][-20:]))
            raise
        assert "diverges" not in (folder / "log").read_text()
        return account(folder, pack, everyone) | {"players": len(everyone), "trouble": dict(trouble)}


if __name__ == "__main__":
    print(json.dumps(swarm(*map(int, sys.argv[1:3]), in_town="town" in sys.argv)))
