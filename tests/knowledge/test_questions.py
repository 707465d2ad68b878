"""Questions, alibis, confronting and accusing, and what the law makes of it."""

import pytest
from lane import FRIENDLY, LOVING, Lane, looks_of, said
from manor import aim_of, spot, until

from reachsim.api import Act, Aim, Direct, Take
from reachsim.game.accusations import Accuse, Confront, Show
from reachsim.game.occurrences import Occur
from reachsim.game.questions import Question, Volunteer

CAST = {
    "thief": {"home": "den", "relationships": {"barman": FRIENDLY}},
    "victim": {"home": "shop", "items": "savings"},
    "clerk": {"home": "shop", "relationships": {"thief": FRIENDLY, "victim": FRIENDLY}},
    "barman": {"home": "inn", "relationships": {"thief": FRIENDLY, "drinker": FRIENDLY}},
    "drinker": {"home": "inn", "relationships": {"barman": FRIENDLY}},
    "guard": {"home": "post", "role": "guard"},
}
NOBODY_RECOGNISED = {"least_traits": 9, "sure_traits": 9}
CERTAIN, STUBBORN = {"confess_percent": 100}, {"confess_percent": 0, "cold_percent": 0}


def robbed(folder, cast=CAST, **tuning):
    town = Lane(
        folder, cast, active=0, tuning={"diary": {"look_minutes": 1}, "recognition": NOBODY_RECOGNISED} | tuning
    )
    town.world.step(300)
    town.theft = town.stage("theft", town.thief, town.victim, town.shop, "mask")
    town.then = town.clock(town.theft.tick)
    return town


def ask(visitor, target, topic, **more):
    return visitor.do(Question(visitor.id, target, topic, **more))


def test_someone_who_was_in_background_gives_an_alibi_with_company(tmp_path):
    with robbed(tmp_path) as town:
        ada = town.visitor("inn")
        lines = ask(ada, town.barman, "alibi", time=town.then)
        ((alibi,), (company,)) = said(lines, "alibi"), said(lines, "seen")
        assert alibi["place"] == company["place"] == town.inn
        assert alibi["since"] < town.theft.tick < alibi["until"]
        assert company["person"] == town.drinker
        assert any(line["text"].startswith("I saw Drinker at the inn") for line in lines)
        assert not any(one["disputed"] for one in ada.seen["sheet"]["testimony"])


def test_a_witness_tells_what_they_saw_there_and_then_and_others_shrug(tmp_path):
    with robbed(tmp_path) as town:
        ada, bo = town.visitor("shop"), town.visitor("inn")
        lines = ask(ada, town.clerk, "saw", time=town.then, place=town.shop)
        (account,) = said(lines, "account")
        assert (account["occurrence"], account["thing"], "actor" in account) == (town.theft.id, "savings", False)
        assert {one["person"] for one in said(lines, "seen")} == {town.thief, town.victim}
        assert said(ask(ada, town.clerk, "saw", time="7:50", minutes=3), "account") == []
        assert [line["key"] for line in ask(bo, town.barman, "news")] == ["shrug"]
        assert [line["key"] for line in ask(ada, town.clerk, "source", occurrence=town.theft.id)] == ["own-eyes"]


def test_who_is_that_who_fits_where_do_they_live_and_who_told_you(tmp_path):
    chatty = {"schedules": {"only": [{"from": "0:00", "at": "home", "do": "chat"}]}}
    with Lane(tmp_path, CAST, active=0, **chatty) as town:
        theft = town.stage("theft", town.thief, town.victim, town.shop)
        ada, bo = town.visitor("inn"), town.visitor("shop")
        assert said(ask(ada, town.barman, "who", person=town.drinker), "named") == [{"person": town.drinker}]
        assert {"entity_id": town.drinker, "name": "Drinker"} in ada.seen["names"]
        looks = looks_of(town.world, town.drinker)
        text = ", ".join(f"{trait}={value}" for trait, value in looks.items())
        assert said(ask(ada, town.barman, "fits", looks=text), "fits") == [{"person": town.drinker, "looks": looks}]
        assert said(ask(bo, town.victim, "fits", looks=text), "fits") == []
        assert said(ask(ada, town.barman, "address", person=town.drinker), "address")[0]["home"] == town.inn
        ask(bo, town.clerk, "news")
        cy = town.visitor("shop")
        bo.look()
        lines = cy.do(Volunteer(bo.id, cy.id, "source", occurrence=theft.id))
        assert said(lines, "informant") == [{"person": town.held(bo.id, theft.id)["actor"].teller}]


