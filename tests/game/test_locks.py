"""Locks, containers and what people carry."""

import pytest
from manor import hall, manor, manor_pack, row_of, spot, until
from seats import Seat
from towns import LATER, believers, one_role, place, tile_of

from reachsim.api import Act, Depart, Direct, Interact, Move, Simulation, check

DOOR = spot(6, 1)
TWO_WAYS = "...L... .#####. .#####. ......."


def push(seat, steps=6):
    codes = [code for _ in range(steps) for code in seat.do(Move, "e", ticks=2)]
    return set(codes), tile_of(seat.simulation, seat.id)[0] > 7


def test_a_door_opens_for_its_key_stays_open_a_while_once_unlocked_and_locks_itself(tmp_path):
    with manor(tmp_path, "...L...") as world:
        porter, stranger = Seat(world, 4, 0, start="porter"), Seat(world, 4, 1, start="newcomer")
        assert push(stranger) == ({"locked"}, False) and stranger.do(Act, "unlock", at=DOOR) == ["no_key"]
        assert stranger.world.tiles[6, 1, 0].look["lock"]
        assert porter.do(Act, "unlock", at=spot(6, 0), ticks=4) == [] and push(stranger) == (set(), True)
        world.step(100)
        assert push(Seat(world, 4, 1, start="newcomer")) == ({"locked"}, False)
        assert push(porter) == (set(), True)


def test_a_key_that_is_given_away_takes_its_doors_with_it(tmp_path):
    with manor(tmp_path, "...L...") as world:
        porter, stranger = Seat(world, 4, 0, start="porter"), Seat(world, 4, 1, start="newcomer")
        assert porter.do(Act, "give", stranger.id, item="pistol") == ["no_item"]
        assert porter.do(Act, "give", stranger.id, item="brass", ticks=4) == []
        assert push(porter) == ({"locked"}, False) and push(stranger) == (set(), True)
        assert "brass" in stranger.items and "brass" not in porter.items


def test_skill_decides_how_often_a_lock_gives_and_picking_is_a_crime_to_whoever_sees_it(tmp_path):
    with manor(tmp_path, "...L...") as world:
        master, oaf = Seat(world, 4, 0, start="master"), Seat(world, 4, 1, start="oaf")
        for seat in [master, oaf] * 10:
            assert seat.do(Act, "pick", at=DOOR, ticks=20) == []
        picked = [[line["key"] for line in seat.world.lines].count("picked") for seat in (master, oaf)]
        assert picked[0] >= 7 and picked[1] == 0
        assert oaf.id in believers(world, f"burglary:{master.id}")


def test_each_npc_routes_by_their_own_keys_whoever_went_first_and_after_a_load(tmp_path):
    homes = {"west": place("home", 0, 0, 2, 1), "east": place("social", 5, 0, 2, 1)}
    cast = {"guard": {"home": "west", "role": "guard"}, "clerk": {"home": "west"}}
    with manor(tmp_path, TWO_WAYS, homes, cast=cast) as world:
        world.step(20)
        for part, is_short in ("guard", 1), ("clerk", 0):
            who, path = world.cast[part], []
            world.submit(Direct(who, spot(12, is_short)))
            with Simulation(load=world.save(tmp_path / "a.sav").result()) as cold:
                for _ in range(120):
                    world.step(), cold.step()
                    path.append(tile_of(world, who))
                assert cold.hash == world.hash
            assert path[-1] == (12, is_short) and (max(y for _, y in path) < 2) == is_short


@pytest.mark.parametrize("active", [100, 0], ids=["active", "background"])
def test_nobody_gets_to_a_place_behind_a_lock_that_is_not_theirs(tmp_path, active):
    places = {"west": place("home", 0, 0, 2, 1), "club": place("social", 5, 0, 2, 1)}
    cast = {part: {"home": "west", "haunt": "club", "role": part} for part in ("guard", "clerk")}
    day = one_role(("0:00", "home", "stand"), ("7:50", "social", "stand"))["schedules"]
    with manor(tmp_path, "...L...", places, cast=cast, schedules=day, active=active) as world:
        world.step(400)
        at_the_club = [
            row_of(world, "whereabouts", who)["place"] == row_of(world, "person", who)["haunt"]
            for who in world.cast.values()
        ]
        assert at_the_club == [True, False]


def test_a_container_shows_what_it_holds_only_when_searched_and_keeps_what_is_taken_and_put(tmp_path):
    with manor(tmp_path, "c.C...... .........") as world:
        ada, chest, safe = Seat(world, 2, 1, start="newcomer"), spot(1, 1), spot(4, 1)
        assert ada.world.contents is None and ada.do(Interact, at=chest, ticks=3) == []
        assert ada.world.contents["items"] == {"savings": 1, "bread": 2}
        assert ada.do(Act, "take", at=chest, item="bread", ticks=3) == [] == ada.do(Act, "take", at=chest, ticks=3)
        assert ada.do(Act, "put", at=spot(0, 0), item="purse", ticks=3) == []
        assert ada.items == {"bread": 1, "savings": 1} and ada.world.contents["items"] == {"bread": 1, "purse": 1}
        assert ada.do(Act, "take", at=chest, item="savings") == ["no_item"] == ada.do(Act, "take", at=chest, item="gem")
        assert [ada.do(Act, verb, at=safe) for verb in ("search", "take")] == [["locked"]] * 2
        with Simulation(load=world.save(tmp_path / "a.sav").result()) as loaded:
            porter = Seat(loaded, 3, 0, start="porter")
            assert porter.do(Act, "take", at=safe, ticks=3) == [] == porter.do(Act, "search", at=chest)
            assert porter.items["savings"] == 1 and porter.world.contents["items"] == {"bread": 1, "purse": 1}


