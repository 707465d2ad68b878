"""Each side holds its own copy of an appointment, and neither knows whether the other is coming."""

from enum import IntEnum

from reachsim.api import (
    MINUTES_PER_DAY,
    ActivityKey,
    Catalog,
    Character,
    Component,
    Id,
    Int8,
    KindKey,
    LetterKind,
    Mail,
    Now,
    Outbox,
    Percent,
    PerMille,
    Phase,
    PlaceId,
    PlaceKind,
    Positive,
    Rosters,
    Rows,
    Signed,
    Tick,
    TimeOfDay,
    Tuning,
    When,
    Write,
    attends,
    dice,
    happens,
    is_between,
    is_due,
    kernel,
    mix,
    place_of,
    purpose,
    reason,
    rule,
    ticks_in,
    trait,
)
from reachsim.game.households import Biography, is_adult
from reachsim.game.money import Wallet
from reachsim.game.occurrences import report_own
from reachsim.game.people import (
    Bond,
    Life,
    Motives,
    Regard,
    Tie,
    Urgency,
    asleep,
    begin_stay,
    bond_row,
    bond_with,
    cheer,
    is_acting_on,
    is_free,
    motive_row,
    propose,
    sway,
)
from reachsim.game.venues import Guide, buy, choose_venue, minutes_between, minutes_to

_INVITE, _FORGET, _MEETING = purpose("invite"), purpose("forget an appointment"), purpose("appointment")
_EVERY_MINUTES, _NOTICE_MINUTES, _FARTHEST_MINUTES, _EARLY_MINUTES = 120, 120, 50, 5
_SPARE_MINUTES = 100  # that they keep free beforehand, to get there from work
_URGENCY, _CHOICES = Urgency.NEED + 8, 6

KEEPING_IT = reason("keep_appointment", "they have an appointment", stored_as="appointment")
IN_LOVE = reason("keep_appointment", "they are meeting someone on the quiet", stored_as="tryst")
UNHAPPY = reason("keep_appointment", "things had gone sour at home", stored_as="unhappy at home")
ARRANGED = reason("keep_appointment", "they had arranged to meet", stored_as="arranged")


class Standing(IntEnum):
    NONE = 0
    ASKED = 1
    AGREED = 2
    MET = 3


class Appointment(Component, stored_as="appointments_appointment"):
    other: Id
    place: PlaceId
    tick: Tick
    standing: Int8 = Standing.NONE
    is_host: Int8  # who asked
    is_tryst: Int8


class Invitation(LetterKind, returns=True, lost_on_restore=True, stored_as="appointments_invitation"):
    place: Id
    tick: Tick
    is_tryst: Int8


class Acceptance(LetterKind, lost_on_restore=True, stored_as="appointments_acceptance"):
    """Silence is a no."""


class AppointmentTuning(Tuning, section="appointments"):
    invite_per_mille: PerMille
    least_affinity: Signed
    at_home_percent: Percent
    first_hour: TimeOfDay
    last_hour: TimeOfDay
    minutes: Positive
    wait_minutes: Positive
    forget_percent: Percent
    kept_affinity: Signed
    broken_affinity: Signed
    strays_below: Signed
    lover_affinity: Signed
    stray_percent: Percent
    activity: ActivityKey
    met: KindKey
    stood_up: KindKey
    affair: KindKey


@rule(When.MINUTE, order=Phase.PLAN + 35)
def invite(
    own: Character,
    biography: Biography,
    life: Life,
    date: Write[Appointment],
    guide: Guide,
    inbox: Rows[Mail],
    outbox: Outbox,
    catalog: Catalog,
    tuning: AppointmentTuning,
) -> None:
    me, now = own.me.id, guide.now
    if own.control.owned or own.person.home == 0 or not is_adult(biography):
        return
    for mail in inbox:
        if mail.sender == 0:
            break
        if mail.kind == Acceptance.kind and mail.sender == date.other and date.standing == Standing.ASKED:
            date.standing = Standing.AGREED
        elif (
            mail.kind == Invitation.kind
            and date.standing == Standing.NONE
            and _accepts(own, life, mail, guide, catalog, tuning)
        ):
            asked = Invitation.of(mail)
            date.other, date.place, date.tick, date.is_tryst = mail.sender, asked.place, asked.tick, asked.is_tryst
            date.standing, date.is_host = Standing.AGREED, 0
            Acceptance.send(outbox, me, mail.sender)
    if not is_due(now, me, _EVERY_MINUTES) or date.standing > Standing.ASKED:
        return
    date.standing, luck = Standing.NONE, dice(now, me, _INVITE)
    if luck % 1000 >= tuning.invite_per_mille or life.plan.alarmed or asleep(life.plan, own.where, catalog):
        return
    other, is_tryst = _guest(me, life.bonds, tuning, now, mix(luck))
    minute = _free_minute(own, catalog, tuning, now, mix(luck + 1)) if other else 0
    if minute:
        is_at_home = not is_tryst and mix(luck + 2) % 100 < tuning.at_home_percent
        place = (
            own.person.home
            if is_at_home
            else choose_venue(
                guide,
                -1,
                own.person.home,
                _FARTHEST_MINUTES // 2,
                minute - _FARTHEST_MINUTES // 2,
                tuning.minutes,
                luck,
            )
        )
        if place and (is_at_home or place_of(guide.atlas, place).kind == PlaceKind.SOCIAL):
            date.other, date.place, date.tick = other, place, now.tick + ticks_in(now, minute - now.minute)
            date.standing, date.is_host, date.is_tryst = Standing.ASKED, 1, is_tryst
            letter = Invitation.send(outbox, me, other)
            letter.place, letter.tick, letter.is_tryst = place, date.tick, is_tryst


