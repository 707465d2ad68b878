"""Crime and death, as they turn on who perceived what."""

import pytest
from manor import aim_of, condition_of, manor, row_of, spot, until
from seats import Seat
from towns import HOUR, believers, place, tile_of

from reachsim.api import Act, Aim, Condition, Direct, Face, Interact, Move, Simulation, Walk

HOUSE = """
c...#....#....#....
....#....#....#....
....#....#....#....
###+####+####+####+
...................
"""
ROOMS = {
    "store": place("home", 0, 0, 4, 3),
    "cellar": place("social", 5, 0, 4, 3),
    "lodge": place("home", 10, 0, 4, 3),
    "post": place("home", 15, 0, 4, 3),
}
CAST = {"owner": {"home": "store"}, "maid": {"home": "lodge"}, "guard": {"home": "post", "role": "guard"}}


def slip_into_the_cellar(thief):
    for way in ["se"] * 4 + ["e"] + ["s"] * 3 + ["e"] * 10 + ["n"] * 5 + ["w"] * 5:
        thief.do(Move, way, ticks=4)
    assert thief.world.zones[thief.world.you["zone"]]["name"] == "cellar"


@pytest.mark.long
def test_a_theft_that_nobody_sees_is_missed_and_goes_unpunished(tmp_path):
    with manor(tmp_path, HOUSE, ROOMS, cast=CAST, tuning={"nerve": {"report_per_mille": 1000}}) as world:
        owner, guard = world.cast["owner"], world.cast["guard"]
        world.submit(Direct(owner, spot(24, 2), minutes=20))
        world.step(100)
        thief = Seat(world, 2, 1)
        assert thief.do(Act, "take", at=spot(1, 1), ticks=4) == [] and thief.items["savings"] == 1
        slip_into_the_cellar(thief)
        world.submit(Direct(owner, spot(2, 2)))
        for _ in range(2 * HOUR // 10):
            world.step(10)
            assert aim_of(world, guard) == Aim.CALM
        assert owner in believers(world, f"robbed:{owner}")
        assert (
            list(believers(world, f"theft:{thief.id}")) == [thief.id]
            and condition_of(world, thief.id) == Condition.WELL
        )


@pytest.mark.long
def test_a_theft_that_is_seen_reaches_a_guard_through_gossip_and_he_searches_the_wrong_room(tmp_path):
    with manor(tmp_path, HOUSE, ROOMS, cast=CAST, tuning={"gossip": {"known_talks": 0}}) as world:
        owner, maid, guard = (world.cast[part] for part in CAST)
        world.submit(Direct(owner, spot(24, 2), minutes=600), Direct(maid, spot(4, 1), minutes=600))
        world.step(150)
        thief = Seat(world, 2, 1)
        assert thief.do(Act, "take", at=spot(1, 1), ticks=12) == []
        theft = f"theft:{thief.id}"
        assert list(believers(world, theft)) == [thief.id, maid]

        world.submit(Direct(maid, spot(33, 2), "chat", minutes=600))
        until(world, lambda: tile_of(world, maid)[0] > 28)
        slip_into_the_cellar(thief)
        until(world, lambda: aim_of(world, guard) == Aim.HUNT)
        chain = [(hop.npc, hop.source) for hop in believers(world, theft)[guard].chain]
        assert chain == [(guard, "told_by"), (maid, "direct_observation")]

        until(world, lambda: "searching" in world.character(guard)["plan"]["reason"]["reason"])
        for _ in range(60):
            world.step()
            x, y = tile_of(world, guard)
            assert x < 8 and y < 8, "he keeps to the store"
        assert condition_of(world, thief.id) == Condition.WELL

        for way in ["e"] * 5 + ["s"] * 5 + ["w"] * 10 + ["n"] * 3:
            thief.do(Move, way, ticks=2)
        until(world, lambda: condition_of(world, thief.id) == Condition.DOWN)
        until(world, lambda: aim_of(world, guard) == Aim.CALM)


def test_someone_who_is_killed_wakes_without_the_secret_learned_since_their_backup_and_the_killer_knows(tmp_path):
    with manor(tmp_path, "u.......n ......... .........") as world:
        victim = Seat(world, 3, 1, start="newcomer", name="Vic")
        assert victim.do(Interact, at=spot(1, 1), ticks=30) == [] and "backed-up" in victim.thoughts()
        victim.do(Face, "e", ticks=3)
        assert victim.do(Walk, spot(14, 1), ticks=40) == [] == victim.do(Act, "examine", at=spot(16, 1), ticks=20)
        killer = Seat(world, 13, 2, start="cutthroat", name="Kay")
        assert victim.do(Act, "talk", killer.id, ticks=20) == [] == killer.do(Act, "talk", victim.id, ticks=20)
        assert victim.do(Act, "tell", killer.id, fact="plot", ticks=20) == []
        assert set(believers(world, "plot")) == {victim.id, killer.id}
        assert victim.world.entities[killer.id]["name"] == "Kay"

        while condition_of(world, victim.id) != Condition.DEAD:
            assert killer.do(Act, "attack", victim.id, ticks=6) == []
        assert victim.do(Move, "w") == ["down"]
        with Simulation(load=world.save(tmp_path / "dead.sav").result()) as loaded:
            victim.do(ticks=70)
            loaded.step(70)
            assert loaded.hash == world.hash == world.hash_from_scratch()

        assert condition_of(world, victim.id) == Condition.WELL and tile_of(world, victim.id)[0] < 4
        assert "restored" in victim.thoughts() and not victim.world.knowledge
        assert list(believers(world, "plot")) == [killer.id]
        assert killer.id not in world.table("bond")[world.table("bond")["id"] == victim.id]["other"]
        assert row_of(world, "bond", killer.id)["other"] == victim.id
        victim.do(Face, "e", ticks=3)
        assert "name" not in victim.world.entities[killer.id]
        lost = world.minds().lost(victim.id)
        assert {"plot", f"assault:{killer.id}"} <= {belief.fact for belief in lost.beliefs}
        assert [bond.other for bond in lost.bonds] == [killer.id] and 0 < lost.backup_tick < lost.tick
        assert world.minds().lost(killer.id) is None
