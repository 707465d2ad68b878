"""Who people are from the first tick."""

from collections import Counter

import numpy as np
import pytest
from hamlet import DAY, Hamlet
from towns import calm_pack

from reachsim.api import Bond, Person, Simulation, Tier, check
from reachsim.game.people import Tie

OPPOSITE = {Tie.PARENT: Tie.CHILD, Tie.CHILD: Tie.PARENT}


@pytest.fixture(scope="module")
def district():
    with Simulation(active=0, background=2000, saved=0) as town:
        yield town


def test_households_are_of_one_to_six_and_nobody_in_one_shares_a_name(district):
    people = district.table(Person)
    sizes = Counter(people["home"].tolist())
    assert set(sizes.values()) == {1, 2, 3, 4, 5, 6} and 2 <= np.mean(list(sizes.values())) <= 3.5
    assert len(np.unique(people[["home", "given_name", "family_name"]])) == len(people)


def test_every_bond_is_the_same_from_the_other_side_and_nearly_everyone_has_three(district):
    bonds = {
        (one, other): rest for one, other, *rest in district.table(Bond)[["id", "other", "tie", "anchor"]].tolist()
    }
    here = set(district.table(Person)["id"].tolist())
    for (one, other), (tie, anchor) in ((pair, bond) for pair, bond in bonds.items() if pair[1] in here):
        assert bonds[other, one][0] == OPPOSITE[tie] if tie in OPPOSITE else bonds[other, one] == [tie, anchor]
    assert sum(count >= 3 for count in Counter(one for one, _ in bonds).values()) > 1800
    assert {tie for tie, _ in bonds.values()} == set(Tie) - {Tie.NONE, Tie.LOVER}


def test_children_go_to_school_live_with_an_adult_and_are_much_younger_than_their_parents(district):
    lives, bonds = district.table("households_biography"), district.table(Bond)
    age = dict(lives[["id", "age"]].tolist())
    children = lives[lives["age"] < 18]
    assert len(children) > 200 and all(age[head] >= 18 for head in children["household"].tolist())
    assert all(
        age[other] - age[one] >= 17 for one, other in bonds[bonds["tie"] == Tie.PARENT][["id", "other"]].tolist()
    )
    workplaces = district.table("job")["workplace"][lives["age"] < 18]
    assert {district.place_name(place).split()[-1] for place in workplaces.tolist() if place} == {"School", "Academy"}


def test_a_life_does_not_depend_on_who_else_has_been_generated(district):
    with Simulation(active=0, background=60, saved=0) as few:
        for name in "households_biography", "bond", "venues_known":
            own, everyone = few.table(name), district.table(name)
            assert np.array_equal(own, everyone[np.isin(everyone["id"], own["id"])])


def test_every_place_has_a_name_and_none_is_a_number(district):
    names = [district.place_name(place) for place in district.map().places["id"].tolist()]
    assert all(name and "1000" not in name for name in names)
    homes = [district.place_name(place) for place in set(district.table(Person)["home"].tolist()) if place < 10_010_000]
    assert len(set(homes)) == len(homes)


@pytest.mark.long
def test_an_authored_life_stands_and_its_bond_lasts_through_days_of_talk(tmp_path):
    cast = {
        "ann": {"home": "home 0", "relationships": {"bob": {"affinity": 9000}}},
        "bob": {"home": "home 0", "relationships": {"ann": {"affinity": 9000}}},
    }
    lives = {"ann": {"age": 71, "pronouns": "she", "past": "jilted", "ties": {"bob": "child"}}}
    with Hamlet(tmp_path, cast=cast, biographies=lives) as town:
        town.step(2 * DAY)
        assert town.character(town.ann)["biography"]["age"] == 71
        hers, his = town.bond(town.ann, town.bob), town.bond(town.bob, town.ann)
        assert (hers["tie"], his["tie"]) == (Tie.CHILD, Tie.PARENT) and hers["talks"] > 12
        assert min(hers["affinity"], his["affinity"]) > 8000


def test_without_the_stage_of_childhood_there_are_no_children(tmp_path):
    with Simulation(pack=calm_pack(tmp_path, life_stages={"child": None}), active=0, background=300, saved=0) as town:
        assert town.table("households_biography", Tier)["age"].min() >= 18


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"biographies": {"auditer": {"age": 3}}}, "auditor"),
        ({"biographies": {"auditor": {"ties": {"auditor": "friend"}}}}, "no other member of the cast"),
        ({"biographies": {"auditor": {"ties": {"lodger": "wife"}}}}, "partner"),
        ({"venues": {"caffe": {"serves": "meal"}}}, "cafe"),
        ({"venues": {"cafe": {"hours": ["25:00", "9:00"]}}}, "25:00"),
        ({"outings": {"stroll": {"need": "leisur"}}}, "leisure"),
        ({"outings": {"stroll": {"at": "moon"}}}, "moon"),
        ({"life_events": {"no-such": {"per_mille": 1}}}, "no kind of occurrence"),
        ({"schedules": {"odd": [{"from": "8:00", "at": "home", "do": "rest", "days": "somday"}]}}, "somday"),
    ],
)
def test_a_mistake_in_the_sections_for_lives_is_named(tmp_path, changes, cause):
    (error,) = check(calm_pack(tmp_path, **changes)).errors
    assert cause in str(error)
