"""What the schema cannot see in a pack's templates: whether districts can be made from them."""

from collections.abc import Iterator

from ..lookup.society import Society
from ..reading.findings import Finding, under, unknown
from ..reading.yaml_files import KeyPath
from ..schema.drawn_maps import Passage, PlaceKind
from ..schema.fields import MAIN_MAP
from ..schema.generated_maps import DEEPEST_PLOT, TALL_STOREYS, WIDEST_PLOT, Building, Districts, Fittings, Room
from ..schema.pack import Pack

_TRODDEN = "bridge", "gate", "dock", "hall", "stairs", "lift", "restricted_roof", "hidden_door"
_STAIRS_FRONTAGE, _STAIRS_DEPTH, _ROOF_DEPTH = 9, 8, 10
_TERMINAL_FRONTAGE, _HALL_METRES = 19, 3


def generator_errors(pack: Pack) -> Iterator[Finding]:
    for name, building in pack.buildings.items():
        yield from under(("buildings", name), _building(pack, building))
    for name, terrain in pack.terrains.items():
        yield from tile_errors(pack, ("terrains", name, "ground"), terrain.ground)
        yield from tile_errors(pack, ("terrains", name, "growth"), terrain.growth, trodden=terrain.rows)
        yield from unknown(("terrains", name, "shore"), terrain.shore, pack.terrains, "terrain")
        if terrain.shore in pack.terrains and not is_land(pack, terrain.shore):
            yield ("terrains", name, "shore"), f"nobody can walk on {terrain.shore!r}, so it cannot be a shore"
    yield from _modifiers(pack)
    yield from _society(pack)
    if not pack.districts:
        yield from (((name,), "it needs `districts` too") for name in ("maps", "annexes") if getattr(pack, name))
        return
    if pack.fittings:
        yield from under(("fittings",), _fittings(pack, pack.fittings))
    else:
        yield ("districts",), "they need `fittings` too; copy those of the shipped pack, or extend it"
    if MAIN_MAP in pack.maps:
        yield ("maps", MAIN_MAP), "that is the name of the main map; choose another"
    yield from under(("districts",), _map(pack, pack.districts))
    for name, districts in pack.maps.items():
        yield from under(("maps", name), _map(pack, districts))


def tile_errors(pack: Pack, path: KeyPath, name: str | None, *, trodden: bool = False) -> Iterator[Finding]:
    yield from unknown(path, name, pack.palette, "tile")
    if trodden and name in pack.palette and not pack.palette[name].walkable:
        yield path, f"{name!r} is not walkable, so there would be places that nobody can reach"


def is_land(pack: Pack, terrain: str) -> bool:
    ground = pack.palette.get(pack.terrains[terrain].ground)
    return ground is None or ground.walkable


def _building(pack: Pack, building: Building) -> Iterator[Finding]:
    for part in "wall", "window", "scatter":
        yield from tile_errors(pack, (part,), getattr(building, part))
    yield from tile_errors(pack, ("door",), building.door, trodden=True)
    rooms: dict[KeyPath, Room | None] = {("rooms", number): room for number, room in enumerate(building.rooms)}
    for path, room in (rooms | {("cellar",): building.cellar}).items():
        for part in ("floor", "furniture", "fixture") if room else ():
            yield from tile_errors(pack, (*path, part), getattr(room, part), trodden=True)
    if building.wall and not building.door:
        yield (), "it has walls and no door, so nobody can reach it"
    for number, band in enumerate(building.bands):
        yield from unknown(("bands", number), band, pack.buildings, "building")
    layouts = [building, *(pack.buildings[band] for band in building.bands if band in pack.buildings)]
    if building.depth[0] < (least := 3 * max(len(one.rooms) for one in layouts) + 1):
        yield ("depth",), f"its rooms need a depth of {least} at least"
    if building.basements[1] and not building.cellar:
        yield ("basements",), "say what they are like, with `cellar`"
    if building.has_stairs:
        deep = _ROOF_DEPTH if building.storeys[1] >= TALL_STOREYS else _STAIRS_DEPTH
        if not building.wall:
            yield (), "it has several floors, so it needs a `wall`"
        if building.frontage[0] < _STAIRS_FRONTAGE or building.depth[0] < deep:
            yield (), f"with its stairs, it needs a frontage of {_STAIRS_FRONTAGE} and a depth of {deep} at least"
        least = _HALL_METRES + 3 * max(len(one.rooms) * (one.flats > 1) for one in layouts) + 1
        if building.frontage[0] < least:
            yield ("frontage",), f"the rooms of its flats need a frontage of {least} at least"
    if (building.share or building.has_stairs) and not _fits_a_plot(building):
        yield (), f"it is over {WIDEST_PLOT}×{DEEPEST_PLOT} m, so it can only be `spanning`: one floor, and `share: 0`"


