"""What the schema cannot see in a pack's gates, and in the docks of its moving locations."""

from collections import Counter
from collections.abc import Iterator

from ...state.spaces import MAX_MOVING
from ..lookup.gate_ends import End, ends_of
from ..lookup.sites import NoSuchSiteError, Sites
from ..lookup.walkable_areas import Surveys, squared
from ..reading.findings import Finding, suggest, under
from ..schema.drawn_maps import Passage
from ..schema.generated_maps import Districts
from ..schema.pack import Pack

MAX_BERTHS = 8  # gates and docks in one terminal


def transport_errors(pack: Pack) -> Iterator[Finding]:
    sites, berths = Sites(pack), Counter[object]()
    for end in ends_of(pack):
        berths[end.at, end.district] += 1
        yield from under(end.path, _end(pack, sites, end, berths[end.at, end.district]))
    for key, names in pack.gates.items():
        if len({name if name in pack.generated else _location(sites, name) or name for name in names}) == 1:
            yield ("gates", key), "both ends are on one map; a gate joins two"
    for number, (path, location) in enumerate(pack.moving.items()):
        gates = Surveys(squared(location), pack.palette)[location.z].passages(Passage.GATE)
        if len(gates) != 1:
            yield (*path, "tiles"), f"it needs one tile with `passage: gate` for its gangway, and has {len(gates)}"
        if number == MAX_MOVING:
            yield path[:1], f"a pack holds at most {MAX_MOVING} locations that move"


def beyond_the_edge(districts: Districts, district: tuple[int, int]) -> Iterator[Finding]:
    if districts.rings is not None and max(map(abs, district)) > districts.rings:
        yield ("district",), f"it is beyond the edge of a map with `rings: {districts.rings}`"


def _location(sites: Sites, name: str) -> str | None:
    try:
        return sites.find(name).location
    except NoSuchSiteError:
        return None


def _end(pack: Pack, sites: Sites, end: End, count: int) -> Iterator[Finding]:
    """`count` is how many ends so far are in the same place."""
    if districts := pack.generated.get(end.at):
        yield from beyond_the_edge(districts, end.district)
        if not districts.terminal:
            yield (), f"{end.at} has no `terminal` for it to stand in; give it one"
        if count > MAX_BERTHS:
            yield (), f"a terminal holds {MAX_BERTHS} gates and docks, and this one is full"
        return
    try:
        site = sites.find(end.at)
    except NoSuchSiteError as error:
        yield (), f"there is no generated map named {end.at!r}{suggest(end.at, pack.generated)}, and {error}"
        return
    survey = sites.survey(site.location, site.z)
    if survey.middle_of(site.zone) not in survey.passages(Passage.GATE):
        yield (), f"{end.at!r} is not on a tile with `passage: gate`; draw one there"
    elif count > 1:
        yield (), f"another gate or vessel uses {end.at!r}; give each a tile of its own"
