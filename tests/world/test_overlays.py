"""Damage, shocks and annexes."""

import numpy as np
import pytest
from towns import (
    HOUR,
    LIVES,
    SHIPPED,
    SMALL,
    believers,
    calm_pack,
    drawn_pack,
    empty_world,
    join,
    location,
    one_role,
    place,
    tile_of,
    tuned,
)

from reachsim.api import (
    BadInputError,
    Direct,
    Face,
    Job,
    Overlay,
    Person,
    SetBudgets,
    Simulation,
    Tier,
    Whereabouts,
)

HALVES = " ".join(["......#......"] * 9)
NOTICED = [name for name, kind in SHIPPED["damage"].items() if "fact" in kind]
STAGES = ["active", "aftermath", "stabilised", "reconstruction", "scar"]


def damage_pack(folder, drawing, places=None, minutes=2, **changes):
    brief = {
        name: kind | {stage: kind[stage] | {"minutes": minutes} for stage in STAGES[:4]}
        for name, kind in SHIPPED["damage"].items()
    }
    return drawn_pack(
        folder, drawing, places, damage=brief, facts={name: SHIPPED["facts"][name] for name in NOTICED}, **changes
    )


def test_an_explosion_opens_a_wall_to_sight_and_routes_at_once_and_heals_to_a_scar(tmp_path):
    with empty_world(damage_pack(tmp_path, HALVES)) as world:
        before, ways, pictures = world.map(), [], set()
        world.submit(Overlay("explosion", (12, 8, 0, 1), radius=5, intensity=100))
        for stage in STAGES:
            assert world.step() == [] and world.overlays[0].stage == stage
            area = world.map()
            ways.append((area.path((0, 8), (24, 8)) is not None, area.in_line_of_sight((0, 8), (24, 8))))
            pictures.add(area.picture().tobytes())
            world.step(20)
    assert ways == [(True, False), (True, True), (True, True), (False, True), (False, False)]
    assert (area.cost == before.cost).all() and len(pictures | {before.picture().tobytes()}) == 6


@pytest.mark.parametrize("kind", NOTICED)
def test_damage_is_known_to_who_sees_it_suspected_by_who_hears_it_and_to_nobody_else(tmp_path, kind):
    with empty_world(
        damage_pack(tmp_path, " ".join(["." * 16 + "#" + "." * 100] * 3), **tuned(hearing={"wall_tiles": 1}))
    ) as world:
        witness, neighbour, stranger = (join(world, x, 2) for x in (24, 34, 230))
        world.submit(Face(witness, "w"), Overlay(kind, (16, 2, 0, 1), radius=3, direction="w"))
        world.step(25)
        known = {who: (held.source, held.value) for who, held in believers(world, kind).items()}
    value = SHIPPED["facts"][kind]["values"][0]
    assert known == {witness: ("direct_observation", value), neighbour: ("heard", value)} and stranger not in known


def test_a_fire_spreads_and_a_collapse_falls_to_one_side(tmp_path):
    with empty_world(damage_pack(tmp_path, " ".join(["." * 40] * 20), minutes=20)) as world:
        world.submit(Overlay("fire", (20, 20, 0, 1)), Overlay("collapse", (60, 20, 0, 1), direction="s"))
        burning = []
        for _ in range(3):
            world.step(40)
            burning.append((world.map().cost[:, :40] == 0).sum())
        assert 0 < burning[0] < burning[1] < burning[2]
        assert np.nonzero(world.map().opaque[:, 40:])[0].mean() > 26


def test_someone_on_their_way_goes_round_damage_and_whoever_is_in_it_scrambles_clear(tmp_path):
    with Simulation(pack=damage_pack(tmp_path, " ".join(["." * 30] * 12), minutes=HOUR), active=5) as world:
        walker, player, trodden = world.spawn((0, 2, 0, 1)), world.join((30, 2, 0, 1)), []
        world.submit(Direct(walker, (58, 2, 0, 1)))
        world.step(20)
        world.submit(Overlay("fire", (30, 2, 0, 1), radius=2, intensity=100))
        world.submit(Overlay("collapse", (30, 0, 0, 1), radius=6, intensity=100, direction="s"))
        for _ in range(200):
            world.step()
            trodden.append(tile_of(world, walker))
        area = world.map()
        assert trodden[-1] == (58, 2) and max(y for _, y in trodden) > 8
        x, y = tile_of(world, player)
        assert area.cost[2, 30] == 0 and area.cost[y, x] > 0


