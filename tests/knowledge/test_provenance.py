"""Cause chains: through every tier, past forgetting and departure, and within bounds."""

import json
from xml.etree import ElementTree

import pytest
import story
from hypothesis import given, settings
from hypothesis import strategies as some
from towns import HOUR, drawn_pack, join, one_role, place, tuned

from reachsim.api import Depart, Leave, PlantFact, Presence, Save, SetBudgets, Simulation, StageEvent, Tier

ORIGINS = {"direct_observation", "heard", "lie", "misremembering", "operator", "background"}
ADA, BEN, CAL = 1_000_001, 1_000_002, 1_000_003


def assert_every_chain_is_whole(world):
    minds, hops = world.minds(), 0
    for npc in world.table(Presence, Tier)["id"].tolist():
        for held in minds.beliefs(npc):
            assert held.chain[0].npc == npc and held.chain[-1].source in {*ORIGINS, "inferred"}
            ticks = [hop.tick for hop in held.chain]
            assert ticks == sorted(ticks, reverse=True) and ticks[0] <= world.tick
            assert all(hop.source in ("told_by", "heard", "inferred") for hop in held.chain[:-1])
            hops += len(held.chain) - 1
    known = {one.id for one in minds.history()}
    for claim in minds.claims():
        assert claim.occurrence in known and claim.chain[0].npc == claim.npc
        assert claim.chain[-1].source in {*ORIGINS, "inferred"}
        assert [hop.tick for hop in claim.chain] == sorted((hop.tick for hop in claim.chain), reverse=True)
        hops += len(claim.chain) - 1
    return hops


@settings(max_examples=2, derandomize=True, deadline=None)
@given(some.integers(0, 2**32), some.integers(300, 500))
@pytest.mark.long
def test_every_belief_has_a_chain_that_ends_at_an_origin_and_never_goes_back_in_time(seed, ticks):
    with Simulation(**story.OPTIONS | {"seed": seed}) as simulation:
        story.play_until(simulation, ticks)
        assert assert_every_chain_is_whole(simulation) > 30


@pytest.mark.long
def test_the_story_that_the_determinism_tests_play_has_occurrences_of_every_sort():
    with Simulation(**story.OPTIONS) as simulation:
        story.play_until(simulation, story.TICKS)
        history, claims = simulation.minds().history(), simulation.minds().claims()
        assert {one.kind for one in history} >= {"theft", "assault", "fire", "dropped"}
        assert any(one.invented_by for one in history) and any(one.staged and one.crime for one in history)
        assert any(len(claim.chain) > 1 for claim in claims) and any(claim.part == "description" for claim in claims)
        assert assert_every_chain_is_whole(simulation) > 30


@pytest.mark.long
def test_the_history_is_bounded_and_keeps_what_a_frozen_mind_believes(tmp_path):
    quiet = {"facts": {"bang": {"salience": 0, "occurrence": {"text": "there was a bang"}}}}
    homes = {"hall": place("home", 0, 0, 1, 1, 1)}
    with Simulation(pack=drawn_pack(tmp_path, ".#" + "." * 30, homes, without_features=[], **quiet), active=0) as town:
        town.submit(StageEvent("bang", (0, 0, 0, 1)))
        town.step(20)
        town.submit(SetBudgets(background=0))
        (first,) = town.minds().history()
        for _ in range(600):
            town.submit(*(StageEvent("bang", (x, 0, 0, 1)) for x in range(10, 60)))
            assert town.step() == []
        history = town.minds().history()
        assert tier_of(town, ADA) == "saved" and first.believers == 1
        assert history[0] == first and 2000 < len(history) < 20_000


# Cal lives farthest from the start, so he is the first to be frozen, and Ben the next.
ROW = "...#.#.#######. ..............."
HOMES = {
    "bar": place("social", 0, 0, 3, 1),
    "ada's": place("home", 6, 0, 1, 1, residents=1),
    "ben's": place("home", 4, 0, 1, 1, residents=1),
    "cal's": place("home", 14, 0, 1, 1, residents=1),
}


def row_of_houses(folder, salience=100):
    changes = one_role(("7:00", "home", "rest"), ("9:00", "social", "sit")) | tuned(gossip={"catch_up_minutes": 60})
    changes |= {"facts": {"news": {"salience": salience}, "gone": {"salience": 0}}, "news": {"departure": "gone"}}
    return drawn_pack(folder, ROW, HOMES, **changes, activities={"sit": {"chats_per_hour": 10}})


def tier_of(world, who):
    return world.character(who)["presence"]["tier"]


