"""A character whose player stays away is frozen, and is whole when they come back."""

import pytest
from manor import hall, manor_pack, spot
from towns import place

from reachsim.api import Depart, PlantFact, Release, SetBudgets, Simulation, Take

RESIDENT = 1_000_001


@pytest.fixture
def world(tmp_path):
    places, tuning = {"flat": place("home", 0, 0, 12, 12, residents=10)}, {"tiers": {"background_recency_minutes": 3}}
    with Simulation(pack=manor_pack(tmp_path, hall(12, 12), places, tuning=tuning), active=0, background=10) as world:
        yield world


def tier_of(world, who):
    return world.character(who)["presence"]["tier"]


def abandoned(world, count):
    people = [world.join(spot(10, 10), start="porter" if number % 2 else None) for number in range(count)]
    world.step()
    world.submit(*[PlantFact(who, "plot") for who in people])
    world.step(11)
    world.submit(*map(Release, people))
    world.step(20)
    assert {tier_of(world, who) for who in people} == {"background"}
    world.step(60)
    return people


def test_abandoned_characters_freeze_and_leave_the_budget_to_residents(world):
    people = abandoned(world, 40)
    assert {tier_of(world, who) for who in people} == {"saved"}
    assert world.tiers == (0, 10, 40, 0) and world.players == dict.fromkeys(people, False)
    assert world.hash == world.hash_from_scratch()


def test_they_come_back_whole_after_a_save(world, tmp_path):
    people = abandoned(world, 2)
    world.load(world.save(tmp_path / "away.sav").result())
    world.submit(*map(Take, people))
    assert world.step() == [] and world.players == dict.fromkeys(people, True)
    for who, items in zip(people, [{}, {"brass": 1, "bread": 1, "purse": 1}], strict=True):
        seen = world.observer(who).look()
        assert seen["sheet"]["items"] == items and "plot" in [entry["fact"] for entry in seen["learned"]]


def test_one_who_is_given_up_is_an_npc_who_freezes_and_thaws_like_any_other(world):
    kept, given_up, removed = abandoned(world, 3)
    world.submit(Release(given_up, for_good=True), Depart(removed), SetBudgets(background=0))
    assert world.step(80) == [] and world.players == {kept: False}
    assert tier_of(world, given_up) == "saved"
    world.submit(SetBudgets(background=50))
    world.step(20)
    assert [tier_of(world, who) for who in (kept, given_up, removed)] == ["saved", "background", "departed"]


def test_a_resident_whom_a_player_has_left_is_still_theirs_while_frozen(world):
    world.submit(Take(RESIDENT))
    world.step()
    world.submit(Release(RESIDENT), SetBudgets(background=0))
    world.step(80)
    assert tier_of(world, RESIDENT) == "saved" and world.players == {RESIDENT: False}
    world.submit(Take(RESIDENT))
    assert world.step() == [] and world.players == {RESIDENT: True}
