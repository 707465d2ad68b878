"""The guarantees. Each returns the metre where it is met, or whether it is, or None if it does not apply."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ...content.lookup.catalog import build_catalog
from ...content.lookup.walkable_areas import connected
from ...content.schema.drawn_maps import Passage, PlaceKind, TileKind, Use
from ...state.clock import MINUTES_PER_DAY
from ...state.spots import Position, on_floor, position_of, shifted
from ...state.tables.records import Array
from ..generator.districts import districts_of, rings_of
from ..map.atlas import walkable
from ..map.region_preview import Cell, RegionPreview
from ..map.regions import DISTRICT, district_position
from ..senses.sight import in_view_on
from .findings import Findings, areas_of, grown

Found = Cell | bool | None
_VIEW_METRES, _SIGHT_METRES = 8, 12


class Verdict(NamedTuple):
    name: str
    tier: int
    passed: bool
    at: Position | None  # where it is met


def audit(preview: RegionPreview, seed: int) -> list[Verdict]:
    findings, verdicts = Findings(preview, seed), []
    for tier, guarantees in enumerate(
        _TIERS[: 3 if districts_of(preview.landscape.pack, preview.region.number).full else 1], 1
    ):
        for guarantee in guarantees:
            if (found := guarantee(findings)) is not None:
                at = position_of(preview.spot(found)) if isinstance(found, tuple) else None
                verdicts.append(Verdict(guarantee.__name__, tier, found is not False, at))
    return verdicts


def spread_of(audits: list[list[Verdict]]) -> Iterator[Verdict]:
    """Over many districts, each archetype must lie all round the middle: no quarter of the compass may hold half."""
    for name in (
        "social_hub",
        "informal_zone",
        "traffic_chokepoint",
        "institutional_space",
        "insider_space",
        "economic_node",
    ):
        spots = [one.at for verdicts in audits for one in verdicts if one.name == name and one.at]
        if len(spots) >= 20:
            east, south = (np.array(spots)[:, :2] % DISTRICT - DISTRICT // 2).T
            octants = np.bincount(np.floor(np.arctan2(south, east) * 4 / np.pi).astype(int) % 8, minlength=8)
            crowded = (octants + np.roll(octants, 1)).max()
            yield Verdict(f"{name}_directions", 1, bool(crowded <= len(spots) // 2 + 40 // len(spots)), None)


def _largest(areas: list[Array]) -> Found:
    return tuple(cells[len(cells) // 2].tolist()) if len(cells := max(areas, key=len, default=np.zeros(0))) else False


def social_hub(findings: Findings) -> Found:
    return bool(findings.hubs) and findings.preview.cell(findings.hubs[0].entrance)


def informal_zone(findings: Findings) -> Found:
    """Open ground out of sight of every street, where nobody has a reason to be."""
    idle = findings.secluded & findings.preview.where(outdoors=True)
    idle[findings.ground + 1 :] = False
    for place in findings.places:
        idle[findings.within(place)] = False
    return _largest(findings.reached(Use.ORDINARY, 40, idle))


def encounter_corridor(findings: Findings) -> Found:
    """A stretch of street that a fifth of the residents take to a hub."""
    busy = findings.preview.streets & (findings.traffic_to(findings.hubs[0]) >= 20) if findings.hubs else None
    return busy is not None and _largest(list(areas_of(busy, 30)))


def traffic_chokepoint(findings: Findings) -> Found:
    return bool(findings.chokepoints) and findings.chokepoints[0]


def institutional_space(findings: Findings) -> Found:
    return _largest(findings.reached(Use.SECURE, 30, ~findings.preview.where(outdoors=True)))


def insider_space(findings: Findings) -> Found:
    return _largest(findings.reached(Use.INSIDERS, 30, findings.secluded))


def economic_node(findings: Findings) -> Found:
    """Eight stalls or counters, each within a few paces of the next."""
    trade = findings.preview.where(use=Use.TRADE) & findings.preview.reachable
    return _largest([cells for cells in areas_of(grown(grown(trade)), 8) if trade[tuple(cells.T)].sum() >= 8])


def horizon_corridor(findings: Findings) -> Found:
    """On a coast: a lane of open ground from a street to something low that marks the water's edge."""
    preview, level = findings.preview, findings.ground
    low = preview.where(outdoors=True, los_blocking=False)[level]
    water = low & preview.where(walkable=False, kind=TileKind.FLOOR)[level]
    if water.sum() < 1000:
        return None
    marks, clear = low & preview.where(kind=TileKind.OBJECT)[level], low & preview.where(kind=TileKind.FLOOR)[level]
    cells = np.indices(water.shape).transpose(1, 2, 0)
    for turns in range(4):  # so that the water is to the north
        wet, marked, free, street, at = (
            np.rot90(each, turns) for each in (water, marks, clear, preview.streets[level], cells)
        )
        for y, x in np.argwhere(wet[:-1] & marked[1:]) + (1, 0):
            length = max(_VIEW_METRES + 1, int(street[y:, x].argmax()))
            lanes = (free[y + 1 : y + length, max(0, x - side) :][:, :_VIEW_METRES] for side in range(_VIEW_METRES))
            if street[y:, x].any() and any(lane.all() for lane in lanes):
                return level, int(at[y, x, 0]), int(at[y, x, 1])
    return False


def breach_only_zone(findings: Findings) -> Found:
    """A room with no way in, one wall away from somewhere that has."""
    preview = findings.preview
    sealed, near = preview.where(walkable=True, outdoors=False) & ~preview.reachable, grown(grown(preview.reachable))
    return _largest([cells for cells in areas_of(sealed, 6) if near[tuple(cells.T)].any()])


