"""The first phase: a district's plan, as a pure function of the seed, the pack and where the district lies."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from ...content.lookup.gate_ends import berths_in
from ...content.lookup.society import society_of
from ...content.schema.drawn_maps import PlaceKind
from ...content.schema.generated_maps import TALL_STOREYS, Districts
from ...content.schema.pack import Pack
from ...state.errors import BadInputError
from ...state.rng import Dice, roll
from ...state.spots import Direction, on_floor, shifted
from ...state.tables.records import Array, plain_rows, rows_from
from ..map.atlas import Place
from ..map.plans import BLOCK, BLOCKS, METRES, VACANT, Layout, Mark, Marking, Region, Roof, Setting, Structure, numbered
from ..map.regions import DISTRICT, FARTHEST_RING, district_corner, district_position, map_of
from .building import bands_of, rooms_of
from .housing import build_higher, household_sizes
from .land import SHORE, barriers_of, inland, terrain_of
from .noise import Window
from .plots import Plot, frontages
from .shapes import choose_shape
from .siting import Siting
from .streets import Streets, paving
from .styles import drawn_modifiers, modifiers_in

WHOLE = Window(0, 0, METRES, METRES)
SLICES = 10
_MOST_PLACES = 5000


def districts_of(pack: Pack, region: int) -> Districts:
    return list(pack.generated.values())[map_of(region)]


def rings_of(districts: Districts) -> int:
    return FARTHEST_RING if districts.rings is None else districts.rings


def exists(pack: Pack, region: int) -> bool:
    """Whether a district is on one of the pack's maps, and within its edge."""
    on_a_map = 0 <= map_of(region) < len(pack.generated)
    return on_a_map and max(map(abs, district_position(region))) <= rings_of(districts_of(pack, region))


def plan_district(pack: Pack, seed: int, region: int) -> Region:
    return next(filter(None, planning(pack, seed, region)))


def planning(pack: Pack, seed: int, region: int) -> Iterator[Region | None]:
    """The same work in `SLICES` parts of about one size. The last gives the plan."""
    districts, society, dice = districts_of(pack, region), society_of(pack, seed), Dice(seed, region, "district")
    organic = dice.between(0, 99) < Dice(seed, map_of(region), "layouts").between(*districts.organic_percent)
    terrain, barriers = terrain_of(pack, districts, seed, region), barriers_of(pack, districts, seed, region)
    setting = Setting.array(
        luck=roll(seed, districts.scenario, region, 0),
        modifiers=drawn_modifiers(pack, society, dice, terrain, for_block=False),
        terrain=terrain,
        layout=Layout.ORGANIC if organic else Layout.GRID,
    )
    open_blocks, spans = dice.between(*districts.open_blocks), bool(districts.spanning)
    layout, sides = Layout(setting[0].layout), barriers["side"].tolist()
    streets = Streets(dice, layout, sides, spans=spans, open_blocks=open_blocks, drift=districts.street_drift)
    lines, barred = streets.rows(), np.zeros((METRES, METRES), bool)
    for barrier in barriers:
        barred |= inland(barrier, WHOLE) < SHORE
    siting = Siting(pack, dice, streets, list(frontages(lines)), paving(lines, WHOLE) > 0, barred, organic)
    yield None
    _site(siting, pack, districts, region, barriers)
    yield None
    siting.rows(districts, society)
    yield None

    wealth = {
        block: setting[0].modifiers | drawn_modifiers(pack, society, dice, terrain, for_block=True)
        for block in product(range(BLOCKS), repeat=2)
    }
    rows = [_structure(pack, dice, wealth, *each) for each in siting.sited]
    yield None
    structures, floors = rows_from(Structure, rows), list[dict[str, int]]()
    build_higher(pack, districts, structures)
    marks = rows_from(Mark, [area._asdict() | {"kind": kind} for area, kind in siting.marks])
    yield None
    for some in np.array_split(structures, SLICES - 6):
        floors += _floors(pack, district_corner(region), some)
        yield None
    yield Region(
        _places(districts, region, floors, roll(seed, 0, region, 0)), setting, barriers, lines, structures, marks
    )


