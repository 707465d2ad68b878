"""Plays the games that become fixtures. Each takes a folder and the packs, and returns notes for the tests."""

import multiprocessing
import os
import signal
from typing import get_args

import pytest
from manor import spot, until
from release.packs import GOODS, TALES
from servers import operator, serve

from reachsim import api
from reachsim.api import Act, Simulation, Tier
from reachsim.client import Player
from reachsim.coordinator.inputs.types import Input


def _play(world, *inputs, ticks=4):
    world.submit(*inputs)
    assert (refusals := world.step(ticks)) == [], refusals


def save(folder, packs):
    """Something of everything that a save can hold."""
    with Simulation(pack=packs / "town", active=20, background=200, saved=150) as world:
        scout = world.join((12, 12, 0, 2))  # to thaw the hall's crowd, since nobody is placed in anyone's sight
        world.step(9)
        world.submit(api.Leave(scout))
        ids = {
            "walker": world.join(name="Åda 李"),
            "porter": world.join(spot(3, 3), start="porter"),
            "gunner": world.join(spot(20, 8), start="gunner"),
            "watcher": world.join((12, 12, 0, 2)),
            "victim": world.spawn(spot(20, 4), name="Vic"),
            "friend": world.spawn(spot(5, 4)),
        }
        walker, porter, gunner, watcher, victim, friend = ids.values()
        _play(world, api.Direct(friend, spot(5, 4), minutes=600), api.Direct(victim, spot(20, 4), minutes=600))
        for tale in TALES:
            _play(world, api.PlantFact(friend, tale), ticks=2)
        bodies = world.table("body", "active")
        crowd = [who for who in bodies["id"][bodies["at_space"] == 2].tolist() if who != watcher]
        world.submit(*map(api.PlantFact, crowd, TALES), api.BackUp(victim))
        world.step()  # some of their inboxes are full
        for direction in ("e", "s", "w", "n") * 3:
            _play(world, api.Face(watcher, direction), ticks=10)
        _play(world, api.Release(watcher), api.PlantFact(victim, TALES[0]), ticks=12)
        _play(world, Act(gunner, "shoot", victim))
        until(world, lambda: world.minds().lost(victim), 200)
        here = tuple(world.character(walker)["body"]["at"].values())
        _play(world, api.Overlay("fire", (here[0] + 30, here[1])), api.Overlay("slump", here), api.Sail("shuttle"))
        _play(world, api.Depart(crowd[0]), api.SetBudgets(background=60), ticks=30)
        _play(world, Act(porter, "take", at=spot(1, 1), item="savings"))
        _play(world, Act(porter, "unlock", at=spot(4, 1)), ticks=12)
        _play(world, Act(porter, "put", at=spot(4, 1), item="bread"))
        _play(world, Act(porter, "talk", friend), ticks=12)
        _play(world, Act(porter, "tip", friend), ticks=12)
        ids["sleeper"] = int(world.table("me", "saved")["id"][0])
        _play(world, api.PlantFact(ids["sleeper"], TALES[1]), Act(porter, "tip", friend), ticks=1)
        world.submit(api.Face(gunner, "w"), api.PlantFact(porter, TALES[2]))
        world.save(folder / "game").result()
        _check_is_rich(world, ids)
    return ids


def _check_is_rich(world, ids):
    presence = world.table("presence", Tier)
    assert set(presence["tier"]) == {Tier.ACTIVE, Tier.BACKGROUND, Tier.SAVED, Tier.DEPARTED}
    assert {Tier.BACKGROUND, Tier.SAVED} <= set(presence["tier"][presence["parked"] != 0])
    for component in api.Belief, api.FactBelief:
        owners = world.table(component, Tier)["id"].tolist()
        assert max(map(owners.count, set(owners))) == component.owned_rows, component
    assert max(len(held.chain) for tale in TALES for held in world.minds().holders(tale)) > 2
    assert len(world.table("stock")) == 2 and len(world.table("latch")) and world.minds().lost(ids["victim"]).beliefs
    assert world.vessels["shuttle"].motion == "under_way" and "fire" in [one.kind for one in world.overlays]
    friend = world.character(ids["friend"])
    assert friend["purse"]["coins"] == 11 and api.purpose("coin") in [mail["kind"] for mail in friend["mail"]]
    assert world.character(ids["sleeper"])["mail"]


def served(folder, packs, *, kill=False):
    """Two players' own characters and a part in the story, and a seat that was given up."""
    hellos = [{"name": "Åda", "appearance": {"hair": "red"}}, {"name": "Ben"}, {"character": "cook"}]
    seats = []
    with serve(folder.parent, "--game", folder / "game", "--pack", packs / "manor") as server:
        with Player(server.address) as quitter:
            quitter.leave(for_good=True)
        for turns, hello in enumerate(hellos, 2):
            with Player(server.address, **hello) as player:
                for direction in ("e", "s", "w", "n")[:turns]:
                    ack = player.face(direction)
                    assert player.outcome(ack) is None
                seats.append({"token": player.token, "character": player.entity_id, "ack": ack})
                seats[-1]["name"] = player.world.you["name"]
        with operator(server) as host:
            host.save()
        if kill:
            server.process.kill()
    return {"seats": seats, "void_token": quitter.token}


def served_and_killed(folder, packs):
    return served(folder, packs, kill=True)


