"""What the engine promises to a feature in a pack's `features` folder."""

from textwrap import dedent

import pytest
from towns import street_pack

from reachsim.api import RunError, Save, Simulation
from reachsim.api.testing import Sandbox

CROWDED = "locations: {street: {places: {flat: {residents: 6}}}}\n"
TIERS = {"active": 2, "background": 2, "saved": 2}


def pack_with(folder, code, *, text="", **parts):
    """A street, with a feature named `own` that has these parts."""
    listed = ", ".join(f"{part}={names}" for part, names in parts.items())
    (folder / "features").mkdir(parents=True, exist_ok=True)
    (folder / "features/own.py").write_text(
        f"from reachsim.api import *\n{dedent(code)}\nfeature = Feature('own', {listed})\n"
    )
    return street_pack(folder, f"features: [own]\n{text}")


def test_a_migration_fills_a_new_column_of_the_live_and_the_frozen_once(tmp_path):
    old = """
    class Purse(Component):
        shillings: Int32

    @rule(When.BIRTH, numpy=True)
    def inherit(me: Me, purse: Write[Purse]):
        purse["shillings"] = me["id"] % 100 + 1
    """
    new = """
    class Purse(Component):
        pence: Int32

    def to_pence(purses):
        purses["pence"] = 12 * purses["shillings"]
    """
    with Simulation(pack=pack_with(tmp_path, old, text=CROWDED, rules="[inherit]"), **TIERS) as world:
        before, save = world.table("purse", ["active", "background", "saved"]), world.save(tmp_path / "a.sav").result()
    assert len(set(before["tier"])) == 3 and before["shillings"].all()
    migrations = "[Migration(Purse, 'pence', to_pence, replaces=['shillings'])]"
    pack_with(tmp_path, new, text=CROWDED, components="[Purse]", migrations=migrations)
    for _ in range(2):
        with Simulation(pack=tmp_path, load=save) as world:
            after = world.table("purse", ["active", "background", "saved"])
            assert after["pence"].tolist() == (12 * before["shillings"]).tolist()
            assert world.hash == world.hash_from_scratch()
            save = world.save(tmp_path / "b.sav").result()


SHOPS = """
class Shop(Component, table="shops"):
    stock: Int32

class Stock(Input):
    shop: int
    share: int

    def apply(self, world):
        with world.edit(Shop, self.shop) as shop:
            shop.stock = 100 // self.share

class Close(Input):
    shop: int

    def apply(self, world):
        world.delete(Shop, self.shop)
"""


def test_a_table_survives_a_save_a_load_and_a_game_without_its_feature(tmp_path):
    pack = pack_with(tmp_path, SHOPS, components="[Shop]", inputs="[Stock, Close]")
    with Simulation(pack=pack) as world:
        stock, close = world.inputs["stock"], world.inputs["close"]
        world.submit(stock(7, 2), stock(3, 4), stock(5, 1), close(5))
        assert world.step() == []
        save, saved_hash = world.save(tmp_path / "a.sav").result(), world.hash
    with Simulation(pack=pack, load=save) as loaded, Save(save) as without_code:
        for world in loaded, without_code:
            assert (world.table("shop").tolist(), world.hash_from_scratch()) == ([(3, 25), (7, 50)], saved_hash)
    with Simulation(pack=street_pack(tmp_path / "bare"), load=save, upgrade=True) as world:
        world.step()
        assert world.table("shop").tolist() == [(3, 25), (7, 50)]


def test_an_input_that_fails_is_refused_leaves_no_row_behind_and_the_world_goes_on(tmp_path, caplog):
    with Simulation(pack=pack_with(tmp_path, SHOPS, components="[Shop]", inputs="[Stock]")) as world:
        stock = world.inputs["stock"]
        world.submit(stock(1, 0), stock(2, 5))
        assert [(refusal.input, refusal.code) for refusal in world.step(3)] == [(stock(1, 0), "failed")]
        assert (world.tick, world.table("shop").tolist()) == (3, [(2, 20)])
    assert "ZeroDivisionError" in caplog.text and "own.py:12" in caplog.text


def test_a_hook_that_fails_stops_the_game_and_says_where(tmp_path):
    pack = pack_with(tmp_path, "def tide(world): 1 // (2 - world.tick)", on_tick="tide")
    with pytest.raises(RunError, match=r"on_tick of feature own failed at tick 2: .*own\.py:2"):
        Sandbox(pack=pack).step(5)


def test_a_panel_that_fails_hides_no_other_features_panel(tmp_path):
    with Simulation(pack=pack_with(tmp_path, "", panels="{'Broken': lambda world: 1 // 0}")) as world:
        assert list(world.panels()) == ["Vessels"]
