"""The storyteller waits for calm, stages trouble through people, and says why."""

from lane import Lane
from manor import spot

from reachsim.api import StageEvent

EAGER = {"review_minutes": 10, "quiet_minutes": 30, "trouble_percent": 100, "relief_per_hour": 0}


def lodging(folder, **changes):
    return Lane(folder, {}, residents=4, tuning={"storyteller": EAGER}, **changes)


def reasons(town):
    return [row["why"] for row in town.world.panels()["Storyteller"]]


def test_it_stages_trouble_near_a_calm_focus_once_the_quiet_is_over(tmp_path):
    with lodging(tmp_path) as town:
        town.visitor("lane")
        town.world.step(250)
        assert (town.world.minds().history(), reasons(town)) == ([], ["the last trouble is too recent"])
        town.world.step(200)
        (trouble,) = town.world.minds().history()
        assert (trouble.staged, trouble.cause) == (True, "the storyteller found the foci calm")
        (decision,) = [row for row in town.world.panels()["Storyteller"] if row["staged"]]
        assert (decision["staged"], decision["actor"], decision["target"]) == (trouble.kind, *trouble[4:6])


def test_it_holds_off_while_a_focus_has_been_through_enough(tmp_path):
    with lodging(tmp_path) as town:
        town.visitor("lane")
        town.world.submit(StageEvent("explosion", spot(24, 12)))
        town.world.step(600)
        assert [one.kind for one in town.world.minds().history()] == ["explosion"]
        assert reasons(town)[0] == "a focus has been through enough for now"


def test_a_pack_chooses_its_troubles_and_with_no_focus_there_are_none(tmp_path):
    with lodging(tmp_path, troubles={"theft": None}) as town:
        town.world.step(600)
        assert town.world.minds().history() == []
        town.visitor("lane")
        town.world.step(900)
        assert {one.kind for one in town.world.minds().history()} == {"quarrel"}
