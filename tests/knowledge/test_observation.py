import pytest
from towns import HOUR, drawn_pack, empty_world, join, one_role, place, tuned, walk

from reachsim.api import Act, Belief, Depart, Face, Leave, Simulation, Tier

FIELD = " ".join(["." * 40] * 20)


def beliefs_of(simulation, who):
    return {belief["subject"]: belief for belief in simulation.character(who)["belief"]}


def looking(simulation, x, y, direction):
    who = join(simulation, x, y)
    simulation.submit(Face(who, direction))
    simulation.step()
    return who


@pytest.mark.parametrize(
    ("other", "seen"),
    [((54, 20), True), ((55, 20), False), ((36, 30), True), ((35, 30), False), ((26, 20), True), ((25, 20), False)],
    ids=["at full range", "beyond it", "at the cone's edge", "outside it", "close behind", "farther behind"],
)
def test_people_see_in_a_cone_ahead_and_a_little_all_round(tmp_path, other, seen):
    with empty_world(drawn_pack(tmp_path, FIELD)) as simulation:
        watcher = looking(simulation, 30, 20, "e")
        assert (join(simulation, *other) in beliefs_of(simulation, watcher)) == seen


def test_a_witness_behind_a_wall_learns_nothing(tmp_path):
    with empty_world(drawn_pack(tmp_path, "..#.. ..#..")) as simulation:
        watcher = looking(simulation, 3, 1, "e")
        walk(simulation, join(simulation, 6, 1), "s e n")
        assert beliefs_of(simulation, watcher) == {}


def test_a_sleeper_sees_nothing(tmp_path):
    asleep = one_role(("0:00", "home", "sleep"))
    pack = drawn_pack(tmp_path, "b..", {"hut": place("home", 0, 0, 3, 1, residents=1)}, **asleep)
    with Simulation(pack=pack) as simulation:
        visitor = join(simulation, 2, 0)
        assert beliefs_of(simulation, visitor)[1_000_001]["activity"] == "sleep"
        assert beliefs_of(simulation, 1_000_001) == {}


def test_a_belief_keeps_the_last_sighting_and_fades_with_age(tmp_path):
    quick = tuned(decay={"details_minutes": 5, "stale_minutes": 10, "knows_of_minutes": 20})
    with empty_world(drawn_pack(tmp_path, FIELD, **quick)) as simulation:
        watcher, walker = looking(simulation, 10, 10, "e"), join(simulation, 33, 10)
        assert beliefs_of(simulation, watcher)[walker]["confidence"] == "direct"
        walk(simulation, walker, "e e e e")
        history = []
        for minutes in (0, 5, 5, 10):
            simulation.step(10 * minutes + 10)
            belief = beliefs_of(simulation, watcher)[walker]
            history.append((belief["at"]["x"], belief["confidence"], belief["state"]))
        assert history == [
            (34, "knows_details", "active"),
            (34, "knows_of", "active"),
            (34, "knows_of", "stale"),
            (34, "suspects", "stale"),
        ]


def test_a_full_mind_forgets_whoever_it_saw_longest_ago(tmp_path):
    with empty_world(drawn_pack(tmp_path, FIELD)) as simulation:
        watcher, visitors = looking(simulation, 10, 10, "e"), []
        for _ in range(110):
            visitors.append(join(simulation, 12, 10))
            simulation.submit(Leave(visitors[-1]))
        assert sorted(beliefs_of(simulation, watcher)) == visitors[10:]


def test_what_happens_out_of_sight_changes_nothing_in_a_mind_or_its_doings(tmp_path):
    """Two worlds that differ only behind a wall."""
    rooms = {"house": place("home", 0, 0, 6, 3, residents=5)}
    pack = drawn_pack(tmp_path, "s.....#... ......#... s.....#...", rooms, **one_role(("0:00", "home", "mingle")))
    with Simulation(pack=pack) as quiet, Simulation(pack=pack) as busy:
        for simulation, steps in (quiet, "w w w w"), (busy, "s e n e"):
            walk(simulation, join(simulation, 14, 1), steps)
            simulation.step(HOUR)
        assert quiet.hash != busy.hash
        assert len(quiet.table(Belief, [Tier.ACTIVE])) == 5 * 4
        assert all(quiet.character(who) == busy.character(who) for who in range(1_000_001, 1_000_006))


def test_a_full_mind_forgets_strangers_before_someone_who_has_spoken_to_it(tmp_path):
    with empty_world(drawn_pack(tmp_path, FIELD)) as simulation:
        watcher, friend = looking(simulation, 10, 10, "e"), simulation.spawn((12, 10))
        simulation.step(2)
        simulation.submit(Act(watcher, "talk", friend))
        simulation.step(30)
        simulation.submit(Depart(friend))
        for _ in range(110):
            simulation.submit(Leave(join(simulation, 12, 10)))
        assert len(held := beliefs_of(simulation, watcher)) == 100 and friend in held
