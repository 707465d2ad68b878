"""A game engine moves the bodies, through the library."""

from itertools import pairwise

import pytest
from manor import until
from towns import tile_of

from reachsim.api import (
    BadInputError,
    HandBack,
    Move,
    Relocate,
    RelocateAll,
    Restore,
    SetBudgets,
    SetTile,
    Simulation,
    replay,
)
from reachsim.game.combat import Hurt
from reachsim.game.movement import Arrive, GiveUp
from reachsim.game.occurrences import Occur
from reachsim.game.questions import Question
from reachsim.game.witnesses import Noise

TILES = """
    ###########.........
    #b.b#.s.s.#.........
    #...#.....#....d.d..
    ##+####+###.........
    ....................
    ....................
"""
LEVEL = {
    "tiles": TILES.split(),
    "places": {
        "cottage": {"kind": "home", "x": 1, "y": 1, "width": 3, "height": 2, "residents": 2},
        "inn": {"kind": "social", "x": 5, "y": 1, "width": 5, "height": 2},
        "yard": {"kind": "work", "x": 14, "y": 1, "width": 5, "height": 3, "building": "office"},
    },
}
ANN, BEN = 1_000_001, 1_000_002
STREET = 10


@pytest.fixture
def world():
    with Simulation(level=LEVEL) as simulation:
        simulation.step(10)
        yield simulation


def codes(world, *inputs, ticks=1):
    world.submit(*inputs)
    return [refusal.code for refusal in world.step(ticks)]


def goal_of(world, who):
    return next(goal for goal in world.host_view().update()["goals"] if goal["entity_id"] == who)


def test_someone_who_is_driven_stays_put_and_walks_on_from_there_once_handed_back(world):
    assert codes(world, Relocate(ANN, (30, STREET), "w"), ticks=100) == []
    assert tile_of(world, ANN) == (30, STREET) and "at" in goal_of(world, ANN)
    assert codes(world, HandBack(ANN), HandBack(ANN)) == ["not_driven"]
    path = [(30, STREET), *((world.step(), tile_of(world, ANN))[1] for _ in range(30))]
    assert len({*path}) > 3
    assert all(abs(a[0] - b[0]) <= 1 and abs(a[1] - b[1]) <= 1 for a, b in pairwise(path))


def test_each_bad_row_of_a_batch_is_refused_by_itself(world):
    rows = [(ANN, 0, 0), (ANN, 500, 2), (ANN, 1 << 40, 2), (77, 4, STREET), (-5, 4, STREET), (BEN, 4, STREET)]
    world.submit(RelocateAll(rows))
    refused = [(one.code, tuple(one.input.array[0, :3].tolist())) for one in world.step()]
    assert refused == list(zip(["solid", "off_map", "off_map", "nobody", "nobody"], rows, strict=False))
    assert tile_of(world, BEN) == (4, STREET) and not world.character(ANN)["control"]["driven"]
    for bad in [(ANN, 1.5, 2)], [(ANN, 1)], [(ANN, 1, 2), (BEN, 1, 2, 0)], "ab":
        with pytest.raises(BadInputError):
            RelocateAll(bad)


def test_they_settle_on_arriving_and_ask_again_later_if_there_was_no_way(world):
    world.submit(Relocate(ANN, (20, STREET)))
    world.step(12)
    assert codes(world, Arrive(ANN), Arrive(BEN)) == ["out_of_reach", "not_driven"]
    assert codes(world, GiveUp(ANN), ticks=3) == [] and "at" not in goal_of(world, ANN)
    until(world, lambda: "at" in goal_of(world, ANN), 60)
    for _ in range(3):  # the place, and then a spot in it
        x, y, *_ = goal_of(world, ANN)["at"]
        assert codes(world, Relocate(ANN, (x + 1, y)), Arrive(ANN), ticks=4) == []
    assert world.character(ANN)["body"]["activity"] == goal_of(world, ANN)["activity"]


def test_the_host_is_told_whom_to_give_a_body_and_whom_to_take_away(world):
    view = world.host_view()
    first = view.update()
    assert first["full"] and [one["entity_id"] for one in first["spawn"]] == [ANN, BEN]
    assert first["spawn"][0]["name"] == world.minds().name(ANN) and not view.update()["spawn"]
    world.submit(Relocate(ANN, (30, STREET)), SetBudgets(active=0))
    updates = [(world.step(), view.update())[1] for _ in range(10)]
    assert sorted(who for one in updates for who in one["despawn"]) == [ANN, BEN]
    assert ANN not in [row[0] for one in updates for row in one["moves"]]
    assert world.character(ANN)["presence"]["tier"] == "active", "until it is handed back"
    assert codes(world, HandBack(ANN), ticks=10) == [] and world.tiers.active == 0 and not view.update()["spawn"]
    assert codes(world, Relocate(BEN, (8, STREET))) == [] and tile_of(world, BEN) == (8, STREET)
    assert codes(world, SetBudgets(active=5), Restore(BEN), ticks=20) == []
    assert {one["entity_id"] for one in view.update()["spawn"]} == {ANN, BEN}
    assert not world.character(BEN)["control"]["driven"]


