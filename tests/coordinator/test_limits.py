"""No crowd stops the world, what must happen does, and whatever a limit turns away is counted."""

import importlib
import logging
import re
from pathlib import Path

import pytest
from manor import hall, manor, manor_pack, spot
from seats import Seat
from towns import believers, place, street_pack

from reachsim.api import (
    Act,
    BackUp,
    Depart,
    Face,
    Incite,
    Move,
    PlantFact,
    Release,
    Restore,
    SetBudgets,
    Simulation,
    StageEvent,
)
from reachsim.state.limits import LIMITS

THINGS = {f"thing-{number}": {"salience": number} for number in range(40)}
GHOST = {"places": {"flat": place("home", 0, 0, 4, 4)}, "cast": {"ghost": {"role": "clerk", "home": "flat"}}}
FLAT = {"flat": place("home", 0, 0, 12, 12, residents=120)}

PAYMENTS = """
COIN, CHATTER = purpose("coin"), purpose("chatter")
EMPTY_TILL = Limit("till", Policy.REFUSE, "a till holds 3 coins")

class Purse(Component):
    coins: Int32
    in_order: Int8 = 1
    last: Int32
    chatter: Int64

class Payroll(Tuning, section="payroll"):
    coins: Int32
    chatter: Int32 = 0

class Takings(Component, world=True):
    coins: Int32

@rule(When.WORLD)
def pay(takings: Write[Takings], inbox: Rows[WorldMail], outbox: Outbox, limits: Limits, payroll: Payroll, now: Now):
    for mail in inbox:
        takings.coins += mail.kind == COIN
    if now.tick == 5:
        count_hit(limits, EMPTY_TILL, 2)
        for number in range(payroll.chatter):
            letter = send(outbox, 100 + number, 1_000_001, CHATTER)
            letter.small_talk, letter.value = 1 + number // 20, number
        for number in range(payroll.coins):
            send(outbox, WORLD, 1_000_001, COIN).value = number + 1

@rule(When.MINUTE)
def bank(me: Me, purse: Write[Purse], inbox: Rows[Mail], outbox: Outbox):
    for mail in inbox:
        if mail.kind == COIN:
            purse.in_order &= mail.value == purse.last + 1
            purse.coins, purse.last = purse.coins + 1, mail.value
            send(outbox, me.id, WORLD, COIN)
        elif mail.kind == CHATTER:
            purse.chatter |= 1 << mail.value
"""
PAYEE = 1_000_001


@pytest.fixture(scope="module")
def payroll(tmp_path_factory):
    folder = tmp_path_factory.mktemp("payroll")

    def pack(coins, chatter=0):
        home = "locations: {street: {places: {flat: {residents: 3}}}}"
        return street_pack(folder, f"{home}\ntuning: {{payroll: {{coins: {coins}, chatter: {chatter}}}}}", PAYMENTS)

    return pack


def purse(world):
    return world.character(PAYEE)["purse"]


@pytest.mark.parametrize("active", [0, 3])
@pytest.mark.parametrize("coins", [8, 9, 64, 65, 4096])
@pytest.mark.long
def test_one_step_reads_every_payment_in_order_and_the_world_gets_every_receipt(payroll, active, coins):
    with Simulation(pack=payroll(coins), active=active) as world:
        world.step(17)
        assert (purse(world)["coins"], purse(world)["in_order"]) == (coins, 1)
        assert world.table("takings")["coins"].tolist() == [coins]
        assert world.limits.get("inbox", 0) == coins - 8 and "mail_queue" not in world.limits
        assert world.hash == world.hash_from_scratch()


def test_what_is_over_the_last_limit_is_counted_and_said_once(payroll, caplog):
    with Simulation(pack=payroll(5000)) as world:
        world.step(17)
        assert (purse(world)["coins"], world.limits["mail_queue"], world.limits["till"]) == (4096, 904, 2)
    assert caplog.text.count("limit mail_queue is hit at tick 5") == caplog.text.count("a till holds 3 coins") == 1


def test_a_runaway_rule_is_named_and_the_world_goes_on(payroll, caplog):
    with Simulation(pack=payroll(100_000)) as world:
        world.step(17)
        assert world.limits["rule_output"] + world.limits["mail_queue"] + purse(world)["coins"] == 100_000
    assert [record.levelno for record in caplog.records if "rule pay " in record.message] == [logging.WARNING]


