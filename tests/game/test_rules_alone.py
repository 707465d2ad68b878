"""One rule or feature at a time, on a few hand-made characters in a `Sandbox`."""

import pytest

from reachsim.api import (
    TOLD,
    Act,
    Confidence,
    Direction,
    Move,
    PlaceKind,
    PlantFact,
    Source,
    Stance,
    When,
    position_of,
)
from reachsim.api.testing import Sandbox
from reachsim.game.combat import Aim, Condition, Incite
from reachsim.game.errands import Accusation
from reachsim.game.relationships import Answer, Hail

RUMOUR = {"facts": {"ghost": {"text": "The mill is haunted"}}}


def test_a_step_takes_two_ticks_and_nobody_walks_through_a_player():
    room = Sandbox("movement")
    ada, _ = room.add((0, 10), player=True), room.add((2, 10), player=True)
    codes = []
    for _ in range(2):
        room.submit(Move(ada, "e"))
        codes += [refusal.code for refusal in room.step(2)]
    assert (position_of(room.get(ada, "body").at).x, codes) == (1, ["blocked"])


@pytest.mark.parametrize(
    ("facing", "stance", "seen"), [("E", "walk", True), ("W", "walk", False), ("E", "sneak", False)]
)
def test_someone_far_off_is_seen_only_ahead_and_not_if_they_sneak(facing, stance, seen):
    room = Sandbox("sight", "stealth")
    watcher, far = room.add((0, 10), body={"facing": Direction[facing]}), room.add((20, 10), player=True)
    room.submit(Stance(far, stance))
    room.step()
    assert [belief.subject for belief in room.get(watcher, "belief")] == [far] * seen


def test_details_fade_after_an_hour_but_the_sighting_stays():
    room = Sandbox("forgetting")
    ada = room.add(belief=[{"subject": 7, "confidence": Confidence.KNOWS_DETAILS}])
    confidences = []
    for minutes in 59, 1:
        room.minutes(minutes)
        confidences += [belief.confidence for belief in room.get(ada, "belief")]
    assert confidences == [Confidence.KNOWS_DETAILS, Confidence.KNOWS_OF]


def test_a_frozen_mood_is_half_way_back_to_temperament_after_its_settling_time():
    room = Sandbox("mood")
    ada = room.add(background=True, person={"temperament": 1000}, mood={"value": -3000})
    room.run(When.THAW, after_minutes=400)
    assert room.get(ada, "mood").value == -1000


def test_a_shift_spent_at_home_costs_standing_and_the_last_of_it_costs_the_job():
    room = Sandbox("job")
    plan, job = {"called_for": PlaceKind.WORK, "began": 1}, {"workplace": room.place("work"), "employed": 1}
    steady, shaky = (room.add("home", plan=plan, job=job | {"standing": standing}) for standing in (0, -5000))
    room.minutes(5)
    for who in steady, shaky:
        room.set(who, plan={"called_for": PlaceKind.HOME, "began": 2})
    room.minutes()
    jobs = [room.get(who, "job") for who in (steady, shaky)]
    assert [(job.standing, job.employed) for job in jobs] == [(-2500, 1), (-7500, 0)]


def test_a_schedule_sends_someone_home_and_they_get_there_without_tiles():
    room = Sandbox("schedule", "travel")
    ada = room.add("social", background=True, person={"home": (home := room.place("home")), "role": 0})
    room.minutes(10)
    assert room.get(ada, "plan").place == room.get(ada, "whereabouts").place == home


def test_a_hail_is_answered_and_begins_a_relationship():
    room = Sandbox("relationships")
    ada, bob = room.add("social"), room.add("social")
    room.send(Hail, ada, bob, place=room.place("social"))
    room.minutes(2)
    assert room.sent(Answer) == [(bob, ada)]
    assert [[(bond.other, bond.talks) for bond in room.get(who, "bond")] for who in (ada, bob)] == [
        [(bob, 1)],
        [(ada, 1)],
    ]


def test_someone_who_is_hailed_tells_what_they_know_and_is_remembered_as_its_source():
    room = Sandbox("gossip", pack=RUMOUR)
    ada, bob = room.add("social", background=True), room.add("social", background=True)
    room.submit(PlantFact(bob, "ghost"))
    room.step()
    room.send(Hail, ada, bob)
    room.minutes(2)
    assert [letter.recipient for letter in room.letters if letter.kind == TOLD and letter.recipient > 0] == [ada]
    assert [(held.teller, held.source) for held in room.get(ada, "fact_belief")] == [(bob, Source.TOLD_BY)]


def test_being_accused_of_lying_hurts_and_frightens():
    room = Sandbox("lies")
    accuser, liar = room.add(), room.add()
    room.send(Accusation, accuser, liar)
    room.minutes()
    ((other, affinity, fear),) = ((bond.other, bond.affinity, bond.fear) for bond in room.get(liar, "bond"))
    assert (other, affinity, fear, room.get(liar, "mood").value) == (accuser, -900, 1500, -900)


def test_a_gift_changes_hands_and_earns_affinity():
    room = Sandbox("inventory", pack={"items": {"ring": {"worth": 10}}})
    ada, bob = room.add((0, 10), player=True, item=[{"item": 1, "count": 1}]), room.add((1, 10))
    room.submit(Act(ada, "give", bob, item="ring"))
    assert room.step(10) == []
    assert (room.get(ada, "item"), [held.count for held in room.get(bob, "item")]) == ([], [1])
    assert [(bond.other, bond.affinity) for bond in room.get(bob, "bond")] == [(ada, 200)]


def test_a_fight_without_tiles_goes_on_until_one_is_down():
    room = Sandbox("combat")
    ada, bob = room.add("social", background=True), room.add("social", background=True)
    room.submit(Incite(ada, bob))
    room.step()
    room.minutes()
    assert (room.get(ada, "alarm").aim, room.get(ada, "alarm").foe) == (Aim.FIGHT, bob)
    room.minutes(14)
    assert Condition.DOWN in [room.get(who, "health").condition for who in (ada, bob)]
