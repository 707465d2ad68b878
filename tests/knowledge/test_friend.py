"""A friend says one thing and the player sees another, in either order."""

import pytest
from towns import HOUR, drawn_pack, join, location, one_role, place, tuned, walk

from reachsim.api import Act, Confidence, Move, Simulation, Source, StageEvent
from reachsim.api.testing import Sandbox

FRIEND = 1_000_001
GALLERY = "....s" + "." * 25 + " " + "." * 30
ROOMS = {
    "gallery": place("home", 0, 0, 30, 1, residents=1),
    "yard": place("work", 0, 1, 2, 1),
    "bar": place("social", 14, 1, 2, 1),
    "porch": place("work", 28, 1, 2, 1),
}
YARD, BAR, PORCH = 1_000_002, 1_000_003, 1_000_004


def gallery(folder, dishonesty, active=100, **facts):
    """The friend sits in sight of the yard. From just east of them, it is too far to see."""
    sight = {"range_tiles": 10, "all_round_tiles": 10}
    changes = one_role(("0:00", "home", "sit")) | tuned(sight=sight, gossip={"whereabouts_per_mille": 1000})
    changes |= {"activities": {"sit": {"chats_per_hour": 0}}, "facts": facts}
    changes |= {"cast": {"friend": {"resident": FRIEND, "dishonesty": dishonesty}}}
    return Simulation(pack=drawn_pack(folder, GALLERY, ROOMS, **changes), active=active)


def watching(town, observer, ticks):
    """The monologue of these ticks."""
    lines = []
    for _ in range(ticks):
        assert town.step() == []
        lines += [line["text"] for line in observer.look().get("lines", []) if line["kind"] == "monologue"]
    return lines


def stroll(town, player, observer, direction, tiles):
    lines = []
    for _ in range(tiles):
        town.submit(Move(player, direction))
        lines += watching(town, observer, 3)
    return lines + watching(town, observer, 12)


def chat(town, player, observer):
    town.submit(Act(player, "talk", FRIEND))
    return watching(town, observer, 30)


def held(town, player, fact):
    return {(one.value, one.state, one.source) for one in town.minds().why(player, fact)}


def suspects_the_friend(town, player):
    return any(bond["other"] == FRIEND and bond["regard"] != "ordinary" for bond in town.character(player)["bond"])


@pytest.mark.parametrize("order", ["told first", "seen first"])
def test_a_lie_about_where_someone_is_comes_out_in_either_order(tmp_path, order):
    with gallery(tmp_path, 100) as town:
        stranger = join(town, 1, 3)
        town.step(HOUR // 4)
        player = join(town, 13 if order == "told first" else 10, 2)
        observer = town.observer(player)
        lines = watching(town, observer, 10) + chat(town, player, observer)
        if order == "told first":
            assert held(town, player, f"whereabouts:{stranger}") == {(BAR, "active", "told_by")}
            assert not lines and not suspects_the_friend(town, player)
            lines = watching(town, observer, HOUR // 2) + stroll(town, player, observer, "w", 4)
        assert held(town, player, f"whereabouts:{stranger}") == {
            (YARD, "contradicted", "direct_observation"),
            (BAR, "contradicted", "told_by"),
        }
        assert len(lines) == 1 and "doesn't square" in lines[0]
        assert suspects_the_friend(town, player)


@pytest.mark.parametrize("order", ["told first", "seen first"])
@pytest.mark.parametrize("dishonesty", [100, 0])
def test_a_lie_about_a_fact_comes_out_in_either_order_and_the_truth_raises_nothing(tmp_path, order, dishonesty):
    with gallery(tmp_path, dishonesty, news={"known_by": ["friend"], "salience": 100}) as town:
        player = join(town, 13, 2)
        observer = town.observer(player)
        lines = watching(town, observer, 10)
        lines += chat(town, player, observer) if order == "told first" else []
        town.submit(StageEvent("news", (22, 2, 0, 1)))
        lines += watching(town, observer, 20)
        lines += chat(town, player, observer) if order == "seen first" else []
        both = {("true", "contradicted", "direct_observation"), ("false", "contradicted", "told_by")}
        assert held(town, player, "news") == (both if dishonesty else {("true", "active", "direct_observation")})
        assert len(lines) == suspects_the_friend(town, player) == bool(dishonesty)


@pytest.mark.parametrize("minutes", [0, 30, 180])
def test_someone_who_has_moved_on_makes_no_liar_however_long_they_have_been_there(tmp_path, minutes):
    with gallery(tmp_path, 0) as town:
        stranger = join(town, 1, 3)
        town.step(HOUR // 4)
        player = join(town, 13, 2)
        observer = town.observer(player)
        town.step(10)
        chat(town, player, observer)
        assert held(town, player, f"whereabouts:{stranger}") == {(YARD, "active", "told_by")}
        walk(town, stranger, "e " * 57)
        town.step(10 * minutes)
        assert not stroll(town, player, observer, "e", 40)
        beliefs = held(town, player, f"whereabouts:{stranger}")
        assert (PORCH, "active", "direct_observation") in beliefs
        assert {state for _, state, _ in beliefs} == {"active"} and not suspects_the_friend(town, player)


@pytest.mark.parametrize(("minutes", "seems"), [(3, 0), (32, 30), (34, 30), (200, 120)])
def test_a_stay_shows_only_roughly_and_counts_while_nobody_is_near(tmp_path, minutes, seems):
    with gallery(tmp_path, 0, active=0) as town:
        town.step(10 * minutes)
        assert town.tiers[0] == 0
        player = join(town, 13, 2)
        town.step(3)
        assert [(one["subject"], one["settled_ticks"]) for one in town.character(player)["belief"]] == [
            (FRIEND, 10 * seems)
        ]


def told(subject, place, tick):
    return {
        "subject": subject,
        "place": place,
        "observed": tick,
        "learned": tick,
        "teller": 9,
        "source": Source.TOLD_BY,
    }


@pytest.mark.parametrize(("said_of_tick", "refuted"), [(50, False), (200, True)], ids=["before", "during"])
def test_a_claim_about_another_map_is_refuted_only_by_a_stay_that_covers_it(said_of_tick, refuted):
    inn = location("..", inn=place("social", 0, 0, 2, 1))
    box = Sandbox("sight", pack={"locations": {"inn": inn}})
    box.minutes(10)
    stranger = box.add("work")
    box.minutes(20)
    watcher = box.add((10, 0), sighting=[told(stranger, box.place("inn"), said_of_tick)])
    box.step()
    assert box.get(watcher, "belief")[0].confidence == Confidence.DIRECT
    assert bool(box.get(watcher, "sighting")[0].belied) == refuted


@pytest.mark.parametrize(("minutes", "kept"), [(30, True), (180, False)])
def test_a_recent_claim_is_not_crowded_out_by_sightings_and_an_old_one_is(minutes, kept):
    box = Sandbox("sight")
    box.minutes(minutes)
    work, walker = box.place("work"), box.add("home")
    crowd = [{"subject": 100 + n, "place": work, "observed": box.tick, "learned": box.tick} for n in range(19)]
    last_seen = [{"subject": walker, "place": work, "observed": box.tick}]
    watcher = box.add((2, 0), sighting=[told(77, work, 1), *crowd], belief=last_seen)
    box.step()
    subjects = [row.subject for row in box.get(watcher, "sighting")]
    assert walker in subjects and (77 in subjects) == kept
