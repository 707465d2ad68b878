"""Blows and shots, who stands and who runs, and what a death costs."""

import pytest
from manor import aim_of, condition_of, hall, manor, row_of, spot, until
from seats import Seat
from towns import HOUR, believers, floor, place, reachsim_json, tile_of

from reachsim.api import (
    Act,
    Aim,
    BackUp,
    Condition,
    Direct,
    Face,
    Incite,
    PlantFact,
    Restore,
    SetBudgets,
    Simulation,
)

TOUGH = {"fighting": {"health": 1_000_000}}
TIERS = pytest.mark.parametrize("active", [100, 0], ids=["active", "background"])


def hits(attacker, verb, target, tries=60):
    attacker.world.blows.clear()
    for _ in range(tries):
        assert attacker.do(Act, verb, target.id, ticks=10) == []
    assert len(attacker.world.blows) == tries
    return sum(blow["landed"] for blow in attacker.world.blows)


def test_an_attack_out_of_reach_unseen_or_unarmed_is_refused_and_the_hidden_read_like_the_absent(tmp_path):
    with manor(tmp_path, ".....#..") as world:
        gunner, boxer = Seat(world, 0, 0, start="gunner"), Seat(world, 0, 1, start="master")
        far, hidden = Seat(world, 8, 0), Seat(world, 12, 0)
        for seat in gunner, boxer:
            seat.do(Face, "e", ticks=3)
        assert boxer.do(Act, "attack", far.id) == ["out_of_reach"] and boxer.do(Act, "shoot", far.id) == ["unarmed"]
        world.submit(Act(gunner.id, "shoot", hidden.id), Act(gunner.id, "shoot", 999))
        assert [(one.code, one.reason) for one in world.step()] == [("unseen", "you do not see that")] * 2
        assert gunner.do(Act, "shoot", far.id) == [] and gunner.do(Act, "shoot", far.id) == ["busy"]
        assert gunner.world.blows[0]["weapon"] == "pistol"


@pytest.mark.long
def test_the_better_fighter_lands_more_blows(tmp_path):
    with manor(tmp_path, "...", tuning=TOUGH) as world:
        master, oaf = Seat(world, 1, 0, start="master"), Seat(world, 2, 0, start="oaf")
        assert hits(master, "attack", oaf, 30) == 30 and hits(oaf, "attack", master, 30) < 12


@pytest.mark.long
def test_cover_stops_shots_and_someone_shot_from_behind_learns_only_the_direction(tmp_path):
    with manor(tmp_path, "....... ####### ....=..", tuning=TOUGH) as world:
        landed = []
        for row in 0, 4:
            gunner, target = Seat(world, 0, row, start="gunner"), Seat(world, 10, row, start="newcomer")
            gunner.do(Face, "e", ticks=3), target.do(Face, "e", ticks=3)
            landed.append(hits(gunner, "shoot", target))
        assert 15 < landed[1] < 0.7 * landed[0]
        world.submit(Act(gunner.id, "shoot", target.id))
        target.do()
        assert (
            set(target.world.blows[0]) == {"landed", "target", "direction"}
            and target.world.blows[0]["direction"] == "w"
        )
        assert target.id not in believers(world, f"assault:{gunner.id}")


def test_a_shot_goes_down_through_open_air_and_not_through_a_floor(tmp_path):
    with manor(tmp_path, hall(8, 1), floors={1: floor("._______")}) as world:
        gunner, below, beneath = Seat(world, 1, 0, 1, start="gunner"), Seat(world, 10, 0), Seat(world, 0, 0)
        gunner.do(Face, "e", ticks=3)
        assert gunner.do(Act, "shoot", beneath.id) == ["unseen"]
        for _ in range(8):
            gunner.do(Act, "shoot", below.id, ticks=10)
        assert condition_of(world, below.id) > Condition.WELL or world.minds().lost(below.id)


def test_three_tiers_of_power_make_a_fight_hopeless(tmp_path):
    with manor(tmp_path, "...") as world:
        giant, cutthroat = Seat(world, 1, 0, start="giant"), Seat(world, 2, 0, start="cutthroat")
        assert hits(cutthroat, "attack", giant, 10) > 5 and giant.look() and giant.world.sheet["health"] == [100, 100]
        while not hits(giant, "attack", cutthroat, 1):
            assert condition_of(world, cutthroat.id) == Condition.WELL
        assert giant.world.entities[cutthroat.id]["condition"] == "down"


@pytest.mark.long
def test_fists_knock_out_and_the_fallen_can_be_robbed_and_come_round_and_heal(tmp_path):
    with manor(tmp_path, "....") as world:
        master, porter = Seat(world, 1, 0, start="master"), Seat(world, 3, 0, start="porter")
        assert master.do(Act, "take", porter.id) == ["wrong_target"]
        while condition_of(world, porter.id) != Condition.DOWN:
            master.do(Act, "attack", porter.id, ticks=6)
        assert porter.look()["entities"] == [] and porter.do(Act, "attack", master.id) == ["down"]
        assert master.do(Act, "take", porter.id, item="brass") == [] and master.items["brass"] == 1
        porter.do(ticks=210)
        assert porter.world.sheet["health"] == [25, 100] and "activity" not in porter.world.you
        world.step(8 * HOUR)
        assert condition_of(world, porter.id) == Condition.WELL


LANE = "....#....#.... ....+....+...."
HOMES = {"house": place("home", 0, 0, 4, 2), "bar": place("social", 5, 0, 4, 2), "post": place("home", 10, 0, 4, 2)}