def rooftop_discovery(findings: Findings) -> Found:
    """Every flight of stairs that climbs three storeys ends on a roof, with something there that it does not show."""
    preview, stairs = findings.preview, findings.preview.where(passage=Passage.STAIRS)
    tops = np.argwhere(
        stairs & ~np.roll(stairs, -1, axis=0) | (stairs & (np.arange(len(stairs)) == len(stairs) - 1)[:, None, None])
    )
    things, open_air = preview.where(kind=TileKind.OBJECT, furniture=None), preview.where(outdoors=True, walkable=True)
    ground, clear, found = preview.where(walkable=True), preview.where(los_blocking=False), None
    for level, y, x in tops[tops[:, 0] >= findings.ground + 2].tolist():
        floors, views = connected(ground[level]), connected(clear[level])
        roof = (floors == floors[y, x]) & preview.reachable[level]
        hidden = np.argwhere(roof & things[level] & (views != views[y, x])).tolist()
        if not hidden or not (roof & open_air[level]).any():
            return False
        found = level, hidden[0][0], hidden[0][1]
    return found


def a1_elevated_vantage(findings: Findings) -> Found:
    """Someone upstairs can see into a chokepoint."""
    preview, sight = findings.preview, 2 * _SIGHT_METRES
    for cell in findings.chokepoints if findings.ground + 1 < len(preview.floors) else ():
        for east, south in np.ndindex(2, 2):
            eye = shifted(preview.spot(cell), east, south)
            seen = in_view_on(preview.atlas_for(eye, on_floor(eye, 1)), ((sight, 360),), eye, 0, 1)
            for y, x in (np.argwhere(seen) - sight).tolist():
                spot = on_floor(shifted(eye, x, y), 1)
                if walkable(preview.atlas_for(), spot) and preview.reachable[preview.cell(spot)]:
                    return preview.cell(spot)
    return False


def a2_egress_multiplicity(findings: Findings) -> Found:
    """Streets leave for two neighbours at least."""
    preview, (column, row) = findings.preview, district_position(findings.preview.region.number)
    rings, streets = (
        rings_of(districts_of(preview.landscape.pack, preview.region.number)),
        preview.streets[findings.ground],
    )
    sides = (streets[0], row - 1), (streets[-1], row + 1), (streets[:, 0], column - 1), (streets[:, -1], column + 1)
    return sum(bool(edge.any()) for edge, beyond in sides if abs(beyond) <= rings) >= 2 if rings else None


def a3_temporal_opacity(findings: Findings) -> Found:
    """For an hour of the day, under a quarter as many people are out at meeting places as at the busiest."""
    catalog, out = build_catalog(findings.preview.landscape.pack, findings.seed), np.zeros(MINUTES_PER_DAY, np.int64)
    for role in catalog.roles:
        steps = np.asarray(catalog.steps)[role.first_step : role.first_step + role.step_count]
        current = steps[np.searchsorted(steps["minute"], np.arange(MINUTES_PER_DAY), "right") - 1]
        out += role.share * (current["place_kind"] == PlaceKind.SOCIAL)
    quiet = np.tile(4 * out < out.max(), 2)
    return bool(findings.hubs) and bool(np.lib.stride_tricks.sliding_window_view(quiet, 60).all(axis=1).any())


def a4_non_institutional_route(findings: Findings) -> Found:
    preview = findings.preview
    free = preview.steps_from(preview.streets, preview.where(use=Use.SECURE)) >= 0
    return _largest(findings.reached(Use.INSIDERS, 30, findings.secluded & free))


def economic_asymmetry(findings: Findings) -> Found:
    """Some homes have three times the floor for each resident that others have."""
    floors = [int(findings.preview.reachable[findings.within(home)].sum()) for home in findings.homes]
    room = np.array(floors) / findings.homes["residents"]
    return bool(room.max() >= 3 * room[room > 0].min(initial=np.inf)) and findings.preview.cell(
        findings.homes[room.argmax()].entrance
    )


def clear_doorways(findings: Findings) -> Found:
    """Nothing solid or locked stands next to a door."""
    preview = findings.preview
    bars = preview.where(kind=TileKind.OBJECT) & (preview.where(walkable=False) | preview.where(has_lock=True))
    return not (bars & grown(preview.where(kind=TileKind.DOOR))).any()


def power_gradient(findings: Findings) -> Found:
    """An institution stands by a street, and taller than the buildings that most of the ground's homes are in."""
    preview, level = findings.preview, findings.ground
    heights = (~preview.where(kind=TileKind.VOID))[level:].sum(axis=0)
    usual = np.median(
        [heights[preview.cell(home.entrance)[1:]] for home in findings.homes if preview.cell(home.entrance)[0] == level]
        or [0]
    )
    commanding = preview.where(outdoors=False) & (heights > usual) & (preview.steps <= 2 * _SIGHT_METRES)
    return _largest(findings.reached(Use.SECURE, 10, commanding))


_TIERS: list[list[Callable[[Findings], Found]]] = [
    [social_hub, informal_zone, encounter_corridor, clear_doorways],
    [
        traffic_chokepoint,
        institutional_space,
        insider_space,
        economic_node,
        horizon_corridor,
        breach_only_zone,
        rooftop_discovery,
    ],
    [
        a1_elevated_vantage,
        a2_egress_multiplicity,
        a3_temporal_opacity,
        a4_non_institutional_route,
        economic_asymmetry,
        power_gradient,
    ],
]
