"""What happens is witnessed in part, told, and forgotten, and the history has the truth of it."""

from collections import Counter

import pytest
from lane import FRIENDLY, LOVING, Lane, looks_of
from manor import spot, until
from towns import HOUR, reachsim, reachsim_json, write_yaml

from reachsim.api import Act, Overlay, Save, Simulation, StageEvent
from reachsim.game.accusations import Recount
from reachsim.game.disguise import TakeOff, Wear
from reachsim.game.evidence import Drop, PickUp
from reachsim.game.questions import Question

CAST = {
    "thief": {"home": "den"},
    "victim": {"home": "shop", "items": ["purse", "savings"]},
    "friend": {"home": "shop", "relationships": {"thief": FRIENDLY, "victim": FRIENDLY}},
    "stranger": {"home": "shop"},
    "absent": {"home": "inn"},
}
BOTH_TIERS = pytest.mark.parametrize("background", [False, True])


def lane(folder, cast=CAST, *, background=False, **changes):
    town = Lane(folder, cast, active=0 if background else 100, **changes)
    if not background:
        town.visitor("attic")
        town.world.step(20)
    assert (town.world.tiers.active == 0) == background
    return town


@BOTH_TIERS
def test_a_witness_names_only_someone_they_know_and_otherwise_keeps_a_description(tmp_path, background):
    with lane(tmp_path, background=background) as town:
        theft = town.stage("theft", town.thief, town.victim, town.shop)
        assert theft[3:7] == (town.shop, town.thief, town.victim, "savings")
        assert (theft.crime, theft.staged, theft.cause) == (True, True, "an operator staged it")
        friend, stranger = town.held(town.friend, theft.id), town.held(town.stranger, theft.id)
        assert friend["actor"].value == {"actor": town.thief}
        assert all(claim.true is not False for claim in friend.values())
        assert "actor" not in stranger
        looks = looks_of(town.world, town.thief)
        assert len(stranger["description"].value["looks"]) >= 5
        assert stranger["description"].value["looks"].items() <= looks.items()
        assert town.held(town.absent, theft.id) == {}
        holders = {held.npc for held in town.world.minds().holders(f"theft:{town.thief}")}
        assert (town.friend in holders, town.stranger in holders) == (True, False)


@BOTH_TIERS
def test_not_even_a_friend_can_name_someone_in_a_mask(tmp_path, background):
    with lane(tmp_path, background=background) as town:
        theft = town.stage("theft", town.thief, town.victim, town.shop, "mask, overcoat")
        held = town.held(town.friend, theft.id)
        assert "actor" not in held
        assert held["description"].value["looks"]["coat"] == "navy"
        assert not {"face", "hair", "skin"} & held["description"].value["looks"].keys()
        assert town.world.character(town.thief)["body"]["alias"] == 0


def test_the_dark_hides_traits_and_a_witness_can_be_wrong(tmp_path):
    def noted(folder, **tuning):
        with lane(tmp_path / folder, background=True, tuning={"witnessing": tuning}) as town:
            theft = town.stage("theft", town.thief, town.victim, town.shop)
            looks = looks_of(town.world, town.thief)
            held = town.held(town.stranger, theft.id).get("description")
            return Counter(looks[trait] == value for trait, value in (held.value["looks"] if held else {}).items())

    by_day = noted("day")
    assert by_day[True] > noted("night", dawn="12:00", night_indoors_percent=5).total()
    assert by_day[False] == 0 < noted("flustered", mistake_percent=100)[False]


def test_two_thefts_are_two_occurrences_and_do_not_contradict_each_other(tmp_path):
    cast = CAST | {"friend": {"home": "shop", "relationships": {"thief": FRIENDLY, "absent": FRIENDLY}}}
    with lane(tmp_path, cast, background=True) as town:
        thefts = [town.stage("theft", who, town.victim, town.shop) for who in (town.thief, town.absent)]
        blamed = [town.held(town.friend, theft.id)["actor"] for theft in thefts]
        assert [(one.value["actor"], one.state) for one in blamed] == [(town.thief, "active"), (town.absent, "active")]


