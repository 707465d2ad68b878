"""Conversations: what is told, to whom, and how far it is believed."""

import pytest
from towns import HOUR, LIVES, drawn_pack, one_role, place, tuned

from reachsim.api import BadInputError, Bond, FactBelief, PlantFact, SetBudgets, Simulation, StageEvent, Thought
from reachsim.game.disguise import Wear

ADA, BEN, CAL = 1_000_001, 1_000_002, 1_000_003
RANKS = ["suspects", "knows_of", "knows_details"]
DISCREET = {"gossip": {"in_earshot_percent": 0}, "sight": {"all_round_tiles": 24}}
FRIENDS = {"chemistry": 0, "trust_per_talk": 300}


@pytest.fixture
def parlour(tmp_path):
    """People in one room who talk every other minute, and like each other."""
    opened = []

    def make(people=2, *, fact=None, cast=None, active=100, chats=30, size=6, seed=1, more=None, **tuning):
        room = {"room": place("home", 0, 0, size, size, residents=people)}
        changes = one_role(("0:00", "home", "mingle")) | tuned(**{"relationships": FRIENDS} | tuning)
        changes |= {"facts": {"news": {"salience": 100} | (fact or {})}, "cast": cast or {}}
        changes |= {"activities": {"mingle": {"chats_per_hour": chats, "mood_per_hour": 3000}}}
        pack = drawn_pack(tmp_path, " ".join(["." * size] * size), room, **changes | (more or {}))
        opened.append(Simulation(pack=pack, active=active, seed=seed))
        return opened[-1]

    yield make
    for simulation in opened:
        simulation.close()


def tell(simulation, npc, minutes, **how):
    simulation.submit(PlantFact(npc, "news", **how))
    assert simulation.step(10 * minutes) == []
    return {holding.npc: holding for holding in simulation.minds().holders("news")}


@pytest.mark.parametrize("active", [100, 0], ids=["active", "background"])
@pytest.mark.long
def test_news_is_passed_on_with_its_teller_and_is_not_if_nobody_finds_it_worth_telling(parlour, active):
    heard = tell(parlour(active=active), ADA, 30)[BEN]
    assert (heard.source, heard.teller, [hop.source for hop in heard.chain]) == (
        "told_by",
        ADA,
        ["told_by", "operator"],
    )
    assert list(tell(parlour(20, active=active, fact={"salience": 0, "disclosure": "secret"}), ADA, 300)) == [ADA]


@pytest.mark.long
@pytest.mark.parametrize("confidence", RANKS)
def test_hearsay_never_beats_the_tellers_confidence_even_when_it_comes_back_round(parlour, confidence):
    holders = tell(parlour(12, gossip={"trusted": 0}), ADA, 240, confidence=confidence)
    assert len(holders) == 12
    assert max(RANKS.index(holding.confidence) for holding in holders.values()) == RANKS.index(confidence)
    assert holders[ADA].source == "background"


@pytest.mark.long
def test_a_second_witness_confirms_a_rumour_and_its_own_echo_does_not(parlour):
    simulation = parlour(8, gossip={"trusted": 20_000})
    echoed = tell(simulation, ADA, 240)
    assert {holding.confidence for npc, holding in echoed.items() if npc != ADA} == {"knows_of"}
    confirmed = tell(simulation, BEN, 240)
    assert "knows_details" in {holding.confidence for npc, holding in confirmed.items() if npc not in (ADA, BEN)}


@pytest.mark.parametrize(
    ("gossip", "believed"), [({"trusted": 0}, 2), ({"trusted": 20_000}, 1), ({"distrusted": 20_000}, 0)]
)
def test_a_teller_is_believed_as_far_as_they_are_trusted(parlour, gossip, believed):
    assert tell(parlour(gossip=gossip), ADA, 30)[BEN].confidence == RANKS[believed]


