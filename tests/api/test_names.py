"""People are shown by their own names, and never as a bare number."""

import pandas
import pytest
from towns import lines_after, reachsim, street_pack

from reachsim.api import PlantFact, Recording, Simulation

CAST = "cast: {ann: {name: Mary Ann Lee, home: flat}, bob: {name: Bob, home: flat}, cy: {home: flat}}\n"
FACTS = """facts:
  assault: {text: '{about} attacked {value}', values: []}
  closing: {text: 'It closes by {value}', values: [winter, spring]}
"""


def test_a_part_or_a_chosen_name_replaces_the_name_that_someone_was_born_with(tmp_path):
    columns = ["person.given_name", "person.family_name"]
    with Simulation(pack=street_pack(tmp_path, CAST)) as world:
        people = [*world.cast.values(), world.join(name="Ada King", start="visitor")]
        world.step()
        persons = [world.character(who)["person"] for who in people]
        born = tuple(world.minds().name(world.cast["cy"]).split())
        Recording(world, tmp_path / "names.csv", columns).close()
    expected = [("Mary Ann", "Lee"), ("Bob", ""), born, ("Ada", "King")]
    assert [(person["given_name"], person["family_name"]) for person in persons] == expected
    recorded = pandas.read_csv(tmp_path / "names.csv", index_col="id", keep_default_na=False).loc[people, columns]
    assert [(given, family or "") for given, family in recorded.to_numpy()] == expected


def test_an_operator_reads_of_someone_where_a_witness_made_nobody_out(tmp_path):
    with Simulation(pack=street_pack(tmp_path, CAST + FACTS)) as world:
        bob, nameless = world.cast["bob"], world.join()
        world.step()
        minds = world.minds()
        assert minds.sentence("assault", 0) == "someone attacked someone"
        assert minds.sentence(f"assault:{bob}", 0) == "Bob attacked someone"
        assert minds.sentence(f"assault:{nameless}", bob) == f"character {nameless} attacked Bob"
        assert minds.sentence("closing", bob) == "It closes by …"


@pytest.mark.parametrize(
    ("fact", "value", "line"),
    [
        ("assault", 0, "someone attacked someone"),
        ("assault", -1, "someone attacked someone"),
        ("closing", 7, "It closes by …"),
    ],
)
def test_a_player_reads_no_number_whatever_value_a_rule_tells_them(tmp_path, fact, value, line):
    rules = f"""
    class Talk(Tuning, section="talk"):
        fact: FactKey
    @rule(When.ACTIVE_TICK)
    def mutter(me: Me, outbox: Outbox, talk: Talk, now: Now):
        if now.tick == 3:
            letter = send(outbox, me.id, me.id, TOLD)
            letter.fact, letter.value = talk.fact, {value}
    TOLD = purpose("told")
    """
    with Simulation(pack=street_pack(tmp_path, f"{FACTS}tuning: {{talk: {{fact: {fact}}}}}", rules)) as world:
        assert lines_after(world, world.observer(world.join(name="Ada", start="visitor")), ticks=6) == [line]


def test_inspect_names_a_player_and_the_people_in_a_fact(tmp_path):
    with Simulation(pack=street_pack(tmp_path, CAST + FACTS), game=tmp_path / "game") as world:
        ada, bob = world.join(name="Ada"), world.cast["bob"]
        world.step()
        world.submit(PlantFact(ada, "assault", 0), PlantFact(bob, "assault", bob))
        assert world.step(25) == []
    assert reachsim("inspect", tmp_path / "game", "--npc", ada).stdout.split()[:2] == [str(ada), "Ada"]
    holders = " ".join(reachsim("inspect", tmp_path / "game", "--fact", "assault").stdout.split())
    assert f"Ada ({ada}) someone " in holders and f"Bob ({bob}) Bob " in holders
