"""Reads a role's weekly schedule. A step lasts until the next begins, whichever day that is on."""

from reachsim.api import MINUTES_PER_DAY, Catalog, Person, PlaceKind, kernel

_WEEK = 7 * MINUTES_PER_DAY


@kernel
def step_at(who: int, person: Person, catalog: Catalog, minute: int) -> tuple[int, int, int]:
    """The row in `catalog.steps` of the step that they are in at a minute, and the minutes that it begins and ends."""
    role, current, least_ago, least_ahead = catalog.roles[person.role], 0, _WEEK, _WEEK
    for number in range(role.first_step, role.first_step + role.step_count):
        day, ago = divmod(_own_minute(who, person, catalog, minute) - catalog.steps[number].minute, MINUTES_PER_DAY)
        back, ahead, days = 0, 1, catalog.steps[number].days
        while not days >> (day - back) % 7 & 1:
            back += 1
        while not days >> (day + ahead) % 7 & 1:
            ahead += 1
        least_ahead = min(least_ahead, ahead * MINUTES_PER_DAY - ago)
        if ago + back * MINUTES_PER_DAY < least_ago:
            current, least_ago = number, ago + back * MINUTES_PER_DAY
    return current, minute - least_ago, minute + least_ahead


@kernel
def is_free(who: int, person: Person, catalog: Catalog, minute: int, minutes: int) -> bool:
    """Whether their schedule has neither work nor sleep for so long from a minute."""
    stop = minute + minutes
    while minute < stop:
        number, _, minute = step_at(who, person, catalog, minute)
        step = catalog.steps[number]
        if step.place_kind == PlaceKind.WORK or catalog.activities[step.activity].asleep:
            return False
    return True


@kernel
def shifts_begun(who: int, person: Person, catalog: Catalog, after: int, until: int) -> int:
    """How many steps at work begin between two minutes. It costs the same however far apart they are."""
    role, shifts, shift = catalog.roles[person.role], 0, _own_minute(who, person, catalog, 0)
    for number in range(role.first_step, role.first_step + role.step_count):
        step = catalog.steps[number]
        for day in range(7 * (step.place_kind == PlaceKind.WORK)):
            first = day * MINUTES_PER_DAY + step.minute - shift
            shifts += (step.days >> day & 1) * ((until - first) // _WEEK - (after - first) // _WEEK)
    return shifts


@kernel
def _own_minute(who: int, person: Person, catalog: Catalog, minute: int) -> int:
    return minute - person.lateness - catalog.roles[person.role].rota * (who % 7) * MINUTES_PER_DAY