def test_a_second_explosion_is_news(tmp_path):
    with lane(tmp_path) as town:
        for _ in range(2):
            town.world.submit(StageEvent("explosion", spot(4, 4)))
            town.world.step(30)
        blasts = town.happened("explosion")
        assert len({blast.id for blast in blasts}) == 2
        assert all("what" in town.held(town.friend, blast.id) for blast in blasts)


def test_a_staged_event_about_someone_stays_a_plain_fact(tmp_path):
    with lane(tmp_path) as town:
        town.world.submit(StageEvent(f"theft:{town.absent}", spot(4, 4)))
        town.world.step(30)
        assert town.happened("theft") == []
        assert town.stranger in {held.npc for held in town.world.minds().holders(f"theft:{town.absent}")}


def test_a_fire_that_spreads_is_one_occurrence():
    with Simulation(active=20, background=150, saved=0, focus=1) as world:
        world.submit(Overlay("fire", tuple(world.character(1)["body"]["at"].values())))
        world.step(300)
        (fire,) = [one for one in world.minds().history(kind="fire") if one.tick > 0]
        assert fire.believers > 0


@BOTH_TIERS
def test_the_victim_finds_the_loss_and_not_who_did_it(tmp_path, background):
    blind = {"witnessing": {"notice_percent": 0}, "sight": {"range_tiles": 0, "all_round_tiles": 0}}
    with lane(tmp_path, background=background, tuning=blind) as town:
        theft = town.stage("theft", town.thief, town.victim, town.shop)
        town.world.step(50)
        held = town.held(town.victim, theft.id)
        assert held.keys() == {"what", "when", "target", "thing"}
        assert held["when"].value["since"] < theft.tick < held["when"].value["until"]
        assert town.held(town.stranger, theft.id) == {}


def test_a_body_is_found_by_whoever_comes_upon_it_until_it_is_cleared_away(tmp_path):
    with lane(tmp_path, background=True, traces={"killing": {"minutes": 60}}) as town:
        killing = town.stage("killing", town.thief, town.absent, town.inn)
        assert town.held(town.friend, killing.id) == {}
        early = town.visitor("inn")
        town.world.step(25)
        assert [one["kind"] for one in early.look()["evidence"]] == ["killing"]
        assert town.held(early.id, killing.id).keys() == {"what", "when", "where"}
        town.world.step(HOUR)
        late = town.visitor("inn")
        town.world.step(25)
        assert town.held(late.id, killing.id) == {}


def test_a_dropped_item_can_be_found_and_picked_up_once(tmp_path):
    with lane(tmp_path) as town:
        porter, finder = town.visitor("lane", start="porter"), town.visitor("lane")
        assert finder.refusal(PickUp(finder.id, "bread"))[0] == "no_item"
        porter.do(Drop(porter.id, "bread"), 40)
        assert town.held(finder.id, town.happened("dropped")[0].id).keys() == {"what", "when", "where", "thing"}
        finder.do(PickUp(finder.id, "bread"))
        assert finder.seen["sheet"]["items"]["bread"] == 1
        assert porter.refusal(PickUp(porter.id, "bread"))[0] == "no_item"


def test_each_part_has_its_own_chain_and_a_lie_about_one_leaves_the_others_true(tmp_path):
    with lane(tmp_path) as town:
        theft = town.stage("theft", town.thief, town.victim, town.shop)
        ada, bo = town.visitor("shop"), town.visitor("shop")
        ada.do(Question(ada.id, town.friend, "news"))
        time = town.clock(theft.tick + 100)
        bo.look()
        ada.do(Recount(ada.id, bo.id, theft.id, time=time), 35)
        claims = [one for one in town.world.minds().claims(theft.id, npc=bo.id) if one.teller == ada.id]
        (when,) = [claim for claim in claims if claim.part == "when"]
        assert (when.true, [hop[:2] for hop in when.chain]) == (False, [(bo.id, "told_by"), (ada.id, "lie")])
        actor = town.held(ada.id, theft.id)["actor"]
        assert [hop[:2] for hop in actor.chain] == [(ada.id, "told_by"), (town.friend, "direct_observation")]
        assert town.held(ada.id, theft.id)["when"].true
        (known,) = ada.seen["occurrences"]
        assert known["text"].startswith("Thief stole the savings from Victim at the shop, at about")