@pytest.mark.parametrize(("start", "aim"), [("oaf", Aim.FIGHT), ("cutthroat", Aim.FLEE)])
def test_an_npc_fights_back_against_a_weak_foe_and_runs_from_a_deadly_one(tmp_path, start, aim):
    with manor(tmp_path, LANE, HOMES, cast={"drinker": {"home": "house", "skills": {"fighting": 80}}}) as world:
        world.submit(Direct(npc := world.cast["drinker"], spot(14, 1), "stand"))
        world.step(60)
        brute = Seat(world, 15, 1, start=start)
        for _ in range(2):
            brute.do(Act, "attack", npc, ticks=6)
        brute.do(ticks=20)
        assert aim_of(world, npc) == aim
        brute.do(ticks=30)
        struck_back = any(blow.get("attacker") == npc for blow in brute.world.blows)
        assert (struck_back, tile_of(world, npc)[0] < 8) == (aim == Aim.FIGHT, aim == Aim.FLEE)


def test_a_witness_fetches_the_guard_from_where_they_last_saw_him_and_he_deals_with_the_culprit(tmp_path):
    cast = {"witness": {"home": "house"}, "guard": {"home": "post", "role": "guard"}}
    with manor(tmp_path, LANE, HOMES, cast=cast, tuning={"nerve": {"report_per_mille": 1000}}) as world:
        witness, guard = world.cast.values()
        world.submit(Direct(witness, spot(22, 2), minutes=8))
        world.step(200)
        x, y = tile_of(world, witness)
        brute, victim = Seat(world, x, y, start="oaf"), Seat(world, x, y, start="newcomer")
        assert brute.do(Act, "attack", victim.id, ticks=15) == [] and aim_of(world, witness) == Aim.FETCH
        until(world, lambda: aim_of(world, guard) == Aim.HUNT)
        assert believers(world, f"assault:{brute.id}")[guard].teller == witness
        until(world, lambda: condition_of(world, brute.id) == Condition.DOWN)
        until(world, lambda: aim_of(world, guard) == Aim.CALM)
        assert believers(world, f"assault:{guard}") == {} and believers(world, f"arrest:{brute.id}")


@TIERS
def test_a_fight_comes_out_the_same_way_with_and_without_tiles_and_bystanders_know_of_it(tmp_path, active):
    room = {"room": place("home", 0, 0, 3, 3, residents=12)}
    cast = {"killer": {"home": "room", "items": "knife", "power": 1}, "victim": {"home": "room"}}
    with manor(
        tmp_path, hall(3, 3), room, cast=cast, active=active, tuning={"hearing": {"earshot_percent": 50}}
    ) as world:
        killer, victim = world.cast.values()
        world.step(20)
        world.submit(Incite(killer, victim))
        until(world, lambda: condition_of(world, victim) == Condition.DEAD, 300)
        world.step(30)
        assert len(set(believers(world, f"killing:{killer}")) - {killer, victim}) >= 2
        until(world, lambda: world.minds().lost(victim), 300)
        world.step(20)
        assert condition_of(world, victim) == Condition.WELL and victim not in believers(world, f"assault:{killer}")
        assert world.hash == world.hash_from_scratch() and (world.tiers.active == 0) == (active == 0)


def test_a_backup_outlasts_freezing_and_a_save_and_the_command_line_says_what_was_lost(tmp_path):
    facts = {"old": {}, "new": {}}
    with manor(tmp_path, "..", {"room": place("home", 0, 0, 2, 1, residents=1)}, facts=facts) as world:
        (npc,) = world.table("person")["id"].tolist()
        for item in PlantFact(npc, "old"), BackUp(npc), PlantFact(npc, "new"), SetBudgets(0, 0):
            world.submit(item)
            assert world.step(60) == []
        assert world.tiers.saved == 1
        with Simulation(load=world.save(tmp_path / "a.sav").result()) as loaded:
            loaded.submit(Restore(npc))
            assert loaded.step(30) == [] and [belief.fact for belief in loaded.minds().beliefs(npc)] == ["old"]
            file = loaded.save(tmp_path / "b.sav").result()
    lost = reachsim_json("inspect", file, "--npc", npc, "--lost")
    assert [belief["fact"] for belief in lost["lost"]["beliefs"]] == ["new"]


def test_a_game_can_drop_fighting_and_keep_the_rest(tmp_path):
    with manor(tmp_path, "c..", without_rules=["combat", "striking", "scuffling"]) as world:
        one, other = Seat(world, 2, 0, start="master"), Seat(world, 3, 0)
        assert one.do(Act, "attack", other.id) == ["unknown_verb"] and one.do(Act, "take", at=spot(1, 0)) == []


def test_a_good_talker_is_liked_more_and_a_poor_liar_is_doubted(tmp_path):
    outcomes = {}
    for start in "master", "oaf":
        tuning = {"relationships": {"chemistry": 0}, "lying": {"falter_percent": 100}}
        with manor(tmp_path, "...", tuning=tuning) as world:
            npc, talker = world.spawn(spot(2, 0)), Seat(world, 1, 0, start=start)
            world.submit(PlantFact(talker.id, "plot", "dawn"))
            for _ in range(3):
                assert talker.do(Act, "talk", npc, ticks=25) == []
            liking, trust = row_of(world, "bond", npc)[["affinity", "trust"]].tolist()
            assert talker.do(Act, "lie", npc, fact="plot", ticks=30) == []
            outcomes[start] = liking, row_of(world, "bond", npc)["trust"] < trust
    assert outcomes["master"][0] > outcomes["oaf"][0] + 500
    assert (outcomes["master"][1], outcomes["oaf"][1]) == (False, True)