@pytest.mark.parametrize(("tuning", "reaction"), [(CERTAIN, "confession"), (STUBBORN, "denial")])
def test_a_false_alibi_is_broken_by_a_third_person(tmp_path, tuning, reaction):
    with robbed(tmp_path, accusations=tuning) as town:
        ada = town.visitor("den")
        first, second = (said(ask(ada, town.thief, "alibi", time=town.then), "alibi") for _ in range(2))
        assert first == second
        assert first[0]["place"] != town.shop
        assert ada.refusal(Confront(ada.id, town.thief))[0] == "no_grounds"
        town.bring(town.clerk, "den")
        lines = ask(ada, town.clerk, "saw", time=town.then, person=town.thief)
        assert said(lines, "seen")[0]["place"] == town.shop
        assert any(line["key"] == "dispute" and "Thief" in line["text"] for line in lines)
        assert [line["key"] for line in ada.do(Confront(ada.id, town.thief))].count(reaction) == 1
        blamed = town.held(ada.id, town.theft.id).get("actor")
        assert (blamed and (blamed.value["actor"], blamed.confidence)) == (
            (town.thief, "knows_details") if tuning is CERTAIN else None
        )


def test_someone_covers_for_one_they_love(tmp_path):
    def seen(folder, feeling):
        cast = CAST | {"clerk": {"home": "shop", "relationships": {"thief": feeling}}}
        with Lane(tmp_path / folder, cast, active=0, tuning={"diary": {"look_minutes": 1}}) as town:
            then, ada = town.clock(town.stage("theft", town.thief, town.victim, town.shop).tick), town.visitor("shop")
            lines = ask(ada, town.clerk, "saw", time=then)
            return [one["person"] for one in said(lines, "seen")], "actor" in said(lines, "account")[0], town.thief

    people, is_named, thief = seen("friendly", FRIENDLY)
    assert (people, is_named) == ([thief], True)
    assert seen("loving", LOVING)[:2] == ([], False)


def test_a_criminal_blames_another_keeps_to_it_and_never_believes_it(tmp_path):
    with robbed(tmp_path, questions={"blame_percent": 100}) as town:
        ada = town.visitor("den")
        assert [said(ask(ada, town.thief, "news"), "account")[0]["actor"] for _ in range(2)] == [town.barman] * 2
        assert town.held(ada.id, town.theft.id)["actor"].chain[-1][:2] == (town.thief, "lie")
        ada.do(Volunteer(ada.id, town.thief, "news"), 40)
        assert town.held(town.thief, town.theft.id)["actor"].value == {"actor": town.thief}
        assert all(bond["regard"] == "ordinary" for bond in town.world.character(town.thief)["bond"])


def test_the_innocent_never_confess_and_one_who_turns_cold_answers_no_more(tmp_path):
    with robbed(tmp_path, accusations=CERTAIN | {"cold_percent": 100}) as town:
        ada = town.visitor("shop")
        ask(ada, town.clerk, "news")
        assert said(ada.do(Accuse(ada.id, town.clerk, town.clerk, town.theft.id)), "turns-cold") == [{}]
        assert [line["key"] for line in ask(ada, town.clerk, "news")] == ["rebuff"]


def test_an_innocent_is_framed_hunted_and_then_cleared(tmp_path):
    with robbed(tmp_path, fighting={"hit_percent": 0, "surprise_percent": 0}) as town:
        town.bring(town.clerk, "post")
        ada = town.visitor("post")
        ask(ada, town.clerk, "news")
        town.bring(town.drinker, "post")
        town.bring(town.drinker, "attic")
        town.bring(town.clerk, "shop")
        assert aim_of(town.world, town.guard) == Aim.CALM
        ada.do(Accuse(ada.id, town.guard, town.drinker, town.theft.id), 22)
        until(town.world, lambda: aim_of(town.world, town.guard) == Aim.HUNT, 30)
        assert town.world.character(town.guard)["alarm"]["foe"] == town.drinker
        assert town.held(town.guard, town.theft.id)["actor"].true is False
        assert town.happened("cleared") == []
        town.bring(town.barman, "post")
        until(town.world, lambda: town.world.tick % 10 == 0 and town.happened("cleared"))
        town.world.step(20)
        assert town.happened("cleared")[0][4:8] == (town.guard, town.drinker, None, town.theft.id)
        assert aim_of(town.world, town.guard) != Aim.HUNT


def test_a_suspect_is_cleared_once_however_many_guards_come_to_agree(tmp_path):
    cast = CAST | {"second": {"home": "post", "role": "guard"}}
    with robbed(tmp_path, cast, hearing={"attention_per_mille": 0}) as town:
        town.bring(town.clerk, "post")
        ada = town.visitor("post")
        ask(ada, town.clerk, "news")
        for who, where in (town.clerk, "shop"), (town.drinker, "post"), (town.drinker, "attic"), (town.barman, "post"):
            town.bring(who, where)
        for guard in town.guard, town.second:
            ada.do(Accuse(ada.id, guard, town.drinker, town.theft.id), 600)
            claims = town.world.minds().claims(town.theft.id, npc=guard)
            assert [claim.state for claim in claims if claim.part == "actor"] == ["stale"]
            clearing = town.happened("cleared")[0].id
            ask(ada, town.guard, "news", occurrence=clearing)
            ada.do(Volunteer(ada.id, town.second, "news", occurrence=clearing))
        assert [one.actor for one in town.happened("cleared")] == [town.guard]