def test_news_spreads_in_talk_but_not_from_the_thief_and_nobody_names_one_they_love(tmp_path):
    def heard(folder, feeling):
        cast = CAST | {"friend": {"home": "shop", "relationships": {"thief": feeling}}}
        with lane(tmp_path / folder, cast) as town:
            theft = town.stage("theft", town.thief, town.victim, town.shop)
            ada, bo = town.visitor("shop"), town.visitor("den")
            for _ in range(6):
                ada.do(Act(ada.id, "talk", town.friend), 12)
                bo.do(Act(bo.id, "talk", town.thief), 12)
            assert town.held(bo.id, theft.id) == {}
            return town.held(ada.id, theft.id).keys()

    assert {"what", "actor"} <= heard("friendly", FRIENDLY)
    assert heard("loving", LOVING) & {"what", "actor", "description"} == {"what"}


def test_a_description_fades_and_then_each_part_is_forgotten(tmp_path):
    with lane(tmp_path, background=True, tuning={"occurrences": {"keep_minutes": 200, "fade_minutes": 12}}) as town:
        theft = town.stage("theft", town.thief, town.victim, town.shop)
        fresh = town.held(town.stranger, theft.id)["description"].value["looks"]
        town.world.step(550)
        assert town.held(town.stranger, theft.id)["description"].value["looks"].items() < fresh.items()
        town.world.step(600)
        assert town.held(town.stranger, theft.id).keys() == {"what"}
        town.world.step(HOUR)
        assert town.held(town.stranger, theft.id) == town.held(town.friend, theft.id) == {}
        holders = {held.npc for held in town.world.minds().holders(f"theft:{town.thief}")}
        assert (town.thief in holders, town.friend in holders) == (True, False)


def test_a_stranger_is_recognised_on_talking_and_so_is_a_lookalike(tmp_path):
    looks = {"build": "tall", "hair": "red", "coat": "teal", "skin": "pale", "hat": "cap", "trousers": "tan"}
    looks |= {"face": "round", "eyes": "blue"}
    unlike = looks | {"build": "stout", "hair": "grey", "coat": "plum"}
    with lane(tmp_path, CAST | {"thief": {"home": "den", "appearance": looks}}) as town:
        theft = town.stage("theft", town.thief, town.victim, town.shop)
        other, twin = town.visitor("shop", appearance=unlike), town.visitor("shop", appearance=looks)
        other.do(Act(other.id, "talk", town.stranger))
        assert "actor" not in town.held(town.stranger, theft.id)
        twin.do(Act(twin.id, "talk", town.stranger))
        blamed = town.held(town.stranger, theft.id)["actor"]
        assert (blamed.value, blamed.source, blamed.true) == ({"actor": twin.id}, "inferred", False)


def test_someone_in_a_mask_has_a_passing_id_until_they_take_it_off_or_speak(tmp_path):
    with lane(tmp_path, starts={"masker": {"role": "clerk", "items": ["mask", "overcoat"]}}) as town:
        masker, watcher = town.visitor("lane", start="masker"), town.visitor("lane")

        def shown():
            (entity,) = [one for one in watcher.look()["entities"] if abs(one["y"] - 12) < 3]
            return entity

        masker.do(Wear(masker.id, "mask"), 2)
        masked = shown()
        assert masked["entity_id"] != masker.id
        assert masked["masked"]
        assert "face" not in masked["appearance"]
        assert watcher.refusal(Act(watcher.id, "examine", masker.id)) == watcher.refusal(Act(watcher.id, "examine", 77))
        assert "face covered" in watcher.do(Act(watcher.id, "examine", masked["entity_id"]))[0]["text"]
        masker.do(TakeOff(masker.id, "mask"), 2)
        assert shown()["entity_id"] == masker.id
        masker.do(Wear(masker.id, "mask"), 2)
        assert shown()["entity_id"] not in (masker.id, masked["entity_id"])
        masker.do(Act(masker.id, "talk", watcher.id), 5)
        assert shown()["entity_id"] == masker.id
        assert masker.refusal(Wear(masker.id, "pistol")) == masker.refusal(Wear(masker.id, "no such thing"))


