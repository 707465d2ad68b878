"""An owner fills the vacancies that they know of, and will not have anyone whom they believe to be a thief."""

from reachsim.api import (
    MINUTES_PER_DAY,
    WORLD,
    ActivityKey,
    BeliefState,
    Catalog,
    Character,
    Component,
    Confidence,
    FactBelief,
    Id,
    Int8,
    KindKey,
    LetterKind,
    Mail,
    Me,
    Now,
    OccurrenceId,
    Outbox,
    Percent,
    PerMille,
    Phase,
    Rows,
    Setting,
    TimeOfDay,
    Tuning,
    When,
    Write,
    dice,
    happens,
    is_between,
    is_due,
    kernel,
    place_of,
    purpose,
    reason,
    report,
    rule,
    ticks_in,
)
from reachsim.game.households import Biography, is_adult
from reachsim.game.jobs import change_job
from reachsim.game.money import owner_of
from reachsim.game.mood import MoodTuning
from reachsim.game.occurrences import report_own
from reachsim.game.people import (
    Agenda,
    Job,
    Mood,
    Motives,
    PeopleTuning,
    Urgency,
    begin_stay,
    cheer,
    is_guard,
    motive_row,
    place_near,
    propose,
)

_LAYOFF, _SEARCH, _OPENING = purpose("lay off"), purpose("look for work"), purpose("opening")
_CALL_MINUTES, _EVERY_MINUTES, _WALK_MINUTES = 20, 120, 120

LOOKING = reason("look_for_work", "they are looking for work", stored_as="job hunting")
SLACK_TRADE = reason("look_for_work", "trade was slack", stored_as="slack trade")
VACANCY = reason("look_for_work", "there was a vacancy", stored_as="vacancy")


class Employment(Component, stored_as="hiring_employment"):
    applied_at: Id
    was_employed: Int8
    vacancies: Int8  # at the places that they own


class Application(LetterKind, returns=True, lost_on_restore=True, stored_as="hiring_application"):
    """To the owner of the place that the sender has called at."""


class Offer(LetterKind, stored_as="hiring_offer"):
    """In answer to that."""


class Notice(LetterKind, stored_as="hiring_notice"):
    """From their employer: they are dismissed."""

    cause: OccurrenceId


class Vacated(LetterKind, returns=True, stored_as="hiring_vacated"):
    """To an owner, from someone who no longer works for them."""


class HiringTuning(Tuning, section="hiring"):
    layoff_per_mille: PerMille
    opening_percent: Percent
    first_hour: TimeOfDay
    last_hour: TimeOfDay
    activity: ActivityKey
    hired: KindKey


@kernel
def believed_theft(facts: Rows[FactBelief], who: int, catalog: Catalog) -> int:
    """The row of their belief that someone has been stealing, or -1. A mere suspicion is not enough."""
    for row in range(len(facts)):
        belief = facts[row]
        is_theft = belief.fact != 0 and belief.fact == catalog.basics[0].theft and belief.about == who
        if is_theft and belief.confidence >= Confidence.KNOWS_OF and belief.state != BeliefState.STALE:
            return row
    return -1


@rule(When.MINUTE, order=Phase.NOTICE + 26)
def run_a_workplace(
    me: Me,
    books: Write[Employment],
    facts: Rows[FactBelief],
    inbox: Rows[Mail],
    outbox: Outbox,
    catalog: Catalog,
    tuning: HiringTuning,
    now: Now,
) -> None:
    for mail in inbox:
        if mail.sender == 0:
            break
        if mail.kind == Vacated.kind and mail.sender != WORLD:
            books.vacancies = min(books.vacancies + 1, 100)
        elif mail.kind == Application.kind and mail.sender != WORLD:
            has_room = books.vacancies > 0 or happens(now, mail.sender, _OPENING, 10 * tuning.opening_percent)
            if has_room and believed_theft(facts, mail.sender, catalog) < 0:
                books.vacancies = max(0, books.vacancies - 1)
                Offer.send(outbox, me.id, mail.sender)


@rule(When.MINUTE, order=Phase.PLAN + 15)
def look_for_work(
    own: Character,
    life: Biography,
    job: Write[Job],
    agenda: Write[Agenda],
    mood: Write[Mood],
    books: Write[Employment],
    motives: Motives,
    inbox: Rows[Mail],
    outbox: Outbox,
    setting: Setting,
    people: PeopleTuning,
    moods: MoodTuning,
    tuning: HiringTuning,
) -> None:
    me, now, atlas, catalog = own.me.id, motives.now, setting.atlas, setting.catalog
    if job.workplace == 0 or own.control.owned or not is_adult(life) or is_guard(own.person, catalog):
        return
    is_let_go = is_due(now, me, MINUTES_PER_DAY) and happens(now, me, _LAYOFF, tuning.layoff_per_mille)
    cause = SLACK_TRADE if is_let_go and life.household else 0
    for mail in inbox:
        if mail.sender == 0:
            break
        is_unanswered = mail.kind == Application.kind and mail.sender == WORLD  # the owner is frozen
        if mail.kind == Notice.kind and mail.sender == owner_of(atlas, place_of(atlas, job.workplace)):
            cause = Notice.of(mail).cause or SLACK_TRADE
        elif (
            books.applied_at
            and not job.employed
            and (mail.kind == Offer.kind or (is_unanswered and happens(now, me, _OPENING, 10 * tuning.opening_percent)))
        ):
            change_job(job, agenda, books.applied_at, True)
            cheer(mood, moods.hired)
            report_own(outbox, me, tuning.hired, 0, VACANCY, job.workplace, now)
    if cause and job.employed and owner_of(atlas, place_of(atlas, job.workplace)) != me:
        change_job(job, agenda, job.workplace, False)
        cheer(mood, moods.dismissal)
        if catalog.facts[catalog.basics[0].dismissal].occurs:
            news = report(outbox, me, catalog.basics[0].dismissal, 0, me, now)
            news.cause, news.place = cause, job.workplace
    if books.was_employed and not job.employed:
        Vacated.send(outbox, me, owner_of(atlas, place_of(atlas, job.workplace)))
    books.was_employed = job.employed
    if job.employed:
        return
    if begin_stay(motives, _SEARCH, _CALL_MINUTES):
        books.applied_at = own.where.place
        Application.send(outbox, me, owner_of(atlas, place_of(atlas, own.where.place)))
    elif (
        is_due(now, me, _EVERY_MINUTES)
        and is_between(now.minute, tuning.first_hour, tuning.last_hour)
        and motive_row(motives, _SEARCH) < 0
    ):
        home, role = place_of(atlas, own.person.home), catalog.roles[own.person.role]
        like = place_of(atlas, job.workplace)
        buildings = role.buildings or (1 << like.building if like.building >= 0 else 0)
        place = place_near(
            atlas, home, home.entrance, like.kind, buildings, people.commute_tiles, dice(now, me, _SEARCH)
        )
        if place:
            propose(
                motives,
                _SEARCH,
                place,
                tuning.activity,
                Urgency.NEED - 2,
                now.tick + ticks_in(now, _WALK_MINUTES),
                LOOKING,
            )
