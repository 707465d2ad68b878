"""Whole game-days in a generated town: they must show life, not just motion."""

from collections import Counter

import numpy as np
import pytest
from towns import bodies, write_yaml

from reachsim.api import Body, Bond, Job, Mood, Person, Plan, Simulation, Tier, Whereabouts

pytestmark = pytest.mark.long


class Diary:
    """Who was seen doing what, from a look every five minutes."""

    def __init__(self):
        self.set_out, self.worked, self.came_home, self.doing = set(), set(), set(), Counter()
        self.travelling, self.longest_journey = Counter(), 0

    def look(self, simulation):
        person, job, where, plan, body = map(simulation.table, (Person, Job, Whereabouts, Plan, Body))
        ids, there = person["id"], where["place"] == plan["place"]
        settled = there & ((body["tier"] == Tier.BACKGROUND) | (body["activity"] == plan["activity"]))
        self.set_out |= set(ids[plan["place"] == job["workplace"]])
        self.worked |= set(ids[settled & (where["place"] == job["workplace"])])
        self.came_home |= self.worked & set(ids[settled & (where["place"] == person["home"])])
        self.doing.update(simulation.activities[number] for number in plan["activity"][settled])
        journeys = where[["id", "destination"]][~settled].tolist()
        self.travelling = Counter({journey: self.travelling[journey] + 5 for journey in journeys})
        self.longest_journey = max([self.longest_journey, *self.travelling.values()])


@pytest.fixture(scope="module", params=[5, pytest.param(10, marks=pytest.mark.soak)], ids="{} ticks a minute".format)
def pack(request, tmp_path_factory):
    """With half the ticks in a minute, and steps twice as quick, the same day takes half as long to test."""
    pace = {"time": {"ticks_per_minute": request.param}, "tuning": {"movement": {"step_ticks": request.param // 5}}}
    return write_yaml(tmp_path_factory.mktemp("pack") / "pack.yaml", {"extends": "default"} | pace)


@pytest.fixture(
    scope="module", params=[(150, 0), pytest.param((0, 1000), marks=pytest.mark.soak)], ids=["active", "background"]
)
def day(request, pack):
    active, background = request.param
    with Simulation(seed=2, pack=pack, active=active, background=background, saved=0) as simulation:
        diary = Diary()
        for _ in range(1440 // 5):
            simulation.step(5 * simulation.ticks_per_minute)
            diary.look(simulation)
        assert simulation.transitions == (0, 0, 0, 0, 0)
        yield simulation, diary


def test_whoever_sets_out_for_work_gets_there_and_gets_home(day):
    simulation, diary = day
    job = simulation.table(Job)
    employed = set(job["id"][job["workplace"] != 0])
    assert len(employed) > 0.7 * len(job)
    assert len(diary.set_out) > 0.7 * len(employed)  # Monday is a day off for the late shift
    assert len(diary.worked) >= 0.98 * len(diary.set_out)
    assert len(diary.came_home) > 0.9 * len(diary.worked)  # the night shift has yet to end for some


def test_nobody_is_stuck(day):
    assert 10 <= day[1].longest_journey <= 180  # the minutes that it takes to walk from corner to corner


def test_people_work_eat_rest_and_sleep(day):
    doing = day[1].doing
    assert min(doing[name] for name in ("work", "eat", "sleep", "rest")) > 0.02 * doing.total() and len(doing) > 15


def test_moods_and_relationships_spread_out_without_saturating(day):
    moods, affinities = day[0].table(Mood)["value"], day[0].table(Bond)["affinity"]
    assert len(affinities) > 3 * len(moods)
    for values in moods, affinities:
        assert np.percentile(values, 10) < -300 and np.percentile(values, 90) > 300
        assert np.mean(np.abs(values) > 9000) < 0.01


@pytest.mark.parametrize("hours", [3, pytest.param(24, marks=pytest.mark.soak)])
def test_as_a_focus_roams_nobody_pops_into_view_jumps_or_shares_a_layer(pack, hours):
    with Simulation(seed=4, pack=pack, active=30, background=400, saved=1200, focus=1) as simulation:
        before, ever_near = bodies(simulation), 0
        for _ in range(60 * hours * simulation.ticks_per_minute):
            simulation.step()
            now = bodies(simulation)
            assert len(
                np.unique((now["at_z"] << 56) + (now["at_x"] << 32) + (now["at_y"] << 2) + now["posture"])
            ) == len(now)
            eye = now[0]["at_x"], now[0]["at_y"]
            if np.array_equal(before["id"], now["id"]):
                moved = np.maximum(*(np.abs(now[axis] - before[axis]) for axis in ("at_x", "at_y")))
                passed = (now["at_z"] != before["at_z"]) | (now["at_space"] != before["at_space"])
                assert moved[~passed].max() <= 1
            else:
                came, went = now[~np.isin(now["id"], before["id"])], before[~np.isin(before["id"], now["id"])]
                for *other, space in np.concatenate((came, went))[["at_x", "at_y", "at_z", "at_space"]].tolist():
                    if (other[0] - eye[0]) ** 2 + (other[1] - eye[1]) ** 2 <= 24**2 and not space:
                        ever_near += 1
                        same_district = (other[0] // 512, other[1] // 512) == (eye[0] // 512, eye[1] // 512)
                        assert not (same_district and simulation.map(eye).in_line_of_sight(eye, other))
            before = now
        assert min(simulation.transitions) > 300 * (hours == 24)
        assert ever_near < simulation.transitions.promoted / 10
