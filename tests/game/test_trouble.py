"""Trouble that nobody scripted, and what follows it."""

import pytest
from hamlet import DAY, HOUR, WATCH, Hamlet

from reachsim.api import Act, Direct, Person, PlantFact, SetBudgets, Simulation, Walk
from reachsim.game.people import Tie
from reachsim.game.staging import Stage
from reachsim.game.trouble import Blackmail, Quarrel

RATES = "theft", "quarrel", "assault", "domestic", "blackmail"
FAMILY = {key: {"name": key.title(), "home": "home 0", "role": "clerk", "work": "mill"} for key in ("ann", "bob")}
STRANGER = {"cal": {"name": "Cal", "home": "home 4", "role": "pensioner", "skills": {"fighting": 100, "stealing": 100}}}


def only(kind, **more):
    """Tuning in which one kind of trouble is common, and there is no other."""
    rates = {f"{one}_per_million": 300_000 * (one == kind) for one in RATES}
    return {"trouble": rates | {"rate_percent": 100, "revenge_percent": 0, "onlookers": 50} | more}


def stage(town, kind, actor, target, place):
    town.submit(Stage(kind, actor, target, town.places[place]))
    return town.until(lambda: [one for one in town.happened(kind) if one.staged], hours=3)[0]


@pytest.mark.long
@pytest.mark.parametrize("active", [0, 50], ids=["in Background", "on tiles"])
def test_those_in_debt_steal_and_nobody_else_does(tmp_path, active):
    with Hamlet(tmp_path, active=active, tuning=only("theft") | {"money": {"debtor_percent": 25}}) as town:
        people = town.table(Person)
        town.join((1, 4, 0, 1))
        town.step(10 * HOUR)
        thefts = town.happened("theft")
        assert thefts and {one.actor for one in thefts} <= set(people["id"][people["means"] < 0].tolist())
        assert {(one.cause, one.staged) for one in thefts} == {("they were in debt", False)}


@pytest.mark.long
def test_at_a_rate_of_nothing_there_is_no_trouble(tmp_path):
    with Hamlet(tmp_path, tuning=only("theft", rate_percent=0) | {"money": {"debtor_percent": 90}}) as town:
        town.step(DAY)
        assert not [one for one in town.minds().history() if one.crime or one.kind == "quarrel"]


def test_a_thief_waits_while_too_many_could_see(tmp_path):
    def thefts(onlookers):
        tuning = only("theft", onlookers=onlookers) | {"money": {"debtor_percent": 50}}
        with Hamlet(tmp_path, tuning=tuning, time={"start": "9:30"}, without_features=["needs"]) as town:
            town.step(4 * HOUR)  # with everyone at the mill
            return len(town.happened("theft"))

    assert thefts(0) == 0 < thefts(50)


@pytest.mark.long
@pytest.mark.parametrize(
    ("kind", "armed", "outcome"), [("quarrel", 0, "quarrel"), ("assault", 0, "assault"), ("assault", 1000, "killing")]
)
def test_a_grudge_leads_to_a_quarrel_to_blows_or_with_a_knife_to_a_killing(tmp_path, kind, armed, outcome):
    tuning = only(kind, armed_per_mille=armed, hatred_below=-3000, murder_below=-3000)
    with Hamlet(tmp_path, tuning=tuning | {"households": {"grudge_percent": 100}}) as town:
        bonds = town.table("bond")
        rivals = set(bonds[bonds["tie"] == Tie.RIVAL][["id", "other"]].tolist())
        first = town.until(lambda: town.happened(outcome))[0]
        assert (first.actor, first.target) in rivals
        assert first.cause in ("they bore a grudge", *["they had been attacked"] * bool(armed))
        assert bool(town.happened("killing")) == bool(armed)


@pytest.mark.long
def test_an_affair_is_a_secret_until_it_slips_out_and_then_there_is_a_row(tmp_path):
    def lived(slip_per_mille):
        meetings = {"invite_per_mille": 600, "strays_below": 10_000, "stray_percent": 100, "lover_affinity": 2000}
        with Hamlet(tmp_path, tuning=only(None, slip_per_mille=slip_per_mille) | {"appointments": meetings}) as town:
            town.step(2 * DAY)
            affairs = {one.id for one in town.happened("affair")}
            assert affairs
            return sum(one.cause in affairs for one in town.happened("quarrel"))

    assert lived(1000) > 2 * lived(0)