def test_an_invented_crime_is_in_the_history_as_one_and_the_law_believes_it(tmp_path):
    with Lane(tmp_path, CAST) as town:
        ada = town.visitor("post")
        town.bring(town.drinker, "post")
        ada.do(Accuse(ada.id, town.guard, town.drinker, kind="theft"), 32)
        (theft,) = town.happened("theft")
        assert (theft.invented_by, theft.actor) == (ada.id, town.drinker)
        assert town.held(ada.id, theft.id) == {}
        assert town.held(town.guard, theft.id)["what"].chain[-1][:2] == (ada.id, "lie")
        assert town.world.character(town.guard)["alarm"]["foe"] == town.drinker


def test_showing_the_loot_gets_its_story_and_anything_else_a_shrug(tmp_path):
    with Lane(tmp_path, CAST, active=0, starts={"fence": {"role": "clerk", "items": "savings"}}) as town:
        theft, ada = town.stage("theft", town.thief, town.victim, town.shop), town.visitor("shop", start="fence")
        assert said(ada.do(Show(ada.id, town.clerk, "savings")), "account")[0]["occurrence"] == theft.id
        assert [line["key"] for line in ada.do(Show(ada.id, town.clerk, "purse"))] == ["shrug"]
        assert ada.refusal(Show(ada.id, town.clerk, "pistol"))[0] == "no_item"


def test_a_refusal_names_its_cause_and_is_the_same_for_the_hidden_as_for_the_unreal(tmp_path):
    with robbed(tmp_path) as town:
        ada = town.visitor("den")

        def refusal(topic, target=town.thief, **more):
            return ada.refusal(Question(ada.id, target, topic, **more))

        assert refusal("weather")[0] == refusal("alibi")[0] == "unknown_question"
        assert refusal("alibi", time="teatime")[0] == refusal("alibi", time="7:00")[0] == "unknown_time"
        assert refusal("fits", looks="hair=blue")[0] == refusal("fits", looks="")[0] == "unknown_trait"
        for code, topic, name, hidden in [
            ("unknown_person", "who", "person", town.guard),
            ("unknown_place", "news", "place", town.post),
            ("unknown_occurrence", "source", "occurrence", town.theft.id),
        ]:
            assert refusal(topic, **{name: hidden}) == refusal(topic, **{name: 4242})
            assert refusal(topic, **{name: hidden})[0] == code
        assert refusal("news", town.guard) == refusal("news", 4242)


def test_a_player_is_sent_their_relationships_and_who_told_them(tmp_path):
    with robbed(tmp_path) as town:
        ada = town.visitor("inn")
        assert ada.seen["sheet"]["relationships"] == []
        ada.do(Act(ada.id, "talk", town.barman))
        (bond,) = ada.seen["sheet"]["relationships"]
        assert (bond["entity_id"], bond["talks"], bond["regard"]) == (town.barman, 1, "ordinary")
        ask(ada, town.barman, "alibi", time=town.then)
        assert {(one["person"], one["teller"]) for one in ada.seen["sheet"]["testimony"]} == {
            (town.barman, town.barman),
            (town.drinker, town.barman),
        }


def test_a_player_who_tells_of_their_own_crime_is_seen_talking_at_once_and_is_heard(tmp_path):
    with Lane(tmp_path, CAST) as town:
        ada = town.visitor("shop")
        town.world.submit(Occur("theft", ada.id, town.victim))
        town.world.step(40)
        (theft,) = town.happened("theft")
        town.bring(town.barman, "shop")
        ada.do(Act(ada.id, "tell", town.barman, fact=f"theft:{ada.id}"), 1)
        assert town.world.character(ada.id)["utterance"]["sent"] == town.world.tick
        town.world.step(30)
        assert town.held(town.barman, theft.id)["actor"].value == {"actor": ada.id}


def test_a_player_can_name_someone_whom_their_character_would_cover_for(tmp_path):
    cast = CAST | {"clerk": {"home": "shop", "relationships": {"thief": LOVING}}}
    with Lane(tmp_path, cast) as town:
        theft = town.stage("theft", town.thief, town.victim, town.shop)
        town.world.submit(Take(town.clerk), Direct(town.victim, spot(35, 4), minutes=600))
        town.world.step(200)
        town.bring(town.barman, "shop")
        town.world.submit(Act(town.clerk, "tell", town.barman, fact=f"theft:{town.thief}"))
        assert town.world.step(30) == []
        assert town.held(town.barman, theft.id)["actor"].value == {"actor": town.thief}


def test_small_talk_gives_no_time_of_day_and_the_notebook_still_has_it(tmp_path):
    stray = {"salience": 100, "occurrence": {"text": "{actor} took in a cat", "everyday": True}}
    with Lane(tmp_path, CAST, facts={"stray": stray}) as town:
        town.world.submit(Occur("stray", town.barman))
        town.world.step(40)
        town.bring(town.barman, "shop")
        ada = town.visitor("shop")
        lines = ada.do(Act(ada.id, "talk", town.barman), 40)
        assert "I took in a cat at the inn." in [line["text"] for line in lines]
        assert "at about" in ada.seen["occurrences"][0]["text"]
