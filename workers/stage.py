"""What rules run against, in the coordinator as in a worker: the pack as arrays, the map and the rosters."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..content.lookup.catalog import Catalog, build_catalog
from ..content.lookup.dress_and_shocks import Customs, build_customs
from ..content.lookup.script import Script, Scriptwriter
from ..content.lookup.tunings import tuning_records
from ..content.schema.pack import Pack
from ..state.rosters import Rosters, rosters_of
from ..state.rules.rulebook import Rulebook
from ..state.rules.runner import Runner
from ..state.rules.tuning import SightTuning
from ..state.tables.records import Array, as_ints
from ..state.terrain import Overlay
from ..world.gear import Gear, build_gear
from ..world.generator.filling import Filler
from ..world.map.atlas import Atlas
from ..world.map.loaded_map import Geography
from ..world.map.palette import Palette
from ..world.map.passages import Gates, gates_between
from ..world.map.plans import Region
from ..world.navigation.routes import Router
from ..world.overlays.shocks import Shocks
from ..world.vessels import Sailing, Vessels


class Stage:
    def __init__(self, book: Rulebook, pack: Pack, seed: int) -> None:
        self.book, self.pack, self.seed = book, pack, seed
        self.geography = Geography(Palette(pack))
        self.filler, writer = Filler(pack, self.geography.palette), Scriptwriter(pack)
        self.shared: dict[type, Any] = tuning_records(pack, book.tunings, writer)
        sight, verbs = self.shared[SightTuning][0], book.verbs.values()
        self.gear = self.shared[Gear] = build_gear(pack, self.geography.palette, writer, sight, verbs)
        self.shared[Script], self.sites = writer.script(), writer.sites
        self.catalog = self.shared[Catalog] = build_catalog(pack, seed)
        self.shared |= {Customs: build_customs(pack), Gates: gates_between(np.zeros((0, 2), np.int64))}
        self.shared |= {Vessels: Vessels(Sailing.array(0)), Shocks: Shocks(Overlay.array(0))}
        self.runner = Runner(book, self.shared, seed, pack.minute_at(pack.time.start) or 0, pack.time.ticks_per_minute)
        self.rosters = rosters_of(as_ints([]), as_ints([]))
        self.reshape([], {})

    @property
    def rosters(self) -> Rosters:
        rosters: Rosters = self.shared[Rosters]
        return rosters

    @rosters.setter
    def rosters(self, rosters: Rosters) -> None:
        self.shared[Rosters] = rosters

    def reshape(self, regions: list[Region], chunks: Mapping[int, Array | None]) -> None:
        if regions:
            self.geography.add(regions)
        self.geography.change(chunks)
        self.shared |= {Atlas: self.geography.atlas, Router: self.geography.router}
