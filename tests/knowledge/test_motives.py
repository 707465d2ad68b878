"""People act on what they believe, and on nothing else."""

import pytest
from towns import HOUR, drawn_pack, one_role, place, tuned

from reachsim.api import Depart, PlantFact, Simulation, StageEvent

LANE = ".#.#...#. ........."
PLACES = {
    "ada's": place("home", 0, 0, 1, 1, residents=1),
    "ben's": place("home", 2, 0, 1, 1, residents=1),
    "bar": place("social", 4, 0, 3, 1),
    "cal's": place("home", 8, 0, 1, 1, residents=1),
}
ADA, BEN, CAL = 1_000_001, 1_000_002, 1_000_003
ADAS, BENS, BAR = 1_000_001, 1_000_002, 1_000_003
DAY_OUT = one_role(("7:00", "social", "sit"), ("9:00", "home", "rest"), ("13:00", "social", "sit"))


@pytest.fixture(params=[100, 0], ids=["active", "background"])
def lane(request, tmp_path):
    opened = []

    def make(story, **tuning):
        changes = DAY_OUT | tuned(sight={"all_round_tiles": 24}, relationships={"chemistry": 0}, **tuning) | story
        pack = drawn_pack(tmp_path, LANE, PLACES, **changes, activities={"sit": {"chats_per_hour": 20}})
        opened.append(Simulation(pack=pack, active=request.param))
        return opened[-1]

    yield make
    for simulation in opened:
        simulation.close()


def doing(simulation, who):
    person = simulation.character(who)
    return person["whereabouts"]["place"], person["plan"]["reason"]["reason"]


@pytest.mark.long
def test_a_liar_is_sought_where_they_were_last_known_to_be_and_confronted_when_found(lane):
    story = {"cast": {"liar": {"resident": BEN, "dishonesty": 100}}, "news": {"confrontation": "row"}}
    story["facts"] = {"news": {"salience": 100, "known_by": ["liar"]}, "row": {"values": [], "salience": 0}}
    quiet = {"hearing": {"attention_per_mille": 0}, "gossip": {"whereabouts_per_mille": 0}}
    found, gone = lane(story, **quiet), lane(story, **quiet)
    for town in found, gone:
        town.step(2 * HOUR)
        assert town.minds().why(ADA, "news")[0].teller == BEN
        town.submit(StageEvent("news", (0, 0, 0, 1)))
    believed = next(row["place"] for row in gone.character(ADA)["belief"] if row["subject"] == BEN)
    gone.submit(Depart(BEN))
    gone.step(50)
    assert doing(gone, ADA) == (believed, "they want a word with someone who misled them, and believe them to be there")
    gone.step(2 * HOUR)
    assert doing(gone, ADA) == (ADAS, "it is time to be at home"), "she has given up"
    found.step(5 * HOUR)
    assert (BEN in found.minds().reach()[f"row:{ADA}"], f"row:{ADA}" in gone.minds().reach()) == (True, False)


@pytest.mark.long
def test_the_feared_are_avoided_where_they_are_believed_to_be_whether_or_not_they_are(lane):
    story = {"facts": {"violent": {"frightening": True, "salience": 0}}}
    afraid, unaware = lane(story), lane(story)
    for town, told in (afraid, ADA), (unaware, CAL):
        town.step(HOUR)
        town.submit(Depart(BEN))
        town.step(2 * HOUR)
        town.submit(PlantFact(told, f"violent:{BEN}"))
        town.step(3 * HOUR)
    assert doing(afraid, ADA) == (ADAS, "they believe that someone they fear is where they meant to go")
    assert doing(unaware, ADA)[0] == BAR


@pytest.mark.long
def test_a_triangle_presses_only_on_a_member_who_knows_of_it(lane):
    story = {"facts": {"close": {"values": [], "salience": 0}}, "news": {"closeness": "close"}}
    towns = [lane(story, motives={"fond_affinity": -20_000, "show_per_mille": 0}) for _ in range(3)]
    for town, told in zip(towns, ([], [BEN, CAL], [ADA]), strict=True):
        town.step(2 * HOUR)
        town.submit(*(PlantFact(who, f"close:{BEN}", CAL) for who in told))
        town.step(2 * HOUR)
    untrue, unknown, known = (town.character(ADA) for town in towns)
    assert unknown == untrue
    assert known["mood"]["value"] < untrue["mood"]["value"] - 200
    feelings = [{bond["other"]: bond["affinity"] for bond in ada["bond"]}[CAL] for ada in (known, untrue)]
    assert feelings[0] < feelings[1] and (known["thought"][0]["kind"], known["thought"][0]["who"]) == ("jealousy", CAL)


def test_fondness_shows_and_a_dismissal_becomes_news_as_they_happen(lane, tmp_path):
    story = {"facts": {"close": {"values": []}}, "news": {"closeness": "close"}}
    town = lane(story, motives={"fond_affinity": -20_000, "show_per_mille": 1000})
    town.step(HOUR)
    assert ADA in {holding.npc for holding in town.minds().holders(f"close:{BEN}")}

    shift = one_role(("7:00", "work", "work"), ("8:00", "home", "sit")) | {
        "activities": {"sit": {"chats_per_hour": 30}}
    }
    strict = tuned(job={"sour_below": 10_000, "skip_per_mille": 1000, "dismissal_below": -1})
    rooms = {"house": place("home", 0, 0, 2, 1, 2), "mill": place("work", 2, 0, 1, 1)}
    story = {"facts": {"sacked": {"salience": 100, "changes": True}}, "news": {"dismissal": "sacked"}}
    with Simulation(pack=drawn_pack(tmp_path, "...", rooms, **shift, **strict, **story)) as mill:
        mill.step(HOUR)
        chain = mill.minds().why(BEN, f"sacked:{ADA}")[0].chain
    assert [hop[:2] for hop in chain] == [(BEN, "told_by"), (ADA, "direct_observation")]
