from manor import hall, manor_pack
from towns import floor, position_of

from reachsim.api import Act, Interact, Simulation, StageEvent, Walk


def test_a_tile_with_no_floor_or_space_is_on_the_characters_own_even_from_the_journal(tmp_path):
    pack = manor_pack(tmp_path / "pack", hall(4, 2), floors={1: floor("c... ....")})
    with Simulation(pack=pack, game=tmp_path / "game") as world:
        me = world.join((2, 1, 1, 1))
        world.step()
        world.submit(Act(me, "take", at=(1, 1), item="bread"))
        file = world.save(tmp_path / "waiting.sav").result()
    with Simulation(load=file) as world:
        assert world.step(3) == [] and world.observer(me).look()["sheet"]["items"] == {"bread": 1}
        world.submit(Interact(me, at=(1, 1, 1)), Walk(me, (4, 2)))
        assert world.step(10) == [] and position_of(world, me) == (4, 2, 1, 1)
        world.submit(Walk(me, (4, 1, 0, 0)))
        assert [refusal.code for refusal in world.step()] == ["unknown_tile"]


def test_in_a_pack_with_no_districts_it_is_where_the_game_begins(tmp_path):
    with Simulation(pack=manor_pack(tmp_path, hall(4, 2))) as world:
        me = world.join((3, 1))
        world.submit(StageEvent("plot", (4, 1)))
        assert world.step() == [] and position_of(world, me) == (3, 1, 0, 1)