@rule(When.MINUTE, order=Phase.PLAN + 36)
def keep_appointment(
    date: Write[Appointment],
    life: Life,
    motives: Motives,
    wallet: Wallet,
    guide: Guide,
    rosters: Rosters,
    tuning: AppointmentTuning,
) -> None:
    me, now = wallet.me.id, motives.now
    if date.standing < Standing.AGREED:
        return
    gives_up, is_standing = date.tick + ticks_in(now, tuning.wait_minutes), motive_row(motives, _MEETING) >= 0
    if date.standing == Standing.MET or now.tick > gives_up:
        date.standing *= is_standing
    elif is_acting_on(motives, _MEETING) and attends(rosters, motives.where.place, date.other):
        date.standing, bond = Standing.MET, bond_with(life.bonds, date.other, motives.limits)
        begin_stay(motives, _MEETING, tuning.minutes)
        buy(wallet, guide, 100)
        sway(bond, tuning.kept_affinity)
        bond.tie = Tie.LOVER.value if date.is_tryst else bond.tie
        if date.is_host:
            kind, cause = (tuning.affair, UNHAPPY) if date.is_tryst else (tuning.met, ARRANGED)
            report_own(wallet.outbox, me, kind, date.other, cause, motives.where.place, now)
    elif (
        now.tick + now.ticks_per_minute > gives_up
        and is_acting_on(motives, _MEETING)
        and motives.where.place == date.place
    ):
        sway(bond_with(life.bonds, date.other, motives.limits), tuning.broken_affinity)
        cheer(life.mood, tuning.broken_affinity)
        report_own(wallet.outbox, me, tuning.stood_up * (1 - date.is_tryst), date.other, ARRANGED, date.place, now)
    elif not is_standing and now.tick + ticks_in(now, minutes_to(guide, date.place) + _EARLY_MINUTES) >= date.tick:
        if happens(now, me, _FORGET, 10 * tuning.forget_percent):
            date.standing = Standing.NONE
        else:
            why = IN_LOVE if date.is_tryst else KEEPING_IT
            propose(motives, _MEETING, date.place, tuning.activity, _URGENCY, gives_up + 1, why).other = date.other


@kernel
def _guest(me: int, bonds: Rows[Bond], tuning: AppointmentTuning, now: Now, luck: int) -> tuple[int, bool]:
    """Whom they would ask, or 0, and whether on the quiet. Some who are unhappy at home stray."""
    strays, guest, is_tryst, best = False, 0, False, -1
    for bond in bonds:
        is_unhappy = bond.tie == Tie.PARTNER and bond.affinity < tuning.strays_below
        strays = strays or (is_unhappy and trait(now, me, _INVITE) % 100 < tuning.stray_percent)
    for bond in bonds:
        is_close = bond.tie in (Tie.COLLEAGUE.value, Tie.FRIEND.value, Tie.LOVER.value, Tie.RELATIVE.value)
        if not is_close or bond.affinity < tuning.least_affinity or bond.regard == Regard.SHUNNED:
            continue
        is_wanted = strays and (
            bond.tie == Tie.LOVER or (bond.tie == Tie.FRIEND and bond.affinity >= tuning.lover_affinity)
        )
        draw = mix(luck ^ bond.other) % 1000 + 300 * is_wanted + 1000 * (is_wanted and bond.tie == Tie.LOVER)
        if draw > best:
            guest, is_tryst, best = bond.other, is_wanted, draw
    return guest, is_tryst


@kernel
def _free_minute(own: Character, catalog: Catalog, tuning: AppointmentTuning, now: Now, luck: int) -> int:
    """On the half hour, within the coming day. 0 if they find none."""
    for attempt in range(_CHOICES):
        minute = (now.minute + _NOTICE_MINUTES + mix(luck + attempt) % (MINUTES_PER_DAY - _NOTICE_MINUTES)) // 30 * 30
        if is_between(minute, tuning.first_hour, tuning.last_hour) and _is_free_at(own, catalog, minute, tuning):
            return minute
    return 0


@kernel
def _is_free_at(own: Character, catalog: Catalog, minute: int, tuning: AppointmentTuning) -> bool:
    return is_free(own.me.id, own.person, catalog, minute - _SPARE_MINUTES, _SPARE_MINUTES + tuning.minutes)


@kernel
def _accepts(own: Character, life: Life, mail: Mail, guide: Guide, catalog: Catalog, tuning: AppointmentTuning) -> bool:
    asked, row, now = Invitation.of(mail), bond_row(life.bonds, mail.sender), guide.now
    if row < 0 or life.bonds[row].regard == Regard.SHUNNED or asked.tick <= now.tick:
        return False
    if minutes_between(guide, own.person.home, asked.place) > _FARTHEST_MINUTES:
        return False
    is_fond = life.bonds[row].affinity >= (tuning.lover_affinity if asked.is_tryst else tuning.least_affinity)
    return is_fond and _is_free_at(own, catalog, now.minute + (asked.tick - now.tick) // now.ticks_per_minute, tuning)
