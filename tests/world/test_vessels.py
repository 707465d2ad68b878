"""A ferry between two islands, and the shipped shuttle between two districts."""

import pytest
from towns import HOUR, believers, drawn_pack, location, one_role, place, position_of, tuned

from reachsim.api import Cross, LayUp, Person, PlantFact, Sail, Simulation, Whereabouts, check

FERRY = location("O....... ........", saloon=place("social", 1, 0, 4, 2), cabin=place("home", 6, 0, 2, 2, residents=2))
CALLS = [
    {"at": "west quay", "departs": ["9:30"], "minutes": 20},
    {"at": "east quay", "departs": ["12:00"], "minutes": 20},
]
WEST, EAST, ABOARD = 100, 101, 900  # regions


def islands(folder, **ferry):
    def island(name):
        places = {f"{name} homes": place("home", 0, 0, 3, 2, residents=6), f"{name} inn": place("social", 4, 0, 3, 2)}
        return location(".........O ..........", **places) | {"spawns": {f"{name} quay": [9, 0]}}

    world = {"locations": {"west": island("west"), "east": island("east")}, "facts": {"news": {"salience": 100}}}
    world["vessels"] = {"ferry": FERRY | {"calls": CALLS, "passengers_per_mille": 500} | ferry}
    return drawn_pack(folder, "", **world, **one_role(("0:00", "social", "mingle")), **tuned())


def regions(world):
    wheres = world.table(Whereabouts)
    return dict(zip(wheres["id"].tolist(), (wheres["place"] // 10_000).tolist(), strict=True))


def until(world, time):
    assert world.step(world.ticks_until(time)) == []


@pytest.mark.long
@pytest.mark.parametrize("active", [20, 0])
def test_passengers_carry_a_rumour_to_the_other_island_and_come_home_with_the_same_crew(tmp_path, active):
    with Simulation(pack=islands(tmp_path), active=active) as world:
        at_home = regions(world)
        world.submit(*(PlantFact(who, "news") for who, region in at_home.items() if region == WEST))
        until(world, "9:40")
        passengers = {who for who, region in regions(world).items() if region == ABOARD != at_home[who]}
        assert world.vessels["ferry"].motion == "under_way" and 0 < len(passengers) < 6
        assert EAST not in {at_home[who] for who in believers(world, "news")}
        until(world, "11:00")
        assert {regions(world)[who] for who in passengers} == {EAST}
        told = [held for who, held in believers(world, "news").items() if at_home[who] == EAST]
        assert told and all({hop.npc for hop in held.chain} & passengers for held in told)
        until(world, "13:00")
        assert {who: region for who, region in regions(world).items() if at_home[who] != EAST} == {
            who: region for who, region in at_home.items() if region != EAST
        }


@pytest.mark.long
def test_a_gangway_is_open_only_at_a_dock_and_an_idle_vessel_waits_for_orders(tmp_path):
    with Simulation(pack=islands(tmp_path, idle=True, passengers_per_mille=0)) as world:
        player = world.join(world.vessels["ferry"].dock)
        world.submit(Cross(player))
        until(world, "10:00")
        assert (world.vessels["ferry"].motion, position_of(world, player)[3]) == ("idle", 801)
        world.submit(Sail("ferry"), LayUp("ferry"), Cross(player))
        assert [refusal.code for refusal in world.step(3 * HOUR)] == ["no_passage"]
        assert (world.vessels["ferry"].motion, world.vessels["ferry"].until) == ("idle", None)
        world.submit(Cross(player))
        assert world.step(2) == [] and position_of(world, player) == (18, 0, 0, 2)


def test_whoever_rides_the_shuttle_finds_its_crew_aboard_and_people_at_the_far_end():
    with Simulation(active=20, background=100, saved=0) as town:
        player, home = town.join(town.vessels["shuttle"].gangway), town.vessels["shuttle"].dock
        town.submit(Sail("shuttle"))
        town.step(50)
        assert (town.table(Person, "active")["home"] // 10_000 == ABOARD).sum() == 4
        assert town.map(home).text().count("O") == 1, "the gate, and no longer the dock"
        town.step(400)
        town.submit(Cross(player))
        assert town.step(20) == []
        assert position_of(town, player)[0] // 512 == 3 and town.tiers.active >= 20
        assert (town.table("body", "active")["at_x"] // 512 == 3).sum() > 15


@pytest.mark.parametrize(
    ("ferry", "message"),
    [
        ({"calls": [CALLS[0], {"at": "east quay"}]}, "it is docked here with no departure"),
        ({"calls": CALLS[:1]}, "it has nowhere to depart for"),
        ({"tiles": ["........", "........"]}, "one tile with `passage: gate`"),
        ({"calls": [CALLS[0], CALLS[1] | {"at": "east inn"}]}, "is not on a tile with `passage: gate`"),
    ],
)
def test_check_names_what_is_wrong_with_a_vessel(tmp_path, ferry, message):
    (error,) = check(islands(tmp_path, **ferry)).errors
    assert message in error.message and error.line > 1
    assert check(islands(tmp_path, idle=True, calls=[{"at": "west quay"}])).errors == []
