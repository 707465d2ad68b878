"""A liar keeps to one story, and knows it when it comes back."""

import pytest
from towns import HOUR, drawn_pack, empty_world, join, one_role, place, tuned

from reachsim.api import TOLD, Act, BeliefState, Confidence, PlantFact, Simulation, StageEvent
from reachsim.api.testing import Sandbox
from reachsim.game.relationships import Hail

ADA = 1_000_001
STRANGER = 77
STREET = 10, 10
ROOM = " ".join(["." * 6] * 6)
NEWS = {"news": {"values": ["dawn", "noon", "dusk"], "salience": 100}}
both_tiers = pytest.mark.parametrize("background", [False, True], ids=["active", "background"])


def parlour(folder, background, dishonesty):
    """Eight people who talk all day. Only Ada knows the news."""
    changes = one_role(("0:00", "home", "mingle")) | tuned(relationships={"chemistry": 0})
    changes |= {"facts": {"news": NEWS["news"] | {"known_by": ["ada"]}}}
    changes |= {"cast": {"ada": {"resident": ADA, "dishonesty": dishonesty}}}
    changes |= {"activities": {"mingle": {"chats_per_hour": 30, "mood_per_hour": 3000}}}
    pack = drawn_pack(folder, ROOM, {"room": place("home", 0, 0, 6, 6, residents=8)}, **changes)
    return Simulation(pack=pack, active=0 if background else 100)


def tellings(town, ticks):
    return [told for _ in range(ticks) if town.step() == [] for told in town.minds().tellings() if told.fact == "news"]


@both_tiers
def test_a_liar_who_hears_their_lie_back_neither_takes_it_in_nor_blames_the_dupe(tmp_path, background):
    with parlour(tmp_path, background, 100) as town:
        assert any(told.listener == ADA and told.value != "dawn" for told in tellings(town, HOUR))
        assert [(one.value, one.state) for one in town.minds().why(ADA, "news")] == [("dawn", "active")]
        ada = town.character(ADA)
        assert not ada["thought"] and {bond["regard"] for bond in ada["bond"]} == {"ordinary"}


@both_tiers
def test_someone_who_has_lied_once_tells_the_same_lie_even_after_seeing_the_truth_again(tmp_path, background):
    with parlour(tmp_path, background, 30) as town:
        said = tellings(town, HOUR // 2)
        town.submit(StageEvent("news", (6, 6, 0, 1)), PlantFact(ADA, "news"))
        said += tellings(town, HOUR // 2)
    hers = [told.value for told in said if told.speaker == ADA and not told.overheard]
    first_lie = next(number for number, value in enumerate(hers) if value != "dawn")
    assert len(hers[first_lie:]) > 8 and len(set(hers[first_lie:])) == 1


def test_a_player_knows_their_own_lie_and_still_catches_someone_elses(tmp_path):
    with empty_world(drawn_pack(tmp_path, ROOM, facts=NEWS, **tuned(sight={"all_round_tiles": 24}))) as town:
        liar, dupe = join(town, 2, 2), join(town, 4, 2)

        def do(*inputs):
            town.submit(*inputs)
            assert town.step(15) == []

        do(PlantFact(liar, "news"))
        do(Act(liar, "lie", dupe, fact="news", value="noon"))
        do(Act(dupe, "tell", liar, fact="news"))
        assert [(one.value, one.state) for one in town.minds().why(liar, "news")] == [("dawn", "active")]
        assert not town.character(liar)["thought"]
        do(Act(dupe, "lie", liar, fact="news", value="dusk"))
        assert {one.value for one in town.minds().why(liar, "news") if one.state == "contradicted"} == {"dawn", "dusk"}
        assert town.character(liar)["thought"][0]["who"] == dupe


def talkers(background, **changes):
    """Three in the street, of whom the first lies and has seen the stranger at work."""
    talkative = tuned(gossip={"whereabouts_per_mille": 1000})
    box = Sandbox("gossip", "lies", pack=talkative | changes)
    box.minutes()
    seen = {"subject": STRANGER, "place": box.place("work"), "confidence": Confidence.KNOWS_DETAILS, "observed": 5}
    person = {"dishonesty": 100, "haunt": box.place("social"), "home": box.place("home")}
    liar = box.add(STREET, background=background, person=person, belief=[seen])
    return box, liar, box.add(STREET, background=background), box.add(STREET, background=background)


def hail(box, asker, teller):
    """The value that they are told."""
    box.letters.clear()
    box.send(Hail, asker, teller)
    box.minutes(2)
    (value,) = (letter.value for letter in box.letters if letter.kind == TOLD and letter.recipient == asker)
    return value


@both_tiers
def test_a_lie_about_whereabouts_is_known_again_after_two_retellings(background):
    box, liar, dupe, third = talkers(background)
    assert hail(box, dupe, liar) == hail(box, third, dupe) == hail(box, liar, third) == box.place("social")
    assert [(row.place, row.state) for row in box.get(liar, "belief")] == [(box.place("work"), BeliefState.ACTIVE)]
    assert not box.get(liar, "sighting") and not box.get(liar, "thought")


@both_tiers
def test_a_liar_keeps_to_their_story_of_where_someone_is_until_they_learn_of_a_move(background):
    box, liar, dupe, third = talkers(background)
    assert hail(box, dupe, liar) == box.place("social")
    box.set(liar, person={"dishonesty": 0})
    assert hail(box, dupe, liar) == box.place("social")
    box.minutes(30)
    moved = {"subject": STRANGER, "place": box.place("home"), "confidence": Confidence.KNOWS_OF, "observed": box.tick}
    box.set(third, belief=[moved])
    hail(box, liar, third)
    assert hail(box, dupe, liar) == box.place("home")


def test_a_story_lapses_when_the_fact_changes():
    box, liar, dupe, _ = talkers(False, facts={"news": NEWS["news"] | {"changes": True}})
    box.submit(PlantFact(liar, "news", "dawn"))
    box.step(11)
    story = hail(box, dupe, liar)
    box.set(liar, person={"dishonesty": 0})
    assert hail(box, dupe, liar) == story != 0
    box.submit(PlantFact(liar, "news", NEWS["news"]["values"][3 - story]))
    box.step(11)
    assert hail(box, dupe, liar) == 3 - story
