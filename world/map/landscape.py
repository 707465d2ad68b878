"""What the ground is, whether or not it is loaded: plans and drawings, with whatever lies over them."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import numpy as np

from ...content.lookup.walkable_areas import Surveys
from ...content.schema.overlays import ANNEX_METRES, Annex, Damage, Shock, ShockKind
from ...content.schema.pack import Pack
from ...state.characters import REGION_SIZE
from ...state.spaces import is_generated
from ...state.spots import corner_of, on_floor, shifted, space_of, x_of, y_of, z_of
from ...state.tables.records import Array, join_rows, rows_from
from ...state.terrain import DamageStage, Overlay
from ..generator.districts import WHOLE
from ..generator.filling import Filler
from ..generator.noise import Window, paste
from ..overlays.annexes import placement_of
from ..overlays.damage import centre_of, inflict, look_of
from ..overlays.shocks import migrants
from .atlas import CHUNK, CHUNK_METRES, Place
from .loaded_map import Chunks, cell_of, corners_under, cut_up
from .locations import drawn_chunks, drawn_floor, drawn_places, drawn_region, drawn_spaces
from .palette import Palette
from .plans import VACANT, Region, numbered
from .regions import region_at

_LOT_MARGIN = 2  # metres


class Landscape:
    def __init__(self, pack: Pack, palette: Palette) -> None:
        self.pack, self.palette, self.filler = pack, palette, Filler(pack, palette)
        self.kinds = list(pack.overlays.items())
        self.plans: dict[int, Region] = {}
        self.drawn: Chunks = {}
        self.overlays = Overlay.array(0)  # in order
        self._edits: Chunks = {}  # with 0 where nothing has been changed
        self.docked: frozenset[int] = frozenset()  # the docks of generated maps where a moving location lies
        self._annex_floor = cache(partial(drawn_floor, pack, palette))
        doors = [one.door if one.wall else None for one in pack.buildings.values()]
        self._building_locks = palette.types["lock"][[palette.shared.get(door or "", 0) for door in (*doors, None)]]
        for space, drawing in drawn_spaces(pack).items():
            region = drawn_region(pack, palette, space, drawing)
            self.plans[region.number] = region
            self.drawn |= drawn_chunks(pack, palette, space, drawing)

    def kind_of(self, overlay: Overlay) -> Damage | Shock | Annex:
        return self.kinds[overlay.kind - 1][1]

    def bare(self, corner: int) -> Array:
        """A chunk as it was drawn or generated."""
        if is_generated(space_of(corner)):
            return self.filler.chunk(self.plans[region_at(corner)], corner)
        return self.drawn.get(corner, np.zeros((CHUNK_METRES, CHUNK_METRES), np.int16))

    def overlaid(self, corner: int, bare: Array) -> Array:
        tiles, window = bare.copy(), Window(x_of(corner) // 2, y_of(corner) // 2, CHUNK_METRES, CHUNK_METRES)
        for dock in self.docked:
            if corner_of(dock, CHUNK) == corner and self.pack.fittings:
                tiles[cell_of(dock)] = self.palette.shared[self.pack.fittings.gate]
        for overlay in self._near(corner, CHUNK, CHUNK):
            key, kind = self.kinds[overlay.kind - 1]
            if isinstance(kind, Damage):
                inflict(tiles, corner, kind, overlay, self.palette)
            elif isinstance(kind, Annex) and z_of(corner) in kind.levels:
                floor = self._annex_floor(("annexes", key), z_of(corner))
                paste(tiles, window, *placement_of(kind, overlay).floor(floor))
        return np.where(edits, edits, tiles) if (edits := self._edits.get(corner)) is not None else tiles

    def edit(self, metre: int, number: int) -> None:
        """It lies over everything else."""
        corner = corner_of(metre, CHUNK)
        edits = self._edits[corner].copy() if corner in self._edits else np.zeros((CHUNK_METRES,) * 2, np.int16)
        edits[cell_of(metre)], self._edits[corner] = number, edits

    def __copy__(self) -> "Landscape":
        """One that later edits leave as it is."""
        twin = object.__new__(Landscape)
        vars(twin).update(vars(self), _edits=dict(self._edits))
        return twin

    def palette_at(self, spot: int) -> dict[str, int]:
        """The number of each key that means something there."""
        drawing = drawn_spaces(self.pack).get(space_of(spot))
        return self.palette.by_drawing[drawing] if drawing else self.palette.shared

    def corners_on(self, number: int, z: int) -> list[int]:
        streets = self.plans[number].places[0]
        return corners_under(on_floor(streets.corner, z), streets.width, streets.height)

    def floor(self, number: int, z: int, kept: Chunks) -> Array:
        """A whole floor in metres. Chunks that a game has `kept` stand in for the generator's."""
        plan, corners = self.plans[number], self.corners_on(number, z)
        chunks = cut_up(corners[0], self.filler.fill(plan, WHOLE, z)) | kept if len(plan.setting) else {}
        tiles = [self.overlaid(corner, chunks[corner] if chunks else self.bare(corner)) for corner in corners]
        width, height = plan.places[0].width // 2, plan.places[0].height // 2
        across = -(-width // CHUNK_METRES)
        return np.block([tiles[row : row + across] for row in range(0, len(tiles), across)])[:height, :width]

    def region(self, number: int) -> Region:
        """Places that overlays bring come after the plan's, so no id ever changes."""
        plan = self.plans[number]
        places = plan.places.copy()
        if len(plan.setting):
            places["locks"] = self._building_locks[places["building"]]
        overlays = list(self._near(int(places["corner"][0]), int(places["width"][0]), int(places["height"][0])))
        for overlay in overlays:
            if region_at(overlay.at) == number and len(added := self.places_for(overlay, places)):
                places = numbered(join_rows([places, added], Place), number)
        for overlay in overlays:
            if isinstance(kind := self.kind_of(overlay), Damage) and overlay.stage != DamageStage.SCAR:
                places["closed"][1:] |= _is_closed(places[1:], kind, overlay)
        return plan._replace(places=places)

    def places_for(self, overlay: Overlay, places: Array) -> Array:
        key, kind = self.kinds[overlay.kind - 1]
        if isinstance(kind, Annex):
            rows = drawn_places(self.pack, self.palette, ("annexes", key), overlay.at, Surveys(kind, self.pack.palette))
            added = rows_from(Place, [*map(placement_of(kind, overlay).place, rows)])
            added["overlay"] = overlay.kind * (added["residents"] == 0)  # by which they have their names
            return added
        moves = isinstance(kind, Shock) and kind.kind == ShockKind.MIGRATION
        return migrants(places, overlay)[1] if moves else Place.array(0)

    def vacant_lots(self, number: int) -> dict[int, int]:
        """Where an annex's corner could be, each with the direction of its street."""
        plan, taken = self.plans[number], self.overlays["at"][self.overlays["radius"] == 0].tolist()
        lots = plan.structures[plan.structures["building"] == VACANT][["x", "y", "front"]].tolist()
        origin = shifted(int(plan.places["corner"][0]), 2 * _LOT_MARGIN, 2 * _LOT_MARGIN)
        return {corner: front for x, y, front in lots if (corner := shifted(origin, 2 * x, 2 * y)) not in taken}

    def floors(self, number: int) -> range:
        """From the lowest cellar to the highest roof."""
        plan, corner = self.plans[number], int(self.plans[number].places["corner"][0])
        levels = [z_of(chunk) for chunk in self.drawn if space_of(chunk) == space_of(corner)]
        levels += [*plan.structures["storeys"].tolist(), *(-plan.structures["basements"]).tolist(), z_of(corner)]
        for overlay in self.overlays:
            if isinstance(kind := self.kind_of(overlay), Annex) and region_at(overlay.at) == number:
                levels += kind.levels
        return range(min(levels), max(levels) + 1)

    def corners_of(self, overlay: Overlay) -> list[int]:
        """Of the chunks that it may change."""
        kind, z = self.kind_of(overlay), z_of(overlay.at)
        if isinstance(kind, Shock):
            return []
        if isinstance(kind, Annex):
            corner, side, floors = overlay.at, 2 * ANNEX_METRES, list(kind.levels)
        else:
            corner = shifted(centre_of(kind, overlay), -overlay.radius, -overlay.radius)
            side, floors = 2 * overlay.radius + 1, [z, min(z + 1, 127)]
        return [chunk for floor in floors for chunk in corners_under(on_floor(corner, floor), side, side)]

    def _near(self, corner: int, width: int, height: int) -> Iterator[Overlay]:
        at: Any = self.overlays["at"]
        margin = 2 * (self.overlays["radius"].astype(np.int64) + ANNEX_METRES)
        east, south = x_of(at) - x_of(corner), y_of(at) - y_of(corner)
        near = (east >= -margin) & (east < width + margin) & (south >= -margin) & (south < height + margin)
        return iter(self.overlays[near & (space_of(at) == space_of(corner))])


def has_room(places: Array, added: Array) -> bool:
    """Whether a region's ids reach."""
    residents = int(places["residents"].sum()) + int(added["residents"].sum())
    return max(len(places) + len(added), residents) < REGION_SIZE


def _is_closed(places: Array, damage: Damage, overlay: Overlay) -> Array:
    centre, corners = centre_of(damage, overlay), places["corner"]
    east, south, up = x_of(centre) - x_of(corners), y_of(centre) - y_of(corners), z_of(corners) - z_of(centre)  # type: ignore[arg-type]
    east, south = east - np.clip(east, 0, places["width"]), south - np.clip(south, 0, places["height"])
    floors = (up == 0) | ((up == 1) & bool(look_of(damage, overlay).above))
    closed: Array = floors & (east**2 + south**2 <= overlay.extent**2) & damage.spells[overlay.stage].closes
    return closed
