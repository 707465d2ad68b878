"""The arbiter, needs, venues, money, work and appointments."""

from pathlib import Path

import numpy as np
import pytest
import yaml
from hamlet import DAY, HOUR, VENUES, Hamlet, hamlet_pack
from towns import SHIPPED, reachsim, reachsim_json

from reachsim.api import BadInputError, Depart, Direct, Person, Plan, PlantFact, Simulation, Tier
from reachsim.api.packs import shipped_features
from reachsim.api.testing import Sandbox
from reachsim.game import needs
from reachsim.game.people import Urgency

NO_NEEDS = dict.fromkeys(["hunger", "rest", "supplies", "company", "leisure"])
THIRST = {"thirst": {"every_minutes": [60, 60]}}
WHIMS = """
from reachsim.api import *
from reachsim.game.people import Motives, propose
WHIM = reason("whim", "they feel like it")
class Whim(Component):
    urgency: Int8
@rule(When.MINUTE, order=Phase.PLAN + 50)
def whim(own: Whim, person: Person, motives: Motives):
    if own.urgency:
        propose(motives, purpose("whim"), person.haunt, WALKING, own.urgency, motives.now.tick + 9, WHIM)
"""


def only_thirst(**outing):
    outings = dict.fromkeys(yaml.safe_load(Path(needs.__file__).with_name("defaults.yaml").read_bytes())["outings"])
    drink = {"need": "thirst", "at": "drink", "do": "drink", "minutes": [50, 50]} | outing
    return {"needs": NO_NEEDS | THIRST, "outings": outings | {"pint": drink}}


def unaccounted(town):
    books = town.table("money_books", Tier)
    return town.table(Person, Tier)["means"].sum() - (books["opening"] + books["sources"] - books["sinks"]).sum()


def test_only_the_arbiter_writes_the_plan():
    rules = shipped_features().rules
    writers = [rule.name for rule in rules if any(one.subject is Plan and one.writes for one in rule.parameters)]
    assert writers == ["choose_plan"]


@pytest.mark.parametrize(
    ("urgency", "wins"), [(Urgency.DUTY - 1, False), (Urgency.DUTY + 4, False), (Urgency.DUTY + 6, True)]
)
def test_a_games_own_motive_must_beat_the_one_in_force_by_a_margin(tmp_path, urgency, wins):
    (tmp_path / "rules.py").write_text(WHIMS)
    room = Sandbox("schedule", "travel", "whim", pack=hamlet_pack(tmp_path, rules="rules.py", time={"start": "9:30"}))
    person = {"home": room.place("home 0"), "haunt": room.place("store"), "role": 0}
    ada = room.add("mill", background=True, person=person, job={"workplace": room.place("mill"), "employed": 1})
    room.minutes(2)
    room.set(ada, whim={"urgency": urgency})
    room.minutes(2)
    assert room.get(ada, "plan").place == room.place("store" if wins else "mill")
    room.set(ada, whim={"urgency": 0})
    room.minutes(6)
    assert room.get(ada, "plan").place == room.place("mill")


