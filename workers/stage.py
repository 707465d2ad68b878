"""What rules run against, in the coordinator as in a worker: the pack as arrays, the map and the rosters."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..content.catalog import Catalog, build_catalog
from ..content.customs import Customs, build_customs
from ..content.schema import Pack
from ..content.script import Script, Scriptwriter
from ..content.tunings import tuning_records
from ..state.ground import Overlay
from ..state.records import Array, as_ints
from ..state.rosters import Rosters, rosters_of
from ..state.rulebook import Rulebook
from ..state.runner import Runner
from ..state.tuning import SightTuning
from ..world.atlas import Atlas
from ..world.gear import Gear, build_gear
from ..world.generator.filling import Filler
from ..world.geography import Geography
from ..world.palette import Palette
from ..world.passages import Gates, gates_between
from ..world.plans import Region
from ..world.routes import Router
from ..world.shocks import Shocks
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