def _site(siting: Siting, pack: Pack, districts: Districts, region: int, barriers: Array) -> None:
    """What is hardest to find room for goes first."""
    grounds = [pack.palette[terrain.ground] for terrain in pack.terrains.values()]
    for barrier in barriers:
        if not grounds[barrier.terrain].los_blocking:
            siting.view(barrier)
    siting.spanning(districts.spanning)
    berths = berths_in(pack, list(pack.generated)[map_of(region)], district_position(region))
    if berths and districts.terminal:
        siting.terminal(
            districts.terminal, [Marking.GATE if end.path[0] == "gates" else Marking.DOCK for end in berths]
        )
    if districts.hub:
        siting.hub(districts.hub, districts.watch)
    for key in districts.landmarks:
        siting.landmark(key)
    siting.vacant_lots()


def _structure(pack: Pack, dice: Dice, styles: dict[tuple[int, ...], int], plot: Plot, number: int) -> dict[str, int]:
    x, y, width, height = plot.area
    modifiers = styles[(x + width // 2) // BLOCK, (y + height // 2) // BLOCK]
    row = plot.area._asdict() | {"front": plot.front, "door": plot.door, "setback": max(plot.path[2:])}
    row |= {"building": number, "modifiers": modifiers, "luck": dice.between(0, 1 << 60), "storeys": 1}
    if number != VACANT and (building := list(pack.buildings.values())[number]).has_stairs:
        # The lower of two rolls, so that the tallest are rare.
        row["storeys"] = min(dice.between(*building.storeys) for _ in range(2))
        row["basements"] = dice.between(*building.basements)
    elif number != VACANT and building.wall:
        level = plot.front in (Direction.N, Direction.S)
        row |= choose_shape(building, *((height, width) if level else (width, height)), row["luck"])
    if row["storeys"] >= TALL_STOREYS:
        chances = [one.public_roof_percent for one in modifiers_in(pack, modifiers).values() if one.public_roof_percent]
        row["roof"] = Roof.PUBLIC if dice.between(0, 99) < [50, *chances][-1] else Roof.RESTRICTED
    return row


def _places(districts: Districts, region: int, floors: list[dict[str, int]], luck: int) -> Array:
    """The streets first. They take in every hall, cellar and yard."""
    corner, middle = district_corner(region), DISTRICT // 2
    rows = [{"corner": corner, "width": DISTRICT, "height": DISTRICT, "entrance": shifted(corner, middle, middle)}]
    places = rows_from(Place, [*rows, *floors][:_MOST_PLACES])
    if not (draw := np.cumsum((places["kind"] == PlaceKind.HOME) * places["draw"].astype(np.int64)))[-1]:
        raise BadInputError("no home fits into a district; give the pack a smaller building of `kind: home`")
    if districts.households:
        homes = places["kind"] == PlaceKind.HOME
        places["residents"][homes] = household_sizes(districts, places[homes], luck)
    else:
        places["residents"] = np.diff(draw * districts.residents // draw[-1], prepend=0)
    return numbered(places, region)


def _floors(pack: Pack, corner: int, structures: Array) -> Iterator[dict[str, int]]:
    assert pack.fittings
    buildings, bar = list(pack.buildings.values()), list(pack.buildings).index(pack.fittings.roof_bar)
    wealth = {
        chosen: math.prod([100, *(one.wealth_percent for one in modifiers.values())]) // 100 ** len(modifiers)
        for chosen in set(structures["modifiers"].tolist())
        if (modifiers := modifiers_in(pack, chosen)) is not None
    }
    for structure in plain_rows(structures[structures["building"] != VACANT]):
        for z, number in enumerate(bands_of(pack, structure) + [bar] * (structure.roof == Roof.PUBLIC)):
            if (like := buildings[number]).kind is None:
                continue
            style = wealth[structure.modifiers]
            # The poorer a block, the more people share its homes.
            crowding = like.crowding_percent * 100 // (style or 1 if like.kind == PlaceKind.HOME else 100)
            for area, entrance in rooms_of(buildings[structure.building], like, structure, z):
                yield {
                    "corner": on_floor(shifted(corner, 2 * area.x, 2 * area.y), z),
                    "width": 2 * area.width,
                    "height": 2 * area.height,
                    "entrance": on_floor(shifted(corner, 2 * entrance.x, 2 * entrance.y), z),
                    "kind": like.kind,
                    "building": number,
                    "front": structure.front,
                    "draw": max(1, 4 * area.width * area.height * crowding // 100),
                    "wealth": min(10_000, max(1, like.wealth_percent * style // 100)),
                    "modifiers": structure.modifiers,
                }