@pytest.mark.long
def test_inspect_shows_the_winner_the_losers_and_the_day(tmp_path):
    with Hamlet(tmp_path / "pack", cast={"ann": {"name": "Ann Lee", "home": "home 0", "role": "clerk"}}) as town:
        town.step(3 * HOUR)
        town.submit(Direct(town.ann, (16, 8, 0, 1), "rest", minutes=60))
        town.step(HOUR // 2)
        file = town.save(tmp_path / "a.sav").result()
        with pytest.raises(BadInputError, match="not day 2"):
            town.day(town.ann, 2)
    now = reachsim("inspect", file, "--npc", town.ann).stdout
    assert 0 < now.index("they were sent there") < now.index("it is their shift")
    day = " ".join(reachsim("inspect", file, "--npc", town.ann, "--day", 1).stdout.split())
    assert "Ann walked" in day and "mill" in day and "1000" not in day
    assert reachsim("inspect", file, "--npc", town.ann, "--day", 9).returncode == 2


@pytest.mark.parametrize(("repeat_percent", "is_repeated"), [(100, True), (99, False)])
def test_nobody_says_again_what_they_have_just_said_or_heard_in_the_same_room(tmp_path, repeat_percent, is_repeated):
    with Hamlet(
        tmp_path,
        cast={"ann": {"name": "Ann Lee", "home": "home 0", "role": "clerk"}},
        facts={"flood": {"text": "The river is rising", "salience": 100}},
        activities={"work": {"chats_per_hour": 30}},
        time={"start": "9:30"},
        tuning={"gossip": {"repeat_percent": repeat_percent, "hearsay_percent": 100}},
    ) as town:
        town.step(HOUR // 4)
        town.submit(PlantFact(town.ann, "flood"))
        told = 0
        for _ in range(HOUR * 3 // 4):
            town.step()
            told += sum(one.fact == "flood" and not one.overheard for one in town.minds().tellings())
        assert told > 5 if is_repeated else told == 1


@pytest.mark.long
def test_needs_move_people_and_there_is_no_work_at_the_weekend(tmp_path):
    with Hamlet(tmp_path) as town:
        town.step(6 * DAY)
        tuesday, saturday = town.reasons(2), town.reasons(6)
        assert tuesday["it is their shift"] >= 24 and saturday["it is their shift"] == 0
        assert min(tuesday["they are hungry"], saturday["they are hungry"]) >= 48
        assert all(saturday[why] for why in ("they want company", "the larder is low", "they want a change"))


@pytest.mark.long
def test_without_needs_nobody_goes_out_or_spends(tmp_path):
    with Hamlet(
        tmp_path, **only_thirst() | {"needs": NO_NEEDS | {"thirst": {"every_minutes": [9000, 9000], "urgency": 1}}}
    ) as town:
        town.step(DAY)
        assert not town.table("money_books")["spent"].any()


def visits(town, hours):
    """The most who were at each place at once."""
    most = dict.fromkeys(town.places, 0)
    for _ in range(hours * 12):
        town.step(10)
        places = town.table("whereabouts")["place"]
        most = {name: max(count, int((places == town.places[name]).sum())) for name, count in most.items()}
    return most


def test_people_go_elsewhere_when_a_venue_is_full(tmp_path):
    venues = {"red cafe": VENUES["red cafe"] | {"capacity_percent": 20}}
    with Hamlet(tmp_path, venues=venues, time={"start": "16:00"}, **only_thirst()) as town:
        most = visits(town, 3)
        assert 1 <= most["red cafe"] <= 4 < most["blue cafe"]
        assert town.reasons()["the place that they tried first was full"]


def test_nobody_sets_out_for_a_venue_that_is_shut_and_they_leave_at_closing(tmp_path):
    venues = {"red cafe": VENUES["red cafe"] | {"hours": ["6:00", "12:00"]}}
    venues["blue cafe"] = VENUES["blue cafe"] | {"hours": ["6:00", "18:00"]}
    with Hamlet(tmp_path, venues=venues, time={"start": "16:00"}, **only_thirst()) as town:
        early = visits(town, 2)
        town.step(10)
        assert early["red cafe"] == 0 < early["blue cafe"] and visits(town, 1)["blue cafe"] == 0


@pytest.mark.long
@pytest.mark.parametrize("active", [0, 50], ids=["in Background", "on tiles"])
def test_money_changes_hands_and_only_sources_and_sinks_change_the_total(tmp_path, active):
    tuning = {"trouble": {"rate_percent": 3000}, "money": {"debtor_percent": 30}}
    with Hamlet(tmp_path, active=active, tuning=tuning) as town:
        town.join((1, 4, 0, 1))
        before = town.table(Person)["means"].copy()
        town.step(DAY)
        town.submit(Depart(int(town.table(Person)["id"][-1])))
        town.until(lambda: town.clock.endswith("03:00"))
        books = town.table("money_books")
        assert unaccounted(town) == 0 and books["sources"].sum() and books["sinks"].sum() and books["spent"].sum()
        assert (town.table(Person, Tier)["means"][1:] != before).mean() > 0.9


@pytest.mark.long
@pytest.mark.parametrize("hours", [20, 7 * 24])
def test_the_frozen_get_the_shifts_money_and_talk_that_they_would_have_had(tmp_path, hours):
    def lived(is_frozen):
        with Hamlet(tmp_path) as town:
            town.freeze(hours) if is_frozen else town.step(hours * HOUR + HOUR // 2)
            town.until(lambda: town.clock.endswith("06:00"))
            assert unaccounted(town) == 0
            bonds = {
                (one, other): talks
                for one, other, talks, tie in town.table("bond")[["id", "other", "talks", "tie"]].tolist()
                if tie
            }
            return town.table("job")["shifts_worked"].sum(), town.table("money_books")["spent"].sum(), bonds

    (shifts, spent, _), (frozen_shifts, frozen_spent, bonds) = lived(False), lived(True)
    assert shifts >= 20 and shifts <= frozen_shifts <= 1.15 * shifts
    assert 0.5 < frozen_spent / spent < 2
    assert all(abs(talks - bonds[other, one]) <= 3 for (one, other), talks in bonds.items())


@pytest.mark.long
def test_whoever_is_laid_off_looks_for_work_and_is_taken_on(tmp_path):
    tuning = {"hiring": {"layoff_per_mille": 300}, "job": {"rehire_per_mille": 0}}
    with Hamlet(tmp_path, tuning=tuning) as town:
        town.step(3 * DAY)
        dismissed = {one.target for one in town.happened("dismissed") if one.cause == "trade was slack"}
        assert len(dismissed) > 5 and dismissed >= {one.actor for one in town.happened("hired")} != set()


@pytest.mark.long
@pytest.mark.parametrize("believers", ["everyone", "nobody who matters"])
def test_a_supposed_thief_is_dismissed_and_shunned_only_by_those_who_believe_it(tmp_path, believers):
    cast = {"ann": {"home": "home 0", "role": "clerk", "work": "mill"}, "bob": {"home": "home 5", "role": "pensioner"}}
    facts = {"theft": SHIPPED["facts"]["theft"] | {"salience": 0}}  # so that it is not passed on
    with Hamlet(tmp_path, cast=cast, facts=facts) as town:
        told = set(town.table(Person)["id"].tolist()) - {town.ann} if believers == "everyone" else {town.bob}
        town.submit(*(PlantFact(who, f"theft:{town.ann}") for who in sorted(told)))
        town.step(12 * HOUR)
        bonds = town.table("bond")
        shunning = set(bonds["id"][(bonds["other"] == town.ann) & (bonds["regard"] == 3)].tolist())
        assert shunning <= told and bool(shunning - {town.bob}) == (believers == "everyone")
        assert town.character(town.ann)["job"]["employed"] == (believers != "everyone")


def test_staff_who_believe_it_turn_a_thief_away(tmp_path):
    cast = {
        "ann": {"home": "home 0", "role": "pensioner"},
        "bob": {"home": "home 1", "role": "clerk", "work": "red cafe"},
    }
    venues, start = {"blue cafe": {"serves": "air"}}, {"start": "12:00"}
    with Hamlet(tmp_path, cast=cast, venues=venues, time=start, **only_thirst()) as town:
        town.submit(PlantFact(town.bob, f"theft:{town.ann}"))
        (refusal,) = town.until(lambda: town.happened("turned-away"), hours=4)
        assert (refusal.actor, refusal.target, refusal.place) == (town.ann, town.bob, town.places["red cafe"])
        assert town.places["red cafe"] not in [one["place"] for one in town.character(town.ann)["known_venue"]]


@pytest.mark.long
@pytest.mark.parametrize("forget_percent", [0, 50])
def test_an_appointment_is_kept_by_both_or_broken_and_resented(tmp_path, forget_percent):
    tuning = {"appointments": {"invite_per_mille": 500, "forget_percent": forget_percent}}
    with Hamlet(tmp_path, tuning=tuning) as town:
        first = town.table("bond")
        town.step(2 * DAY)
        met, broken = town.happened("met"), town.happened("stood-up")
        assert met and (len(broken) > len(met) if forget_percent else len(broken) <= len(met) // 4)
        for one in broken if forget_percent else met:
            was = first[(first["id"] == one.actor) & (first["other"] == one.target)][0]["anchor"]
            assert np.sign(town.bond(one.actor, one.target)["anchor"] - was) == (-1 if forget_percent else 1)


@pytest.mark.long
def test_the_census_reports_on_a_pack_and_ends_on_the_hash_of_a_plain_run(tmp_path):
    pack = hamlet_pack(tmp_path, tuning={"trouble": {"rate_percent": 3000}, "money": {"debtor_percent": 30}})
    with Simulation(pack=pack, active=0, background=50, saved=0) as town:
        town.step(2 * DAY)
        thefts = len(town.minds().history(kind="theft"))
        flags = "--active", 0, "--background", 50, "--saved", 0, "--focus", 0, "--workers", 0
        found = reachsim_json("census", "--pack", pack, "--days", 2, *flags)
        assert found["hash"] == town.hash and found["crime"]["occurrences"]["theft"] == thefts > 0
    assert found["households"]["mean_size"] == 4 and found["movement"]["journeys_a_weekday"] >= 2
