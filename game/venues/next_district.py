"""Those who live by a district's edge come to know a venue across it, once that is built, and some take work there."""

from reachsim.api import (
    EAST,
    SOUTH,
    Amount,
    Catalog,
    Character,
    Component,
    Int8,
    Percent,
    Phase,
    PlaceKind,
    Tuning,
    When,
    Write,
    has_region,
    is_due,
    is_generated,
    place_of,
    purpose,
    region_at,
    region_of,
    rule,
    shifted,
    space_of,
    streets_at,
    tiles_along_axes,
    trait,
)
from reachsim.game.households import Biography, is_adult
from reachsim.game.people import Job, PeopleTuning, Plan, asleep, place_near

from .choosing import Guide, learn_venue

_ACROSS = purpose("across the border")


class BorderTuning(Tuning, section="venues"):
    border_tiles: Amount
    commuter_percent: Percent


class Border(Component, stored_as="venues_border"):
    crossed: Int8


@rule(When.MINUTE, order=Phase.PLAN + 25)
def cross_the_border(
    own: Character,
    life: Biography,
    plan: Plan,
    border: Write[Border],
    job: Write[Job],
    guide: Guide,
    catalog: Catalog,
    people: PeopleTuning,
    tuning: BorderTuning,
) -> None:
    atlas, now, person = guide.atlas, guide.now, own.person
    if border.crossed or not is_due(now, own.me.id, 120) or not life.household or not asleep(plan, own.where, catalog):
        return
    door, luck = place_of(atlas, person.home).entrance, trait(now, own.me.id, _ACROSS)
    for way in range(0, 8 * is_generated(space_of(door)), 2):
        spot = shifted(door, EAST[way] * tuning.border_tiles, SOUTH[way] * tuning.border_tiles)
        if region_at(spot) == region_of(person.home) or not has_region(atlas, region_at(spot)) or not is_adult(life):
            continue
        border.crossed, streets, role = 1, place_of(atlas, streets_at(spot)), catalog.roles[person.role]
        venue = place_near(atlas, streets, door, PlaceKind.SOCIAL.value, 0, people.commute_tiles, luck)
        if venue:
            learn_venue(guide, venue)
        if job.employed and role.share and not role.guards and luck % 100 < tuning.commuter_percent:
            work = place_near(atlas, streets, door, PlaceKind.WORK.value, role.buildings, people.commute_tiles, luck)
            if work and tiles_along_axes(door, place_of(atlas, work).entrance) < 2 * people.commute_tiles:
                job.workplace = work
        return
