"""Takes in accounts, a part at a time. Two claims conflict only if they are of the same part of one occurrence."""

from typing import NamedTuple

from reachsim.api import (
    ACCOUNT,
    ACCOUNTS,
    LAST_TICK,
    PARTS,
    PERCEIVED,
    THOUGHTS,
    Account,
    Amount,
    Atlas,
    Belied,
    BeliefState,
    Catalog,
    CauseLog,
    Character,
    Claim,
    Confidence,
    Disclosure,
    FactBelief,
    Limits,
    Mail,
    Manner,
    Now,
    Part,
    Percent,
    Phase,
    Positive,
    Rows,
    Signed,
    Source,
    Thought,
    ThoughtKind,
    Tuning,
    When,
    Work,
    Write,
    add_thought,
    compare_looks,
    count_hit,
    forget_claim,
    group,
    is_believed,
    kernel,
    listener_bit,
    new_claim,
    part_of,
    period_ticks,
    root_of,
    rule,
    ticks_in,
)
from reachsim.game.gossip import FrightTuning, GossipTuning
from reachsim.game.people import (
    Bond,
    Plan,
    asleep,
    bond_row,
    bond_with,
    clamp_feeling,
    distrust,
    is_guard,
    knows,
)

from .conclusions import conclude, rule_out

_KEPT_PERCENT = (100, 50, 70, 90, 90, 60, 50)  # for each `Part`, of how long the occurrence is remembered
_SENSATION = 80  # the salience from which it concerns everyone
_WHAT, _WHEN, _TARGET, _ACTOR = Part.WHAT.value, Part.WHEN.value, Part.TARGET.value, Part.ACTOR.value


class MemoryTuning(Tuning, section="occurrences"):
    keep_minutes: Positive
    fade_minutes: Positive
    trust_loss: Amount
    loved_affinity: Signed
    everyday_minutes: Positive
    stranger_percent: Percent


@group
class Recall(NamedTuple):
    """What a rule needs in order to change or to tell what its character believes of occurrences."""

    claims: Write[Rows[Claim]]
    facts: Write[Rows[FactBelief]]
    bonds: Write[Rows[Bond]]
    causes: CauseLog
    atlas: Atlas
    catalog: Catalog
    tuning: MemoryTuning
    limits: Limits


