"""Schedule, mood, relationships and job, and how each works on the others, in both live tiers."""

import numpy as np
import pytest
from towns import DAY, HOUR, bodies, drawn_pack, one_role, place, tuned

from reachsim.api import Bond, Job, Mood, Person, Plan, SetBudgets, Simulation, Whereabouts

VILLAGE = """
    bb.bb#dd.dd#s...s#s...s
    .....#.....#.....#.....
    ss.ss#dd.dd#s...s#s...s
    ##+#####+#####+#####+##
    .......................
"""
PLACES = {
    "house": place("home", 0, 0, 5, 3, residents=8),
    "office": place("work", 6, 0, 5, 3),
    "bar": place("social", 12, 0, 5, 3),
    "cafe": place("social", 18, 0, 5, 3),
}
HOUSE, OFFICE, BAR, CAFE = range(1_000_001, 1_000_005)
WORKING = one_role(("8:00", "work", "work"), ("10:00", "home", "rest"))


@pytest.fixture(params=["active", "background"])
def village(request, tmp_path):
    opened = []

    def make(*changes):
        budgets = {"active": 0, "background": 0} | {request.param: 100}
        pack = drawn_pack(tmp_path, VILLAGE, PLACES, **{key: value for part in changes for key, value in part.items()})
        opened.append(Simulation(pack=pack, **budgets))
        return opened[-1]

    yield make
    for simulation in opened:
        simulation.close()


def places(simulation):
    return set(simulation.table(Whereabouts)["place"])


def reasons(simulation):
    return {simulation.character(who)["plan"]["reason"]["reason"] for who in simulation.table(Plan)["id"]}


def test_a_schedule_goes_by_clock_time_or_day_phase_and_travel_takes_time(village):
    simulation = village(one_role(("11:00", "work", "work"), ("afternoon", "home", "rest"), start="10:58"), tuned())
    assert places(simulation) == {HOUSE}
    simulation.step(30)
    assert places(simulation) == {1_000_000}, "the streets"
    simulation.step(200)
    assert places(simulation) == {OFFICE}
    simulation.step(HOUR)
    assert places(simulation) == {HOUSE}


def test_a_shift_that_is_worked_earns_standing(village):
    simulation = village(WORKING, tuned())
    simulation.step(3 * HOUR)
    assert set(simulation.table(Job)[["shifts_worked", "shifts_lost", "standing"]].tolist()) == {(1, 0, 700)}


@pytest.mark.long
def test_a_sour_mood_costs_work_and_lost_work_costs_mood(village):
    always_sour = {"sour_below": 10_000, "skip_per_mille": 1000}
    sour = village(WORKING, tuned(job=always_sour))
    unbothered = village(WORKING, tuned(job=always_sour, mood={"lost_shift": 0}))
    sour.step(HOUR)
    assert (places(sour), reasons(sour)) == ({HOUSE}, {"they are too sour to face work"})
    sour.step(2 * HOUR)
    unbothered.step(3 * HOUR)
    assert set(sour.table(Job)["shifts_lost"]) == {1}
    assert (sour.table(Mood)["value"] < unbothered.table(Mood)["value"] - 900).all()


