"""An answer is a query over the answerer's own mind. Not knowing and not saying get the same shrug."""

from reachsim.api import (
    LAST_TICK,
    Belief,
    Catalog,
    Character,
    Claim,
    Disclosure,
    Mail,
    Manner,
    Now,
    Part,
    Percent,
    Phase,
    Rows,
    Signed,
    Tier,
    Tuning,
    When,
    belief_about,
    believed,
    best_claim,
    compare_looks,
    is_believed,
    is_unconscious,
    kernel,
    period_ticks,
    purpose,
    rule,
    ticks_in,
    trait,
)
from reachsim.game.gossip import Shrug
from reachsim.game.occurrences import Recall, has_done, make_up, tell_account
from reachsim.game.people import Job, Plan, asleep, bond_row, home_of, knows, lives_with
from reachsim.game.witnesses import Voice, address

from .letters import Address, Asking, Fits, Informant, Named, OwnEyes, Prompt, Query, Rebuff
from .whereabouts import Day, give_alibi, tell_who_was_there

_BLAME = purpose("blame another")
_MOST_ACCOUNTS, _MOST_MATCHES = 3, 4


class QuestionTuning(Tuning, section="questions"):
    refuses_below: Signed
    address_trust: Signed
    blame_percent: Percent


@rule(When.MINUTE, order=Phase.LIVE + 40)
def answer_questions(
    own: Character,
    voice: Voice,
    recall: Recall,
    day: Day,
    plan: Plan,
    job: Job,
    beliefs: Rows[Belief],
    inbox: Rows[Mail],
    tuning: QuestionTuning,
) -> None:
    me = own.me.id
    for mail in inbox:
        if mail.sender == 0:
            break
        is_asked = mail.kind == Query.kind
        if not (mail.kind == Prompt.kind or (is_asked and is_approachable(own, plan, recall.catalog))):
            continue
        query = Query.of(mail)
        listener, topic, has_said = query.listener or mail.sender, query.topic, False
        row = bond_row(recall.bonds, listener)
        trust = recall.bonds[row].trust if row >= 0 and is_asked else 0
        address(voice, listener)
        if trust < tuning.refuses_below:
            Rebuff.send(voice.outbox, me, listener)
            continue
        if topic == Asking.NEWS or (topic == Asking.SAW and query.person == 0):
            has_said = _give_accounts(own, voice, recall, query, listener, is_asked, tuning)
        if topic == Asking.SAW:
            has_said |= tell_who_was_there(voice, recall, day, query, listener, is_asked)
        elif topic == Asking.ALIBI:
            has_said = give_alibi(voice, recall, day, query, listener, is_asked)
        elif topic == Asking.WHO and (
            query.person == me or knows(own.person, recall.bonds, query.person, recall.atlas)
        ):
            Named.send(voice.outbox, me, listener).person, has_said = query.person, True
        elif topic == Asking.FITS:
            has_said = _name_matches(voice, recall, query.looks, listener)
        elif topic == Asking.ADDRESS and trust >= tuning.address_trust:
            has_said = _give_address(own, voice, recall, job, query.person, listener)
        elif topic == Asking.SOURCE:
            has_said = _name_source(voice, recall, beliefs, query, listener)
        if not has_said:
            Shrug.send(voice.outbox, me, listener)


@kernel
def is_approachable(own: Character, plan: Plan, catalog: Catalog) -> bool:
    """Whether an NPC answers when spoken to. A player answers for themselves."""
    is_out = is_unconscious(own.body, catalog) if own.presence.tier == Tier.ACTIVE else asleep(plan, own.where, catalog)
    return not (is_out or own.control.owned or own.body.alias)


