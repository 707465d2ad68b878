"""Some who are free take a vessel. They go ashore wherever it lies long enough, and ride on until they are back."""

from reachsim.api import (
    LAST_TICK,
    Amount,
    Atlas,
    Catalog,
    Character,
    Component,
    Id,
    Int8,
    Phase,
    PlaceKind,
    Spot,
    Tuning,
    When,
    Write,
    estimated_spot,
    happens,
    kernel,
    place_at,
    place_of,
    purpose,
    reason,
    region_at,
    region_of,
    rule,
    space_of,
    trait,
)
from reachsim.game.movement import MovementTuning, ticks_to_walk
from reachsim.game.people import Motives, PeopleTuning, Urgency, asleep, place_near, propose, withdraw
from reachsim.game.schedules import DIRECTED

from .timetable import Motion, Sailing, Vessels

_EMBARK, _SIGHTS, _VOYAGE = purpose("embark"), purpose("sights"), purpose("voyage")
PASSENGER = reason("voyaging", "they are taking a vessel", stored_as=1824552480)
VISITING = reason("voyaging", "they are ashore until their vessel leaves", stored_as=994698815)


class Trip(Component):
    began_at: Spot  # a dock, like the next
    ashore_at: Spot
    visiting: Id
    vessel: Int8  # counting from 1
    sailed: Int8


class VoyageTuning(Tuning, section="voyages"):
    notice_minutes: Amount
    spare_minutes: Amount


@rule(When.MINUTE | When.THAW, order=Phase.PLAN + 60)
def voyaging(
    own: Character,
    trip: Write[Trip],
    motives: Motives,
    vessels: Vessels,
    atlas: Atlas,
    catalog: Catalog,
    tuning: VoyageTuning,
    people: PeopleTuning,
    movement: MovementTuning,
) -> None:
    person, where, plan, now = own.person, own.where, motives.plan, motives.now
    if plan.alarmed:
        return
    if own.control.owned or own.control.controller or plan.reason == DIRECTED or person.home == 0 or where.place == 0:
        trip.vessel = 0
        withdraw(motives, _VOYAGE)
        return
    spare_ticks, here = tuning.spare_minutes * now.ticks_per_minute, estimated_spot(where, now.tick)
    if not trip.vessel:
        for number in range(len(vessels.rows)):
            vessel, left = vessels.rows[number], vessels.rows[number].until - now.tick
            if left // now.ticks_per_minute != tuning.notice_minutes or vessel.motion != Motion.DOCKED:
                continue
            local = region_at(vessel.dock) == region_of(person.home) == region_at(here)
            free = local and plan.called_for != PlaceKind.WORK and not asleep(plan, where, catalog)
            in_time = free and ticks_to_walk(here, vessel.dock, movement) + spare_ticks <= left
            if in_time and vessel.saloon and happens(now, own.me.id, _EMBARK, vessel.passengers_per_mille):
                trip.vessel, trip.began_at, trip.ashore_at, trip.sailed = number + 1, vessel.dock, 0, 0
    if trip.vessel == 0:
        return
    vessel = vessels.rows[trip.vessel - 1]
    aboard = space_of(here) == space_of(vessel.gangway)
    trip.sailed |= aboard and (vessel.motion == Motion.UNDER_WAY or vessel.dock != trip.began_at)
    if _is_over(trip, vessel, aboard):
        trip.vessel = 0
        withdraw(motives, _VOYAGE)
        return
    lying = vessel.motion == Motion.DOCKED
    if trip.sailed and aboard and lying and trip.ashore_at != vessel.dock:
        terminal, luck = place_of(atlas, place_at(atlas, vessel.dock)), trait(now, own.me.id, _SIGHTS)
        found = place_near(atlas, terminal, vessel.dock, PlaceKind.SOCIAL.value, 0, people.commute_tiles, luck)
        trip.ashore_at, trip.visiting = vessel.dock, found or terminal.id
    place, why, waiting = vessel.saloon, PASSENGER, lying and vessel.dock == trip.ashore_at
    if trip.ashore_at and (waiting or not aboard):
        back_ticks = ticks_to_walk(place_of(atlas, trip.visiting).entrance, trip.ashore_at, movement) + spare_ticks
        if not waiting or vessel.until - now.tick > back_ticks:
            place, why = trip.visiting, VISITING
    propose(motives, _VOYAGE, place, catalog.basics[0].wandering, Urgency.ORDERS - 6, LAST_TICK, why)


@kernel
def _is_over(trip: Trip, vessel: Sailing, aboard: bool) -> bool:
    """They are back, or have missed it, or it has been laid up and they must walk."""
    at_home = vessel.motion != Motion.UNDER_WAY and vessel.dock == trip.began_at
    return vessel.motion == Motion.IDLE or (at_home and aboard if trip.sailed else not at_home)
