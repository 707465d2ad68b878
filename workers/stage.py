"""What rules run against, in the coordinator as in a worker: the pack as arrays, the map and the rosters."""

from typing import Any

from ..content.catalog import Catalog, build_catalog
from ..content.schema import Pack
from ..content.script import Script, Scriptwriter
from ..content.tunings import tuning_records
from ..state.records import as_ints
from ..state.rosters import Rosters, rosters_of
from ..state.rulebook import Rulebook
from ..state.runner import Runner
from ..world.atlas import Atlas
from ..world.geography import Geography, Region
from ..world.palette import Palette
from ..world.routes import Router


class Stage:
    def __init__(self, book: Rulebook, pack: Pack, seed: int) -> None:
        self.book, self.pack, self.seed = book, pack, seed
        self.geography = Geography(Palette(pack))
        writer = Scriptwriter(pack)
        self.shared: dict[type, Any] = tuning_records(pack, book.tunings, writer)
        self.shared[Script], self.sites = writer.script(), writer.sites
        self.catalog = self.shared[Catalog] = build_catalog(pack)
        self.runner = Runner(book, self.shared, seed, pack.minute_at(pack.time.start) or 0, pack.time.ticks_per_minute)
        self.rosters = rosters_of(as_ints([]), as_ints([]))
        self.add_regions([])

    @property
    def rosters(self) -> Rosters:
        rosters: Rosters = self.shared[Rosters]
        return rosters

    @rosters.setter
    def rosters(self, rosters: Rosters) -> None:
        self.shared[Rosters] = rosters

    def add_regions(self, regions: list[Region]) -> None:
        self.geography.add(regions)
        self.shared |= {Atlas: self.geography.atlas, Router: self.geography.router}
