"""A shift is judged when it ends. The sour slack, slackers lose standing and mood, and in the end their jobs."""

from typing import Any

from reachsim.api import (
    NEVER,
    WITNESSED,
    Amount,
    Catalog,
    Me,
    Now,
    Outbox,
    Percent,
    PerMille,
    Person,
    Phase,
    PlaceKind,
    Presence,
    Signed,
    Tuning,
    When,
    Whereabouts,
    Write,
    happens,
    kernel,
    minutes_away,
    purpose,
    reason,
    report,
    rule,
    send,
)
from reachsim.game.mood import MoodTuning
from reachsim.game.people import Agenda, Job, Mood, Plan, Urgency, arrived, cheer, clamp_feeling, shifts_begun, step_at

_SLACK, _REHIRE = purpose("slack"), purpose("rehire")

SHIFTS_LOST = reason("job", "they had lost too many shifts", stored_as="shifts lost")


class JobTuning(Tuning, section="job"):
    sour_below: Signed
    skip_per_mille: PerMille
    slack_percent: Percent
    good_shift_percent: Percent
    standing_gain: Amount
    standing_loss: Amount
    dismissal_below: Signed
    rehire_per_mille: PerMille


@rule(When.MINUTE, order=Phase.LIVE + 10)
def job(
    me: Me,
    post: Write[Job],
    mood: Write[Mood],
    plan: Plan,
    agenda: Agenda,
    where: Whereabouts,
    outbox: Outbox,
    catalog: Catalog,
    tuning: JobTuning,
    moods: MoodTuning,
    now: Now,
) -> None:
    if post.shift_began != NEVER and post.shift_began != plan.began:
        was_employed = post.employed
        _judge_shift(me, post, mood, tuning, moods, now)
        dismissal = catalog.basics[0].dismissal
        if post.employed < was_employed and catalog.facts[dismissal].occurs:
            report(outbox, me.id, dismissal, 0, me.id, now).cause = SHIFTS_LOST
        elif post.employed != was_employed and dismissal:
            news = send(outbox, me.id, me.id, WITNESSED)
            news.fact, news.subject, news.as_of = dismissal, me.id, now.tick
            news.value = min(post.employed, catalog.facts[news.fact].values - 1)
    if plan.called_for != PlaceKind.WORK or post.workplace == 0 or agenda.urgency >= Urgency.ORDERS:
        return
    post.shift_began = plan.began
    works = catalog.activities[plan.activity].works
    if (works or plan.place == post.workplace) and not arrived(plan, where):
        return  # the way there is not held against them
    post.minutes_due += 1
    slacks = mood.value < tuning.sour_below and happens(now, me.id, _SLACK, 10 * tuning.slack_percent)
    if works and not slacks:
        post.minutes_worked += 1


@rule(When.THAW, order=Phase.PREPARE + 40)
def job_after_absence(
    me: Me, person: Person, post: Write[Job], presence: Presence, catalog: Catalog, tuning: JobTuning, now: Now
) -> None:
    """Each shift that came and went was worked, or was a chance of being taken back."""
    away = minutes_away(presence, now)
    if post.workplace == 0 or away == 0:
        return
    latest = step_at(me.id, person, catalog, now.minute)[1]  # a shift that is under way is judged when it ends
    shifts = max(0, shifts_begun(me.id, person, catalog, now.minute - away, latest - 1))
    if post.employed:
        post.shifts_worked += shifts
        post.standing = clamp_feeling(post.standing + shifts * tuning.standing_gain)
        if post.shift_began != NEVER and post.minutes_due == 0:  # they were frozen on their way there
            post.minutes_due = post.minutes_worked = 1
    elif happens(now, me.id, _REHIRE, shifts * tuning.rehire_per_mille):
        post.employed, post.standing = 1, 0


@kernel
def _judge_shift(me: Me, post: Job, mood: Mood, tuning: JobTuning, moods: MoodTuning, now: Now) -> None:
    if not post.employed:
        if happens(now, me.id, _REHIRE, tuning.rehire_per_mille):
            post.employed, post.standing = 1, 0
            cheer(mood, moods.hired)
    elif 100 * post.minutes_worked < tuning.good_shift_percent * post.minutes_due:
        post.shifts_lost += 1
        post.standing = clamp_feeling(post.standing - tuning.standing_loss)
        post.employed = post.standing >= tuning.dismissal_below
        cheer(mood, moods.lost_shift if post.employed else moods.dismissal)
    elif post.minutes_worked:
        post.shifts_worked += 1
        post.standing = clamp_feeling(post.standing + tuning.standing_gain)
        cheer(mood, moods.good_shift)
    post.shift_began, post.minutes_due, post.minutes_worked = NEVER, 0, 0


@kernel
def change_job(post: Job, agenda: Agenda, workplace: int, employed: bool) -> None:
    """For another feature that hires or dismisses. They think again about the step of their schedule."""
    post.workplace, post.employed, post.standing, agenda.ends = workplace, employed, 0, NEVER
    post.shift_began, post.minutes_due, post.minutes_worked = NEVER, 0, 0


def job_panel(post: Job) -> list[dict[str, Any]]:
    return (
        [{"standing": post.standing, "shifts worked": post.shifts_worked, "shifts lost": post.shifts_lost}]
        if post.workplace
        else []
    )