@pytest.mark.parametrize("active", [4, 0])
@pytest.mark.long
def test_people_leave_a_burning_home_for_a_public_place_and_come_back_when_it_is_mended(tmp_path, active):
    places = {"flat": place("home", 0, 0, 4, 3, residents=4), "inn": place("social", 26, 0, 4, 3)}
    day = one_role(("0:00", "home", "rest"), ("9:30", "home", "sit")) | tuned()
    with Simulation(pack=damage_pack(tmp_path, " ".join(["." * 30] * 3), places, 30, **day), active=active) as world:
        world.submit(Overlay("fire", (2, 2, 0, 1)))
        for place_number in 2, 1:
            world.step(HOUR if place_number == 2 else 2 * HOUR)
            assert (world.table(Whereabouts)["place"] % 10_000).tolist() == [place_number] * 4
        assert {held.value for held in believers(world, "fire").values()} == {"at a house"}


def lives(town):
    people, jobs = town.table(Person, Tier), town.table(Job, Tier)
    return dict(
        zip(
            people["id"].tolist(),
            zip(people[["role", "faction", "means"]].tolist(), jobs["workplace"].tolist(), strict=True),
            strict=True,
        )
    )


@pytest.mark.parametrize(("shock", "changed"), [("slump", 2), ("crackdown", 1)])
def test_a_shock_changes_the_same_people_whether_they_were_live_frozen_or_not_yet_generated(tmp_path, shock, changed):
    pack, outcomes = calm_pack(tmp_path, without_features=LIVES[1:]), []  # so that no rent falls due
    for early in 400, 0:
        with Simulation(pack=pack, active=0, background=early, saved=100) as town:
            before = lives(town) if early else None
            town.submit(Overlay(shock, (256, 256), radius=90))
            town.step(12)
            town.submit(SetBudgets(background=400))
            town.step(20)
            outcomes.append((before and (before, lives(town))) or lives(town))
    (before, after), late = outcomes
    assert after.items() >= late.items()
    assert 10 < sum(before[who][0][changed] != after[who][0][changed] for who in before) < 120


def test_a_migration_replaces_people_with_others_in_the_same_homes(tmp_path):
    with Simulation(pack=calm_pack(tmp_path), active=0, background=300, saved=0) as town:
        town.submit(Overlay("resettlement", (256, 256), radius=80, intensity=50), SetBudgets(background=600))
        assert town.step(30) == []
        gone, people = town.table(Person, Tier.DEPARTED), town.table(Person)
        newcomers = people[people["id"] > 10_002_000]
        assert len(gone) > 20 and set(gone["home"]) <= set(newcomers["home"])
        assert len(gone) <= len(newcomers) <= len(gone) + len(town.cast)
        assert set(newcomers["role"]) == {1, 2} and not set(town.cast.values()) & set(gone["id"])


def test_an_annex_is_built_on_a_vacant_lot_and_people_live_there(tmp_path):
    lodge = location("##+## #b.b# #####", rooms=place("home", 1, 1, 3, 1, residents=2))
    pack = calm_pack(tmp_path, annexes={"lodge": lodge | {"district": [0, 0]}, "shed": location("#+# #.# ###")})
    with Simulation(pack=pack, active=0, background=2500, saved=0) as town:
        town.submit(Overlay("shed", (0, 0)), Overlay("shed", (0, 0)))
        assert [refusal.code for refusal in town.step(10)] == ["no_room"]
        area, (lodge, shed) = town.map(), (overlay.at for overlay in town.overlays)
        assert area.path((256, 256), (lodge.x + 4, lodge.y + 2)) and area.opaque[shed.y, shed.x]
        assert [town.character(who)["person"]["home"] for who in (10_002_001, 10_002_002)] == [
            area.places["id"][-1]
        ] * 2