@pytest.mark.long
def test_queued_mail_outlasts_a_freeze_and_a_save_and_is_the_same_on_workers(payroll, tmp_path):
    def play(world):
        world.submit(SetBudgets(active=0, background=0))
        world.step(100)
        assert world.character(PAYEE)["presence"]["tier"] == "saved" and purse(world)["coins"] == 0
        world.submit(SetBudgets(background=3))
        world.step(30)
        assert (purse(world)["coins"], purse(world)["in_order"]) == (100, 1)
        return world.hash

    with Simulation(pack=payroll(100), active=0) as world:
        world.step(5)
        file = world.save(tmp_path / "queued.sav").result()
        expected = play(world)
    with Simulation(load=file, pack=payroll(100), workers=2) as world:
        assert play(world) == expected


def test_small_talk_makes_way_for_what_must_arrive_and_the_most_important_is_kept_by_a_seeded_draw(payroll):
    kept = set()
    for seed in range(1, 5):
        with Simulation(pack=payroll(3, chatter=60), seed=seed) as world:
            world.step(17)
            heard = [number for number in range(60) if purse(world)["chatter"] >> number & 1]
            assert purse(world)["coins"] == 3 and len(heard) == 5 and min(heard) >= 40
            assert world.limits["small_talk"] == 55 and "inbox" not in world.limits
            kept.add(tuple(heard))
    assert len(kept) == 4


def test_payments_outlast_a_restore(payroll):
    with Simulation(pack=payroll(20)) as world:
        world.step(5)
        world.submit(Restore(PAYEE))
        world.step(12)
        assert (purse(world)["coins"], purse(world)["in_order"]) == (20, 1)


@pytest.mark.parametrize("tick", [0, 5])
def test_a_letter_to_someone_who_departs_before_reading_it_is_counted(payroll, tick):
    with Simulation(pack=payroll(20)) as world:
        world.step(tick)
        world.submit(Depart(PAYEE))
        world.step(6)
        assert world.limits["no_recipient"] == 20


@pytest.mark.long
def test_a_witness_learns_all_forty_things_that_happen_in_view_on_one_tick(tmp_path):
    with manor(tmp_path, hall(8, 5), facts=THINGS) as world:
        ada = Seat(world, 8, 4)
        world.submit(*[StageEvent(fact, spot(9, 4)) for fact in THINGS])
        assert ada.do(ticks=12) == []
        assert {held.fact for held in world.minds().beliefs(ada.id)} >= set(THINGS)


def test_an_operator_can_plant_more_than_an_inbox_holds(tmp_path):
    with manor(tmp_path, hall(8, 5), facts=THINGS) as world:
        ada = Seat(world, 8, 4)
        world.submit(*[PlantFact(ada.id, fact) for fact in THINGS])
        assert ada.do(ticks=11) == []
        assert {held.fact for held in world.minds().beliefs(ada.id)} >= set(THINGS)


@pytest.mark.parametrize("background", [0, 10])
def test_the_cast_and_a_newcomer_begin_with_all_forty_things_that_they_are_written_to_know(tmp_path, background):
    cast = {
        "sage": {"role": "clerk", "home": "flat", "knows": list(THINGS)},
        "gossip": {"nearest": 2, "knows": list(THINGS)},
    }
    starts, places = (
        {"scholar": {"role": "clerk", "knows": list(THINGS)}},
        {"flat": place("home", 0, 0, 4, 4, residents=3)},
    )
    pack = manor_pack(tmp_path, hall(4, 4), places, facts=THINGS, cast=cast, starts=starts)
    with Simulation(pack=pack, active=0, background=background, saved=0) as world:
        world.submit(SetBudgets(background=10))
        world.step(2)
        people = [*world.cast.values(), world.join(spot(2, 2), start="scholar")]
        world.step(20)
        assert [len({held.fact for held in world.minds().beliefs(who)} & THINGS.keys()) for who in people] == [40] * 3


def within_reach(world, who, verb):
    return {one for offer in world.observer(who).look()["verbs"] if offer["verb"] == verb for one in offer["targets"]}


def ring(world, count, **options):
    people = [world.join(spot(10, 10), **options) for _ in range(count)]
    assert world.step() == []
    return people


@pytest.mark.long
def test_a_listener_is_shown_every_one_of_120_tells_even_after_a_load(tmp_path):
    with manor(tmp_path, hall(12, 12)) as world:
        ada, tellers = Seat(world, 10, 10), ring(world, 12)
        world.submit(*[PlantFact(who, "plot") for who in tellers])
        ada.do(ticks=12)
        for _ in range(10):
            world.submit(*[Act(who, "tell", ada.id, fact="plot") for who in tellers])
            assert ada.do() == []
            before = world.observer(ada.id).look()
            world.load(world.save(tmp_path / "now.sav").result())
            assert ada.observer.look() == before
            ada.do(ticks=2)
        assert sum(kind == "speech" for kind, _ in ada.lines()) == 120


