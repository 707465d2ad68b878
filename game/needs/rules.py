"""A need is a date: when it will next be felt. Then they look for a way to meet it that fits their day."""

from typing import NamedTuple

from reachsim.api import (
    MINUTES_PER_DAY,
    Catalog,
    Character,
    Component,
    Control,
    Int8,
    Me,
    Now,
    Percent,
    Phase,
    Rosters,
    Rows,
    Tick,
    Tuning,
    When,
    Write,
    attends,
    between,
    dice,
    group,
    is_between,
    is_due,
    kernel,
    mix,
    place_of,
    purpose,
    rule,
    share_of,
    ticks_in,
    trait,
    weekday,
)
from reachsim.game.households import Biography, is_adult
from reachsim.game.money import Deal, Wallet, owner_of, pay
from reachsim.game.occurrences import report_own
from reachsim.game.people import (
    Bond,
    Job,
    Motives,
    Tie,
    Urgency,
    arrived,
    begin_stay,
    home_of,
    is_free,
    motive_row,
    propose,
)
from reachsim.game.venues import Guide, buy, choose_venue, minutes_between, minutes_to, venue_row

from .pack_section import MOST_NEEDS, NeedRow, OutingRow, Venture, Wants

_FEEL, _CHOOSE, _STAY, _LUCK = purpose("feel a need"), purpose("choose an outing"), purpose("stay"), purpose("luck")
_THINK_MINUTES, _GRACE_MINUTES, _FRIENDLY = 10, 30, 2000
_WAKING_PERCENT = 70  # of a day, in which a need that comes round within hours can be met
_ERRAND_MINUTES = 60  # from feeling a need to having met it


class Need(Component, rows=MOST_NEEDS, stored_as="needs_need"):
    """One for each of the pack's `needs`, in order."""

    due: Tick  # never 0
    outing: Int8  # that they have chosen for it


class NeedsTuning(Tuning, section="needs"):
    absent_spend_percent: Percent


@group
class _Chooser(NamedTuple):
    own: Character
    life: Biography
    job: Job
    bonds: Rows[Bond]
    rosters: Rosters
    catalog: Catalog
    wants: Wants


@rule(When.BIRTH, order=Phase.PREPARE + 9)
def begin_needs(me: Me, needs: Write[Rows[Need]], wants: Wants, now: Now) -> None:
    for number in range(len(wants.needs)):
        needs[number].due = now.tick + 1 + ticks_in(now, trait(now, me.id, _FEEL + number) % wants.needs[number].latest)


@rule(When.MINUTE, order=Phase.PLAN + 45)
def feel_needs(chooser: _Chooser, needs: Write[Rows[Need]], motives: Motives, guide: Guide) -> None:
    own, now, agenda = chooser.own, motives.now, motives.agenda
    is_at_a_loose_end = agenda.is_new_step or motive_row(motives, agenda.source) < 0
    is_idling = is_due(now, own.me.id, _THINK_MINUTES) and arrived(motives.plan, own.where)
    if not (is_at_a_loose_end or is_idling) or own.person.home == 0 or own.control.owned:
        return
    busiest, is_resting = 0, False
    for motive in motives.rows:
        if now.tick < motive.until and motive.urgency > busiest:
            busiest, is_resting = motive.urgency, chooser.catalog.activities[motive.activity].asleep == 1
    in_shift = busiest == Urgency.DUTY and own.where.place == chooser.job.workplace
    for number in range(len(chooser.wants.needs)):
        need, kind = needs[number], chooser.wants.needs[number]
        if is_resting and kind.met_by_sleep and need.due < now.tick + ticks_in(now, kind.soonest - 60):
            _put_off(need, kind, own.me.id, now)
        if now.tick < need.due or not (in_shift or busiest < kind.urgency) or motive_row(motives, kind.source) >= 0:
            continue
        if _set_out(chooser, need, number, in_shift, motives, guide):
            busiest, in_shift = Urgency.PRESSING.value if in_shift else kind.urgency, False


