"""Doors that open and shut, homes that are locked, and furniture that is taken."""

import pytest
from manor import FITTINGS, manor_pack, spot, until
from seats import Seat
from towns import LATER, PALETTE, place, tile_of

from reachsim.api import Act, Direct, Interact, Move, Simulation, StageEvent

HOUSE = """
    #######.....
    #.....#.....
    #.....+.....
    #..b.b#.....
    #######.....
    ............
"""
DOOR, OUTSIDE, INSIDE = spot(12, 4), (15, 4), (9, 4)
WOODEN = {"walkable": True, "kind": "door"}


def house(folder, door=WOODEN, workers=0, **changes):
    here = {"tiles": HOUSE.split(), "palette": PALETTE | FITTINGS | {"+": door}}
    here["places"] = {"house": place("home", 1, 1, 5, 3), "yard": place("social", 8, 0, 4, 5)}
    options = {"locations": {"here": here}, "without_features": [name for name in LATER if name != "doors"]}
    options |= {"cast": {"owner": {"home": "house"}}, "time": {"start": "9:00"}} | changes
    pack = manor_pack(folder, ".", tuning={"sight": {"cone_degrees": 360, "range_tiles": 7}}, **options)
    return Simulation(pack=pack, active=10, workers=workers)


def go(seat, direction, steps=4):
    return {code for _ in range(steps) for code in seat.do(Move, direction, ticks=2)}


def send_out(world):
    world.submit(Direct(world.cast["owner"], spot(20, 8), minutes=20))
    until(world, lambda: tile_of(world, world.cast["owner"]) == (20, 8))
    world.step(30)


def test_a_shut_door_hides_a_room_and_muffles_it_until_it_is_opened(tmp_path):
    with house(tmp_path) as world:
        out, within = Seat(world, *OUTSIDE), Seat(world, *INSIDE)

        def perceived():
            world.submit(StageEvent("plot", spot(6, 4), loudness=12))
            out.do()
            heard = bool(world.observer(out.id).look().get("sounds"))
            return within.id in out.world.entities, out.world.tiles[13, 4, 0].look.get("open", False), heard

        assert perceived() == (False, False, False)
        assert out.do(Interact, at=spot(13, 4), ticks=100) == []
        assert perceived() == (True, True, True)
        assert out.do(Act, "shut", at=spot(13, 4), ticks=2) == []
        assert perceived() == (False, False, False)


def test_a_glass_door_hides_nothing(tmp_path):
    with house(tmp_path, WOODEN | {"see_through": True}) as world:
        out, within = Seat(world, *OUTSIDE), Seat(world, *INSIDE)
        out.do()
        assert within.id in out.world.entities


def test_a_door_swings_to_behind_whoever_passes_and_an_npc_shuts_one_that_was_left_open(tmp_path):
    with house(tmp_path) as world:
        guest = Seat(world, 15, 5)
        assert go(guest, "w", 5) == set() and len(world.table("open_door")) == 1
        world.step(25)
        assert not len(world.table("open_door"))
        assert guest.do(Act, "open", at=spot(12, 5), ticks=100) == [] and len(world.table("open_door")) == 1
        send_out(world)
        assert not len(world.table("open_door"))


def test_an_empty_home_is_locked_to_strangers_until_it_is_picked_and_its_owner_locks_it_again(tmp_path):
    with house(tmp_path) as world:
        world.step(20)
        send_out(world)
        thief = Seat(world, 14, 5, start="master")
        assert go(thief, "w") == set(), "a start makes the nearest home their own"
        assert go(thief, "e", 8) == set()
        world.step(30)
        stranger = Seat(world, 14, 5)
        assert go(stranger, "w") == {"locked"} and stranger.do(Act, "open", at=spot(13, 5)) == ["locked"]
        until(world, lambda: stranger.do(Act, "pick", at=spot(13, 5), ticks=20) or len(world.table("latch")), 10)
        assert go(stranger, "w", 5) == set() and tile_of(world, stranger.id) == (9, 5)
        until(world, lambda: not len(world.table("latch")))
        assert world.character(world.cast["owner"])["body"]["at"]["x"] in (12, 13)


def test_at_night_a_home_is_locked_though_someone_is_in_and_anyone_can_leave(tmp_path):
    with house(tmp_path, time={"start": "2:00"}) as world:
        assert go(Seat(world, 14, 5), "w") == {"locked"}
        assert go(Seat(world, 11, 4), "e") == set()


def test_a_door_that_swings_out_of_sight_changes_no_byte_of_a_snapshot(tmp_path):
    streams = []
    for opens in False, True:
        with house(tmp_path / str(opens)) as world:
            other, behind_the_corner = Seat(world, 10, 4), Seat(world, 10, 10)
            world.submit(*[Act(other.id, "open", at=DOOR)] * opens)
            streams.append([(world.step(), behind_the_corner.look())[1] for _ in range(5)])
            assert len(world.table("open_door")) == opens
    assert streams[0] == streams[1]


def test_someone_whose_bed_a_player_stands_on_takes_another(tmp_path):
    night = {"only": [{"from": "0:00", "at": "home", "do": "sleep"}]}
    for taken, free in ((6, 6), (10, 6)), ((10, 6), (6, 6)):
        with house(tmp_path / str(taken), schedules=night) as world:
            owner = world.cast["owner"]
            world.step(20)
            send_out(world)
            Seat(world, *taken)
            until(world, lambda: world.character(owner)["body"]["activity"] == "sleep", 600)  # noqa: B023
            assert tile_of(world, owner) == free


@pytest.mark.long
def test_doors_picked_locks_and_people_in_the_way_are_the_same_on_workers_and_after_a_load(tmp_path):
    with house(tmp_path / "a") as alone, house(tmp_path / "b", workers=3) as shared:
        for world in alone, shared:
            world.step(20)
            send_out(world)
            one, other = Seat(world, 14, 4), Seat(world, 14, 5)
            for _ in range(4):
                one.do(Act, "pick", at=spot(13, 4), ticks=20)
            assert other.do(Act, "open", at=spot(13, 5)) == []
        with Simulation(load=alone.save(tmp_path / "open.sav").result(), workers=1) as loaded:
            obstacles = 0
            for tick in range(500):
                for world in alone, shared, loaded:
                    world.submit(*[Move(one.id, "n")] * (tick == 400))
                    world.step()
                assert alone.hash == shared.hash == loaded.hash
                obstacles += len(alone.table("movement_obstacle"))
        assert obstacles and not len(alone.table("latch")) and not len(alone.table("open_door"))