def test_a_crime_that_the_host_reports_is_witnessed_by_whoever_its_positions_let_see_it(world):
    thief = world.join((20, STREET))
    world.step()
    world.submit(Relocate(ANN, (26, STREET), "w"), Relocate(BEN, (4, 4), "n"), Relocate(thief, (22, STREET)))
    world.step(25)
    assert codes(world, Move(thief, "e"), Occur("theft", thief, thing="purse"), ticks=12) == ["driven"]
    (theft,) = world.minds().history(kind="theft")
    assert {claim.npc for claim in world.minds().claims(theft.id)} == {thief, ANN}
    assert any("stole the purse" in line for line in world.brief(ANN, thief)["would_tell"])
    view = world.host_view()
    world.submit(Question(thief, ANN, "news"))
    speech = [line for _ in range(15) for line in (world.step(), view.update())[1]["speech"]]
    assert {(thief, ANN), (ANN, thief)} >= {(line["speaker"], line["listener"]) for line in speech}
    assert any("stole the purse" in line["text"] for line in speech)


def test_damage_hurts_and_is_an_assault_only_if_someone_dealt_it(world):
    world.submit(Relocate(ANN, (26, STREET)), Relocate(BEN, (27, STREET)))
    assert codes(world, Hurt(ANN, 10), Hurt(99, 1), ticks=3) == ["nobody"]
    assert world.character(ANN)["health"]["harm"] == 10 and not world.minds().history(kind="assault")
    view = world.host_view()
    assert codes(world, Hurt(ANN, 500, BEN, lethal=True)) == []
    assert {"event": "blows", "attacker": BEN, "target": ANN, "landed": True} in view.update()["events"]
    world.step(3)
    assert [(one.kind, one.actor) for one in world.minds().history() if one.crime] == [
        ("assault", BEN),
        ("killing", BEN),
    ]


def test_a_noise_turns_heads_and_reaches_players_and_teaches_nothing(world):
    player = world.join((36, STREET))
    world.submit(Relocate(ANN, (30, STREET), "e"))
    world.step(2)
    observer = world.observer(player)
    assert codes(world, Noise((20, STREET), 30)) == []
    assert world.character(ANN)["body"]["facing"] == "w"
    assert {"kind": "event", "direction": "w", "near": False} in observer.look()["sounds"]
    assert "learned" not in (world.step(12), observer.look())[1]


def test_a_changed_tile_changes_sight_and_routes_and_is_saved(world, tmp_path):
    before = world.map()
    assert codes(world, SetTile((9, 3), "."), SetTile((900, 3), "."), SetTile((5, 7), "#")) == ["off_map"]
    with pytest.raises(BadInputError, match="lava"):
        world.submit(SetTile((9, 3), "lava"))
    assert not before.in_line_of_sight((6, 3), (12, 3)) and world.map().in_line_of_sight((6, 3), (12, 3))
    assert (8, 3) in world.map().path((4, 4), (4, STREET)) or (9, 3) in world.map().path((4, 4), (4, STREET))
    with Simulation(load=world.save(tmp_path / "hole.sav").result()) as loaded:
        assert (loaded.map().cost == world.map().cost).all()
        assert loaded.step(200) == world.step(200) and loaded.hash == world.hash


def test_a_mistake_in_a_level_is_named():
    with pytest.raises(BadInputError, match=r"level.*cottage"):
        Simulation(level=LEVEL | {"tiles": [".."]})


def test_a_batch_builds_one_far_district_at_most():
    with Simulation(saved=0, background=100, active=10) as town:
        town.step(5)
        people = town.table("me", "active")["id"].tolist()[:3]
        rows = [(who, 256 + 512 * (9 + number), 256) for number, who in enumerate(people)]
        assert codes(town, RelocateAll(rows), ticks=12) == ["not_built"] * 2
        assert tile_of(town, people[0]) == rows[0][1:]


@pytest.mark.long
def test_a_driven_game_replays_on_any_number_of_workers(tmp_path):
    with Simulation(level=LEVEL, game=tmp_path / "game") as world:
        world.step(10)
        for tick in range(120):
            extra = {20: SetTile((9, 3), "."), 30: Occur("theft", ANN, BEN), 40: Hurt(BEN, 5, ANN), 50: GiveUp(ANN)}
            world.submit(RelocateAll([(ANN, tick % 40, STREET)]), *[extra[tick]] if tick in extra else [])
            assert world.step() == []
        end = world.hash
    for workers in 0, 3:
        again = replay(tmp_path / "game", workers=workers)
        assert (again.tick, again.hash, again.diverged_at) == (130, end, None)