@pytest.mark.parametrize("is_guilty", [True, False])
def test_a_player_can_blackmail_the_guilty_and_is_defied_by_the_innocent(tmp_path, is_guilty):
    cast = FAMILY | {"cal": STRANGER["cal"] | {"means": 500}}
    with Hamlet(
        tmp_path,
        active=50,
        cast=cast,
        time={"start": "17:00"},
        tuning={"sight": {"cone_degrees": 360}},
        without_features=["needs", "law", "custody", "investigation"],
    ) as town:
        me = town.join((17, 9, 0, 1))
        blow = stage(town, "assault", town.cal, town.ann, "store")
        town.step(4)
        target, before = town.cal if is_guilty else town.ann, town.means(me)
        town.submit(Direct(target, (17, 7, 0, 1), minutes=120))
        town.step(HOUR)
        town.submit(Blackmail(me, target, blow.id), Blackmail(me, target, 12345))
        assert [one.code for one in town.step(10)] == ["unknown_occurrence"]
        assert town.means(me) - before == 100 * is_guilty
        assert [(one.actor, one.target, one.cause) for one in town.happened("blackmail")] == [(me, target, blow.id)]


def test_a_players_quarrel_is_an_occurrence_and_sours_the_other(tmp_path):
    with Hamlet(tmp_path, active=50, cast=FAMILY, tuning={"sight": {"cone_degrees": 360}}) as town:
        me = town.join((1, 4, 0, 1))
        town.step(6)
        town.submit(Act(me, "talk", town.ann))
        town.step(6)
        before = town.bond(town.ann, me)["affinity"]
        town.submit(Quarrel(me, town.ann))
        assert town.step(12) == []
        assert [(one.actor, one.target) for one in town.happened("quarrel")] == [(me, town.ann)]
        assert town.bond(town.ann, me)["affinity"] <= before - 700


@pytest.mark.long
@pytest.mark.parametrize("active", [0, 50], ids=["in Background", "on tiles"])
def test_an_arrest_means_custody_for_the_sentence_whether_or_not_they_did_it(tmp_path, active):
    cast = WATCH | {"ann": FAMILY["ann"] | {"work": "post"}}
    with Hamlet(tmp_path, active=active, cast=cast, sentences={"theft": 1000}, time={"start": "9:00"}) as town:
        town.join((1, 4, 0, 1))
        town.submit(PlantFact(town.constable, f"theft:{town.ann}"))
        (arrest,) = town.until(lambda: town.happened("arrest"), hours=2)
        assert (arrest.actor, arrest.target) == (town.constable, town.ann)
        town.step(16 * HOUR)
        assert town.place_of(town.ann) == town.places["post"]
        town.step(2 * HOUR)
        assert town.place_of(town.ann) == town.places["home 0"] and len(town.happened("arrest")) == 1
        assert not town.happened("assault")


