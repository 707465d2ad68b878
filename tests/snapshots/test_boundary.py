"""Two worlds that differ only in what a character neither perceives nor knows give that character the same bytes."""

import random
from collections import defaultdict

import numpy as np
import pytest
import story
from towns import PALETTE, SHIPPED, bodies, drawn_pack, empty_world, floor, location

from reachsim.api import (
    Act,
    BackUp,
    Depart,
    Direct,
    Face,
    Move,
    Overlay,
    PlantFact,
    Shown,
    Simulation,
    StageEvent,
    Stance,
    Take,
)
from reachsim.content.schema.skills_and_items import Detail
from reachsim.coordinator.views import percepts, scene
from reachsim.game.evidence import Drop
from reachsim.game.questions import Question
from reachsim.game.trouble import Blackmail, Quarrel
from reachsim.protocol.frames import pack, payloads

WAYS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"]
FACTS = {"plot": {"values": ["dawn", "dusk"]}, "debt": {}}
LOOKS = {"build": "lean", "hair": "red", "coat": "teal"} | {key: one[0] for key, one in SHIPPED["appearance"].items()}
RULES = """
from typing import Annotated
from reachsim.api import *
class Airs(Component):
    hunch: Annotated[Int64, Shown(owner_only=True)]
    stance: Annotated[Int8, Shown()]
@rule(When.ACTIVE_TICK, numpy=True)
def airs(airs: Write[Airs], body: Body, facts: Rows[FactBelief]):
    airs["hunch"], airs["stance"] = facts["value"].sum(axis=1), body["facing"]
"""
CRIMES = {key: SHIPPED["facts"][key] for key in ("theft", "assault", "dropped")}
STORY = {
    "without_features": [],
    "news": {"theft": "theft", "assault": "assault"},
    "rules": "rules.py",
    "damage": {"fire": SHIPPED["damage"]["fire"] | {"fact": "plot", "loudness": 10}},
    "monologue": {"dread": {"knows": {"plot": "dusk"}, "says": "Tonight."}},
    "senses": {"heat": {"range_tiles": 24, "walls": 1}},
    "starts": {"seer": {"role": "clerk", "senses": "heat"}, "rich": {"role": "clerk", "items": "savings", "power": 2}},
    "tuning": {"fighting": {"fist_tiles": 2}},
    "events": {"tip": {"knows": {"plot": "dawn"}, "repeats": True, "do": [{"plant": "debt"}]}},
}


def encoded(observer):
    packed = pack(observer.look())
    return payloads(packed), payloads(packed, as_json=True)


def what_the_watcher_gets(folder, shared, hidden):
    """`shared` decides what the watcher can perceive, and `hidden` all the rest.

    The watcher and a stranger are in the west room. The watcher feels the heat of a lurker through one wall, and
    nothing of which way they face. Behind a second wall and upstairs, anything quiet goes, blows and theft included.
    """
    west = ["".join(shared.choices(".sd", [8, 1, 1], k=4)) for _ in range(4)]
    east = ["".join(hidden.choices(".sdb#", [8, 1, 1, 1, 1], k=4)) for _ in range(4)]
    here = location(" ".join(f"n{left}#.#.{right}.c" for left, right in zip(west, east, strict=True)))
    here["palette"] = PALETTE | {"n": {"walkable": True, "kind": "object", "teaches": hidden.choice(list(FACTS))}}
    here["palette"]["c"] = here["palette"]["s"] | {"holds": hidden.choice(["bread", "savings"])}
    here["floors"] = {1: floor(" ".join("." + "".join(hidden.choices(".s#", k=5)) + "." * 9 for _ in range(4)))}
    (folder / "rules.py").write_text(RULES)
    with empty_world(drawn_pack(folder, ".", locations={"here": here}, facts=FACTS | CRIMES, **STORY)) as world:
        watcher = world.join((shared.randrange(2, 6), shared.randrange(8), 0, 1), start="seer", name="Watcher")
        secrets = {
            "name": f"No. {hidden.random():.4}",
            "start": hidden.choice(["newcomer", "rich"]),
            "appearance": LOOKS,
        }
        stranger = world.join((shared.randrange(6, 10), shared.randrange(8), 0, 1), **secrets)
        lurker = world.join((12, shared.randrange(8), 0, 1), start=hidden.choice(["newcomer", "rich"]))
        beyond = [world.join((16, hidden.randrange(3), 0, 1)) for _ in range(hidden.randrange(2, 4))]
        beyond.append(thief := world.join((26, 1, 0, 1)))
        beyond.append(world.join((0, hidden.randrange(8), 1, 1)))
        world.submit(PlantFact(stranger, "plot", hidden.choice(["dawn", "dusk"])))
        assert world.step() == []
        observer, received = world.observer(watcher), []
        for _ in range(30):
            world.submit(*(shared.choice([Move, Face])(who, shared.choice(WAYS)) for who in (watcher, stranger)))
            world.submit(*(Move(who, hidden.choice(WAYS)) for who in beyond if hidden.random() < 0.5))
            world.submit(Face(lurker, hidden.choice(WAYS)), Stance(thief, hidden.choice(["walk", "sneak", "crawl"])))
            world.submit(Act(beyond[0], hidden.choice(["attack", "steal"]), beyond[1]), BackUp(hidden.choice(beyond)))
            world.submit(Act(thief, hidden.choice(["take", "search"]), at=(28, 1, 0, 1)))
            if hidden.random() < 0.1:
                world.submit(StageEvent("debt", (16, hidden.randrange(8), 0, 1), loudness=hidden.randrange(15)))
            if hidden.random() < 0.05:
                world.submit(Overlay("fire", (24, hidden.randrange(8), 0, 1), radius=3))
            if hidden.random() < 0.05:
                world.submit(Depart(hidden.choice(beyond)))
            world.submit(Act(watcher, shared.choice(["talk", "attack", "steal"]), hidden.choice([*beyond, lurker, 77])))
            world.submit(
                Act(watcher, "take", at=(hidden.choice([28, 16, 90]), 1, 0, 1), item=hidden.choice(["bread", "x"]))
            )
            world.submit(Question(watcher, stranger, "who", hidden.choice([*beyond, lurker, 77])))
            world.submit(Question(watcher, hidden.choice([*beyond, lurker, 77]), "news"), Drop(thief, "bread"))
            world.submit(Quarrel(watcher, hidden.choice([*beyond, 77])), Quarrel(beyond[0], beyond[1]))
            world.submit(Blackmail(watcher, stranger, hidden.randrange(1, 1 << 50)))
            refused = [(one.code, one.reason) for one in world.step() if getattr(one.input, "character", 0) == watcher]
            received.append((refused, encoded(observer)))
        return received, world.hash