def test_two_worlds_that_differ_only_in_who_wears_the_mask_look_the_same(tmp_path):
    looks = {"build": "tall", "eyes": "blue", "trousers": "tan"}

    def snapshots(wearer):
        starts = {"masker": {"role": "clerk", "items": ["mask", "overcoat"]}}
        misses = {"fighting": {"hit_percent": 0, "surprise_percent": 0}}
        with lane(tmp_path / str(wearer), starts=starts, tuning=misses) as town:
            world, spots = town.world, [spot(2, 11), spot(35, 5)]
            watcher = town.visitor("lane")
            pair = [world.join(at, start="masker", appearance=looks) for at in spots[:: 1 - 2 * wearer]]
            world.submit(Wear(pair[wearer], "mask"), Wear(pair[wearer], "overcoat"))
            world.step()
            seen = [watcher.look()]
            victim = world.join(spot(3, 11))
            for _ in range(30):
                world.submit(Act(pair[wearer], "attack", victim))
                world.step()
                seen.append(watcher.look())
            return seen

    one, other = snapshots(0), snapshots(1)
    assert any("blows" in seen for seen in one)
    assert any("occurrences" in seen for seen in one)
    assert one == other


def test_a_killing_has_the_blow_before_it_for_its_cause(tmp_path):
    with lane(tmp_path) as town:
        cutthroat = town.visitor("inn", start="cutthroat")

        def stab():
            town.world.submit(Act(cutthroat.id, "attack", victim.id))
            return town.happened("killing")

        victim = town.visitor("inn")
        until(town.world, stab, 300)
        (assault,), (killing,) = town.happened("assault"), town.happened("killing")
        assert (killing.cause, killing.actor, killing.target) == (assault.id, cutthroat.id, victim.id)
        assert not killing.staged


@pytest.mark.long
def test_history_and_why_show_the_truth_beside_the_beliefs(tmp_path):
    with lane(tmp_path, background=True) as town:
        theft = town.stage("theft", town.thief, town.victim, town.shop)
        save, claims = town.world.save(tmp_path / "lane.save").result(), town.world.minds().claims(theft.id)
        believers = len({claim.npc for claim in claims})
    (listed,) = reachsim_json("history", save, "--kind", "theft")["occurrences"]
    wanted = {"id": theft.id, "kind": "theft", "tick": theft.tick, "place": town.shop, "actor": town.thief}
    assert listed.items() >= (wanted | {"crime": True, "staged": True, "believers": believers}).items()
    assert reachsim_json("history", save, "--npc", town.absent)["occurrences"] == []
    assert "believe actor Thief" in " ".join(reachsim("history", save, "--occurrence", theft.id).stdout.split())
    why = reachsim_json("why", save, "--npc", town.friend, "--occurrence", theft.id)
    assert [hop["source"] for hop in why["chain"]] == ["direct_observation"]
    assert reachsim("why", save, "--npc", town.absent, "--occurrence", theft.id).returncode == 1
    assert "theft" in reachsim("history", save, "--kind", "thef", refused=True).stderr
    with Save(save) as saved:
        assert saved.minds().claims(theft.id) == claims


@pytest.mark.long
def test_a_full_description_usually_fits_one_person_in_a_district():
    with Simulation(active=0, background=2000, saved=0) as world:
        people = world.table("person")["id"].tolist()
        looks = Counter(tuple(looks_of(world, who).values()) for who in people[:2000])
    assert sum(count == 1 for count in looks.values()) > 0.9 * looks.total()


def test_a_pack_that_extends_the_town_can_still_add_five_traits(tmp_path):
    own = {trait: ["yes", "no"] for trait in ("beard", "glasses", "limp", "ring", "stoop")}
    pack = write_yaml(tmp_path / "pack.yaml", {"extends": "town", "appearance": own}).parent
    with Simulation(pack=pack, active=0, background=0, saved=0) as world:
        assert list(world.appearance) == ["build", "hair", "coat", *own]