@kernel
def _give_accounts(
    own: Character, voice: Voice, recall: Recall, query: Query, listener: int, may_lie: bool, tuning: QuestionTuning
) -> bool:
    """The most memorable first. What they saw is what they did not only hear tell of."""
    told, below, span = 0, (LAST_TICK + 1, 0), ticks_in(voice.now, query.minutes)
    while told < _MOST_ACCOUNTS:
        best, kind = (0, 0), 0
        for claim in recall.claims:
            rank = int(claim.expires), int(claim.occurrence)
            is_next = claim.part == Part.WHAT and is_believed(claim) and best < rank < below
            if is_next and _is_asked_for(recall, claim, query, span):
                best, kind = rank, claim.kind
        if kind == 0:
            break
        below, occurrence = best, best[1]
        if may_lie and recall.catalog.facts[kind].crime and has_done(recall.claims, occurrence, own.me.id):
            consider_blaming(own, recall, occurrence, kind, tuning, voice.now)
        told += tell_account(voice, recall, occurrence, listener, Manner.IN_EARNEST.value, False)
    return told > 0


@kernel
def _is_asked_for(recall: Recall, what: Claim, query: Query, span: int) -> bool:
    if recall.catalog.facts[what.kind].disclosure == Disclosure.SECRET:
        return False
    if query.topic == Asking.NEWS:
        return query.occurrence in (0, what.occurrence)
    when = best_claim(recall.claims, what.occurrence, Part.WHEN.value)
    if when < 0 or what.teller or query.place not in (0, believed(recall.claims, what.occurrence, Part.WHERE.value)):
        return False
    earliest, latest = period_ticks(recall.claims[when].value)
    return earliest <= query.time + span and latest >= query.time - span


@kernel
def consider_blaming(
    own: Character, recall: Recall, occurrence: int, kind: int, tuning: QuestionTuning, now: Now
) -> None:
    if trait(now, own.me.id ^ occurrence, _BLAME) % 100 < tuning.blame_percent + own.person.dishonesty:
        scapegoat, least, victim = 0, 1 << 20, believed(recall.claims, occurrence, Part.TARGET.value)
        for bond in recall.bonds:
            if bond.other not in (0, victim) and bond.talks and bond.affinity < least:
                scapegoat, least = bond.other, bond.affinity
        if scapegoat:
            make_up(recall, own.me.id, occurrence, kind, Part.ACTOR.value, scapegoat, now)


@kernel
def _name_matches(voice: Voice, recall: Recall, looks: int, listener: int) -> bool:
    named = 0
    for bond in recall.bonds:
        agree, differ = compare_looks(looks, bond.looks)
        is_free = bond.other not in (0, listener) and bond.affinity < recall.tuning.loved_affinity
        if is_free and agree > 0 and differ == 0 and named < _MOST_MATCHES:
            match = Fits.send(voice.outbox, voice.me.id, listener)
            match.person, match.looks, named = bond.other, bond.looks, named + 1
    return named > 0


@kernel
def _give_address(own: Character, voice: Voice, recall: Recall, job: Job, person: int, listener: int) -> bool:
    row = bond_row(recall.bonds, person)
    home = home_of(recall.bonds[row], own.person) if row >= 0 else 0
    if person == own.me.id or lives_with(own.person, person, recall.atlas):
        home = own.person.home
    workplace = job.workplace * (
        job.employed != 0 if person == own.me.id else row >= 0 and recall.bonds[row].colleague != 0
    )
    if home:
        answer = Address.send(voice.outbox, own.me.id, listener)
        answer.person, answer.home, answer.workplace = person, home, workplace
    return home != 0


@kernel
def _name_source(voice: Voice, recall: Recall, beliefs: Rows[Belief], query: Query, listener: int) -> bool:
    """Of who did it if they believe that they know, and else of its having happened."""
    claims, me = recall.claims, voice.me.id
    if query.occurrence:
        row = best_claim(claims, query.occurrence, Part.ACTOR.value)
        row = row if row >= 0 else best_claim(claims, query.occurrence, Part.WHAT.value)
        if row < 0 or (has_done(claims, query.occurrence, me) and recall.catalog.facts[claims[row].kind].crime):
            return False
        teller = claims[row].teller
    else:
        row = belief_about(beliefs, query.person)
        if row < 0:
            return False
        teller = beliefs[row].teller
    if teller:
        Informant.send(voice.outbox, me, listener).person = teller
    else:
        OwnEyes.send(voice.outbox, me, listener)
    return True
