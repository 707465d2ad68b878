"""The built-in focus. It strolls from one public place to the next: out on one bearing for hours, and then back."""

from ..content.lookup.catalog import Catalog
from ..content.schema.drawn_maps import PlaceKind
from ..state.characters import REGION_SIZE, Body, Control, Controller, Me, Whereabouts
from ..state.clock import Now, dice
from ..state.compiling.kernels import kernel
from ..state.rng import mix, purpose, roll
from ..state.rules.declaration import When, Write, reason, rule
from ..state.rules.tuning import Amount, Positive, Tuning
from ..state.spots import EAST, FAR, SOUTH, direction_to, same_floor, shifted, space_of, tiles_apart
from ..world.map.atlas import Atlas, has_region, spot_within, streets_row
from ..world.map.regions import TOWN_CENTRE, region_at
from .lives import Plan, arrived
from .movement import Intent
from .walking import NO_WAY

_BEARING, _AIM = purpose("bearing"), purpose("aim")
LOOKING_AROUND = reason("wander", "they are looking around", stored_as=1415032574)


class WanderTuning(Tuning, section="wander"):
    stride_tiles: Amount
    linger_minutes: Amount
    bearing_minutes: Positive


@rule(When.ACTIVE_MINUTE)
def wander(
    me: Me,
    body: Body,
    control: Control,
    plan: Write[Plan],
    where: Whereabouts,
    intent: Intent,
    atlas: Atlas,
    catalog: Catalog,
    tuning: WanderTuning,
    now: Now,
) -> None:
    if control.controller != Controller.WANDERER or plan.alarmed:
        return
    if plan.place != 0 and not arrived(plan, where) and intent.reason != NO_WAY:
        plan.began = now.minute  # the stay counts from when they get there
    elif now.minute - plan.began >= tuning.linger_minutes:
        plan.place = _public_place_near(atlas, _aim(me, body, atlas, tuning, now), plan.place)
        plan.began, plan.activity, plan.reason = now.minute, catalog.basics[0].wandering, LOOKING_AROUND


@kernel
def _aim(me: Me, body: Body, atlas: Atlas, tuning: WanderTuning, now: Now) -> int:
    luck = dice(now, me.id, _AIM)
    if space_of(body.at):
        return spot_within(atlas.places[streets_row(atlas, region_at(body.at) * REGION_SIZE)], luck)
    leg = now.tick // now.ticks_per_minute // tuning.bearing_minutes
    bearing = direction_to(body.at, TOWN_CENTRE) if leg % 2 else roll(now.seed, leg, me.id, _BEARING) % 8
    direction, stride = (bearing + mix(luck) % 3 + 7) % 8, min(tuning.stride_tiles, 2048)
    while not has_region(atlas, region_at(shifted(body.at, EAST[direction] * stride, SOUTH[direction] * stride))):
        stride //= 2
    return shifted(body.at, EAST[direction] * stride, SOUTH[direction] * stride)


@kernel
def _public_place_near(atlas: Atlas, aim: int, leaving: int) -> int:
    """The streets themselves will do in a region that has nothing else."""
    first = streets_row(atlas, region_at(aim) * REGION_SIZE)
    nearest, least = atlas.places[first].id, FAR
    for row in range(first + 1, first + atlas.places[first].place_count):
        place = atlas.places[row]
        is_open = place.kind > PlaceKind.HOME and not place.closed and not place.locks
        is_open = is_open and same_floor(place.corner, atlas.places[first].corner)
        if is_open and place.id != leaving and tiles_apart(aim, place.entrance) < least:
            nearest, least = place.id, tiles_apart(aim, place.entrance)
    return nearest