@pytest.mark.parametrize(
    ("front", "drawing"),
    [("north", "#+#### #ssss# ######"), ("east", "### #s+ #s# #s# #s# ###"), ("south", "###### #ssss# ####+#")],
)
@pytest.mark.long
def test_a_drawn_inn_is_turned_to_face_its_street_and_has_its_name(tmp_path, front, drawing):
    rows = drawing.split()
    inn = location(drawing, **{"Blue Boar": place("social", 1, 1, len(rows[0]) - 2, len(rows) - 2)})
    slow = {name: {"movement_cost": 1.11} for name in ("street", "cobbles", "pavement")}  # to tell them by
    pack = calm_pack(tmp_path, palette=slow, annexes={key: inn | {"front": front, "district": [0, 0]} for key in "ab"})
    with Simulation(pack=pack, active=0, background=0, saved=0) as town:
        area = town.map()
        streets = area.cost == 111
        for room in area.places[-2:]:
            x, y, width, height = (int(room[key]) for key in ("corner_x", "corner_y", "width", "height"))
            assert town.place_name(room["id"]) == "the Blue Boar" and area.cost[y : y + height, x : x + width].all()
            ring = area.cost[y - 2 : y + height + 2 : 2, x - 2 : x + width + 2 : 2].copy()
            ring[1:-1, 1:-1] = 0
            ((south, east),) = np.argwhere(ring).tolist()
            way = np.array([(east == ring.shape[1] - 1) - (east == 0), (south == ring.shape[0] - 1) - (south == 0)])
            door = np.array([x + 2 * east - 2, y + 2 * south - 2])
            lot = min((one.at for one in town.overlays[:2]), key=lambda at: abs(at.x + 20 - x) + abs(at.y + 20 - y))
            assert (door - lot[:2] - 19) @ way == 19  # at the lot's edge
            ahead = [tuple((door + 2 * metres * way).tolist()) for metres in range(3, 12)]
            assert any(streets[south, east] for east, south in ahead) and area.path((256, 256), (x, y))


def test_townspeople_work_and_go_out_at_an_annex(tmp_path):
    rooms = {"mill": place("work", 0, 0, 20, 10), "hall": place("social", 0, 10, 20, 10)}
    annex = location(" ".join(["." * 20] * 20), **rooms) | {"front": "south", "district": [0, 0]}
    with Simulation(pack=calm_pack(tmp_path, annexes={"mill": annex}), active=0, background=2000, saved=0) as town:
        mill, hall = town.map().places["id"][-2:]
        assert mill in town.table(Job)["workplace"] and hall in town.table("venues_known")["place"]


def test_people_route_and_see_through_a_breach(tmp_path):
    with empty_world(damage_pack(tmp_path, "...#... ...#... ...#... ...#...")) as world:
        me, other = join(world, 3, 4), world.spawn((11, 4, 0, 1))
        world.submit(Face(me, "e"))
        world.step(2)
        assert world.map().path((3, 4), (11, 4)) is None and not world.observer(me).look().get("entities")
        world.submit(Overlay("breach", (6, 4, 0, 1)))
        world.step(2)
        assert [one["entity_id"] for one in world.observer(me).look()["entities"]] == [other]
        world.submit(Direct(other, (1, 1, 0, 1)))
        world.step(90)
        assert tile_of(world, other) == (1, 1)


def test_an_event_and_a_rule_can_lay_overlays(tmp_path):
    (tmp_path / "rules.py").write_text(
        "from reachsim.api import *\n"
        "class Fuse(Tuning, section='fuse'):\n    sets_off: OverlayKey\n"
        "@rule(When.WORLD, numpy=True)\n"
        "def fuse(director: Director, tuning: Fuse, now: Now):\n"
        "    if now.tick == 3: overlay(director, tuning.sets_off, 0, 1, 4)\n"
    )
    story = {"events": {"burst": {"time": "7:46", "do": [{"overlay": "flood", "at": [9, 1]}]}}, "rules": "rules.py"}
    with empty_world(damage_pack(tmp_path, HALVES, tuning={"fuse": {"sets_off": "fire"}}, **story)) as world:
        join(world, 2, 4)
        world.step(15)
        assert [(one.kind, one.at[:2], one.radius) for one in world.overlays] == [
            ("fire", (2, 4), 4),
            ("flood", (18, 2), 30),
        ]


def test_an_overlay_that_makes_no_sense_is_refused_with_the_cause():
    with Simulation(**SMALL) as town:
        for item, message in (Overlay("fier", (0, 0)), "did you mean 'fire'"), (Overlay("fire", (0, 0), 65), "1 to 64"):
            with pytest.raises(BadInputError, match=message):
                town.submit(item)
        town.submit(Overlay("fire", (0, 0, 0, 77)))
        assert "off the map" in town.step()[0].reason
