"""Giving an account. People keep their own crimes to themselves, cover for those they love, and keep to their lies."""

from reachsim.api import (
    ACCOUNT,
    ACCOUNT_OVERHEARD,
    PARTS,
    Account,
    CauseLog,
    Claim,
    Confidence,
    Disclosure,
    Manner,
    Now,
    Origin,
    Part,
    Rows,
    Source,
    best_claim,
    chain_fact,
    claim_row,
    copy_contents,
    is_believed,
    kernel,
    log_cause,
    new_claim,
    post,
    put_part,
    root_of,
    send,
    ticks_in,
)
from reachsim.game.people import bond_row
from reachsim.game.witnesses import Voice, make_public

from .learning import Recall

_ACTOR, _DESCRIPTION = Part.ACTOR.value, Part.DESCRIPTION.value


@kernel
def has_done(claims: Rows[Claim], occurrence: int, me: int) -> bool:
    row = claim_row(claims, occurrence, _ACTOR, me)
    return row >= 0 and is_believed(claims[row])


@kernel
def is_covering_for(recall: Recall, occurrence: int) -> int:
    """Whom they believe to have committed this crime and will not name, or 0."""
    row = best_claim(recall.claims, occurrence, _ACTOR)
    if row < 0 or not recall.catalog.facts[recall.claims[row].kind].crime:
        return 0
    bond = bond_row(recall.bonds, recall.claims[row].value)
    is_loved = bond >= 0 and recall.bonds[bond].affinity >= recall.tuning.loved_affinity
    return recall.claims[row].value * is_loved


@kernel
def make_up(recall: Recall, me: int, occurrence: int, kind: int, part: int, value: int, now: Now) -> None:
    """From now on this is what they say of that part. If they have a story already, they keep to it."""
    claims, what = recall.claims, best_claim(recall.claims, occurrence, Part.WHAT.value)
    if _story(claims, occurrence, part) < 0 and claim_row(claims, occurrence, part, value) < 0:
        expires = claims[what].expires if what >= 0 else now.tick + ticks_in(now, recall.tuning.keep_minutes)
        row = new_claim(claims, occurrence, part, value, now.tick, expires, recall.limits)
        if row >= 0:
            claim = claims[row]
            claim.kind, claim.made_up, claim.root = kind, 1, root_of(me, now.tick)
            claim.confidence, claim.source = Confidence.KNOWS_DETAILS, Source.BACKGROUND


@kernel
def tell_account(voice: Voice, recall: Recall, occurrence: int, listener: int, manner: int, confesses: bool) -> bool:
    """False if they have nothing of it that they will say."""
    claims, me = recall.claims, voice.me.id
    what = _will_tell(recall, me, occurrence, confesses)
    if what < 0:
        return False
    kind = recall.catalog.facts[claims[what].kind]
    letter = send(voice.outbox, me, listener, ACCOUNT)
    account = Account.of(letter)
    account.occurrence, account.of_kind, account.manner = occurrence, claims[what].kind, manner
    for part in range(PARTS):
        row = _row_to_tell(recall, occurrence, part, confesses)
        if row >= 0:
            _say(voice, recall.causes, account, claims[row], listener)
    is_secret = kind.disclosure == Disclosure.SECRET
    loudness, importance = voice.hearing.whisper_tiles if is_secret else voice.hearing.speech_tiles, 2 + kind.salience
    make_public(voice, letter, ACCOUNT_OVERHEARD, loudness, importance)
    if kind.disclosure == Disclosure.SURFACE and manner == Manner.IN_PASSING:
        note = post(voice.outbox, me, voice.where.place, ACCOUNT)
        copy_contents(letter, note)
        note.small_talk = importance
    return True


def parts_to_tell(recall: Recall, me: int, occurrence: int) -> dict[int, int]:
    """Outside rules: the value that `tell_account` would give each part. Empty if it would say nothing."""
    parts = range(PARTS if _will_tell(recall, me, occurrence, False) >= 0 else 0)
    rows = {part: _row_to_tell(recall, occurrence, part, False) for part in parts}
    told = {part: recall.claims[row].value for part, row in rows.items() if row >= 0}
    return {part: value for part, value in told.items() if value or part <= Part.WHEN}


@kernel
def _will_tell(recall: Recall, me: int, occurrence: int, confesses: bool) -> int:
    """The row of its `Part.WHAT`, or -1."""
    claims = recall.claims
    what = max(best_claim(claims, occurrence, Part.WHAT.value), _story(claims, occurrence, Part.WHAT.value))
    is_own_crime = what >= 0 and recall.catalog.facts[claims[what].kind].crime and has_done(claims, occurrence, me)
    return -1 if is_own_crime and not (confesses or _story(claims, occurrence, _ACTOR) >= 0) else what


@kernel
def _row_to_tell(recall: Recall, occurrence: int, part: int, confesses: bool) -> int:
    claims = recall.claims
    if part in (_DESCRIPTION, _ACTOR):
        blames = _story(claims, occurrence, _ACTOR) >= 0
        if (part == _DESCRIPTION and blames) or (not (blames or confesses) and is_covering_for(recall, occurrence)):
            return -1
    row = -1 if confesses else _story(claims, occurrence, part)
    return row if row >= 0 else best_claim(claims, occurrence, part)


@kernel
def _say(voice: Voice, causes: CauseLog, account: Account, claim: Claim, listener: int) -> None:
    put_part(account, claim.part, claim.value, claim.confidence)
    if claim.part == Part.WHAT or claim.part == _ACTOR:
        account.root = claim.root
    if claim.made_up:
        voice.utterance.duped, voice.utterance.lied = listener, voice.now.tick
    if not claim.passed_on:
        entry = log_cause(causes, voice.me.id, chain_fact(claim.part), claim.occurrence, claim.value, claim.learned)
        entry.source, entry.teller, entry.teller_learned = claim.source, claim.teller, claim.told
        claim.passed_on, entry.origin = 1, Origin.LIE.value * claim.made_up


@kernel
def _story(claims: Rows[Claim], occurrence: int, part: int) -> int:
    for row in range(len(claims)):
        if claims[row].occurrence == occurrence and claims[row].part == part and claims[row].made_up:
            return row
    return -1