@rule(When.MINUTE, order=Phase.NOTICE + 5)
def learn_accounts(
    own: Character,
    recall: Recall,
    plan: Plan,
    thoughts: Write[Rows[Thought]],
    inbox: Rows[Mail],
    gossip: GossipTuning,
    fright: FrightTuning,
    now: Now,
    work: Work,
) -> None:
    claims, me = recall.claims, own.me.id
    for mail in inbox:
        if mail.sender == 0:
            break
        if mail.kind not in ACCOUNTS:
            continue
        account, is_told = Account.of(mail), mail.kind != PERCEIVED
        dozing = asleep(plan, own.where, recall.catalog) and now.tick - mail.sent <= now.ticks_per_minute
        if dozing and (is_told or account.manner == Manner.NEARBY):
            continue
        kind, credit = recall.catalog.facts[account.of_kind], _credit(mail, recall.bonds, gossip)
        is_personal = kind.everyday or (kind.disclosure == Disclosure.SECRET and not kind.crime)
        if (
            is_personal
            and account.manner == Manner.NEARBY
            and not _is_taken_in(own, recall, mail, _ACTOR, account.actor)
        ):
            continue  # it means nothing unless they know who it is
        work.claims_heard += 1
        minutes = _minutes_kept(own, recall, account, is_told)
        # Hearsay is as old as what it tells of, so that a rumour cannot go round for ever.
        since = account.latest if is_told and part_of(account, _WHEN)[1] >= 0 else now.tick
        for part in range(PARTS):
            value, confidence = part_of(account, part)
            expires = min(LAST_TICK, since + ticks_in(now, minutes * _KEPT_PERCENT[part] // 100))
            if confidence < 0 or expires <= now.tick or not _is_taken_in(own, recall, mail, part, value):
                continue
            row = _learn(claims, mail, part, value, min(confidence, credit), expires, me, now, recall.limits)
            if part == _WHEN and is_told and row < 0:
                _note_teller(claims, account.occurrence, mail.sender)
            if row >= 0:
                _weigh(recall, claims[row], me, thoughts, now)
            if row >= 0 and part == _ACTOR and kind.frightening and value != me:
                feared = bond_with(recall.bonds, value, recall.limits)
                feared.fear = clamp_feeling(feared.fear + fright.fright * (claims[row].confidence + 1) // 3)
        conclude(claims, recall.facts, account.occurrence, recall.atlas, recall.catalog, recall.limits)


@kernel
def is_near_to(recall: Recall, actor: int, target: int, salience: int) -> bool:
    """Whether an occurrence concerns them: they know one of its parties, or it is a sensation."""
    for bond in recall.bonds:
        if bond.other and bond.talks and bond.other in (actor, target):
            return True
    return salience >= _SENSATION


@kernel
def _minutes_kept(own: Character, recall: Recall, account: Account, is_told: bool) -> int:
    kind, tuning, is_party = (
        recall.catalog.facts[account.of_kind],
        recall.tuning,
        own.me.id in (account.actor, account.target),
    )
    if kind.everyday:
        return tuning.everyday_minutes * (1 + is_party)
    minutes = tuning.keep_minutes * (kind.salience + 20) // 100
    is_idle = is_told and account.manner == Manner.IN_PASSING and not own.control.owned
    if is_idle and not is_party and not is_near_to(recall, account.actor, account.target, kind.salience):
        return minutes * tuning.stranger_percent // 100
    return minutes * (4 if is_party else 1)


@kernel
def _note_teller(claims: Rows[Claim], occurrence: int, teller: int) -> None:
    for claim in claims:
        if claim.occurrence == occurrence and claim.part == _WHEN:
            claim.told_to |= listener_bit(teller)


@kernel
def _credit(mail: Mail, bonds: Rows[Bond], gossip: GossipTuning) -> int:
    account, row = Account.of(mail), bond_row(bonds, mail.sender)
    trust = bonds[row].trust if row >= 0 else 0
    if mail.kind == PERCEIVED or account.actor == mail.sender:  # nobody doubts a confession
        return Confidence.KNOWS_DETAILS.value
    if trust < gossip.distrusted:
        return Confidence.SUSPECTS.value
    is_firm = mail.kind == ACCOUNT and (account.manner == Manner.IN_EARNEST or trust >= gossip.trusted)
    return Confidence.KNOWS_DETAILS.value if is_firm else Confidence.KNOWS_OF.value


@kernel
def _is_taken_in(own: Character, recall: Recall, mail: Mail, part: int, value: int) -> bool:
    """A witness names only someone they know, though a guard can point anyone out. And all know what they did."""
    if mail.kind != PERCEIVED:
        return part != _ACTOR or value != own.me.id
    is_person = part in (_ACTOR, _TARGET) and value != own.me.id
    return not is_person or is_guard(own.person, recall.catalog) or knows(own.person, recall.bonds, value, recall.atlas)


@kernel
def _learn(
    claims: Rows[Claim],
    mail: Mail,
    part: int,
    value: int,
    confidence: int,
    expires: int,
    me: int,
    now: Now,
    limits: Limits,
) -> int:
    """Returns its row if it is learned anew, else -1."""
    account, is_told = Account.of(mail), mail.kind != PERCEIVED
    is_seen = not is_told and account.manner != Manner.HEARD
    for held in claims:
        if held.occurrence != account.occurrence or held.part != part or not _says_as_much(part, held.value, value):
            continue
        if held.made_up:  # their own story has come back to them
            return -1
        if is_seen and held.value == value and held.source != Source.DIRECT_OBSERVATION:
            forget_claim(held)  # it is learned again, on better grounds
            continue
        if is_told and held.value == value and held.state == BeliefState.ACTIVE:
            independent = account.root != held.root
            held.confidence = max(held.confidence, min(held.confidence + independent, confidence))
        return -1
    row = new_claim(claims, account.occurrence, part, value, now.tick, expires, limits)
    if row >= 0:
        claim = claims[row]
        claim.kind, claim.confidence = account.of_kind, confidence
        claim.source = (
            Source.DIRECT_OBSERVATION if is_seen else Source.TOLD_BY if mail.kind == ACCOUNT else Source.HEARD
        )
        claim.root = account.root if is_told else root_of(me, mail.sent)
        claim.teller, claim.told = (mail.sender, mail.sent) if is_told else (0, 0)
    return row


@kernel
def _says_as_much(part: int, held: int, told: int) -> bool:
    if part == _WHEN:
        return period_ticks(told)[0] <= period_ticks(held)[0] and period_ticks(held)[1] <= period_ticks(told)[1]
    if part == Part.DESCRIPTION:
        return compare_looks(held, told)[0] == compare_looks(told, told)[0]
    return held == told


@kernel
def _weigh(recall: Recall, new: Claim, me: int, thoughts: Rows[Thought], now: Now) -> None:
    """Hold a new claim against the others. Descriptions differ without anyone having lied."""
    if new.part in (_WHAT, Part.DESCRIPTION.value):
        return
    for other in recall.claims:
        if other.occurrence != new.occurrence or other.part != new.part or other.value == new.value:
            continue
        first, second = period_ticks(new.value), period_ticks(other.value)
        if not is_believed(other) or (new.part == _WHEN and first[0] <= second[1] and second[0] <= first[1]):
            continue
        seen, told = (new, other) if new.source == Source.DIRECT_OBSERVATION else (other, new)
        is_belied = seen.source == Source.DIRECT_OBSERVATION and told.teller != 0
        if new.part == _ACTOR and new.value == new.teller and not is_belied:
            rule_out(recall.claims, other)  # by a confession
        elif new.part == _ACTOR and other.value == me:
            rule_out(recall.claims, new)  # and they are glad to leave the teller in error
        else:
            new.state = other.state = BeliefState.CONTRADICTED
            if is_belied and not told.belied:
                told.belied = Belied.EARLIER
                distrust(bond_with(recall.bonds, told.teller, recall.limits), recall.tuning.trust_loss)
                is_full = add_thought(thoughts, ThoughtKind.CONTRADICTION.value, told.teller, new.kind, 0, now.tick)
                count_hit(recall.limits, THOUGHTS, is_full)
