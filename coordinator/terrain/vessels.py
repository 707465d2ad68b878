"""Vessels keep their timetables, and a gangway is a gate for as long as its vessel lies at a dock."""

from ...content.lookup.gate_ends import End, berths_in, ends_of
from ...content.lookup.walkable_areas import Surveys
from ...content.schema.drawn_maps import Passage, PlaceKind
from ...content.schema.vessels import Vessel
from ...state.clock import LAST_TICK, MINUTES_PER_DAY
from ...state.errors import RefusedError
from ...state.spaces import FIRST_VESSEL_SPACE, is_generated
from ...state.spots import shifted, space_of, spot_at
from ...state.tables.layout import Batch
from ...state.tables.records import as_ints
from ...state.terrain import Motion, Voyage
from ...world.map.plans import Marking
from ...world.map.regions import district_at, region_at
from ...world.vessels import Sailing
from ..authority import Authority
from ..inputs.types import LayUp, Sail


def launch(authority: Authority) -> None:
    """For a new game."""
    pack, table = authority.stage.pack, authority.tables.voyages
    for end in ends_of(pack):
        if end.at in pack.generated:
            authority.ground.open(_district_of(authority, end))
    batch = Batch(table.layout, as_ints(range(1, len(pack.vessels) + 1)), table.layout.blank(len(pack.vessels)))
    for vessel, voyage in zip(pack.vessels.values(), batch[Voyage], strict=True):
        voyage.laid_up = vessel.idle
        _tie_up(authority, vessel, voyage)
    table.insert(batch.ids, batch.words)
    connect(authority)


def keep_timetables(authority: Authority) -> None:
    batch = _voyages(authority)
    for vessel, voyage in zip(authority.stage.pack.vessels.values(), batch[Voyage], strict=True):
        if 0 < voyage.until <= authority.tick:
            (_tie_up if voyage.motion == Motion.UNDER_WAY else _cast_off)(authority, vessel, voyage)
    _commit(authority, batch)


def sail(authority: Authority, item: Sail) -> None:
    batch, vessel, voyage = _named(authority, item.vessel)
    if len(vessel.calls) < 2:
        raise RefusedError("no_route", f"{item.vessel} has only one call")
    voyage.laid_up = 0
    if voyage.motion != Motion.UNDER_WAY:
        _cast_off(authority, vessel, voyage)
    _commit(authority, batch)


def lay_up(authority: Authority, item: LayUp) -> None:
    batch, vessel, voyage = _named(authority, item.vessel)
    voyage.laid_up = 1
    if voyage.motion == Motion.DOCKED:
        _tie_up(authority, vessel, voyage)
    _commit(authority, batch)


def connect(authority: Authority) -> None:
    """Work out which gates are open, and what rules know of vessels."""
    pack, regions = authority.stage.pack, authority.stage.geography.regions
    spots = {end.path: _spot_of(authority, end) for end in ends_of(pack)}
    pairs, rows = (
        [[spots["gates", key, side] for side in (0, 1)] for key in pack.gates],
        Sailing.array(len(pack.vessels)),
    )
    for number, ((key, vessel), voyage) in enumerate(
        zip(pack.vessels.items(), _voyages(authority)[Voyage], strict=True)
    ):
        row, ((x, y),) = rows[number], Surveys(vessel, pack.palette)[vessel.z].passages(Passage.GATE)
        row.gangway = spot_at(2 * x, 2 * y, vessel.z, FIRST_VESSEL_SPACE + number)
        row.dock, places = spots["vessels", key, "calls", voyage.call], regions[region_at(row.gangway)].places
        row.saloon = [*places["id"][places["kind"] == PlaceKind.SOCIAL], 0][0]
        row.until, row.motion, row.passengers_per_mille = voyage.until, voyage.motion, vessel.passengers_per_mille
    lying = rows[rows["motion"] != Motion.UNDER_WAY][["gangway", "dock"]].tolist()
    docked = [dock for _, dock in lying if is_generated(space_of(dock))]
    authority.ground.connect(as_ints(pairs + lying).reshape(-1, 2), rows, docked)
    authority.ground.due = 0


def _voyages(authority: Authority) -> Batch:
    return authority.tables.voyages.checkout(authority.tables.voyages.sorted_ids)


def _named(authority: Authority, key: str) -> tuple[Batch, Vessel, Voyage]:
    batch, vessels = _voyages(authority), authority.stage.pack.vessels
    return batch, vessels[key], batch[Voyage][list(vessels).index(key)]


def _commit(authority: Authority, batch: Batch) -> None:
    if len(authority.tables.voyages.commit(batch)[0]):
        connect(authority)


def _cast_off(authority: Authority, vessel: Vessel, voyage: Voyage) -> None:
    ticks = vessel.calls[voyage.call].minutes * authority.runner.ticks_per_minute
    voyage.motion, voyage.since, voyage.until = Motion.UNDER_WAY, authority.tick, min(authority.tick + ticks, LAST_TICK)
    voyage.call = (voyage.call + 1) % len(vessel.calls)


def _tie_up(authority: Authority, vessel: Vessel, voyage: Voyage) -> None:
    tick, runner, times = authority.tick, authority.runner, vessel.calls[voyage.call].departs
    voyage.motion, voyage.since, voyage.until = Motion.IDLE, tick, 0
    if times and not voyage.laid_up:
        waits = (
            ((authority.stage.pack.minute_at(time) or 0) - runner.minute - 1) % MINUTES_PER_DAY + 1 for time in times
        )
        voyage.motion = Motion.DOCKED
        voyage.until = tick - tick % runner.ticks_per_minute + min(waits) * runner.ticks_per_minute


def _district_of(authority: Authority, end: End) -> int:
    return district_at(list(authority.stage.pack.generated).index(end.at), *end.district)


def _spot_of(authority: Authority, end: End) -> int:
    pack, sites = authority.stage.pack, authority.stage.sites
    if end.at not in pack.generated:
        return sites.spot(sites.find(end.at))
    plan = authority.stage.geography.regions[_district_of(authority, end)]
    berths = [mark for mark in plan.marks if mark.kind in (Marking.GATE, Marking.DOCK)]
    mark = berths[berths_in(pack, end.at, end.district).index(end)]
    return shifted(int(plan.places["corner"][0]), 2 * mark.x, 2 * mark.y)
