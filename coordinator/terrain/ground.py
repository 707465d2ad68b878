"""Keeps the map in step with the tables and the store that it follows from, and notes what workers have yet to hear."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ...content.schema.overlays import Shock
from ...state.limits import Limit, Policy
from ...state.spaces import is_generated
from ...state.spots import corner_of, space_of
from ...state.tables.layout import Batch
from ...state.tables.live import Tables
from ...state.tables.records import Array, as_ints, take_rows
from ...state.terrain import Loaded, OpenDoor, Overlay, TileEdit
from ...storage.regions import chunk_in, chunk_record, plan_in, plan_record
from ...storage.store import Store
from ...storage.stored import Kind, Stored, stored
from ...workers.context import Context
from ...workers.messages import TerrainChanges
from ...world.generator.districts import exists, plan_district
from ...world.map.atlas import CHUNK
from ...world.map.landscape import Landscape
from ...world.map.regions import region_at
from ...world.overlays.crises import crises_of
from ...world.overlays.shocks import Shocks
from ..authority_part import Part
from .gate_links import GateLinks

MAX_TILE_EDITS = 1_000_000
TILE_EDITS = Limit("tile_edits", Policy.REFUSE, "a game holds changes to 1,000,000 square metres of its maps")


class Ground(Part):
    def __init__(self, context: Context, tables: Tables, store: Store) -> None:
        super().__init__(context)
        self.store, self.chunks, self.overlays = store, tables.chunks, tables.overlays
        self._edits = tables.keyed[TileEdit]
        self.landscape = Landscape(context.pack, context.loaded_map.palette)
        self.gates = GateLinks(context, self._show_docks)
        self.published: dict[type, tuple[Any, ...]] = {}
        self.due = 0  # no overlay changes before this tick
        self.changes = 0  # to overlays and tiles, for whoever draws the map
        self._changed_regions: set[int] = set()
        self._changed_chunks: set[int] = set()
        self._gates_changed, self._lookups = False, set[type]()
        self._doors, self._doors_digest, self._doors_changed = tables.growing.get(OpenDoor), -1, False

    def derive(self) -> None:
        """From the tables and the store, when a game begins or has been loaded."""
        opened = [record.id for record in self.store.all_of(Kind.OPENED)]
        plans = filter(None, self.store.get(Kind.PLAN, opened))
        self.landscape.plans |= {record.id: plan_in(record.blob) for record in plans}
        self.read_overlays()
        for metre, number in zip(self._edits.ids.tolist(), self._edits.column(TileEdit)["tile"].tolist(), strict=True):
            self.landscape.edit(metre, number)
        self.refresh(self.landscape.plans, [*self.landscape.drawn, *self.chunks.sorted_ids.tolist()])
        self.publish_crises()
        self.swing_doors()

    def swing_doors(self) -> None:
        """After whatever may have written `OpenDoor`."""
        if self._doors is None or self._doors.digest == self._doors_digest:
            return
        self._doors_digest, spots = self._doors.digest, self._doors.words.reshape(-1).view(OpenDoor.dtype)["at"]
        if (open_doors := frozenset(spots[spots != 0].tolist())) != self.context.loaded_map.open_doors:
            self.context.loaded_map.swing_doors(open_doors)
            self._doors_changed = True

    def publish_crises(self) -> None:
        context = self.context
        self.publish(crises_of(context.pack, context.seed, self.landscape.overlays, context.loaded_map.atlas))

    def read_overlays(self) -> None:
        table, landscape = self.overlays, self.landscape
        landscape.overlays = rows = table.checkout(table.sorted_ids)[Overlay].copy()
        shocking = [number for number, (_, kind) in enumerate(landscape.kinds, 1) if isinstance(kind, Shock)]
        shocks = take_rows(rows, np.isin(rows["kind"], shocking))
        if len(shocks) != len(self.context.shared[Shocks].rows):
            self.publish(Shocks(shocks))

    def show(self, overlay: Overlay) -> None:
        """After `read_overlays`, for one that is new or has changed."""
        corners, loaded = self.landscape.corners_of(overlay), self.context.loaded_map.rows
        regions = {region_at(spot) for spot in (overlay.at, *corners)} & self.landscape.plans.keys()
        self.changes += 1
        self.refresh(sorted(regions), [corner for corner in corners if corner in loaded])

    def edit(self, metre: int, number: int) -> bool:
        """Change a tile of a loaded chunk. False if there is no room to note it."""
        table, ids = self._edits, as_ints([metre])
        if metre not in table:
            if len(table) >= MAX_TILE_EDITS:
                return False
            table.insert(ids, table.layout.blank(1))
        (batch := table.checkout(ids))[TileEdit]["tile"] = number
        table.commit(batch)
        self.landscape.edit(metre, number)
        self.changes += 1
        self.refresh((), [corner_of(metre, CHUNK)])
        return True

    def publish(self, lookup: tuple[Any, ...]) -> None:
        """Replace a lookup here, and on every worker with this tick's order."""
        self.context.shared[type(lookup)] = self.published[type(lookup)] = lookup
        self._lookups.add(type(lookup))

    def _show_docks(self) -> None:
        self._gates_changed = True
        docked = (link.dock for link in self.gates.links.values() if link.is_open and is_generated(space_of(link.dock)))
        before, self.landscape.docked = self.landscape.docked, frozenset(docked)
        corners = {corner_of(dock, CHUNK) for dock in before ^ self.landscape.docked}
        self.refresh((), sorted(corners & self.context.loaded_map.rows.keys()))

    def refresh(self, regions: Iterable[int], corners: list[int]) -> None:
        fresh = [self.landscape.region(number) for number in regions]
        self.context.reshape(fresh, dict(zip(corners, self.peek(corners), strict=True)))
        self._changed_regions.update(region.number for region in fresh)
        self._changed_chunks.update(corners)

    def peek(self, corners: list[int]) -> list[Array]:
        """Chunks of regions that are open, loaded or not. It changes nothing."""
        found, landscape = self.kept(corners), self.landscape
        return [landscape.overlaid(one, found[one] if one in found else landscape.bare(one)) for one in corners]

    def floor(self, region: int, z: int) -> Array:
        """All of one floor of an open region, in metres. It changes nothing."""
        return self.landscape.floor(region, z, self.kept(self.landscape.corners_on(region, z)))

    def kept(self, corners: list[int]) -> dict[int, Array]:
        """Those that have been generated, as they were."""
        return {record.id: chunk_in(record.blob) for record in self.store.get(Kind.CHUNK, corners) if record}

    def open(self, region: int) -> None:
        """Put a district's plan in memory, and make it first if no worker has."""
        if region in self.landscape.plans or not exists(self.context.pack, region):
            return
        if (record := self.store.get(Kind.PLAN, [region])[0]) is None:
            self.store.add([record := plan_record(plan_district(self.context.pack, self.context.seed, region))])
        self.store.add([stored(Kind.OPENED, region, None)])
        self.landscape.plans[region] = plan_in(record.blob)
        self.refresh([region], [])

    def load(self, corners: list[int]) -> None:
        """These chunks of open districts are not loaded. Any that no worker has filled are filled here."""
        if not corners:
            return
        self.store.add([chunk_record(corner, self.landscape.bare(corner)) for corner in self.unfilled(corners)])
        table = self.chunks
        batch = Batch(table.layout, as_ints(corners), table.layout.blank(len(corners)))
        batch[Loaded]["since"] = self.context.runner.tick
        table.insert(batch.ids, batch.words)
        self.refresh((), corners)

    def unfilled(self, corners: list[int]) -> list[int]:
        return [corner for corner, kept in zip(corners, self.store.get(Kind.CHUNK, corners), strict=True) if not kept]

    def unload(self, corners: list[int]) -> None:
        self.chunks.remove(as_ints(corners))
        self.context.reshape([], dict.fromkeys(corners))
        self._changed_chunks.update(corners)

    def reach(self, spot: int) -> None:
        """Have the tile at `spot` loaded now, if there is one."""
        if is_generated(space_of(spot)):
            self.open(region := region_at(spot))
            if region in self.landscape.plans and corner_of(spot, CHUNK) not in self.context.loaded_map.rows:
                self.load([corner_of(spot, CHUNK)])

    def land(self, records: list[Stored]) -> None:
        """Take in what workers have built."""
        self.store.add(records)
        for region in sorted(record.id for record in records if record.kind == Kind.PLAN):
            self.open(region)
        self.load(sorted(record.id for record in records if record.kind == Kind.CHUNK))

    def changes_for_workers(self, *, whole: bool) -> TerrainChanges | None:
        loaded_map = self.context.loaded_map
        regions, corners = (
            (loaded_map.regions, loaded_map.rows) if whole else (self._changed_regions, self._changed_chunks)
        )
        gates, lookups = whole or self._gates_changed, self.published if whole else self._lookups
        doors = whole or self._doors_changed
        if not (regions or corners or gates or lookups or doors):
            return None
        return TerrainChanges(
            [[rows.tobytes() for rows in loaded_map.regions[number]] for number in regions],
            [(corner, loaded_map.chunk(corner).tobytes() if corner in loaded_map.rows else None) for corner in corners],
            self.gates.pairs if gates else None,
            {kind.__name__: [rows.tobytes() for rows in self.published[kind]] for kind in lookups},
            list(loaded_map.open_doors) if doors else None,
        )

    def told(self) -> None:
        self._changed_regions.clear()
        self._changed_chunks.clear()
        self._lookups.clear()
        self._gates_changed = self._doors_changed = False
