"""The operator's feeds add up to the world as it is, and leave it as it would have been."""

from collections import Counter

import numpy as np
import pytest
from servers import HELLO, REPLIES, Raw, operator, serve
from towns import SMALL, flags

from reachsim.api import Map, PlantFact, SetBudgets, Simulation
from reachsim.client import Player, ProtocolError

TOWN = SMALL | {"focus": 1, "seed": 5}
FEEDS = "vitals", "crowd", "mind", "spread"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("feeds"), *flags(TOWN)) as running:
        yield running


class Follower:
    """Applies the feeds as a page does."""

    def __init__(self, host, target, fact):
        self.host, self.crowd, self.spread, self.mind = host, {}, {}, []
        self.subjects = target, fact
        host.subscribe(*FEEDS, target=target, fact=fact)

    def catch_up(self):
        """With a world at rest, whose vitals keep coming."""
        tick, heard = self.host.query("timing")[0]["tick"], 0
        while heard < 2:
            REPLIES.validate(event := self.host.next_event())
            heard = (
                heard + (event["topic"] == "vitals" and not event["rows"][0]["skipping"])
                if event["tick"] == tick
                else 0
            )
            known, key = {"crowd": (self.crowd, "entity_id"), "spread": (self.spread, "id")}.get(
                event["topic"], ({}, "clock")
            )
            if event["topic"] == "mind":
                self.mind = event["rows"]
                continue
            if event.get("full"):
                known.clear()
            for row in event["rows"]:
                known[row[key]] = known.get(row[key], {}) | row
                if row.get("gone"):
                    del known[row[key]]

    def assert_agrees_with(self, world):
        self.catch_up()
        target, fact = self.subjects
        minds, moods = world.minds(), world.table("mood")
        assert self.host.query("status")[0]["hash"] == world.hash
        assert sorted(self.crowd) == moods["id"].tolist()
        for who, tier, mood in moods.tolist():
            row = self.crowd[who]
            assert (row["name"] or str(who), row["tier"]) == (minds.name(who), {2: "background", 3: "active"}[tier])
            assert abs(row["mood"] - mood) <= 500
        for body in world.table("body", "active"):
            assert self.crowd[body["id"]]["at"][:2] == [body["at_x"], body["at_y"]]

        def chain(node):
            return (
                (node["npc"], node["source"], node["tick"]),
                *(chain(self.spread[node["parent"]]) if node["parent"] else ()),
            )

        live = [tuple(held.chain) for held in minds.holders(fact) if held.npc in self.crowd]
        assert Counter(chain(node) for node in self.spread.values() if node["holds"]) == Counter(live)
        believed = {(held.fact, held.confidence) for held in minds.beliefs(target) if held.confidence}
        shown = [row for row in self.mind if row["kind"] in ("fact", "whereabouts")]
        assert {(row.get("fact") or f"whereabouts:{row['entity_id']}", row["confidence"]) for row in shown} == believed
        return live


@pytest.mark.long
def test_the_feeds_follow_a_town_through_tier_changes_and_a_load_and_change_no_hash(server):
    with operator(server) as host, Simulation(**TOWN) as twin:
        host.new_game()
        follower = Follower(host, int(twin.table("mood", "active")["id"][-1]), "missing-money")
        for who in twin.table("mood")["id"].tolist()[2::4]:
            host.plant(who, "missing-money", "a burglar")
            twin.submit(PlantFact(who, "missing-money", "a burglar"))
            twin.step()
        lengths = []
        for _ in range(4):
            host.skip(ticks=100)
            twin.step(100)
            lengths += map(len, chains := follower.assert_agrees_with(twin))
        assert max(lengths) > 1 and twin.transitions.frozen > 0
        host.save(quick=True)
        host.skip(minutes=20)
        host.load()
        follower.assert_agrees_with(twin)
        assert len(host.query("spread", fact="missing-money")) >= len(chains)
        assert [row["beliefs"] for row in host.query("facts") if row["fact"] == "missing-money"] == [len(chains)]


@pytest.mark.long
def test_a_belief_that_is_parked_still_counts(tmp_path):
    with Simulation(**SMALL) as town:
        who = int(town.table("mood", "active")["id"][-1])
        for fact in *(f"gone:{subject}" for subject in range(1, 10)), "dismissed:1":
            town.submit(PlantFact(who, fact))
            town.step(10)
        town.submit(SetBudgets(active=0))
        town.step(50)
        assert town.character(who)["presence"]["tier"] == "background" and town.character(who)["presence"]["parked"]
        file = town.save(tmp_path / "parked.sav").result()
        with serve(tmp_path, "--load", file) as server, operator(server) as host:
            assert [row["beliefs"] for row in host.query("facts") if row["fact"] == "dismissed:1"] == []
            assert Follower(host, who, "dismissed:1").assert_agrees_with(town)


def test_the_tiles_and_places_are_the_maps(server):
    with operator(server) as host:
        drawn, walkable = Map.generate(TOWN["seed"]), np.array([look["walkable"] for look in host.query("looks")])
        lines = [np.repeat(line["runs"][::2], line["runs"][1::2]) for line in host.query("tiles", region=1000)]
        assert (walkable[np.array(lines)] == (drawn.cost > 0)).all()
        places = [(place["zone"], place["x"], place["width"]) for place in host.query("places", region=1000)]
        assert places == drawn.places[["id", "corner_x", "width"]].tolist()


def test_a_wrong_subject_is_refused_with_the_cause(server):
    with operator(server) as host:
        for subject, cause in ({}, "needs a fact"), ({"fact": "mising-money"}, "nearest are missing-money"):
            with pytest.raises(ProtocolError, match=cause):
                host.subscribe("spread", **subject)
        with pytest.raises(ProtocolError, match="no region 7"):
            host.query("tiles", region=7)


def test_neither_a_player_nor_a_visitor_gets_anything_of_the_inspector(server):
    asked = [{"type": "subscribe", "topics": ["crowd"]}, {"type": "query", "what": "regions"}, {"type": "games"}]
    with Player(server.address) as player:
        for request in asked:
            with pytest.raises(ProtocolError, match="not for this player"):
                player.request(**request)
        with Raw(server, HELLO | {"role": "operator", "token": player.token}) as pretender:
            assert pretender.last_words() == "bad_token"
    asked += [{"type": "speed", "speed": "paused"}, {"type": "skip", "ticks": 1}, {"type": "input", "action": "wait"}]
    with Raw(server, HELLO | {"role": "visitor"}) as visitor:
        REPLIES.validate(welcome := visitor.next("welcome"))
        assert welcome["characters"] == ["newcomer", "local", "heir", "auditor", "landlady"]
        for request in asked:
            visitor.send(request | {"seq": 1})
            assert next(visitor.messages())["code"] == "not_allowed"
