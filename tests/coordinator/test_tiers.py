import pytest
from towns import HOUR, SMALL, bodies, drawn_pack, join, one_role, place, tuned

from reachsim.api import Belief, Leave, Move, Person, Presence, SetBudgets, Simulation, Tag, Tier, Whereabouts

HALL = " ".join(["." * 12] * 8)
CROWD = {"hall": place("home", 0, 0, 12, 8, residents=40)}


def ids_in(simulation, tier):
    return set(simulation.table(Presence, [tier])["id"].tolist())


def tier_of(simulation, who):
    return simulation.character(who)["presence"]["tier"]


def budget(simulation, ticks=1, **budgets):
    simulation.submit(SetBudgets(**budgets))
    simulation.step(ticks)


@pytest.mark.long
def test_the_reference_workload_starts_with_its_budgets_filled():
    with Simulation(focus=1) as simulation:
        active, background, saved, over_budget = simulation.tiers
        assert (active - over_budget, background + over_budget, saved) == (80, 2000, 10_000)
        assert [len(ids_in(simulation, tier)) for tier in Tier] == [0, saved, background, active + 1, 0]


def test_budgets_follow_inputs_and_nobody_is_lost_or_doubled():
    with Simulation(**SMALL) as simulation:
        everyone = simulation.table(Person, Tier)[["id", "home", "role", "given_name"]].tolist()
        for active, background in (60, 300), (0, 10), (5, 0), (30, 200):
            budget(simulation, 50, active=active, background=background)
            assert simulation.tiers == (active, background, 470 - active - background, 0)
            assert simulation.table(Person, Tier)[["id", "home", "role", "given_name"]].tolist() == everyone


def test_someone_generated_on_approach_is_who_they_would_have_been_at_the_start():
    with Simulation(active=0, background=10, saved=0) as late, Simulation(active=0, background=300, saved=0) as early:
        budget(late, 30, background=300)
        assert late.transitions.generated == 290
        assert late.table(Person).tolist() == early.table(Person).tolist()


def test_whoever_a_focus_could_see_is_active_even_over_budget(tmp_path):
    with Simulation(pack=drawn_pack(tmp_path, HALL, CROWD), active=5) as simulation:
        player = join(simulation, 10, 8)
        assert simulation.tiers == (40, 0, 0, 35)
        simulation.submit(Leave(player))
        simulation.step(5)
        assert simulation.tiers == (5, 35, 0, 0)


