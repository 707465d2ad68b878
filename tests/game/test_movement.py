import numpy as np
import pytest
from towns import HOUR, bodies, drawn_pack, empty_world, join, one_role, place, tile_of, tuned, walk

from reachsim.api import Depart, Direct, Direction, Face, Move, Posture, Simulation, Whereabouts

YARD = "........ ..#..... ........ ~~~~~~~~"


@pytest.fixture
def yard(tmp_path):
    with empty_world(drawn_pack(tmp_path, YARD)) as simulation:
        yield simulation


@pytest.mark.parametrize("direction", Direction)
def test_a_step_goes_in_any_of_eight_directions_and_turns_the_body(yard, direction):
    who = join(yard, 10, 2)
    walk(yard, who, direction.name)
    east, south = ("E" in direction.name) - ("W" in direction.name), ("S" in direction.name) - ("N" in direction.name)
    assert tile_of(yard, who) == (10 + east, 2 + south)
    assert yard.character(who)["body"]["facing"] == direction.name.lower()


def test_nobody_walks_into_a_wall_cuts_its_corner_or_leaves_the_map(yard):
    who = join(yard, 3, 2)
    walk(yard, who, "e ne")
    assert tile_of(yard, who) == (3, 2)
    walk(yard, who, "n n n")
    assert tile_of(yard, who) == (3, 0)


def test_sending_faster_moves_nobody_faster_and_mud_is_slow(yard):
    dry, muddy = join(yard, 0, 0), join(yard, 0, 7)
    for _ in range(16):
        yard.submit(*[Move(dry, "e"), Move(muddy, "e")] * 3)
        yard.step()
    assert (tile_of(yard, dry), tile_of(yard, muddy)) == ((8, 0), (2, 7))


def test_turning_does_not_move(yard):
    who = join(yard, 0, 0)
    yard.submit(Face(who, "se"))
    yard.step()
    assert (tile_of(yard, who), yard.character(who)["body"]["facing"]) == ((0, 0), "se")


def test_a_contested_tile_goes_to_one_and_low_ids_gain_nothing(yard):
    low, high, wins = join(yard, 9, 1), join(yard, 11, 1), 0
    for _ in range(200):
        yard.submit(Move(low, "e"), Move(high, "w"))
        yard.step(2)
        low_won = tile_of(yard, low) == (10, 1)
        assert low_won != (tile_of(yard, high) == (10, 1))
        walk(yard, *((low, "w") if low_won else (high, "e")))
        wins += low_won
    assert 75 < wins < 125


def test_someone_standing_shares_a_tile_with_a_sleeper(tmp_path):
    asleep = one_role(("0:00", "home", "sleep"))
    pack = drawn_pack(tmp_path, "b..", {"hut": place("home", 0, 0, 3, 1, residents=1)}, **asleep)
    with Simulation(pack=pack) as simulation:
        walk(simulation, join(simulation, 2, 0), "w w")
        assert bodies(simulation)[["at_x", "at_y", "posture"]].tolist() == [
            (0, 0, Posture.STANDING),
            (0, 0, Posture.PRONE),
        ]


TWO_HALLS = """
    ..........#..........
    ..........#..........
    ..........#..........
    ..........+..........
    ..........#..........
    ..........#..........
    ..........#..........
"""
HALLS = {"west": place("home", 0, 0, 10, 7, residents=120), "east": place("social", 11, 0, 10, 7)}


@pytest.mark.long
def test_crowds_going_both_ways_get_through_one_door(tmp_path):
    """Half are at home and half out when they change places, on schedules that mirror each other."""
    there_and_back = one_role(("7:00", "home", "mingle"), ("8:00", "social", "mingle"))
    back_and_there = one_role(("7:00", "social", "mingle"), ("8:00", "home", "mingle"))["schedules"]["only"]
    there_and_back["schedules"]["mirror"] = back_and_there
    there_and_back["roles"]["fitter"] = {"schedule": "mirror", "share": 40}
    quiet = tuned(schedule={"stay_in_below": -20_000, "rival_affinity": -20_000})
    with Simulation(pack=drawn_pack(tmp_path, TWO_HALLS, HALLS, **there_and_back, **quiet), active=120) as simulation:
        began, area = simulation.table(Whereabouts)["place"], simulation.map()
        assert 40 < np.count_nonzero(began == began[0]) < 80
        before = bodies(simulation)
        for _ in range(HOUR):
            simulation.step()
            now = bodies(simulation)
            assert len(set(now[["at_x", "at_y"]].tolist())) == 120
            assert area.cost[before["at_y"], now["at_x"]].all() and area.cost[now["at_y"], before["at_x"]].all()
            before = now
        assert (simulation.table(Whereabouts)["place"] == began.min() + began.max() - began).all()


def test_people_find_their_way_round_a_player_in_the_door_and_never_push_them(tmp_path):
    outing = one_role(("7:00", "home", "rest"), ("7:50", "social", "sit"))
    few = HALLS | {"west": place("home", 0, 0, 10, 7, residents=12)}
    with Simulation(pack=drawn_pack(tmp_path, TWO_HALLS, few, **outing, **tuned())) as simulation:
        player = join(simulation, 20, 6)
        simulation.step(HOUR)
        assert tile_of(simulation, player) == (20, 6)
        assert (bodies(simulation)["at_x"][1:] >= 22).all()


GAPS = "....#.... ......... ....#.... ....#.... ....#.... ........."
FAR_GAPS = " ".join(["....#....", ".........", *["....#...."] * 40, "........."])


@pytest.mark.parametrize("drawing", [GAPS, FAR_GAPS], ids=["near", "far"])
@pytest.mark.parametrize(("start", "end"), [((2, 2), (15, 2)), ((15, 3), (2, 2))], ids=["east", "west"])
def test_players_who_fill_one_gap_are_walked_round_by_another_and_alike_after_a_load(tmp_path, drawing, start, end):
    with Simulation(pack=drawn_pack(tmp_path, drawing, {"flat": place("home", 0, 0, 2, 2)})) as town:
        players, npc = [join(town, 8, y) for y in (2, 3)], town.spawn((*start, 0, 1))
        town.step(2)
        town.submit(Direct(npc, (*end, 0, 1), minutes=120))
        town.step(45)
        with Simulation(load=town.save(tmp_path / "a.sav").result()) as cold:
            town.step(450), cold.step(450)
            assert cold.hash == town.hash
        assert [tile_of(town, who) for who in (npc, *players)] == [end, (8, 2), (8, 3)]


def test_with_no_other_way_they_wait_and_go_through_once_it_is_clear(tmp_path):
    with empty_world(
        drawn_pack(tmp_path, "....#.... ......... ....#....", {"flat": place("home", 0, 0, 2, 2)})
    ) as town:
        players, npc = [join(town, 8, y) for y in (2, 3)], town.spawn((2, 2, 0, 1))
        town.step(2)
        town.submit(Direct(npc, (15, 2, 0, 1), minutes=120))
        town.step(200)
        assert tile_of(town, npc)[0] < 8
        town.submit(Depart(players[0]))
        town.step(60)
        assert tile_of(town, npc) == (15, 2)