def test_an_npc_answers_all_twenty_players_who_question_them_in_one_minute(tmp_path):
    with manor(tmp_path, hall(12, 12)) as world:
        npc = world.spawn(spot(10, 10))
        world.step()
        askers = ring(world, 20)
        world.submit(*[PlantFact(who, "plot") for who in askers])
        world.step(12)
        observers, answered = {who: world.observer(who) for who in askers}, set()
        world.submit(*[Act(who, "ask", npc, fact="plot") for who in askers])
        for _ in range(12):
            assert world.step() == []
            for who, observer in observers.items():
                answered |= {who for line in observer.look().get("lines", []) if line.get("speaker") == npc}
        assert answered == set(askers)


@pytest.mark.parametrize("wait", [20, 23, 26, 29])
def test_players_who_greet_someone_in_a_crowd_and_leave_do_not_stop_the_world(tmp_path, wait):
    facts = {f"thing-{number}": {"known_per_mille": 1000, "salience": 100} for number in range(3)}
    with manor(tmp_path, hall(12, 12), FLAT, active=0, facts=facts) as world:
        players = ring(world, 4)
        world.step(wait)
        npc = min(set.intersection(*(within_reach(world, who, "talk") for who in players)) - set(players))
        for _ in range(2):
            world.submit(*[Act(who, "talk", npc) for who in players])
            assert world.step(3) == []
        world.submit(*map(Release, players))
        world.step(30)
        assert {bond["other"] for bond in world.character(npc)["bond"]} >= set(players)


@pytest.mark.long
def test_all_of_1800_people_who_back_up_at_once_are_kept(tmp_path):
    places = {"flat": place("home", 0, 0, 12, 12, residents=1800)}
    pack = manor_pack(tmp_path, hall(12, 12), places, activities={"stand": {"backs_up": True}})
    with Simulation(pack=pack, active=0) as world:
        world.step(12)
        people = world.table("me")["id"].tolist()
        world.submit(*map(Restore, people))
        world.step()
        minds = world.minds()
        assert len(people) == 1800 and all(minds.lost(who).backup_tick for who in people)


def test_thirty_crimes_on_one_tick_are_all_seen(tmp_path):
    with manor(tmp_path, hall(12, 12)) as world:
        ada, oafs = Seat(world, 10, 4), ring(world, 30, start="oaf")
        ada.do(Face, "s")
        world.submit(*[Act(who, "steal", min(within_reach(world, who, "steal"))) for who in oafs])
        assert ada.do(ticks=12) == []
        assert [who for who in oafs if ada.id not in believers(world, f"theft:{who}")] == []


@pytest.mark.long
def test_containers_still_open_and_nothing_comes_back_after_a_thousand_changes(tmp_path):
    chest = {"walkable": True, "kind": "object", "visual_base": "chest", "holds": ["savings"]}
    with manor(tmp_path, hall(1, 1), locations={"here": {"palette": {"c": chest}, "tiles": ["c" * 30] * 20}}) as world:
        spots = [spot(2 * x, 2 * y) for x in range(30) for y in range(20)]
        people = [world.join(at, start="porter") for at in spots]
        world.step()
        for verb, item in ("put", "bread"), ("take", "savings"):
            world.submit(*[Act(who, verb, at=at, item=item) for who, at in zip(people, spots, strict=True)])
            assert world.step(3) == []
        world.load(world.save(tmp_path / "full.sav").result())
        world.submit(Act(people[0], "take", at=spots[0], item="savings"), Act(people[1], "take", at=spots[1]))
        assert [(one.input.character, one.code) for one in world.step()] == [(people[0], "no_item")]
        assert len(world.table("stock")) == 1199 and world.hash == world.hash_from_scratch()


def test_a_hundred_locks_can_stand_open(tmp_path):
    with manor(tmp_path, " ".join(["C" * 10] * 10)) as world:
        spots = [spot(2 * x, 2 * y) for x in range(10) for y in range(10)]
        people = [world.join(at, start="porter") for at in spots]
        world.step(2)
        world.submit(*[Act(who, "unlock", at=at) for who, at in zip(people, spots, strict=True)])
        assert world.step() == []
        assert (world.table("latch")["until"] > world.tick).sum() == 100