@rule(When.MINUTE, order=Phase.LIVE + 5)
def meet_needs(needs: Write[Rows[Need]], motives: Motives, wallet: Wallet, guide: Guide, wants: Wants) -> None:
    number, me, now = (
        motives.agenda.source - wants.needs[0].source if len(wants.needs) else -1,
        wallet.me.id,
        motives.now,
    )
    if not 0 <= number < len(wants.needs) or needs[number].outing >= len(wants.outings):
        return
    outing, luck = wants.outings[needs[number].outing], dice(now, me, _STAY)
    if not begin_stay(motives, motives.agenda.source, between(luck, outing.shortest, outing.longest)):
        return
    _put_off(needs[number], wants.needs[number], me, now)
    place, friend = motives.where.place, motives.rows[motive_row(motives, motives.agenda.source)].other
    if outing.at == Venture.VENUE:
        buy(wallet, guide, outing.price_percent)
        if outing.stake:
            loss = between(dice(now, me, _LUCK), -outing.stake * 2 // 3, outing.stake)
            pay(wallet, owner_of(guide.atlas, place_of(guide.atlas, place)), loss, Deal.OTHER.value)
    if mix(luck) % 100 < outing.news_percent:
        report_own(wallet.outbox, me, outing.news, friend, motives.plan.reason, place, now)


@rule(When.THAW, order=Phase.PREPARE + 55)
def needs_after_absence(
    control: Control,
    life: Biography,
    needs: Write[Rows[Need]],
    wallet: Wallet,
    wants: Wants,
    tuning: NeedsTuning,
    now: Now,
) -> None:
    """They met each as it came round, at the usual cost. What they have felt only lately is still to be met."""
    settled = now.tick - ticks_in(now, _ERRAND_MINUTES)
    for number in range(len(wants.needs)):
        need, kind = needs[number], wants.needs[number]
        if need.due == 0 or settled < need.due:
            continue
        period = ticks_in(now, (kind.soonest + kind.latest) // 2)
        period = period * 100 // _WAKING_PERCENT if kind.latest < MINUTES_PER_DAY // 2 else period
        times = 1 + (settled - need.due) // period
        need.due += times * period
        if is_adult(life) and not control.owned:
            cost = share_of(
                now, wallet.me.id, _LUCK + number, times * kind.usual_cost * tuning.absent_spend_percent, 10_000
            )
            pay(wallet, 0, cost, Deal.PURCHASE.value)


@kernel
def _put_off(need: Need, kind: NeedRow, me: int, now: Now) -> None:
    need.due = now.tick + ticks_in(now, between(dice(now, me, _FEEL), kind.soonest, kind.latest))


@kernel
def _set_out(chooser: _Chooser, need: Need, number: int, in_shift: bool, motives: Motives, guide: Guide) -> bool:
    own, now, wants = chooser.own, motives.now, chooser.wants
    chosen = place = friend = total = 0
    for row in range(len(wants.outings)):
        outing = wants.outings[row]
        if (
            outing.need != number
            or outing.in_shift != in_shift
            or not outing.youngest <= chooser.life.age <= outing.oldest
        ):
            continue
        if not (is_between(now.minute, outing.starts, outing.stops) and outing.days >> weekday(now.minute) & 1):
            continue
        luck = dice(now, own.me.id, _CHOOSE + row)
        found, host = _place_for(chooser, outing, guide, mix(luck))
        if found and outing.share and _has_time(chooser, outing, found, guide, motives):
            total += outing.share
            if luck % total < outing.share:
                chosen, place, friend = row, found, host
    if place:
        need.outing, outing, kind = chosen, wants.outings[chosen], wants.needs[number]
        until = now.tick + ticks_in(now, 2 * minutes_to(guide, place) + _GRACE_MINUTES)
        urgency = Urgency.PRESSING.value if in_shift else kind.urgency
        propose(motives, kind.source, place, outing.activity, urgency, until, kind.reason).other = friend
    return place != 0


@kernel
def _place_for(chooser: _Chooser, outing: OutingRow, guide: Guide, luck: int) -> tuple[int, int]:
    """Where they would go for it, or 0, and whom they would visit."""
    person = chooser.own.person
    if outing.at == Venture.HOME:
        return person.home, 0
    if outing.at == Venture.WORK:
        return chooser.job.workplace, 0
    if outing.at == Venture.VENUE:
        place = choose_venue(
            guide, outing.serves, guide.where.place, outing.walk_minutes, guide.now.minute, outing.shortest, luck
        )
        price = guide.venues.rows[venue_row(guide.venues, place_of(guide.atlas, place))].price if place else 0
        is_beyond_them = price * outing.price_percent > 0 and person.means < price and not outing.on_credit
        return 0 if is_beyond_them else place, 0
    for offset in range(len(chooser.bonds)):
        bond = chooser.bonds[(luck % len(chooser.bonds) + offset) % len(chooser.bonds)]
        home = home_of(bond, person) if bond.tie >= Tie.FRIEND and bond.affinity >= _FRIENDLY else 0
        # They call ahead, and go only if the friend is in.
        if (
            home not in (0, person.home)
            and attends(chooser.rosters, home, bond.other)
            and minutes_to(guide, home) <= outing.walk_minutes
        ):
            return home, bond.other
    return 0, 0


@kernel
def _has_time(chooser: _Chooser, outing: OutingRow, place: int, guide: Guide, motives: Motives) -> bool:
    """To get there and then home before work or bed. Nobody goes out while they have a guest."""
    own, agenda, minute = chooser.own, motives.agenda, motives.now.minute
    base = own.where.place if outing.in_shift else own.person.home
    if own.where.place == own.person.home != place and _has_a_guest(chooser):
        return False
    over = minute + minutes_to(guide, place) + outing.shortest + minutes_between(guide, place, base) - agenda.ends
    if outing.in_shift:
        return over <= -_GRACE_MINUTES and minute - agenda.began >= 2 * _GRACE_MINUTES
    return over <= 0 or is_free(own.me.id, own.person, chooser.catalog, agenda.ends, over)


@kernel
def _has_a_guest(chooser: _Chooser) -> bool:
    person = chooser.own.person
    for bond in chooser.bonds:
        is_guest = bond.tie >= Tie.FRIEND and home_of(bond, person) not in (0, person.home)
        if is_guest and attends(chooser.rosters, person.home, bond.other):
            return True
    return False