@pytest.mark.parametrize("salience", [100, 0])
def test_a_rumour_goes_from_a_witness_through_background_a_freeze_a_save_and_a_thaw(tmp_path, salience):
    with Simulation(pack=row_of_houses(tmp_path, salience), active=1, background=1) as town:
        assert [tier_of(town, who) for who in (ADA, BEN, CAL)] == ["active", "background", "saved"]
        town.submit(StageEvent("news", (12, 0, 0, 1)))
        town.step(20)
        town.submit(SetBudgets(active=0, background=2))
        town.step(4 * HOUR)
        town.submit(SetBudgets(background=0), Depart(ADA))
        town.step(HOUR)
        save = town.save(tmp_path / "frozen.sav").result()
    with Simulation(load=save, background=2) as town:
        assert town.minds().why(CAL, "news") == []
        town.step(15)
        held = town.minds().why(CAL, "news")
        assert (tier_of(town, ADA), town.tiers.background, town.transitions.generated) == ("departed", 2, 0)
        if not salience:
            assert held == [], "nothing was said at the bar, so there is nothing to catch up on"
            return
        assert (held[0].chain[0][:2], held[0].chain[-1][:2]) == ((CAL, "told_by"), (ADA, "direct_observation"))
        assert [hop[:2] for hop in town.minds().why(BEN, "news")[0].chain][1:] == [(ADA, "direct_observation")]
        assert town.minds().name(ADA).replace(" ", "").isalpha(), "her tombstone keeps her name"


def test_the_departed_are_remembered_and_only_witnesses_know_that_they_are_gone(tmp_path):
    with Simulation(pack=row_of_houses(tmp_path)) as town:
        visitor = join(town, 12, 2)
        town.step(10)
        town.submit(Leave(visitor))
        town.step(HOUR)
        assert [holding.npc for holding in town.minds().holders(f"gone:{visitor}")] == [ADA]
        assert town.minds().why(ADA, f"whereabouts:{visitor}") and tier_of(town, visitor) == "departed"
        town.submit(Depart(visitor), PlantFact(visitor, "news"))
        assert len(town.step()) == 2


@pytest.mark.long
def test_the_log_is_bounded_and_collecting_it_breaks_no_chain(tmp_path):
    """Every lie is an entry, and most tell nobody anything new."""
    cast = {f"liar {number}": {"resident": ADA + number, "dishonesty": 100} for number in range(150)}
    changes = one_role(("0:00", "home", "sit")) | {"activities": {"sit": {"chats_per_hour": 60}}, "cast": cast}
    changes |= {"facts": {"news": {"salience": 100, "known_per_mille": 500, "pinned": True}}}
    pack = drawn_pack(tmp_path, "." * 20, {"hall": place("home", 0, 0, 20, 1, 200)}, **changes)
    with Simulation(pack=pack, active=0) as town:
        town.step(HOUR // 2)
        town.submit(SetBudgets(background=180))
        town.step(6 * HOUR)
        with Save(town.save(tmp_path / "lies.sav").result()) as save:
            entries = len(save._authority.causes.entries(save._authority.store))
            assert town.work["claims_heard"] > 60_000 and entries < 20_000
            assert assert_every_chain_is_whole(save) > 100


def test_a_spread_is_exported_as_a_forest_and_two_minds_are_compared(tmp_path):
    with Simulation(pack=row_of_houses(tmp_path)) as town:
        town.submit(
            PlantFact(ADA, "news"),
            PlantFact(BEN, "gone:7", "false"),
            PlantFact(ADA, "gone:7"),
            PlantFact(BEN, "gone:8"),
        )
        town.step(4 * HOUR)
        minds = town.minds()
        for name in "spread.jsonl", "spread.graphml":
            minds.export("news", tmp_path / name)
        parts = {part: {held.fact for held in holdings} for part, holdings in minds.compare(ADA, BEN).items()}
    assert ("news" in parts["agree"], "gone:7" in parts["disagree"], "gone:8" in parts["only_other"]) == (True,) * 3
    nodes = [json.loads(line) for line in (tmp_path / "spread.jsonl").read_text().splitlines()]
    assert [node["npc"] for node in nodes if not node["parent"]] == [ADA] and {node["npc"] for node in nodes} == {
        ADA,
        BEN,
        CAL,
    }
    graph = ElementTree.parse(tmp_path / "spread.graphml")
    assert (len(graph.findall(".//{*}node")), len(graph.findall(".//{*}edge"))) == (3, 2)