def test_slackers_are_dismissed_and_later_taken_back(village):
    shifts = one_role(*[(f"{hour}:00", *(("home", "rest") if hour % 2 else ("work", "work"))) for hour in range(8, 14)])
    strict = {"sour_below": 10_000, "skip_per_mille": 0, "slack_percent": 100, "dismissal_below": -1}
    simulation = village(shifts, tuned(job=strict | {"rehire_per_mille": 1000}))
    simulation.step(5 * HOUR // 2)
    assert (set(simulation.table(Job)["employed"]), reasons(simulation)) == ({0}, {"they have no job to go to"})
    simulation.step(HOUR)
    assert set(simulation.table(Job)["employed"]) == {1}


@pytest.mark.long
def test_company_changes_mood_and_relationships_and_solitude_does_not(village):
    chatty = village(one_role(("0:00", "home", "mingle")), tuned(), {"activities": {"mingle": {"mood_per_hour": 0}}})
    silent = village(one_role(("0:00", "home", "sleep")), tuned())
    chatty.step(4 * HOUR)
    silent.step(4 * HOUR)
    assert len(silent.table(Bond)) == 0 and not silent.table(Mood)["value"].any()
    assert np.ptp(chatty.table(Mood)["value"]) > 300
    feelings = {(one, other): value for one, other, value in chatty.table(Bond)[["id", "other", "affinity"]].tolist()}
    strong = [(pair, value) for pair, value in feelings.items() if abs(value) > 1000]
    assert len(strong) > 10
    assert all(value * feelings[pair[::-1]] > 0 for pair, value in strong), "both sides felt the same talks"


EVENING = one_role(("0:00", "home", "mingle"), ("evening", "social", "sit"), start="13:00")


def test_friends_draw_each_other_to_their_haunts(village):
    simulation = village(EVENING, tuned(schedule={"follow_friend_per_mille": 1000, "friend_affinity": 1}))
    simulation.step(5 * HOUR - 1)
    bonds, people = simulation.table(Bond), simulation.table(Person)
    simulation.step(10)
    haunts, followed = dict(people[["id", "haunt"]].tolist()), 0
    for who, going in simulation.table(Plan)[["id", "place"]].tolist():
        best = max(bonds[bonds["id"] == who], key=lambda bond: bond["affinity"])
        assert going == haunts[best["other"]]
        followed += going != haunts[who]
    assert followed


@pytest.mark.long
def test_rivals_and_low_spirits_reshape_the_evening(village):
    feuding = village(EVENING, tuned(schedule={"friend_affinity": 20_000, "rival_affinity": -1}))
    glum = village(EVENING, tuned(schedule={"stay_in_below": 10_000, "stay_in_per_mille": 1000}))
    feuding.step(6 * HOUR)
    glum.step(6 * HOUR)
    assert "a rival goes to their usual haunt" in reasons(feuding)
    assert (places(glum), reasons(glum)) == ({HOUSE}, {"they are in no mood for company"})


def test_people_use_the_furniture_that_their_activity_needs(tmp_path):
    with Simulation(pack=drawn_pack(tmp_path, VILLAGE, PLACES, **WORKING, **tuned())) as simulation:
        simulation.step(HOUR)
        drawing = VILLAGE.split()
        assert {drawing[y // 2][x // 2] for x, y in bodies(simulation)[["at_x", "at_y"]].tolist()} == {"d"}
        assert {simulation.character(who)["body"]["posture"] for who in bodies(simulation)["id"]} == {"seated"}


def test_someone_promoted_on_the_way_stands_about_where_they_would_have_walked_to(tmp_path):
    bend = ["." * 60, *["#" * 59 + "."] * 3, "." * 60]
    ends = {"hut": place("home", 0, 0, 1, 1, residents=1), "mill": place("work", 55, 4, 1, 1)}
    pack = drawn_pack(tmp_path, " ".join(bend), ends, **WORKING, **tuned(people={"commute_tiles": 500}))
    with Simulation(pack=pack) as walked, Simulation(pack=pack, active=0) as promoted:
        walked.step(150 + 100)
        promoted.step(150 + 99)
        promoted.submit(SetBudgets(active=1))
        promoted.step()
        (real,), (placed,) = bodies(walked), bodies(promoted)
        assert 40 < real["at_x"] < 60
        assert abs(placed["at_x"] - real["at_x"]) < 10 and placed["at_y"] < 2


def test_someone_thawed_days_later_is_where_their_schedule_has_them_and_has_moved_on(tmp_path):
    fast = WORKING | {"time": {"start": "7:45", "ticks_per_minute": 1}}
    pack = drawn_pack(tmp_path, VILLAGE, PLACES, **fast, **tuned(job={"sour_below": -20_000}))
    with Simulation(pack=pack, active=0) as simulation:
        simulation.step(600)
        moods, bonds = simulation.table(Mood)["value"], simulation.table(Bond)["affinity"]
        simulation.submit(SetBudgets(background=0))
        simulation.step(3 * DAY // 10 - 600 + 90)
        simulation.submit(SetBudgets(background=8))
        simulation.step()
        assert (simulation.clock, places(simulation)) == ("day 4, 09:16", {OFFICE})
        assert set(simulation.table(Job)["shifts_worked"]) == {3}
        assert np.abs(simulation.table(Mood)["value"]).sum() < np.abs(moods).sum() / 4
        assert 0.8 < np.abs(simulation.table(Bond)["affinity"]).sum() / np.abs(bonds).sum() < 1