def test_a_player_who_is_arrested_is_held_too(tmp_path):
    tuning = {"sight": {"cone_degrees": 360}}
    with Hamlet(tmp_path, active=50, cast=WATCH, sentences={"theft": 60}, tuning=tuning) as town:
        me = town.join((26, 4, 0, 1))
        town.step(HOUR // 2)
        town.submit(PlantFact(town.constable, f"theft:{me}"))
        town.until(lambda: town.happened("arrest"), hours=1)
        for hours_held in True, False:
            town.submit(Walk(me, (26, 4, 0, 1)))
            town.step(HOUR // 2)
            assert (town.place_of(me) == town.places["post"]) == hours_held
            town.step(HOUR // 2)


@pytest.mark.long
def test_a_victim_calls_the_watch_who_comes_for_the_thief(tmp_path):
    cast = WATCH | FAMILY | STRANGER
    cast["ann"] = cast["ann"] | {"relationships": {"cal": {"affinity": 100}}}
    with Hamlet(tmp_path, cast=cast, tuning={"investigation": {"victim_calls_percent": 100}}) as town:
        town.step(HOUR)
        assault = stage(town, "assault", town.cal, town.ann, "store")
        (arrest,) = town.until(lambda: town.happened("arrest"))
        assert (arrest.target, arrest.cause) == (town.cal, assault.id)


@pytest.mark.long
@pytest.mark.parametrize("comes_back", [True, False])
def test_the_dead_are_missed_and_mourned_and_a_pack_says_who_comes_back(tmp_path, comes_back):
    lives, tuning = {"ann": {"ties": {"bob": "partner"}}}, {"respawn": {"npc_minutes": 1440 if comes_back else 9000}}
    with Hamlet(tmp_path, cast=FAMILY | STRANGER, biographies=lives, tuning=tuning, time={"start": "21:45"}) as town:
        killing = stage(town, "killing", town.cal, town.ann, "store")
        (missing,) = town.until(lambda: town.happened("missing"), hours=3)
        assert (missing.actor, missing.target) == (town.bob, town.ann)
        mourning = town.until(lambda: [one for one in town.happened("mourning") if one.actor == town.bob])
        assert mourning[0].cause == killing.id and town.character(town.ann)["health"]["condition"] == "dead"
        town.step(killing.tick + DAY + HOUR - town.tick)
        assert (town.character(town.ann)["health"]["condition"] != "dead") == comes_back


@pytest.mark.long
def test_nobody_is_missed_who_is_only_out_late(tmp_path):
    lives, cast = {"constable": {"ties": {"ann": "partner"}}}, WATCH | {"ann": FAMILY["ann"] | {"home": "home 5"}}
    with Hamlet(tmp_path, cast=cast, biographies=lives, time={"start": "22:00"}) as town:
        town.step(3 * HOUR)
        assert town.place_of(town.constable) == town.places["post"] and not town.happened("missing")


@pytest.mark.long
def test_what_the_frozen_did_to_each_other_is_in_the_history_once_and_both_know_of_it(tmp_path):
    tuning = only("quarrel", quarrel_per_million=10_000) | {"households": {"grudge_percent": 100}}
    with Hamlet(tmp_path, tuning=tuning) as town:
        town.freeze(72)
        past = [one for one in town.happened("quarrel") if 2 * HOUR < one.tick < town.tick - HOUR]
        assert len(past) >= 3 and len({(one.actor, one.target, one.tick) for one in past}) == len(past)
        for one in past:
            assert {claim.npc for claim in town.minds().claims(one.id)} >= {one.actor, one.target}


@pytest.mark.parametrize("minutes", [0, 600])
def test_the_thawed_come_back_with_the_schemes_of_their_last_hours(tmp_path, minutes):
    tuning = only("quarrel", quarrel_per_million=50_000, brooding_minutes=minutes)
    with Hamlet(tmp_path, tuning=tuning | {"households": {"grudge_percent": 100}}) as town:
        town.freeze(12)
        since = town.table("trouble_scheme")["since"]
        assert ((since > HOUR) & (since < 12 * HOUR)).any() == bool(minutes)


@pytest.mark.long
def test_a_troubled_day_is_the_same_on_two_workers_and_after_a_load(tmp_path):
    tuning = {"trouble": {"rate_percent": 5000, "armed_per_mille": 200}, "money": {"debtor_percent": 30}}
    tuning |= {"hiring": {"layoff_per_mille": 200}, "appointments": {"invite_per_mille": 500}}

    def afternoon(town):
        town.submit(SetBudgets(background=10))
        town.step(4 * HOUR)
        town.submit(SetBudgets(background=50))
        town.step(12 * HOUR)
        return town.hash

    with Hamlet(tmp_path, active=8, cast=WATCH, tuning=tuning) as town:
        town.join((1, 4, 0, 1))
        town.step(8 * HOUR)
        file, expected = town.save(tmp_path / "a.sav").result(), afternoon(town)
        assert {"theft", "quarrel", "assault", "arrest", "dismissed"} <= {one.kind for one in town.minds().history()}
        assert town.hash_from_scratch() == expected
    with Simulation(load=file, workers=2) as town:
        assert afternoon(town) == expected


def test_what_someone_plots_or_owes_does_not_show_to_the_player_beside_them(tmp_path):
    def seen(means):
        cast = {"ann": FAMILY["ann"] | {"means": means, "relationships": {"bob": {"affinity": means}}}}
        with Hamlet(tmp_path, active=50, cast=FAMILY | cast, tuning=only("theft")) as town:
            me = town.join((1, 4, 0, 1))
            town.step()
            observer, snapshots = town.observer(me), []
            for _ in range(20):
                snapshots.append(observer.look())
                town.step()
            assert any(one["entity_id"] == town.ann for shot in snapshots for one in shot.get("entities", []))
            return snapshots

    assert seen(0) == seen(900)