def test_of_two_who_reach_for_the_last_item_one_gets_it(tmp_path):
    with manor(tmp_path, "c..") as world:
        rivals = [Seat(world, 2, y, start="newcomer") for y in (0, 1)]
        world.submit(*(Act(rival.id, "take", at=spot(1, 1), item="savings") for rival in rivals))
        assert [refusal.code for refusal in world.step()] == ["no_item"]
        assert sorted(rival.look() and rival.items.get("savings", 0) for rival in rivals) == [0, 1]


def test_a_gift_earns_liking_by_its_worth(tmp_path):
    with manor(tmp_path, hall(3, 2)) as world:
        npc, porter = world.spawn(spot(3, 1)), Seat(world, 2, 1, start="porter")
        assert porter.do(Act, "give", npc, item="purse", ticks=20) == []
        assert row_of(world, "bond", npc)[["other", "affinity"]].tolist() == (porter.id, 400)


def test_a_deft_hand_empties_a_pocket_unseen_and_a_clumsy_one_is_caught(tmp_path):
    for start, is_caught in ("master", False), ("oaf", True):
        with manor(tmp_path, hall(12, 1), tuning={"sight": {"all_round_tiles": 1}}) as world:
            npc, thief = world.spawn(spot(2, 0)), Seat(world, 0, 0, start=start)
            world.submit(Direct(npc, spot(12, 0), "stand"))
            thief.do(ticks=40)
            for _ in range(10):
                thief.do(Move, "e", ticks=2)
            assert thief.do(Act, "steal", npc, ticks=15) == []
            assert (npc in believers(world, f"theft:{thief.id}")) == is_caught
            assert thief.items["purse"] == 2 - is_caught


def test_an_owner_who_misses_something_blames_the_one_they_saw_there_even_wrongly(tmp_path):
    rooms = {"store": place("home", 0, 0, 4, 2), "post": place("home", 10, 0, 3, 2)}
    cast = {"owner": {"home": "store"}}
    with manor(tmp_path, "c...#....#... ....+....+...", rooms, cast=cast) as world:
        owner, visitor = world.cast["owner"], Seat(world, 4, 1, start="newcomer")
        world.step(20)
        world.submit(Direct(owner, spot(24, 0), minutes=20))
        world.step(80)
        world.submit(Depart(visitor.id))
        thief = Seat(world, 2, 1)
        assert thief.do(Act, "take", at=spot(1, 1), ticks=3) == []
        world.submit(Depart(thief.id), Direct(owner, spot(2, 2)))
        until(world, lambda: believers(world, f"theft:{visitor.id}"))
        assert believers(world, f"theft:{visitor.id}")[owner].source == "inferred"
        assert believers(world, f"theft:{thief.id}") == {}


def test_a_pack_can_gate_a_verb_by_skill(tmp_path):
    with manor(tmp_path, "...L...", skills={"lock-picking": {"gates": {"pick": 40}}}) as world:
        master, oaf = Seat(world, 4, 0, start="master"), Seat(world, 4, 1, start="oaf")
        master.look()
        assert "pick" in master.world.verbs and "pick" not in oaf.world.verbs
        assert (master.do(Act, "pick", at=DOOR), oaf.do(Act, "pick", at=DOOR)) == ([], ["unskilled"])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"skills": {"talk": {"gates": {"pik": 5}}}}, "no verb named 'pik'"),
        ({"starts": {"oaf": {"role": "clerk", "items": "knif"}}}, "no item named 'knif'"),
        ({"starts": {"oaf": {"role": "clerk", "skills": {"figting": 3}}}}, "no skill named 'figting'"),
        ({"senses": {"heat": {"shows": "everything"}}}, "through a wall"),
        ({"items": {"wand": {"lethal": True}}}, "needs `damage`"),
        ({"stances": {"walk": {"heedless": True}}}, "the first stance"),
    ],
)
def test_a_mistake_in_skills_senses_or_items_is_named(tmp_path, changes, message):
    (error,) = check(manor_pack(tmp_path, "..", **changes)).errors
    assert message in error.message


def test_a_picked_lock_stays_open_until_someone_with_a_key_comes_by(tmp_path):
    homes, cast = {"west": place("home", 0, 0, 1, 1)}, {"guard": {"home": "west", "role": "guard"}}
    with manor(tmp_path, "...L... ...#...", homes, cast=cast, without_features=[*LATER, "law"]) as world:
        master = Seat(world, 5, 0, start="master")
        while "picked" not in [line["key"] for line in master.world.lines]:
            assert master.do(Act, "pick", at=DOOR, ticks=20) == []
        world.step(600)
        assert push(master) == (set(), True)
        world.submit(Direct(world.cast["guard"], spot(12, 3)))
        world.step(80)
        assert push(Seat(world, 4, 1, start="newcomer")) == ({"locked"}, False)
