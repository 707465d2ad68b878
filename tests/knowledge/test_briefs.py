"""A brief holds what a character would tell one listener, and nothing else."""

import json
import random

import pytest
from lane import LOVING, Lane

from reachsim.api import BadInputError, PlantFact
from reachsim.game.questions import Question

FACTS = {
    "plot": {"text": "It is set for {value}", "values": ["dawn", "dusk", "noon"], "disclosure": "secret"},
    "fair": {"text": "The fair is on {value}", "values": ["Monday", "Friday"]},
    "will": {"text": "The will is {value}", "values": ["lost", "forged", "sound"], "disclosure": "real"},
}
CAST = {
    "keeper": {"home": "shop"},
    "rogue": {"home": "den", "dishonesty": 100},
    "guest": {"home": "inn"},
    "wife": {"home": "attic", "relationships": {"keeper": LOVING | {"trust": 5000}}},
}


def lane_with(folder, *plants):
    lane = Lane(folder, CAST, facts=FACTS)
    lane.world.submit(*(PlantFact(getattr(lane, who), fact, value) for who, fact, value in plants))
    assert lane.world.step(12) == []
    return lane


def test_a_secret_is_only_in_the_brief_for_someone_who_is_trusted(tmp_path):
    with lane_with(tmp_path, ("wife", "plot", "dusk"), ("wife", "fair", "Friday")) as lane:
        stranger, before = lane.visitor("lane", name="Zed"), lane.world.hash
        open_, close = (lane.world.brief(lane.wife, who) for who in (stranger.id, lane.keeper))
        assert lane.world.hash == before == lane.world.hash_from_scratch()
        assert open_["would_tell"] == ["The fair is on Friday"] and "dusk" not in json.dumps(open_)
        assert "Zed" not in json.dumps(open_) and "They are a stranger to you." in open_["text"]
        assert "It is set for dusk" in close["text"] and "They are Keeper." in close["listener"]
        for npc, listener in (stranger.id, lane.wife), (lane.wife, 999), (lane.wife, lane.wife):
            with pytest.raises(BadInputError):
                lane.world.brief(npc, listener)


@pytest.mark.parametrize("seed", range(3))
def test_what_they_do_not_know_or_would_not_tell_changes_no_byte(tmp_path, seed):
    dice, briefs = random.Random(seed), []
    for run in range(3):
        hidden = [(who, fact, dice.choice(FACTS[fact]["values"])) for who in CAST for fact in FACTS]
        hidden = [one for one in hidden if one[:2] != ("guest", "fair") and dice.random() < 0.6 * bool(run)]
        with lane_with(tmp_path / str(run), ("guest", "fair", "Monday"), *dice.sample(hidden, len(hidden))) as lane:
            stranger = lane.visitor("lane")
            briefs.append(json.dumps(lane.world.brief(lane.guest, stranger.id)))
            lane.world.submit(PlantFact(lane.guest, "fair", "Friday", "suspects"))
            lane.world.step(12)
            assert lane.world.brief(lane.guest, stranger.id)["would_tell"] != json.loads(briefs[-1])["would_tell"]
    assert len({*briefs}) == 1


def test_a_liar_and_a_criminal_have_the_stories_that_they_tell_when_asked(tmp_path):
    with lane_with(tmp_path, ("rogue", "fair", "Monday")) as lane:
        theft = lane.stage("theft", lane.rogue, lane.keeper, lane.shop)
        lane.bring(lane.rogue, "inn")
        asker = lane.visitor("inn")
        brief = lane.world.brief(lane.rogue, asker.id)
        assert "The fair is on Friday" in brief["would_tell"] and "Monday" not in brief["text"]
        assert "I stole" not in brief["text"] and not any("the shop" in stay for stay in brief["day"])
        answers = asker.do(Question(asker.id, lane.rogue, "alibi", time=lane.clock(theft.tick)))
        answers += asker.do(Question(asker.id, lane.rogue, "news"))
        said = [line["text"] for line in answers if line["key"] in ("alibi", "account")]
        assert said and {*said} <= {*brief["day"], *brief["would_tell"]}
