"""The shipped town over a week and a month, as `census` measures it."""

import pytest
from towns import write_yaml

from reachsim.api import Simulation
from reachsim.inspection.census import take_census

pytestmark = [pytest.mark.long, pytest.mark.soak]
SEEDS = 1, 2, 3, 4, 5


def census(seed, days, **counts):
    with Simulation(seed=seed, **counts) as town:
        return take_census(town, days, lambda *_: None)


def test_in_a_district_that_stays_live_people_have_full_weeks():
    """The reference focus roams so far that hardly anyone near it is live for a whole day."""
    weeks = [census(seed, 7, focus=0, saved=0) for seed in SEEDS]
    for week in weeks:
        homes, moves, talk = week["households"], week["movement"], week["talk"]
        assert 2 <= homes["mean_size"] <= 3.5 and homes["sharing_a_full_name"] == 0
        assert homes["share_with_three_bonds"] >= 0.9
        assert moves["journeys_a_weekday"] >= 5 and moves["places_a_weekday"] >= 4 and moves["places_a_week"] >= 8
        assert moves["activities"] >= 15 and moves["fullest_meeting_place"]["people_a_square_metre"] <= 1
        assert 3 <= week["crime"]["a_district_a_day"] <= 30
        assert talk["occurrences_in_three_days"] >= 500 and talk["share_authored"] < 0.25
        assert talk["most_who_hold_a_secret"] <= 100
    cafes = [share["worst"] for week in weeks if (share := week["talk"]["commonest_sentence_share"])]
    assert cafes and max(cafes) <= 0.1
    assert all(sum(week["crime"][key] for week in weeks) for key in ("solved", "no_arrest", "wrong_person_blamed"))


def test_the_tiers_of_the_reference_workload_live_at_the_same_rates():
    weeks = [census(seed, 7, focus=1)["rates"] for seed in SEEDS]
    for key in "shifts", "spending", "talks", "crimes":
        rates = [
            sum(week[tier][key] * week[tier]["person_days"] for week in weeks)
            / sum(week[tier]["person_days"] for week in weeks)
            for tier in ("active", "background", "frozen")
        ]
        assert max(rates) <= 2 * min(rates), key


def test_the_same_people_live_at_the_same_rates_on_tiles_as_in_background(tmp_path):
    """In the reference workload the Active are whoever is at the venues that the focus visits."""
    tuning = {"trouble": {"rate_percent": 600}, "movement": {"step_ticks": 1}}
    pack = {"extends": "town", "districts": {"residents": 300}, "time": {"ticks_per_minute": 5}, "tuning": tuning}
    world = {"pack": write_yaml(tmp_path / "pack.yaml", pack), "saved": 0}
    active = census(2, 3, active=300, background=0, **world)["rates"]["active"]
    background = census(2, 3, active=0, background=300, **world)["rates"]["background"]
    print(active, background)
    assert active == pytest.approx(background, rel=0.3)


def test_after_a_month_the_town_has_not_starved_gone_broke_emptied_or_gone_quiet():
    month = census(1, 30, focus=0, saved=0)
    start, end, lines = month["start"], month["end"], month["talk"]["lines_each_day"]
    assert end["share_a_day_behind_with_first_need"] < 0.01 and end["people"] > 0.98 * start["people"]
    assert 0.5 < end["median_means"] / start["median_means"] < 2 and end["share_in_debt"] < 0.25
    assert end["share_in_work"] > 0.85 and sum(lines[-7:]) > sum(lines[:7]) / 2