@pytest.mark.parametrize(
    ("disclosure", "confidence", "gossip", "told"),
    [
        ("surface", "suspects", {"known_talks": 9999}, True),
        ("real", "suspects", {}, False),
        ("real", "knows_of", {}, True),
        ("real", "knows_details", {"known_talks": 9999}, False),
        ("secret", "knows_of", {}, False),
        ("secret", "knows_details", {}, True),
        ("secret", "knows_details", {"trusted": 20_000}, False),
    ],
)
def test_a_fact_passes_its_gate_only_with_enough_confidence_and_acquaintance(
    parlour, disclosure, confidence, gossip, told
):
    simulation = parlour(fact={"disclosure": disclosure}, gossip=gossip)
    assert (BEN in tell(simulation, ADA, 120, confidence=confidence)) == told


@pytest.mark.long
def test_the_sour_and_the_bored_tell_less(parlour):
    def told(salience, **tuning):
        simulation = parlour(30, fact={"salience": salience}, active=0, **tuning)
        simulation.submit(*(PlantFact(ADA + number, "news") for number in range(30)))
        simulation.step(HOUR)
        return simulation.work["claims_heard"]

    usual = told(30)
    assert told(10) < usual / 2
    assert told(30, mood={"surprises_per_day": 1440, "surprise_size": 0, "settle_minutes": 1}) < 0.95 * usual


def test_a_liar_is_caught_when_the_truth_is_seen_and_an_honest_teller_is_not(parlour):
    for dishonesty in 100, 0:
        cast = {"teller": {"resident": ADA, "dishonesty": dishonesty}}
        simulation = parlour(cast=cast, fact={"known_by": ["teller"]}, sight={"all_round_tiles": 24})
        simulation.step(300)
        trust = simulation.character(BEN)["bond"][0]["trust"]
        simulation.submit(StageEvent("news", (3, 3, 0, 1)))
        simulation.step(11)
        ben, held = simulation.character(BEN), simulation.minds().why(BEN, "news")
        if dishonesty:
            assert {(one.value, one.state, one.chain[-1].source) for one in held} == {
                ("true", "contradicted", "direct_observation"),
                ("false", "contradicted", "lie"),
            }
            assert ben["bond"][0]["trust"] < 0 < trust and ben["bond"][0]["regard"] != "ordinary"
            assert [(thought["kind"], thought["who"], thought["fact"]) for thought in ben["thought"]] == [
                ("contradiction", ADA, "news")
            ]
            simulation.step(20)
            assert simulation.character(ADA)["bond"][0]["fear"] > 0, "she has been confronted"
        else:
            assert [(one.state, one.source) for one in held] == [("active", "direct_observation")]
            assert ben["bond"][0]["trust"] >= trust and not ben["thought"]


@pytest.mark.parametrize("active", [100, 0], ids=["active", "background"])
def test_a_rumour_can_wait_until_whom_it_is_about_has_left_the_room(parlour, active):
    simulation, absent = parlour(3, active=active, **DISCREET), 77
    simulation.submit(*(PlantFact(ADA, f"news:{about}") for about in (CAL, absent, ADA)))
    simulation.step(HOUR)
    holders = {about: len(simulation.minds().holders(f"news:{about}")) for about in (CAL, absent, ADA)}
    assert holders == {CAL: 1, absent: 3, ADA: 3}


def test_a_rumour_does_not_wait_for_someone_whom_the_teller_cannot_recognise(parlour):
    def heard_at(is_about_visitor, is_masked):
        starts = {"masker": {"role": "clerk", "items": ["mask"]}, "newcomer": None}
        simulation = parlour(more={"starts": starts, "without_features": LIVES}, **DISCREET)
        visitor = simulation.join(start="masker")
        simulation.submit(*[Wear(visitor, "mask")] * is_masked)
        simulation.submit(PlantFact(ADA, fact := f"news:{visitor if is_about_visitor else 77}"))
        assert simulation.step(HOUR) == []
        return [one.chain[0].tick for one in simulation.minds().holders(fact) if one.npc == BEN]

    assert heard_at(True, True) == heard_at(False, True) != []
    assert heard_at(True, False) == []


def test_a_fact_that_has_changed_since_makes_no_liar(parlour):
    simulation = parlour(fact={"changes": True}, sight={"all_round_tiles": 24})
    tell(simulation, ADA, 30)
    simulation.submit(StageEvent("news", (3, 3, 0, 1), "false"))
    simulation.step(20)
    assert {(one.value, one.state) for one in simulation.minds().why(BEN, "news")} == {
        ("true", "stale"),
        ("false", "active"),
    }
    assert len(simulation.table(Thought)) == 0 and (simulation.table(Bond)["trust"] > 0).all()


