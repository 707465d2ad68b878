"""Stances, the ground underfoot, and ways of perceiving."""

import pytest
from manor import hall, manor, spot
from seats import Seat
from towns import tile_of

from reachsim.api import Act, BadInputError, Direct, Face, Move, PlantFact, StageEvent, Stance, Walk

STANCES = ["sprint", "walk", "sneak", "crawl"]


def approach(world, stance, row, noticed):
    """How far away someone is, who comes along a row from the east, when a watcher first notices them."""
    watcher, comer = Seat(world, 0, row), Seat(world, 30, row)
    watcher.do(Face, noticed, ticks=3)
    comer.do(Stance, stance, ticks=3)
    while True:
        world.submit(Move(comer.id, "w"))
        world.step()
        seen = watcher.look()
        if seen.get("sounds") if noticed == "w" else comer.id in watcher.world.entities:
            return tile_of(world, comer.id)[0]
        if tile_of(world, comer.id)[0] == 1:
            return 0


def test_a_step_takes_one_tick_at_a_sprint_two_walking_four_sneaking_and_seven_crawling(tmp_path):
    with manor(tmp_path, hall(20, 8)) as world:
        racers = [Seat(world, 1, 4 * lane + 1) for lane in range(4)]
        world.submit(*(Stance(racer.id, stance) for racer, stance in zip(racers, STANCES, strict=True)))
        world.step(3)
        for _ in range(28):
            world.submit(*(Move(racer.id, "e") for racer in racers))
            world.step()
        assert [tile_of(world, racer.id)[0] - 1 for racer in racers] == [28, 14, 7, 4]
        assert racers[3].look()["you"]["posture"] == "prone"
        with pytest.raises(BadInputError, match=r"no stance 'snek'.*sneak"):
            world.submit(Stance(racers[0].id, "snek"))


@pytest.mark.parametrize(
    ("ground", "stance", "seen", "heard"),
    [
        (".", "sprint", 24, 20),
        (".", "walk", 24, 8),
        (".", "sneak", 12, 0),
        ("m", "walk", 24, 12),
        ("g", "walk", 14, 10),
    ],
)
def test_stance_and_ground_decide_from_how_far_someone_is_seen_and_heard(tmp_path, ground, stance, seen, heard):
    with manor(tmp_path, " ".join([ground * 16, "#" * 16, ground * 16])) as world:
        assert (approach(world, stance, 0, "e"), approach(world, stance, 5, "w")) == (seen, heard)


def test_an_npc_looks_round_at_footsteps_and_so_sees_a_walker_but_not_someone_who_sneaks(tmp_path):
    def is_noticed(stance):
        with manor(tmp_path, hall(12, 1), tuning={"stealth": {"glance_per_mille": 1000}}) as world:
            npc, prowler = world.spawn(spot(14, 0)), Seat(world, 0, 0)
            world.submit(Direct(npc, spot(20, 0), "stand"))
            prowler.do(Stance, stance, ticks=40)
            prowler.do(Face, "e", ticks=3)
            prowler.do(Walk, spot(14, 0), ticks=70)
            return any(belief.confidence == "direct" for belief in world.minds().beliefs(npc))

    assert is_noticed("walk") and not is_noticed("sneak")


def test_a_sprinter_has_no_verbs_and_what_they_pass_strikes_them_afterwards(tmp_path):
    monologue = {"odd": {"knows": "plot", "says": "That is odd.", "anomaly": True}}
    with manor(tmp_path, hall(6, 2), monologue=monologue) as world:
        runner, walker = Seat(world, 2, 1), Seat(world, 4, 1)
        runner.do(Stance, "sprint", ticks=2)
        assert walker.look() and "talk" in walker.world.verbs and not runner.world.verbs
        assert runner.do(Act, "talk", walker.id) == ["heedless"]
        world.submit(StageEvent("plot", spot(3, 1)))
        when = {}
        for tick in range(40):
            world.step()
            for seat in runner, walker:
                when |= {(seat.id, line["text"]): tick for line in seat.look().get("lines", [])}
        late = when[runner.id, "That is odd."]
        assert when[walker.id, "That is odd."] + 10 < late == when[runner.id, "Wait. Did I see that right?"]
        runner.do(Stance, "walk", ticks=2)
        assert "talk" in runner.world.verbs


def test_a_sprinter_thinks_less(tmp_path):
    facts = {f"fact-{number}": {} for number in range(24)}
    monologue = {key: {"knows": key, "says": key} for key in facts}
    with manor(tmp_path, "..#..", facts=facts, monologue=monologue) as world:
        runner, walker = Seat(world, 1, 1), Seat(world, 8, 1)
        runner.do(Stance, "sprint")
        for fact in facts:
            world.submit(PlantFact(runner.id, fact), PlantFact(walker.id, fact))
            for _ in range(12):
                runner.do()
                walker.look()
        assert 2 < len(runner.thoughts()) < 16 and len(walker.thoughts()) == 24


def test_heat_shows_where_someone_is_through_one_wall_and_nothing_else_of_them(tmp_path):
    with manor(tmp_path, "..#.#.. ..#.#..") as world:
        seer, plain = Seat(world, 2, 1, start="seer"), Seat(world, 2, 2, start="newcomer")
        near, _ = Seat(world, 7, 1, name="Near"), Seat(world, 10, 1)
        seer.do(ticks=12)
        assert seer.world.traces == [{"x": 7, "y": 1, "z": 0, "sense": "heat"}] and "traces" not in plain.look()
        assert list(seer.world.entities) == [plain.id] and (7, 1, 0) not in seer.world.tiles
        assert near.id not in seer.world.last_known and seer.do(Act, "talk", near.id) == ["unseen"]
        assert seer.world.sheet["senses"] == ["heat"]


def test_a_wider_cone_shows_people_and_tiles_to_the_side_and_no_further_than_its_own_range(tmp_path):
    with manor(tmp_path, hall(4, 12)) as world:
        sentry, plain = Seat(world, 2, 0, start="sentry"), Seat(world, 3, 0, start="newcomer")
        near, _ = Seat(world, 2, 10), Seat(world, 2, 20)
        for seat in sentry, plain:
            seat.do(Face, "e", ticks=3)
        assert set(sentry.world.entities) == {plain.id, near.id} and list(plain.world.entities) == [sentry.id]
        assert (2, 12) in sentry.world.visible - plain.world.visible and (2, 18) not in sentry.world.visible


def test_an_appearance_is_chosen_at_joining_checked_against_the_pack_and_seen_by_others(tmp_path):
    with manor(tmp_path, hall(3, 1)) as world:
        chosen = Seat(world, 1, 1, start="newcomer", appearance={"hair": "red", "coat": "teal"})
        seen = Seat(world, 3, 1).world.entities[chosen.id]["appearance"]
        assert (seen["hair"], seen["coat"]) == ("red", "teal") and seen["build"] in world.appearance["build"]
        for wrong, message in ({"hair": "blue"}, "no hair 'blue'"), ({"hiar": "red"}, "no trait 'hiar'.*hair"):
            with pytest.raises(BadInputError, match=message):
                world.join(appearance=wrong)