def killed(folder, packs):
    """Every kind of input comes after the last checkpoint, each for a character of its own."""
    row = ["mover", "turner", "sneak", "walker", "waiter", "leaver", "quitter", "tagger", "patient", "late"]
    players = {name: spot(2 + 2 * column, 8) for column, name in enumerate(row)}
    players |= {"climber": spot(16, 0), "crosser": spot(24, 0), "taker": spot(1, 2), "searcher": spot(2, 1)}
    npcs = {name: spot(2 + 4 * column, 13) for column, name in enumerate(["sent", "gone", "bully", "puppet", "prey"])}
    with Simulation(pack=packs / "manor", game=folder / "game", active=0) as world:
        ids = {name: world.join(at, start="visitor") for name, at in players.items()}
        ids |= {name: world.spawn(at) for name, at in npcs.items()}
        _play(world, *(api.Direct(ids[name], at, minutes=600) for name, at in npcs.items()), ticks=20)
        ids |= {"crofter": int(world.table("me", Tier)["id"].max())} | world.cast
        ids |= {"joiner": len(players) + len(npcs) + 1, "spawned": len(players) + len(npcs) + 2}
        ids["latecomer"] = ids["spawned"] + 1
    child = multiprocessing.get_context("spawn").Process(target=_play_until_killed, args=(folder, packs, ids))
    child.start()
    child.join()
    assert child.exitcode == -signal.SIGKILL
    return ids | {"tick": world.tick + 24}


def _play_until_killed(folder, packs, ids):
    world = Simulation(pack=packs / "manor", game=folder / "game")
    assert world.join(spot(28, 4), start="visitor", name="Joy", appearance={"hair": "red"}) == ids["joiner"]
    assert world.spawn(spot(28, 8), name="Sam") == ids["spawned"]
    first = [
        api.Move(ids["mover"], "s"),
        api.Face(ids["turner"], "sw"),
        api.Stance(ids["sneak"], "sneak"),
        api.Walk(ids["walker"], spot(8, 5)),
        api.Walk(ids["waiter"], spot(10, 3)),
        api.Climb(ids["climber"], 1),
        api.Cross(ids["crosser"]),
        Act(ids["taker"], "take", at=spot(1, 1), item="savings"),
        api.Interact(ids["searcher"], at=spot(1, 1)),
        api.Leave(ids["leaver"]),
        api.Release(ids["quitter"], for_good=True),
        api.Take(ids["puppet"]),
        api.Tag(ids["tagger"], ids["crofter"], "colleague", 600),
        api.Direct(ids["sent"], spot(2, 15), minutes=600),
        api.Depart(ids["gone"]),
        api.BackUp(ids["patient"]),
        api.Sail("ferry"),
        api.LayUp("barge"),
    ]
    second = [
        api.Wait(ids["waiter"]),
        api.PlantFact(ids["patient"], "omen"),
        api.PlantFact(ids["cook"], "plot", "dusk"),
    ]
    third = [api.StageEvent("bell", spot(6, 7)), api.Overlay("spill", spot(28, 12)), api.SetBudgets(background=77)]
    waiting = [api.Restore(ids["patient"]), api.Incite(ids["bully"], ids["prey"]), api.Move(ids["late"], "n")]
    used = {type(item).__name__ for item in (*first, *second, *third, *waiting)}
    assert used | {"Join", "Spawn"} == {kind.__name__ for kind in get_args(Input)}
    for inputs, ticks in (first, 1), (second, 11), (third, 12):
        _play(world, *inputs, ticks=ticks)
    world.submit(*waiting)
    assert world.join(spot(26, 6), name="Lee") == ids["latecomer"]
    os.kill(os.getpid(), signal.SIGKILL)


def stuck(folder, packs):
    """Two players greet one NPC in a crowd and leave, and `gossip` sends more than its 16 letters."""
    with Simulation(pack=packs / "gossips", active=0, game=folder / "game") as world:
        pair = [world.join((10 + east, 10, 0, 1)) for east in range(2)]
        world.step(23)
        offered = [next(one for one in world.observer(who).look()["verbs"] if one["verb"] == "talk") for who in pair]
        npc = min(set(offered[0]["targets"]) & set(offered[1]["targets"]) - set(pair))
        for _ in range(2):
            world.submit(*(Act(who, "talk", npc) for who in pair))
            world.step(3)
        world.submit(*map(api.Release, pair))
        with pytest.raises(api.RuleError, match="gossip"):
            world.step(30)
    return {"tick": world.tick, "players": pair}


def jammed(folder, packs):
    """64 chests have had 8 things put in each, which uses all 512 differences."""
    with Simulation(pack=packs / "storehouse") as world:
        chests = [(2 * x, 4 * y + 1) for y in range(5) for x in range(13)]
        porters = {world.join(spot(x, y + 1), start="visitor"): spot(x, y) for x, y in chests}
        last, chest = porters.popitem()
        _play(world)
        for good in GOODS:
            _play(world, *(Act(who, "put", at=at, item=good) for who, at in porters.items()))
        _play(world, *map(api.Leave, porters), Act(last, "search", at=chest))
        world.save(folder / "game").result()
        world.submit(Act(last, "put", at=chest, item=GOODS[0]))
        assert len(world.table("stock")) == 512 and [refusal.code for refusal in world.step(4)] == ["no_room"]
    return {"porter": last, "chest": chest, "item": GOODS[0]}