def test_a_misremembering_begins_a_chain_of_its_own_unless_the_fact_is_pinned(parlour):
    slipping = {"misremember_per_mille": 1000}
    assert tell(parlour(gossip=slipping), ADA, 30)[BEN].chain[-1][:2] == (ADA, "misremembering")
    assert tell(parlour(gossip=slipping, fact={"pinned": True}), ADA, 30)[BEN].value == "true"


@pytest.mark.parametrize("pinned", [True, False])
def test_a_pinned_fact_neither_fades_nor_makes_way(parlour, pinned):
    quick = {"fact_details_minutes": 5, "fact_knows_of_minutes": 10, "fact_stale_minutes": 10}
    simulation = parlour(1, fact={"pinned": pinned}, decay=quick)
    held = tell(simulation, ADA, 15)[ADA]
    assert (held.confidence, held.state) == (("knows_details", "active") if pinned else ("suspects", "stale"))
    for subject in range(1, 61):
        simulation.submit(PlantFact(ADA, f"news:{subject}"))
        simulation.step(5)
    simulation.step(10)
    assert len(simulation.table(FactBelief)) == 50
    assert bool(simulation.minds().why(ADA, "news")) == pinned


def test_the_working_set_keeps_secrets_and_the_rest_come_back_on_promotion(tmp_path):
    facts = {"secret": {"disclosure": "secret", "salience": 0}, "trivia": {"salience": 90}}
    with Simulation(pack=drawn_pack(tmp_path, "..", {"hut": place("home", 0, 0, 2, 1, 1)}, facts=facts)) as simulation:
        for fact in "secret", *(f"trivia:{subject}" for subject in range(1, 30)):
            simulation.submit(PlantFact(ADA, fact))
            simulation.step(2)
        simulation.step(10)
        simulation.submit(SetBudgets(active=0))
        simulation.step(5)
        for subject in range(30, 45):  # enough to turn over the whole working set
            simulation.submit(PlantFact(ADA, f"trivia:{subject}"))
            simulation.step(10)
        simulation.submit(SetBudgets(active=1))
        simulation.step(5)
        assert {"secret", "trivia:1", "trivia:44"} <= set(simulation.minds().reach())


@pytest.mark.long
def test_a_rumour_spreads_about_as_fast_in_background_as_on_tiles(parlour):
    def believers(active):
        rooms = (parlour(60, fact={"salience": 30}, active=active, chats=5, size=14, seed=seed) for seed in range(6))
        return sum(len(tell(room, ADA, 50)) for room in rooms)

    on_tiles, in_background = believers(100), believers(0)
    print(f"{on_tiles} believers on tiles, {in_background} in Background")
    assert 36 < on_tiles < 300
    assert 0.5 < in_background / on_tiles < 2


@pytest.mark.parametrize(
    ("fact", "value", "message"),
    [
        ("nwes", None, "the nearest are news"),
        ("news", "maybe", "it has true, false"),
        ("news:x", None, "character's id"),
    ],
)
def test_an_unknown_fact_or_value_is_refused_with_the_nearest(parlour, fact, value, message):
    with pytest.raises(BadInputError, match=message):
        parlour().submit(PlantFact(ADA, fact, value))


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(1, 11))
def test_a_public_rumour_reaches_a_good_part_of_its_district_in_two_days_and_not_in_an_hour(seed):
    fact, shares = "works-closing:1", []  # about someone, so that nobody else begins with it
    with Simulation(seed=seed, saved=0) as town:
        town.submit(PlantFact(town.cast["auditor"], fact))
        for hours in 1, 47:
            town.step(hours * HOUR)
            shares.append(len({holding.npc for holding in town.minds().holders(fact)}) / 2080)
    print(f"seed {seed}: {shares[0]:.2%} after an hour, {shares[1]:.1%} after two days")
    assert 0 < shares[0] < 0.05 and shares[1] > 0.25
