"""Finding out that something is gone, and working out who had the chance. They may well be wrong.

An owner notices on coming near the container, and someone whose pocket was picked after a while. They suspect whoever
they have lately seen at that place and trust least, and are sure enough to accuse them if there was nobody else.
"""

from reachsim.api import (
    NEVER,
    WITNESSED,
    Amount,
    Atlas,
    Belief,
    Catalog,
    Character,
    Component,
    Confidence,
    Control,
    FactBelief,
    Id,
    Int64,
    Limit,
    Limits,
    Me,
    Mind,
    Now,
    Outbox,
    Person,
    Phase,
    Place,
    PlaceKind,
    Policy,
    Reach,
    Rows,
    Script,
    Sighting,
    Signed,
    Source,
    Spot,
    Tick,
    Tier,
    Tuning,
    When,
    Write,
    belief_in,
    belongs,
    clear_line,
    count_hit,
    first_hand,
    kernel,
    new_belief,
    root_of,
    rule,
    send,
    ticks_in,
    within,
)
from reachsim.game.people import Bond, Job, Life, asleep, bond_row

THEFTS = Limit("thefts", Policy.KEEP_BEST, "owners can notice the latest 16 thefts")


class Theft(Component, world=True, reach=Reach.PUBLIC, rows=16, stored_as="loss"):
    """The latest thefts, newest first. It does not say who the thief was."""

    at: Spot
    place: Id
    victim: Id  # or 0, for a container
    owners: Int64
    tick: Tick = NEVER


class NoticedTheft(Component, reach=Reach.MIND, stored_as="wariness"):
    missed: Tick = NEVER  # when the last theft that they know of was


class LossTuning(Tuning, section="losses"):
    notice_tiles: Amount
    pocket_minutes: Amount
    suspect_minutes: Amount
    above_suspicion: Signed


@rule(When.MINUTE, order=Phase.NOTICE + 30, stored_as="losses")
def notice_theft(
    own: Character,
    mind: Mind,
    life: Life,
    noticed: Write[NoticedTheft],
    thefts: Rows[Theft],
    outbox: Outbox,
    atlas: Atlas,
    catalog: Catalog,
    script: Script,
    tuning: LossTuning,
    now: Now,
) -> None:
    me = own.me
    for loss in thefts:
        if loss.at == 0 or asleep(life.plan, own.where, catalog):
            break
        if loss.victim:
            found = loss.victim == me.id and now.tick - loss.tick >= ticks_in(now, tuning.pocket_minutes)
        else:
            found = own.where.place == loss.place and is_owner(
                script, loss.owners, loss.place, me, own.person, life.job, own.control
            )
            if found and own.presence.tier == Tier.ACTIVE:
                found = within(own.body.at, loss.at, tuning.notice_tiles) and clear_line(atlas, own.body.at, loss.at)
        if not found or loss.tick <= noticed.missed:
            continue
        noticed.missed, basics = loss.tick, catalog.basics[0]
        if basics.loss:
            news = send(outbox, me.id, me.id, WITNESSED)
            news.fact, news.subject, news.as_of = basics.loss, me.id, now.tick
        if basics.theft and not _saw_it(mind.facts, basics.theft, loss.tick):
            since = now.tick - ticks_in(now, tuning.suspect_minutes)
            suspect, seen, others = _suspect(mind.beliefs, mind.history, life.bonds, loss.place, since, tuning)
            if suspect:
                _accuse(mind.facts, me.id, suspect, seen, others, catalog, now, mind.limits)


@kernel
def has_owners(owners: int, place: Place) -> bool:
    return owners != 0 or place.kind in (PlaceKind.HOME.value, PlaceKind.WORK.value)


@kernel
def is_owner(script: Script, owners: int, place: int, me: Me, person: Person, job: Job, control: Control) -> bool:
    return belongs(script, owners, me, person, control) if owners else place in (person.home, job.workplace)


@kernel
def note_loss(thefts: Rows[Theft], spot: int, place: int, owners: int, victim: int, now: Now, limits: Limits) -> None:
    last = 0  # the row that makes way: the oldest, or the one for the same container or victim
    while last < len(thefts) - 1 and not _is_the_same(thefts[last], spot, victim):
        last += 1
    count_hit(limits, THEFTS, thefts[last].at != 0 and not _is_the_same(thefts[last], spot, victim))
    for older in range(last, 0, -1):
        thefts[older] = thefts[older - 1]
    loss = thefts[0]
    loss.at, loss.place, loss.owners, loss.victim, loss.tick = spot, place, owners, victim, now.tick


@kernel
def _is_the_same(loss: Theft, spot: int, victim: int) -> bool:
    return loss.victim == victim and (victim != 0 or loss.at == spot)


@kernel
def cancel_theft(thefts: Rows[Theft], spot: int) -> None:
    for loss in thefts:
        if loss.at == spot and loss.victim == 0:
            loss.tick = NEVER


@kernel
def _saw_it(facts: Rows[FactBelief], theft: int, tick: int) -> bool:
    for belief in facts:
        if belief.fact == theft and belief.about and belief.as_of == tick and first_hand(belief):
            return True
    return False


@kernel
def _suspect(
    beliefs: Rows[Belief], history: Rows[Sighting], bonds: Rows[Bond], place: int, since: int, tuning: LossTuning
) -> tuple[int, int, bool]:
    """Whom they suspect, when the sighting of them began, and whether there are others."""
    suspect = began = least = 0
    others = False
    for row in range(len(beliefs) + len(history)):
        who, learned = (
            _seen_at(beliefs[row], place, since)
            if row < len(beliefs)
            else _seen_at(history[row - len(beliefs)], place, since)
        )
        bond = bond_row(bonds, who) if who else -1
        trust = bonds[bond].trust if bond >= 0 else 0
        if who in (0, suspect) or trust >= tuning.above_suspicion:
            continue
        others = suspect != 0
        if suspect == 0 or (trust, -learned, who) < (least, -began, suspect):
            suspect, began, least = who, learned, trust
    return suspect, began, others


@kernel
def _seen_at(row: Belief | Sighting, place: int, since: int) -> tuple[int, int]:
    own_eyes = row.source in (Source.DIRECT_OBSERVATION.value, Source.INFERRED.value)
    return int(row.subject) if own_eyes and row.place == place and row.observed >= since else 0, int(row.learned)


@kernel
def _accuse(
    facts: Rows[FactBelief], me: int, suspect: int, seen: int, others: bool, catalog: Catalog, now: Now, limits: Limits
) -> None:
    theft = catalog.basics[0].theft
    row = belief_in(facts, theft, suspect, 0)
    if row >= 0:
        facts[row].fact = 0  # it is a new theft
    row = new_belief(facts, theft, suspect, 0, catalog.facts[theft], now.tick, limits)
    if row >= 0:
        belief = facts[row]
        belief.source, belief.teller_learned, belief.root = Source.INFERRED, seen, root_of(me, now.tick)
        belief.confidence = Confidence.SUSPECTS if others else Confidence.KNOWS_OF
