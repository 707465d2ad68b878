"""No verb's answer tells a player what someone carries or believes, what a shut chest holds, or what the pack names."""

import itertools

import pytest
from manor import manor, spot
from seats import Seat

from reachsim.api import BUILT_IN_RULES, Act, Interact, PlantFact
from reachsim.protocol.frames import pack

VERBS = [verb.name for rule in BUILT_IN_RULES for verb in rule.verbs]
JUNK = [f"junk-{number}" for number in range(7)]  # with the purse that every clerk has, these fill their pockets
CHEST, DOOR, FAR_CHEST = spot(6, 2), spot(4, 0), spot(14, 2)


def answers(folder, hidden, start, tries):
    """With `hidden` the mark has a locket and a secret, and the chests hold lockets. Else there is no such item."""
    prize = ["locket"] if hidden else []
    chest = {"walkable": True, "kind": "object", "visual_base": "chest", "holds": prize}
    palette = {".": {"walkable": True}, "#": {"walkable": False, "kind": "wall", "los_blocking": True}, "c": chest}
    palette |= {
        "C": chest | {"locked": True, "lock_difficulty": 100},
        "L": {"walkable": True, "kind": "door", "locked": True},
    }
    starts = {
        "mark": {"role": "clerk", "items": [*JUNK[1:], *(prize or JUNK[:1])] if start == "giver" else prize},
        "giver": {"role": "clerk", "items": JUNK[:1]},
        "laden": {"role": "clerk", "items": JUNK, "skills": {"stealing": 100, "lock-picking": 0}},
        "clumsy": {"role": "clerk", "items": JUNK[:1], "skills": {"stealing": 0, "lock-picking": 0}},
    }
    changes = {"items": {key: {} for key in JUNK + prize}, "starts": starts}
    here = {"palette": palette, "tiles": ["..L..#..", "...C.#.c", ".....#.."]}
    with manor(folder, ".", locations={"here": here}, tuning={"fighting": {"fist_damage": 0}}, **changes) as world:
        me, mark = world.join(spot(4, 2), start=start), world.join(spot(3, 3), start="mark")
        world.submit(PlantFact(me, "plot", "dawn"), *[PlantFact(mark, "plot", "dusk")] * hidden)
        world.step(12)
        observer, received = world.observer(me), []
        for made in tries(me, mark):
            world.submit(made)
            for _ in range(20):
                received.append(([(one.code, one.reason) for one in world.step()], pack(observer.look())))
                if world.character(me)["deed"]["until"] <= world.tick + 1:
                    break
        return received


def everything(me, mark):
    aims = [{"target": mark}, *({"at": at} for at in (CHEST, DOOR, FAR_CHEST))]
    for verb, aim in itertools.product(VERBS, aims):
        if verb != "give":
            yield Act(me, verb, **aim, item="locket", fact="plot")
    yield from (Interact(me, **aim) for aim in aims)
    yield Act(me, "give", mark, item="locket")


@pytest.mark.parametrize("start", ["laden", "clumsy"])
def test_every_verb_answers_the_same_whatever_is_hidden(tmp_path, start):
    one, other = (answers(tmp_path, hidden, start, everything) for hidden in (True, False))
    assert one == other
    codes = {code for refusals, _ in one for code, _ in refusals}
    assert codes >= {"locked", "no_key", "unseen", "wrong_target", "no_item"} and ("no_room" in codes) == (
        start == "laden"
    )


def test_a_gift_does_not_tell_what_someone_with_full_pockets_has(tmp_path):
    one, other = (
        answers(tmp_path, hidden, "giver", lambda me, mark: [Act(me, "give", mark, item=JUNK[0])])
        for hidden in (True, False)
    )
    assert one == other and one[0][0][0][0] == "no_room"


def test_two_players_cannot_get_a_strangers_name_by_asking_each_other(tmp_path):
    with manor(tmp_path, ".... ....") as world:
        stranger, ada, ben = world.spawn(spot(1, 1), name="Pia"), Seat(world, 2, 1), Seat(world, 3, 1)
        ada.do(ticks=2)

        def name_after_asking():
            world.submit(Act(ada.id, "ask", ben.id, fact=f"whereabouts:{stranger}"))
            assert ben.do(ticks=4) == []
            return ben.world.entities[stranger].get("name")

        assert name_after_asking() is None and ben.lines() == [("speech", "Have you seen someone?")]
        ada.do(Act, "talk", stranger, ticks=12)
        assert name_after_asking() == "Pia"


def test_a_thief_who_feels_for_what_is_not_there_fumbles_and_is_seen(tmp_path):
    with manor(tmp_path, ".... ....") as world:
        thief, mark, witness = (
            world.join(spot(x, 1), start=start) for x, start in enumerate(["master", "porter", None])
        )
        world.step()
        observer, said = world.observer(thief), []
        for item in "savings", "no such thing", "bread":
            world.submit(Act(thief, "steal", mark, item=item))
            assert world.step() == []
            said += [line["key"] for line in observer.look()["lines"]]
            world.step(12)
            assert f"theft:{thief}" in [held.fact for held in world.minds().beliefs(witness)]
        assert said == ["fumbled", "fumbled", "took"]