def test_a_deed_is_done_or_refused_whatever_else_comes_on_its_tick(tmp_path):
    with manor(tmp_path, "..C.. .....", active=0) as world:
        ada, ben, cat, dan, eve = (Seat(world, x, 2) for x in range(2, 7))
        world.submit(BackUp(eve.id))
        gone, locked, woken = Act(ada.id, "attack", ben.id), Act(cat.id, "take", at=(4, 1)), Act(eve.id, "talk", dan.id)
        left = Act(ben.id, "talk", ada.id)
        world.submit(gone, left, Depart(ben.id), locked, Move(cat.id, "e"), woken, Restore(eve.id))
        refused = {(one.input, one.code) for one in world.step()}
        assert refused >= {(gone, "unseen"), (left, "interrupted"), (locked, "locked"), (woken, "interrupted")}
        world.step(5)
        world.submit(Act(cat.id, "talk", dan.id), *(Release(one.id) for one in (ada, cat, dan, eve)))
        assert world.step(12) == []
        assert cat.id in [bond["other"] for bond in world.character(dan.id)["bond"]]


def test_a_move_that_another_replaces_is_counted(tmp_path):
    with manor(tmp_path, hall(5, 5)) as world:
        ada = Seat(world, 4, 4)
        world.submit(Move(ada.id, "n"), Move(ada.id, "s"))
        world.step()
        assert world.limits["next_move"] == 1


def test_an_answer_earns_a_tag_though_the_players_ears_are_full_of_small_talk(tmp_path):
    with manor(tmp_path, hall(12, 12)) as world:
        npc, ada, others = world.spawn(spot(10, 10)), Seat(world, 10, 10), ring(world, 12)
        world.submit(*[PlantFact(who, "plot") for who in others])
        world.step(20 - world.tick + ada.id % 10)
        world.submit(*[Act(who, "tell", others[number - 1], fact="plot") for number, who in enumerate(others)])
        world.step(3)
        world.submit(Act(ada.id, "talk", npc))
        world.step(12)
        assert [row["npc"] for row in world.character(ada.id)["scope"]] == [npc] and world.limits["inbox"]


def test_an_order_that_can_have_no_effect_is_refused(tmp_path):
    with manor(
        tmp_path, hall(4, 4), events={"late": {"time": "7:46", "do": [{"plant": "plot", "who": "ghost"}]}}, **GHOST
    ) as world:
        npc, ada = world.spawn(spot(2, 2)), Seat(world, 3, 3)
        world.submit(Incite(ada.id, npc), Incite(npc, 123_456), Depart(world.cast["ghost"]))
        assert ada.do(ticks=12) == ["taken", "nobody", "nobody"] and world.limits["orders"] == 1


FLOOD = """
NOTE = purpose("note")

class Read(Component, world=True):
    letters: Int32

@rule(When.WORLD, numpy=True)
def flood(read: Write[Read], inbox: Rows[WorldMail], outbox: Outbox, now: Now):
    read["letters"] += inbox["sender"].astype(bool).argmin()  # as far as the first empty row
    if count := {2: 4000, 10: 40_000}.get(int(now["tick"])):
        send_many(outbox, WORLD, numpy.full(count, WORLD), NOTE)["fact"][0] = 1
"""


def test_what_a_numpy_rule_may_send_is_the_same_after_a_load(tmp_path):
    pack = street_pack(tmp_path, "facts: {plot: {}}", "import numpy" + FLOOD)
    with Simulation(pack=pack) as world:
        world.step(7)
        file, hashes = world.save(tmp_path / "quiet.sav").result(), []
        world.step(5)
        hashes.append(world.hash)
    with Simulation(pack=pack, load=file) as world:
        world.step(5)
        assert [world.hash] == hashes and world.limits["rule_output"] == 40_000


def test_an_upgrade_that_drops_one_of_the_worlds_letters_keeps_the_rest(tmp_path):
    with Simulation(pack=street_pack(tmp_path, "facts: {plot: {}}", "import numpy" + FLOOD)) as world:
        world.step(2)
        file = world.save(tmp_path / "busy.sav").result()
    with Simulation(pack=street_pack(tmp_path, "", "import numpy" + FLOOD), load=file, upgrade=True) as world:
        world.step()
        assert world.table("read")["letters"].tolist() == [3999]


def test_the_manual_lists_every_limit_with_its_policy():
    importlib.import_module("reachsim.server.lobby")  # which has one of its own
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text("utf-8")
    listed = dict(re.findall(r"^\| `(\w+)` \| (Carry over|Keep best|Refuse) \|", page, re.MULTILINE))
    ours = {one.name: one.policy.name.capitalize().replace("_", " ") for one in LIMITS.values() if one.name != "till"}
    assert listed == ours
