"""Each acts on their own belief, so an innocent suffers it too, and only until that belief is gone."""

from reachsim.api import (
    Catalog,
    Character,
    FactBelief,
    Id,
    KindKey,
    LetterKind,
    Mail,
    OccurrenceId,
    Outbox,
    Phase,
    Rows,
    Signed,
    Tuning,
    When,
    is_due,
    kernel,
    place_of,
    reason,
    rule,
)
from reachsim.game.hiring import Notice, believed_theft
from reachsim.game.money import Deal, Payment
from reachsim.game.occurrences import report_own
from reachsim.game.people import (
    Bond,
    Life,
    Motives,
    Regard,
    Surroundings,
    Tie,
    Urgency,
    arrived,
    bond_row,
    bond_with,
    is_here,
    redirect,
    sway,
)
from reachsim.game.relationships import is_talk
from reachsim.game.venues import Guide, forget_venue, venue_row

_LOOK_MINUTES = 5

NOT_SERVED = reason("leave_when_told", "they were refused service", stored_as="refused service")


class TurnedAway(LetterKind, says="turned-away", lost_on_restore=True, stored_as="reputation_turned_away"):
    place: Id
    cause: OccurrenceId


class ReputationTuning(Tuning, section="reputation"):
    loyal_above: Signed
    offence: Signed
    turned_away: KindKey


@rule(When.MINUTE, order=Phase.NOTICE + 60)
def shun_thieves(
    own: Character,
    around: Surroundings,
    life: Life,
    facts: Rows[FactBelief],
    inbox: Rows[Mail],
    outbox: Outbox,
    guide: Guide,
    catalog: Catalog,
    tuning: ReputationTuning,
) -> None:
    me, now, place = own.me.id, guide.now, own.where.place
    if own.control.owned:
        return
    for mail in inbox:
        if mail.sender == 0:
            break
        is_wage = mail.kind == Payment.kind and Payment.of(mail).deal == Deal.WAGE
        row = believed_theft(facts, mail.sender, catalog) if is_wage or is_talk(mail) else -1
        if row >= 0 and not _is_loyal(life.bonds, mail.sender, tuning):
            bond_with(life.bonds, mail.sender, guide.limits).regard = Regard.SHUNNED
            if is_wage:
                Notice.send(outbox, me, mail.sender).cause = facts[row].occurrence
    if not is_due(now, me, _LOOK_MINUTES):
        return
    for bond in life.bonds:
        if bond.regard == Regard.SHUNNED and believed_theft(facts, bond.other, catalog) < 0:
            bond.regard = Regard.ORDINARY
    is_on_duty = (
        place == life.job.workplace
        and arrived(life.plan, own.where)
        and catalog.activities[life.plan.activity].works == 1
    )
    if not is_on_duty or venue_row(guide.venues, place_of(guide.atlas, place)) < 0:
        return
    for row in range(len(facts)):
        who = facts[row].about
        if (
            who not in (0, me)
            and believed_theft(facts, who, catalog) == row
            and is_here(around, who)
            and not _is_loyal(life.bonds, who, tuning)
        ):
            letter = TurnedAway.send(outbox, me, who)
            letter.place, letter.cause = place, facts[row].occurrence


@rule(When.MINUTE, order=Phase.PLAN + 72)
def leave_when_told(
    own: Character,
    life: Life,
    motives: Motives,
    guide: Guide,
    inbox: Rows[Mail],
    outbox: Outbox,
    catalog: Catalog,
    tuning: ReputationTuning,
) -> None:
    now = motives.now
    for mail in inbox:
        if mail.sender == 0:
            break
        told = TurnedAway.of(mail)
        if mail.kind != TurnedAway.kind or told.place == life.job.workplace:
            continue
        forget_venue(guide, told.place)
        for motive in motives.rows:
            if motive.place == told.place and now.tick < motive.until and motive.urgency < Urgency.ORDERS:
                redirect(motive, own.person.home, catalog.basics[0].at_home, NOT_SERVED, now)
                sway(bond_with(life.bonds, mail.sender, motives.limits), tuning.offence)
                report_own(outbox, own.me.id, tuning.turned_away, mail.sender, told.cause, told.place, now)


@kernel
def _is_loyal(bonds: Rows[Bond], who: int, tuning: ReputationTuning) -> bool:
    row = bond_row(bonds, who)
    return row >= 0 and (bonds[row].affinity > tuning.loyal_above or bonds[row].tie >= Tie.SIBLING)
