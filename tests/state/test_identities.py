"""What is stored keeps its identity when the code that declares it is renamed or reworded."""

import sys
from dataclasses import fields
from pathlib import Path

from towns import street_pack

from reachsim.api import Act, Save, Simulation, purpose, replay
from reachsim.api.packs import shipped_features
from reachsim.coordinator.inputs.types import input_kinds
from reachsim.state.rng import PURPOSES
from reachsim.state.rules.declaration import explain
from reachsim.state.rules.rulebook import Rulebook
from reachsim.state.tables.live import Tables

PINNED = Path(__file__).with_name("identities.txt")

BEFORE = """
PAY, CASH = Verb("pay", on=On.PERSON, reach_tiles=4), purpose("coin")
BROKE, RICH = reason("pay", "they are broke"), reason("pay", "they are rich", stored_as="rich")

class Wallet(Component):
    money: Int32 = 5
    why: Reason

class Receipt(Component, world=True, rows=8, max_rows=800):
    payer: Id

@rule(When.WORLD)
def note(receipts: Write[Rows[Receipt]], everyone: Everyone[Me], deeds: Everyone[Deed], now: Now):
    for row in range(len(deeds)):
        if deeds[row].tick == now.tick and deeds[row].verb == PAY:
            receipts[now.tick % 8].payer = everyone[row].id

@rule(When.ACTIVE_TICK, verbs=[PAY], numpy=True)
def pay(me: Me, wallet: Write[Wallet], deed: Deed, outbox: Outbox, now: Now):
    paying = (deed["tick"] == now["tick"]) & (deed["verb"] == PAY)
    wallet["money"][paying], wallet["why"][paying] = 0, BROKE
    send_many(outbox, me["id"][paying], deed["target"][paying], CASH)

@rule(When.MINUTE, numpy=True)
def collect(wallet: Write[Wallet], inbox: Rows[Mail]):
    paid = (inbox["kind"] == CASH).any(axis=1)
    wallet["money"][paid], wallet["why"][paid] = 10, RICH
"""
RENAMES = {
    'Verb("pay", ': 'Verb("tip", stored_as="pay", ',
    "CASH": "COIN",
    'reason("pay", "they are broke")': 'reason("tip", "they have nothing left", stored_as="pay: they are broke")',
    'reason("pay", "they are rich"': 'reason("tip", "they are well off"',
    "Wallet(Component)": 'Purse(Component, stored_as="wallet")',
    "[Wallet]": "[Purse]",
    "money: Int32": 'coins: Annotated[Int32, StoredAs("money")]',
    '["money"]': '["coins"]',
    "Receipt(Component,": 'Chit(Component, stored_as="receipt",',
    "[Receipt]": "[Chit]",
    "numpy=True)\ndef pay": 'numpy=True, stored_as="pay")\ndef tip',
    "\nPAY, ": "\nfrom typing import Annotated\nPAY, ",
}


def play(world, payer, payee):
    world.submit(Act(payer, "pay", payee))
    assert world.step() == []


def test_a_save_is_the_same_after_everything_in_a_mechanic_is_renamed(tmp_path):
    after = BEFORE
    for old, new in RENAMES.items():
        assert old in after
        after = after.replace(old, new)
    with Simulation(pack=street_pack(tmp_path / "old", rules=BEFORE)) as world:
        ada, ben, cat = (world.join(start="visitor") for _ in range(3))
        world.step(2)
        play(world, ada, ben)
        world.submit(Act(cat, "pay", ben))
        file, saved = world.save(tmp_path / "old.sav").result(), world.hash
        world.step(12)
        expected = world.hash
    with Simulation(load=file, pack=street_pack(tmp_path / "new", rules=after)) as world:
        assert world.hash == saved
        assert world.step(12) == [] and world.hash == expected
        assert world.character(cat)["purse"] == {"coins": 0, "why": {"rule": "tip", "reason": "they have nothing left"}}
        assert world.character(ben)["purse"] == {"coins": 10, "why": {"rule": "tip", "reason": "they are well off"}}
        assert sorted(world.table("chit")["payer"]) == [ada, cat]
    with Save(file) as unknowing:  # with no code for the mechanic, it is carried along
        assert unknowing.hash == saved and unknowing.table("receipt")["payer"].tolist() == [ada]


def test_a_comment_and_a_rules_new_name_leave_a_journal_comparable(tmp_path):
    pack = street_pack(tmp_path / "pack", rules=BEFORE)
    with Simulation(pack=pack, game=tmp_path / "game") as world:
        ada, ben = (world.join(start="visitor") for _ in range(2))
        world.step(2)
        play(world, ada, ben)
    edited = BEFORE.replace("numpy=True)\ndef collect", 'numpy=True, stored_as="collect")\ndef bank') + "# A comment.\n"
    result = replay(tmp_path / "game", pack=street_pack(pack, rules=edited))
    assert (result.tick, result.diverged_at, result.other_rules) == (3, None, False)


def identities():
    book = Rulebook(shipped_features().rules, shipped_features())
    yield from (f"rule {rule.stored_name}" for rule in book.rules)
    yield from (f"verb {verb.stored_name} {int(verb)}" for verb in book.verbs.values())
    for name, kind in input_kinds(book).items():
        yield from (f"input {name} {place} {field}" for place, field in enumerate(one.name for one in fields(kind)))
    for table in Tables(book).values():
        yield f"table {table.name}"
        for name, _, columns in table.layout.schema():
            yield from (f"column {name}.{column}" for column, *_ in columns)
    for component in book.components:
        for enum in {column.enum for column in component.columns if column.enum}:
            yield from (f"value {enum.__name__}.{member.name} {member.value}" for member in enum)
    texts = {purpose(text): text for text in list(PURPOSES)}
    yield from (f"letter {texts[kind]}" for kind in book.letters)
    for name, module in list(sys.modules.items()):
        if name.startswith(("reachsim.game.", "reachsim.knowledge.terms")):
            for number in (value for key, value in vars(module).items() if type(value) is int and key[0] != "_"):
                if explain(number):
                    yield f"reason {number}"
                elif number in texts:
                    yield f"letter {texts[number]}"


def test_no_built_in_identity_has_gone_and_none_is_unpinned():
    """A rename needs `stored_as`, and never an edit of a line in the file. Something new gets a new line."""
    assert sorted(set(identities())) == PINNED.read_text().splitlines()