def test_people_thawed_into_a_watched_room_walk_in_rather_than_appear(tmp_path):
    rooms = {"hall": place("home", 0, 0, 4, 2, residents=6)}
    drawing = " ".join(["....#" + "." * 16] * 2 + ["." + "#" * 19 + ".", "." * 21])
    pack = drawn_pack(tmp_path, drawing, rooms, **one_role(("0:00", "home", "mingle")))
    with Simulation(pack=pack, active=0, background=0) as simulation:
        join(simulation, 4, 1)
        budget(simulation, background=6)
        in_view, first_seen = set(simulation.map().visible((4, 1), 24)), {}
        for _ in range(HOUR // 2):
            simulation.step()
            first_seen = {
                who: (x, y) for who, x, y in bodies(simulation)[1:][["id", "at_x", "at_y"]].tolist()
            } | first_seen
        assert len(first_seen) == 6 and not in_view & set(first_seen.values())
        assert set(simulation.table(Whereabouts)["place"]) == {1_000_001}


def test_a_tag_keeps_someone_active_from_any_tier_until_it_expires():
    with Simulation(**SMALL) as simulation:
        saved = simulation.table(Whereabouts, Tier.SAVED)
        farthest = saved["id"][((saved["target_x"] - 256) ** 2 + (saved["target_y"] - 256) ** 2).argmax()]
        player, frozen, unborn = simulation.join(), int(farthest), 10_000_001
        while any(unborn in ids_in(simulation, tier) for tier in Tier):
            unborn += 10
        simulation.submit(Tag(player, frozen, "colleague", 10), Tag(player, unborn, "active-quest", 100))
        assert simulation.step(10) == []
        assert (tier_of(simulation, frozen), tier_of(simulation, unborn)) == ("active", "active")
        simulation.step(150)
        assert (tier_of(simulation, frozen), tier_of(simulation, unborn)) == ("saved", "active")
        simulation.submit(Tag(player, unborn, "active-quest", 0))
        simulation.step(20)
        assert tier_of(simulation, unborn) == "saved"


@pytest.mark.long
def test_tags_are_earned_by_talking_and_capped(tmp_path):
    pack = drawn_pack(tmp_path, HALL, CROWD, **one_role(("0:00", "home", "mingle")))
    with Simulation(pack=pack) as simulation:
        player = join(simulation, 10, 8)
        simulation.step(8 * HOUR)
        assert (simulation.table(Presence)["interacted"] > 0).sum() > 8
        assert [tag["tag"] for tag in simulation.character(player)["scope"]] == ["neighborhood"] * 8


@pytest.mark.long
def test_the_last_to_be_evicted_are_those_who_dealt_with_a_focus_most_lately(tmp_path):
    pack = drawn_pack(tmp_path, HALL, CROWD, **one_role(("0:00", "home", "mingle")))
    with Simulation(pack=pack) as simulation:
        player = join(simulation, 10, 8)
        simulation.step(4 * HOUR)
        simulation.submit(Leave(player))
        budget(simulation, 10, active=0, background=4)
        presence = simulation.table(Presence, Tier)
        kept, evicted = (presence["interacted"][presence["tier"] == tier] for tier in (Tier.BACKGROUND, Tier.SAVED))
        assert len(kept) == 4 and kept.min() >= evicted.max() > 0


def test_a_focus_that_paces_to_and_fro_does_not_make_the_tiers_thrash(tmp_path):
    (tmp_path / "pack.yaml").write_text("extends: default\ntime: {start: 3:00}")
    with Simulation(pack=tmp_path, **SMALL) as simulation:
        player = simulation.join()

        def pace(laps):
            for direction in "eeewww" * laps:
                simulation.submit(Move(player, direction))
                simulation.step(2)
            return simulation.transitions

        settled = pace(5)
        pace(20)
        assert simulation.transitions.frozen == settled.frozen
        assert simulation.transitions.promoted - settled.promoted <= 2


@pytest.mark.parametrize("background", [40, 0], ids=["through background", "through the store"])
@pytest.mark.long
def test_a_round_trip_between_tiers_loses_nothing(tmp_path, background):
    """With 600 ticks to the minute, most people take no step of their own while they are away."""
    slow = one_role(("0:00", "home", "mingle")) | {"time": {"start": "7:45", "ticks_per_minute": 600}}
    restless = tuned(stations={"roam_minutes": 1}) | {"activities": {"mingle": {"chats_per_hour": 60}}}
    with Simulation(pack=drawn_pack(tmp_path, HALL, CROWD, **slow, **restless), active=40) as simulation:
        simulation.step(2 * 600 + 100)
        before = {who: simulation.character(who) for who in ids_in(simulation, Tier.ACTIVE)}
        assert max(len(person["belief"]) for person in before.values()) > 30

        def lasting(person):
            kept = {name: person[name] for name in ("person", "plan", "mood", "job", "bond", "mail")}
            return kept | {"belief": {belief["subject"] for belief in person["belief"]}}

        budget(simulation, active=0, background=background)
        away = {who: simulation.character(who) for who in before}
        assert {person["presence"]["tier"] for person in away.values()} == {"background" if background else "saved"}
        assert simulation.table(Presence, Tier)["parked"].all()
        for who, person in away.items():
            assert lasting(person) == lasting(before[who])
            for rows in "belief", "sighting", "fact_belief":
                assert sorted(map(str, person[rows])) == sorted(map(str, before[who][rows]))

        budget(simulation, 10, active=40)
        assert not simulation.table(Presence)["parked"].any()
        held = simulation.table(Belief, [Tier.ACTIVE])
        for who in before:
            after, expected = lasting(simulation.character(who)), lasting(before[who])
            assert after.pop("belief") == set(held["subject"][held["id"] == who]) >= expected.pop("belief")
            assert after == expected
