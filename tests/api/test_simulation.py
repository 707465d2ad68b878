import psutil
import pytest
from towns import SMALL

from reachsim.api import BadInputError, Leave, Mood, Move, RunError, SetBudgets, Simulation, Tag


@pytest.fixture
def simulation():
    with Simulation(**SMALL, focus=1) as simulation:
        yield simulation


def test_tables_are_copies_and_reading_changes_nothing(simulation):
    before, moods = simulation.hash, simulation.table(Mood)
    moods["value"] = 7
    simulation.character(moods["id"][-1])
    assert simulation.hash_from_scratch() == before
    assert simulation.table("mood")["value"].std() > 0


def test_the_world_says_why_it_refuses_an_input_and_goes_on(simulation):
    npc, player = int(simulation.table(Mood)["id"][-1]), simulation.join()
    simulation.join((256, 256, 9))
    simulation.submit(Move(npc, "n"), Move(1, "n"), Tag(player, 5, "colleague", 1), Leave(player), Move(player, "n"))
    assert [refusal.reason for refusal in simulation.step(2)] == [
        "nobody can stand at (256, 256, 9, 0)",
        f"{npc} is not a character who has joined",
        "1 wanders, and takes no directions",
        "5 is not a resident of any region that has been built",
        "2 is not a character who has joined",
    ]
    assert simulation.join() == 4, "ids are never reused"


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda _: Move(2, "up"), "direction must be one of n, ne, e"),
        (lambda _: SetBudgets(active=-1), "active must be a whole number from 0"),
        (lambda _: Simulation(background=2.5), "background must be a whole number"),
        (lambda simulation: simulation.join((1,)), "a position is"),
        (lambda simulation: simulation.submit("move"), "is not an input"),
        (lambda simulation: simulation.step(-1), "ticks must be"),
        (lambda simulation: simulation.table("moood"), "did you mean 'mood'"),
        (lambda simulation: simulation.character(77), "no character 77; the nearest"),
        (lambda simulation: simulation.map((90_000, 0)), "nothing has been built"),
    ],
)
def test_a_mistake_is_named_and_harms_nothing(simulation, mistake, message):
    with pytest.raises(BadInputError, match=message):
        mistake(simulation)
    assert simulation.step() == []


@pytest.mark.long
def test_closing_ends_the_workers():
    earlier = set(psutil.Process().children())
    with Simulation(**SMALL, workers=2) as simulation:
        workers = set(psutil.Process().children()) - earlier
    assert len(workers) == 2 and not any(worker.is_running() for worker in workers)
    with pytest.raises(RunError, match="closed"):
        simulation.step()