def interferences(folder, cases):
    for case in cases:
        (one, first), (other, second) = (
            what_the_watcher_gets(folder, random.Random(case), random.Random(f"{case} {side}")) for side in "ab"
        )
        assert first != second
        if one != other:
            yield case


def test_nothing_behind_a_wall_or_in_another_mind_reaches_a_snapshot_or_a_refusal(tmp_path):
    assert list(interferences(tmp_path, range(8))) == []


def hear_everything(context, bodies, noises, players, asleep):
    every = zip(noises.kinds.tolist(), noises.makers.tolist(), noises.spots.tolist(), strict=True)
    heard = [[kind, maker, spot, spot % 8, 0] for kind, maker, spot in every]
    return defaultdict(lambda: heard)


LEAKS = {
    "sight": (
        scene,
        "who_is_sensed",
        lambda _, bodies, awake: {
            row: [[n, 0, Detail.EVERYTHING] for n in range(len(bodies))] for row in awake.tolist()
        },
    ),
    "blows": (
        percepts,
        "_events",
        lambda events, who, _, view, own=percepts._events: own(
            events, who, {one for e in events for one in e.seen}, view
        ),
    ),
    "heat": (
        percepts,
        "_traces",
        lambda *given, own=percepts._traces: [
            one._replace(outline=(given[0].bodies["facing"].sum() % 8, 0)) for one in own(*given)
        ],
    ),
    "sound": (scene, "what_is_heard", hear_everything),
    "names": (
        percepts,
        "names_known_to",
        lambda people, memory, *_, known=percepts.names_known_to: known(people, memory, 2, {}),
    ),
    "fields": (
        scene.Scene,
        "_shown",
        lambda *given, own=scene.Scene._shown: (
            (key, column, Shown(key=shown.key), values) for key, column, shown, values in own(*given)
        ),
    ),
}


@pytest.mark.parametrize("leak", LEAKS)
@pytest.mark.long
def test_the_property_catches_a_planted_leak(tmp_path, monkeypatch, leak):
    monkeypatch.setattr(*LEAKS[leak])
    assert next(interferences(tmp_path, range(8)), None) is not None


def test_in_a_living_town_no_change_to_distant_people_or_to_other_minds_shows_on_the_next_tick(tmp_path):
    with Simulation(**story.OPTIONS) as town:
        town.submit(Take(me := town.cast["landlady"]))
        for case in range(4):
            town.step(40)
            file, dice, people = town.save(tmp_path / "fork.sav").result(), random.Random(case), bodies(town)
            (mine,) = people[people["id"] == me]
            far = people[np.hypot(people["at_x"] - mine["at_x"], people["at_y"] - mine["at_y"]) > 30]
            others = [who for who in town.table("mood")["id"].tolist() if who != me]
            a, b, c = ((int(row["id"]), (int(row["at_x"]), int(row["at_y"]))) for row in dice.sample(list(far), 3))
            changes = [PlantFact(who, "forged-deeds") for who in dice.sample(others, 30)]
            changes += [Depart(a[0]), Direct(b[0], c[1], "rest"), StageEvent("cellar-game", c[1], loudness=4)]
            seen = {}
            for inputs in changes, []:
                town.load(file)
                observer = town.observer(me)
                first = encoded(observer)
                town.submit(*inputs)
                town.step()
                seen[town.hash] = first, encoded(observer), encoded(town.observer(me))
            one, other = seen.values()
            assert one == other
