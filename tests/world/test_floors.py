"""Stairs, lifts and gates, and what is seen and heard between floors."""

import numpy as np
import pytest
from towns import (
    HOUR,
    believers,
    calm_pack,
    drawn_pack,
    empty_world,
    floor,
    location,
    one_role,
    place,
    position_of,
    tuned,
)

from reachsim.api import Climb, Cross, Direct, Face, Map, Simulation, StageEvent, Tag, Whereabouts

FACTS = {"bang": {}}


def tower(folder, **changes):
    floors = {-1: floor(">.....^", cellar=place("social", 2, 0, 3, 1)), 1: floor(">.....^"), 2: floor(">.....^")}
    floors[3] = floor("......^", office=place("work", 0, 0, 4, 1))
    here = location(">.....^", flat=place("home", 2, 0, 3, 1, residents=3)) | {"floors": floors}
    return drawn_pack(folder, "", locations={"here": here}, facts=FACTS, **changes)


def outcome(world, *inputs):
    world.submit(*inputs)
    return [refusal.code for refusal in world.step(30)]


def test_stairs_go_one_floor_at_a_time_and_a_lift_goes_to_any(tmp_path):
    with empty_world(tower(tmp_path)) as world:
        walker, rider, idler = (world.join((x, 0, 0, 1)) for x in (0, 12, 6))
        world.step()
        assert [world.observer(who).look()["you"].get("floors") for who in (walker, rider, idler)] == [
            [-1, 1],
            [-1, 3],
            None,
        ]
        assert outcome(world, Climb(walker, 3), Climb(rider, 3), Climb(idler, 1)) == ["no_passage"]
        assert [position_of(world, who)[2] for who in (walker, rider, idler)] == [1, 3, 0]
        assert outcome(world, Climb(walker, 2), Climb(rider, 4), Cross(rider)) == ["no_route", "no_passage"]
        assert outcome(world, Climb(walker, 3), Climb(rider, -1)) == ["no_route"]
        assert [position_of(world, who)[2] for who in (walker, rider)] == [2, -1]


@pytest.mark.parametrize("active", [3, 0])
def test_people_go_up_to_work_and_down_to_the_cellar_in_either_tier(tmp_path, active):
    day = one_role(("8:00", "work", "work"), ("9:00", "social", "sit"), ("10:00", "home", "rest"))
    with Simulation(pack=tower(tmp_path, **day, **tuned()), active=active) as world:
        for z in 3, -1, 0:
            world.step(HOUR)
            assert world.table(Whereabouts)["target_z"].tolist() == [z] * 3
            assert world.table("body", "active")["at_z"].tolist() == [z] * active


def test_in_a_district_a_route_leads_from_a_cellar_to_the_top_of_the_tower_and_someone_walks_it(tmp_path):
    area = Map.generate(1, calm_pack(tmp_path))
    top = tuple(area.places[area.places["entrance_z"].argmax()][["entrance_x", "entrance_y", "entrance_z"]].tolist())
    y, x = np.argwhere(Map.generate(1, tmp_path, -1).cost > 0)[0].tolist()
    path = area.path((x, y, -1), top)
    assert (path[0], path[-1]) == ((x, y, -1), top) and top[2] > 10 and sum(len(tile) == 2 for tile in path) > 10
    with Simulation(pack=tmp_path, active=1, background=0, saved=0) as town:
        npc = town.spawn(next(tile for tile in path[::-1][60:] if len(tile) == 2))
        town.submit(Direct(npc, top, "rest", 600), Tag(town.join(), npc, "active-quest", 600))
        assert town.step(450) == []
        assert position_of(town, npc)[:3] == top
        assert town.loaded_chunks < 130, "the floors between are never filled"


def test_a_window_upstairs_shows_the_street_and_a_floor_hides_the_room_below(tmp_path):
    here = location("...#........ ...#........") | {"floors": {1: floor("...=________ ...=________")}}
    with empty_world(drawn_pack(tmp_path, "", locations={"here": here}, **tuned(sight={"cone_degrees": 360}))) as world:
        upstairs, below, outside = (world.join((*at, 1)) for at in ((4, 0, 1), (2, 0, 0), (18, 0, 0)))
        world.step(2)
        seen = {who: world.observer(who).look() for who in (upstairs, below, outside)}
        assert {who: [(one["entity_id"], one["z"]) for one in look["entities"]] for who, look in seen.items()} == {
            upstairs: [(outside, 0)],
            below: [],
            outside: [(upstairs, 1)],
        }
        assert min(x for x, _, z, *_ in seen[upstairs]["tiles"] if z == 0) >= 6
        assert [belief["subject"] for belief in world.character(outside)["belief"]] == [upstairs]


@pytest.mark.parametrize(("x", "heard"), [(2, True), (60, False)])
def test_a_sound_comes_up_a_stairwell_and_not_through_the_floor(tmp_path, x, heard):
    here = location(">" + "." * 40) | {"floors": {1: floor(">" + "." * 40)}}
    with empty_world(drawn_pack(tmp_path, "", locations={"here": here}, facts=FACTS)) as world:
        listener = world.join((x, 0, 1, 1))
        assert outcome(world, StageEvent("bang", (x, 0, 0, 1), loudness=16)) == []
        assert (listener in believers(world, "bang")) == heard


def test_a_gate_joins_two_maps_for_players_and_for_people_in_either_tier():
    with Simulation(active=10, background=30, saved=0) as town:
        here, there = town.gates["outpost gate"]
        player = town.join(here)
        town.step()
        observer, npcs = town.observer(player), town.table("me", "background")["id"][:1].tolist()
        assert observer.look()["you"]["passage"] == "gate"
        npcs.append(town.spawn(here._replace(x=here.x + 6)))
        town.submit(*(Direct(npc, there._replace(x=there.x + 4), minutes=600) for npc in npcs), Face(player, "n"))
        assert town.step(20) == [] and outcome(town, Cross(player)) == []
        look = observer.look()
        assert look["full"] and {zone["location"] for zone in look["zones"]} == {"outpost:0,0"}
        town.step(2 * HOUR)
        assert [town.character(npc)["whereabouts"]["target"]["space"] for npc in npcs] == [there.space] * 2
        assert town.table("person", "active")["home"].max() > 10**11, "the outpost's own people are about"
