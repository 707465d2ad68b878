"""A person's age, pronouns, name and past, and a role that suits their age."""

from typing import Any

from reachsim.api import (
    FIRST_RESIDENT,
    Component,
    Control,
    Id,
    Int8,
    Int16,
    Me,
    Now,
    Pack,
    Person,
    Phase,
    PlaceKind,
    When,
    Write,
    between,
    household_of,
    kernel,
    mix,
    place_of,
    purpose,
    rule,
    trait,
)
from reachsim.game.people import Job, PeopleTuning, part_of_cast, place_near, scaled_means

from .bonds import colleague_of
from .members import ADULT_AGE, ELDER_AGE, LODGER, PARTNER, Register, member_of
from .pack_section import PASTS, PRONOUNS, Folk

_LIFE, _NAME, _TRADE = purpose("biography"), purpose("name"), purpose("trade")
_OWN_NAME_PERCENT = 20  # of partners, who have not taken the other's family name


class Biography(Component, stored_as="households_biography"):
    household: Id  # the id of its head, or 0 for someone who is not of one
    past: Int16  # counting from 1, like the next
    pronouns: Int8
    age: Int8 = 30


@kernel
def is_adult(biography: Biography) -> bool:
    return biography.age >= ADULT_AGE


@rule(When.BIRTH, order=Phase.PREPARE + 2)
def give_biography(
    me: Me,
    control: Control,
    person: Write[Person],
    job: Write[Job],
    life: Write[Biography],
    register: Register,
    tuning: PeopleTuning,
) -> None:
    folk, now = register.folk, register.now
    luck, is_resident = trait(now, me.id, _LIFE), me.id >= FIRST_RESIDENT and not control.start
    life.age = (
        between(luck, ELDER_AGE, 85)
        if person.role == folk.stages[0].elder and not control.start
        else between(luck, 25, 60)
    )
    life.pronouns, is_in_cast = _pronouns_of(folk, me.id, now), part_of_cast(register.script, me.id) >= 0
    if is_resident:
        member = member_of(register, me.id)
        life.household, life.age = member.first, life.age if is_in_cast else member.age
        is_own = member.position == LODGER or (member.position == PARTNER and mix(luck) % 100 < _OWN_NAME_PERCENT)
        person.family_name = (
            trait(now, me.id if is_own else member.first, _NAME) % register.catalog.basics[0].family_names
        )
        if not is_in_cast and not household_of(register.atlas, me.id).overlay:
            _take_up_trade(register, me.id, life.age, person, job, tuning)
    life.past = _past(folk, life.age, mix(luck + 1))
    for authored in folk.authored:
        if authored.who == me.id:
            life.age = life.age if authored.age < 0 else authored.age
            life.pronouns, life.past = authored.pronouns or life.pronouns, authored.past or life.past
    home = household_of(register.atlas, me.id) if is_resident else place_of(register.atlas, person.home)
    index, count = (me.id - home.first_resident, home.residents) if is_resident else (0, 1)
    person.given_name = _given_name(folk, life.pronouns, index, count, trait(now, home.id, _NAME), mix(luck + 2))


@kernel
def _pronouns_of(folk: Folk, who: int, now: Now) -> int:
    chosen = total = 0
    for number in range(len(folk.pronoun_shares)):
        total += folk.pronoun_shares[number]
        if total and mix(trait(now, who, _LIFE) - number) % total < folk.pronoun_shares[number]:
            chosen = number + 1
    return chosen


@kernel
def _given_name(folk: Folk, pronouns: int, index: int, residents: int, home_luck: int, luck: int) -> int:
    """Each who lives in a home draws from names of their own, so that no two there share one."""
    names = len(folk.name_pronouns)
    chosen, best = (home_luck + index) % names, -1
    for offset in range(index, names, residents):
        name = (home_luck % names + offset) % names
        if (pronouns == 0 or folk.name_pronouns[name] >> pronouns - 1 & 1) and mix(luck + name) > best:
            chosen, best = name, mix(luck + name)
    return chosen


@kernel
def _past(folk: Folk, age: int, luck: int) -> int:
    chosen, best = 0, -1
    for number in range(len(folk.past_ages)):
        if folk.past_ages[number] <= age and mix(luck + number) > best:
            chosen, best = number + 1, mix(luck + number)
    return chosen


@kernel
def _take_up_trade(register: Register, who: int, age: int, person: Person, job: Job, tuning: PeopleTuning) -> None:
    """Two colleagues both take the trade and the workplace that the first of them draws."""
    folk, catalog, atlas = register.folk, register.catalog, register.atlas
    first = min(who, colleague_of(register, who) or who)
    luck, home, role, total = trait(register.now, first, _TRADE), household_of(atlas, first), person.role, 0
    for number in range(len(catalog.roles)):
        share = catalog.roles[number].share * (number != folk.stages[0].elder)
        total += share
        if share and mix(luck + number) % total < share:
            role = number
    role = (
        folk.stages[0].child
        if age < ADULT_AGE
        else folk.stages[0].elder
        if age >= ELDER_AGE and folk.stages[0].elder >= 0
        else role
    )
    trade = catalog.roles[role]
    person.role, person.means = role, scaled_means(trade.means, place_of(atlas, person.home).wealth)
    job.workplace = 0
    if trade.employed:
        tiles = tuning.commute_tiles
        job.workplace = place_near(atlas, home, home.entrance, PlaceKind.WORK.value, trade.buildings, tiles, luck)
    if age < ADULT_AGE and job.workplace:  # it has to be a school
        building = place_of(atlas, job.workplace).building
        job.workplace *= building >= 0 and trade.buildings >> building & 1 == 1
    job.employed = job.workplace != 0


def biography_panel(life: Biography, pack: Pack) -> list[dict[str, Any]]:
    pronouns, pasts = [None, *PRONOUNS.of(pack)], [None, *(past.text for past in PASTS.of(pack).values())]
    shown = {"pronouns": pronouns[life.pronouns : life.pronouns + 1], "past": pasts[life.past : life.past + 1]}
    return [{"age": life.age} | {key: found[0] for key, found in shown.items() if found}]


def brief(life: Biography, pack: Pack) -> dict[str, list[str]]:
    return {"about": [f"Your {key}: {value}." for key, value in biography_panel(life, pack)[0].items() if value]}