def _fits_a_plot(building: Building) -> bool:
    return building.frontage[1] <= WIDEST_PLOT and building.depth[1] <= DEEPEST_PLOT


def _fittings(pack: Pack, fittings: Fittings) -> Iterator[Finding]:
    for part, name in fittings:
        if part == "roof_bar":
            yield from unknown((part,), name, pack.buildings, "building")
            continue
        yield from tile_errors(pack, (part,), name, trodden=part in _TRODDEN)
        passage = Passage.__members__.get(part.upper(), Passage.NONE)
        if (tile := pack.palette.get(name)) and tile.passage != passage:
            yield (part,), f"{name!r} must have `passage: {passage.name.lower()}`"
        elif tile and part == "sky" and not tile.is_air:
            yield (part,), f"{name!r} must be of `kind: void`, and neither walkable nor `los_blocking`"


def _modifiers(pack: Pack) -> Iterator[Finding]:
    for name, modifier in pack.modifiers.items():
        path = "modifiers", name
        for number, terrain in enumerate(modifier.terrains):
            yield from unknown((*path, "terrains", number), terrain, pack.terrains, "terrain")
        for old, new in modifier.tiles.items():
            yield from tile_errors(pack, (*path, "tiles", old), old)
            yield from tile_errors(pack, (*path, "tiles", old), new)
            one, other = pack.palette.get(old), pack.palette.get(new)
            if one and other and (one.walkable, one.passage) != (other.walkable, other.passage):
                yield (*path, "tiles", old), f"{new!r} cannot stand in for it: `walkable` or `passage` differs"
        for trait, values in modifier.dress.items():
            yield from unknown((*path, "dress", trait), trait, pack.appearance, "trait")
            for value in values if trait in pack.appearance else ():
                yield from unknown((*path, "dress", trait), value, pack.appearance[trait], trait)


def _society(pack: Pack) -> Iterator[Finding]:
    for name, economy in pack.economies.items():
        for section in set(Society._fields) & set(dict(economy)):
            for key in getattr(economy, section):
                yield from unknown(("economies", name, section, key), key, getattr(pack, section), section[:-1])
        if not any(role.share and economy.roles.get(key, 100) for key, role in pack.roles.items()):
            yield ("economies", name, "roles"), "it leaves no role with a share"
    for name, crisis in pack.crises.items():
        yield from unknown(("crises", name, "overlay"), crisis.overlay, [*pack.damage, *pack.shocks], "damage or shock")
        yield from unknown(("crises", name, "fact"), crisis.fact, pack.facts, "fact")


def _map(pack: Pack, districts: Districts) -> Iterator[Finding]:
    yield from tile_errors(pack, ("street",), districts.street, trodden=True)
    yield from tile_errors(pack, ("pavement",), districts.pavement, trodden=True)
    if districts.households and not any(districts.households):
        yield ("households",), "every share is 0; give one of them a share"
    if not districts.lots.get(PlaceKind.HOME):
        yield ("lots",), "some lots must be homes"
    for kind, share in districts.lots.items():
        keys = [key for key, building in pack.buildings.items() if building.kind == kind and building.share]
        if share and not keys:
            yield ("lots", kind.name.lower()), "no building is of this kind"
        for name, economy in pack.economies.items():
            if share and keys and not any(economy.buildings.get(key, 100) for key in keys):
                yield ("lots", kind.name.lower()), f"the economy {name} leaves no building of this kind"
    for number, name in enumerate(districts.terrains):
        yield from unknown(("terrains", number), name, pack.terrains, "terrain")
    terrains = [name for name in districts.terrains or pack.terrains if name in pack.terrains]
    if not any(pack.terrains[name].share and is_land(pack, name) for name in terrains):
        yield ("terrains",), "there is no land to build on: some terrain with a share must have walkable ground"
    named: dict[KeyPath, str | None] = {(part,): getattr(districts, part) for part in ("hub", "watch", "terminal")}
    for path, key in (named | {("landmarks", n): name for n, name in enumerate(districts.landmarks)}).items():
        yield from unknown(path, key, pack.buildings, "building")
        if key in pack.buildings and not _fits_a_plot(pack.buildings[key]):
            yield path, f"{key!r} is over {WIDEST_PLOT}×{DEEPEST_PLOT} m, and there would be no room for it"
    for number, name in enumerate(districts.spanning):
        yield from unknown(("spanning", number), name, pack.buildings, "building")
    terminal = pack.buildings.get(districts.terminal or "")
    if terminal and (terminal.frontage[0] < _TERMINAL_FRONTAGE or terminal.has_stairs or terminal.scatter):
        yield ("terminal",), f"it needs a frontage of {_TERMINAL_FRONTAGE} at least, one floor, and no `scatter`"
    if districts.crises[0] > sum(bool(crisis.share) for crisis in pack.crises.values()):
        yield ("crises",), f"it asks for {districts.crises[0]} at least, and the pack has fewer with a share"
