"""Every example runs: the programs as they are, and the packs through the public API and over the wire."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from servers import operator, serve
from towns import street_pack, write_yaml

from reachsim.api import Face, Move, SetBudgets, Simulation, check
from reachsim.client import Player
from reachsim.protocol.frames import pack as encoded

TESTS = Path(__file__).parent
EXAMPLES = TESTS.with_name("examples")
PACKS = VILLAGE, ILLNESS, ORCHARD = EXAMPLES / "village", EXAMPLES / "illness", EXAMPLES / "orchard"
PROGRAMS = {  # with something that each prints near its end
    "embed.py": "You saw",
    "own_rule.py": "Their mood is",
    "players.py": "His belief goes back: 2 (told_by) <- 1",
    "rumour.py": ", who had it from",
}
ELSEWHERE = {"node": "test_the_node_example_joins_walks_and_talks"}
ELSEWHERE |= dict.fromkeys(["detective.py", "harbour"], "test_the_detective_solves_a_case")
ELSEWHERE |= {"godot": "test_a_scripted_game_plays_to_an_accusation_and_through_a_killed_server"}
ELSEWHERE |= {"csharp": "test_the_tiny_host_has_a_crime_witnessed_and_its_game_replays_on_0_and_3_workers"}
WELL, INCUBATING, SICK, IMMUNE = range(4)


def variant(folder, base, **changes):
    return write_yaml(folder / "pack.yaml", {"extends": str(base)} | changes).parent


def said(player, verb, who, **topic):
    def answers():
        own = (line for line in player.world.lines if line.get("speaker") == who)
        return [line["text"] for line in own if line["key"].startswith(("dialogue.", "thanks"))]

    player.world.lines.clear()
    assert player.outcome(player.act(verb, who, **topic)) is None
    player.wait_until(answers)
    return answers()[0]


def test_no_example_is_left_out():
    there = {path.name for path in EXAMPLES.glob("[!._]*")}
    assert there == {*PROGRAMS, *(pack.name for pack in PACKS), *ELSEWHERE}
    tests = "".join(file.read_text("utf-8") for file in TESTS.rglob("test_*.py"))
    assert [name for name in ELSEWHERE.values() if f"def {name}(" not in tests] == []


@pytest.mark.parametrize("name", PROGRAMS)
@pytest.mark.long
def test_an_example_program_runs_to_its_end(name, tmp_path):
    line = [sys.executable, EXAMPLES / name]
    done = subprocess.run(line, capture_output=True, text=True, cwd=tmp_path, timeout=1200, check=False)
    complaints = [said for said in done.stderr.splitlines() if not said.startswith(("Generating", "Compiling"))]
    assert (done.returncode, complaints) == (0, []) and PROGRAMS[name] in done.stdout


def detective(*flags):
    line = [sys.executable, EXAMPLES / "detective.py", "--json", *map(str, flags)]
    return json.loads(subprocess.run(line, capture_output=True, timeout=3600, check=True).stdout)


@pytest.mark.long
def test_the_detective_solves_a_case():
    assert any(detective("--first-seed", seed)["right"] for seed in (2, 1, 3))  # a case can go unsolved


@pytest.mark.long
@pytest.mark.soak
def test_over_thirty_cases_the_detective_is_mostly_right_and_seldom_wrong():
    counts = detective("--cases", 30)
    assert counts["right"] >= 21 and counts["wrong"] <= 3
    guesses = detective("--cases", 30, "--no-questions")
    assert guesses["right"] <= 2 and guesses["wrong"] >= 25  # among 80 people, chance is right less than once


@pytest.mark.long
@pytest.mark.soak
def test_the_detective_solves_half_of_the_witnessed_crimes_that_nobody_staged():
    assert detective("--cases", 20, "--unscripted")["right"] >= 10


@pytest.mark.parametrize("pack", PACKS, ids=lambda pack: pack.name)
@pytest.mark.long
def test_an_example_passes_the_determinism_check(pack):
    assert check(pack, determinism_ticks=220) == ([], [], None)


@pytest.mark.long
def test_in_the_village_only_the_witness_sees_the_theft_and_a_player_can_break_the_alibi(tmp_path):
    with Simulation(pack=VILLAGE) as village:
        village.step(220)
        cast, save = village.cast, village.save(tmp_path / "after.sav").result()
        assert {held.npc for held in village.minds().holders("thief")} == {cast["tobin"], cast["wren"]}

    def beside(who):
        """An operator sends each to the well, where the player stands."""
        host.request("direct", target=who, at=[sleuth.world.you["x"], sleuth.world.you["y"] - 2, 0, 1], minutes=600)
        sleuth.face("n")
        sleuth.wait_until(lambda: who in sleuth.world.verbs.get("talk", {}).get("targets", []))
        return who

    with (
        serve(tmp_path, "--load", save, "--tps", 200) as server,
        operator(server) as host,
        Player(server.address) as sleuth,
    ):
        assert said(sleuth, "talk", beside(cast["hale"])).startswith("The alms box!")
        sleuth.wait_until(lambda: ("robbery", "true") in sleuth.world.knowledge)
        assert "at the inn" in said(sleuth, "ask", beside(cast["tobin"]), fact="robbery")
        assert "It was Tobin" in said(sleuth, "ask", beside(cast["wren"]), fact="robbery")
        sleuth.wait_until(lambda: any(line["key"] == "monologue.doubt" for line in sleuth.world.lines))
        assert "in the chapel" in said(sleuth, "ask", cast["wren"], fact="alibi")
        sleuth.wait_until(lambda: sleuth.world.knowledge["alibi", "the inn"]["state"] == "contradicted")


@pytest.mark.parametrize("tier", ["active", "background"])
def test_the_illness_spreads_in_either_live_tier_and_runs_its_course_in_a_freeze(tmp_path, tier):
    germ = {"ill_at_first_per_mille": 200, "coughs_per_mille": 500, "incubation_minutes": 5, "sick_minutes": 30}
    pack = variant(tmp_path, ILLNESS, tuning={"illness": germ})
    with Simulation(pack=pack, **{"active": 0, "background": 0, "saved": 60, tier: 60}) as town:
        ill, frozen = (town.table("illness", tier)["stage"] != WELL).sum(), town.table("illness", "saved")
        town.step(320)
        assert (town.table("illness", tier)["stage"] != WELL).sum() > ill + 5
        town.submit(SetBudgets(background=120))
        town.step()
        stages = [town.character(who)["illness"]["stage"] for who in frozen["id"][frozen["stage"] == SICK]]
        assert set(stages) == {"immune"}


def sickroom(folder, ill_per_mille):
    """Ann sits at the west end of a street."""
    street = street_pack(folder / "street", "cast: {ann: {home: flat}}\nstarts: {visitor: {at: shop}}")
    (street / "illness.py").write_bytes((ILLNESS / "illness.py").read_bytes())
    germ = {"ill_at_first_per_mille": ill_per_mille, "coughs_per_mille": 0, "catching_per_mille": 0}
    germ |= {"incubation_minutes": 0, "sick_minutes": 999, "thanks": "thanks", "not_ill": "no"}
    return variant(
        street / "..",
        street,
        rules="street/illness.py",
        lines={"thanks": "Thanks.", "no": "No."},
        tuning={"illness": germ},
    )


@pytest.mark.long
def test_a_fever_reaches_no_snapshot_until_it_is_close_and_can_be_treated_over_the_wire(tmp_path):
    streams = []
    for ill_per_mille in 0, 1000:
        with Simulation(pack=sickroom(tmp_path, ill_per_mille)) as world:
            me = world.join(start="visitor")
            world.submit(Face(me, "w"))
            world.step(2)
            eyes, seen = world.observer(me), []
            for _ in range(30):
                world.submit(Move(me, "w"))
                world.step()
                (ann,), you = (look := eyes.look())["entities"], look["you"]
                seen.append((np.hypot(ann["x"] - you["x"], ann["y"] - you["y"]) <= 4, encoded(look)))
                if seen[-1][0]:
                    break
            streams.append(seen)
            save = world.save(tmp_path / "close.sav").result()
    assert [one == other for one, other in zip(*streams, strict=True)] == [not near for near, _ in streams[0]]
    assert streams[0][-1][0] and len(streams[0]) > 10

    ann = ann["entity_id"]
    with serve(tmp_path, "--pack", tmp_path, "--load", save, "--tps", 200) as server, Player(server.address) as nurse:
        while ann not in nurse.world.verbs.get("treat", {}).get("targets", []):
            nurse.outcome(nurse.move("w" if nurse.world.you["x"] > 4 or nurse.world.you["y"] else "s"))
        assert nurse.world.entities[ann]["fields"] == {"illness.feverish": 1}
        assert said(nurse, "treat", ann) == "Thanks."
        nurse.wait_until(lambda: nurse.world.entities[ann]["fields"] == {"illness.feverish": 0})
