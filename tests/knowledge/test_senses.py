"""Hearing, inference, and claims about where someone is."""

import pytest
from towns import HOUR, drawn_pack, empty_world, join, one_role, place, tuned, walk

from reachsim.api import Face, PlantFact, Simulation, StageEvent

ADA, BEN = 1_000_001, 1_000_002
NEWS = {"facts": {"news": {"salience": 100}}}
ALL_ROUND = {"all_round_tiles": 24}


def heard_of(simulation, who):
    return [(held.source, held.confidence) for held in simulation.minds().why(who, "news")]


@pytest.mark.parametrize(
    ("between", "loudness", "learned"),
    [(".", 11, True), (".", 9, False), ("#", 29, False), ("#", 30, True), ("+", 17, False), ("+", 18, True)],
)
def test_sound_carries_and_walls_and_closed_doors_muffle_it(tmp_path, between, loudness, learned):
    with empty_world(drawn_pack(tmp_path, f"...{between}...", **NEWS)) as simulation:
        listener = join(simulation, 11, 0)
        simulation.submit(Face(listener, "e"), StageEvent("news", (1, 0, 0, 1), loudness=loudness))
        simulation.step(12)
        assert heard_of(simulation, listener) == [("heard", "suspects")] * learned


def test_a_door_with_someone_in_it_is_open_and_whoever_sees_an_event_is_sure(tmp_path):
    with empty_world(drawn_pack(tmp_path, "...+...", **NEWS)) as simulation:
        listener, doorman = join(simulation, 11, 0), join(simulation, 6, 1)
        simulation.submit(Face(listener, "e"), Face(doorman, "w"), StageEvent("news", (1, 0, 0, 1), loudness=10))
        simulation.step(12)
        assert heard_of(simulation, listener) == [("heard", "suspects")]
        assert heard_of(simulation, doorman) == [("direct_observation", "knows_details")]


@pytest.mark.parametrize(
    ("between", "disclosure", "overheard"), [(".", "surface", True), ("#", "surface", False), (".", "secret", False)]
)
def test_a_conversation_is_overheard_but_not_through_a_wall_or_in_a_whisper(tmp_path, between, disclosure, overheard):
    changes = one_role(("0:00", "home", "sit")) | tuned(hearing={"attention_per_mille": 1000}, gossip={"trusted": 0})
    changes |= {
        "activities": {"sit": {"chats_per_hour": 30}},
        "facts": {"news": {"salience": 100, "disclosure": disclosure}},
    }
    with Simulation(
        pack=drawn_pack(tmp_path, f"ss{between}.", {"nook": place("home", 0, 0, 2, 1, 2)}, **changes)
    ) as town:
        eavesdropper = join(town, 6, 0)
        town.submit(PlantFact(ADA, "news"))
        town.step(HOUR)
        assert heard_of(town, BEN)
        assert [(held.source, held.teller) for held in town.minds().why(eavesdropper, "news")] == [
            ("heard", ADA)
        ] * overheard
        if between == ".":
            assert {belief["subject"]: belief["company"] for belief in town.character(ADA)["belief"]}[BEN] == ADA


SHOP = """
    #######
    #.....#
    #.....#
    ###+###
    .......
    .......
"""


@pytest.fixture
def street(tmp_path):
    with empty_world(drawn_pack(tmp_path, SHOP, {"shop": place("work", 1, 1, 5, 2)}, **tuned(sight=ALL_ROUND))) as town:
        yield town, join(town, 0, 9), join(town, 6, 9)


def belief(simulation, who, subject):
    return next(row for row in simulation.character(who)["belief"] if row["subject"] == subject)


def test_seen_going_in_and_not_coming_out_means_inside_for_as_long_as_the_door_is_watched(street):
    town, watcher, shopper = street
    walk(town, shopper, "n n n n n n w w w")
    town.step(2 * HOUR)
    held = belief(town, watcher, shopper)
    assert (held["source"], held["place"], held["observed"]) == ("inferred", 1_000_001, town.tick)
    chain = town.minds().why(watcher, f"whereabouts:{shopper}")[0].chain
    assert [hop[:2] for hop in chain] == [(watcher, "inferred"), (watcher, "direct_observation")]
    walk(town, shopper, "e e e s s s s s s")
    assert (belief(town, watcher, shopper)["source"], belief(town, watcher, shopper)["place"]) == (
        "direct_observation",
        1_000_000,
    )


def test_someone_who_walks_off_down_the_street_is_not_inferred_to_be_anywhere(tmp_path):
    with empty_world(
        drawn_pack(tmp_path, "." * 30, {"far": place("work", 25, 0, 5, 1)}, **tuned(sight=ALL_ROUND))
    ) as town:
        watcher, walker = join(town, 0, 0), join(town, 20, 0)
        walk(town, walker, "e " * 35)
        assert (belief(town, watcher, walker)["source"], belief(town, watcher, walker)["place"]) == (
            "direct_observation",
            1_000_000,
        )


GALLERY = "s" + "." * 28 + "s " + "." * 30
ROOMS = {
    "gallery": place("home", 0, 0, 30, 1, residents=2),
    "yard": place("work", 0, 1, 2, 1),
    "bar": place("social", 14, 1, 2, 1),
    "porch": place("work", 28, 1, 2, 1),
}
YARD, BAR, PORCH = 1_000_002, 1_000_003, 1_000_004


def gallery(folder, dishonesty, sight_tiles):
    """Ben sits at the west end by the yard, and Ada at the east end by the porch."""
    sight = {"range_tiles": sight_tiles, "all_round_tiles": sight_tiles}
    changes = one_role(("0:00", "home", "sit")) | tuned(sight=sight, gossip={"whereabouts_per_mille": 1000})
    changes |= {
        "activities": {"sit": {"chats_per_hour": 60}},
        "cast": {"ben": {"resident": BEN, "dishonesty": dishonesty}},
    }
    return Simulation(pack=drawn_pack(folder, GALLERY, ROOMS, **changes))


def test_told_one_place_and_seeing_another_keeps_both_and_blames_the_teller(tmp_path):
    with gallery(tmp_path, 100, 80) as town:
        stranger = join(town, 1, 3)
        town.step(HOUR // 4)
        held = {
            (one.value, one.state, one.chain[-1].source) for one in town.minds().why(ADA, f"whereabouts:{stranger}")
        }
        assert held == {(YARD, "contradicted", "direct_observation"), (BAR, "contradicted", "lie")}
        ada = town.character(ADA)
        assert ada["bond"][0]["trust"] < 0 and (ada["thought"][0]["who"], ada["thought"][0]["about"]) == (BEN, stranger)


def test_someone_who_has_moved_on_since_makes_no_liar_and_the_history_knows_where_they_were(tmp_path):
    with gallery(tmp_path, 0, 10) as town:
        stranger = join(town, 1, 3)
        town.step(HOUR // 4)
        assert (belief(town, ADA, stranger)["source"], belief(town, ADA, stranger)["place"]) == ("told_by", YARD)
        earlier = town.tick - 20
        walk(town, stranger, "e " * 57)
        town.step(HOUR // 4)
        minds = town.minds()
        assert {one.state for one in minds.why(ADA, f"whereabouts:{stranger}")} == {"active"}
        assert not town.character(ADA)["thought"]
        assert minds.where_was(ADA, stranger, town.tick)[2:6] == (PORCH, "direct", "active", "direct_observation")
        assert (minds.where_was(ADA, stranger, earlier).value, minds.where_was(BEN, stranger, 50).value) == (YARD, YARD)
        assert minds.where_was(ADA, 77, earlier) is None
