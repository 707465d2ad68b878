"""A guard's questions go through the same letters as a player's."""

from reachsim.api import (
    ActivityKey,
    Amount,
    Character,
    Confidence,
    KindKey,
    Part,
    Percent,
    Phase,
    Positive,
    Rows,
    Source,
    TimeOfDay,
    Tuning,
    When,
    believed,
    best_claim,
    dice,
    is_believed,
    is_due,
    kernel,
    period_ticks,
    purpose,
    rule,
    ticks_in,
)
from reachsim.game.occurrences import Recall, conclude, report_own, rule_out
from reachsim.game.people import Surroundings, is_guard, someone_here
from reachsim.game.questions import Asking, Testimony, ask
from reachsim.game.witnesses import Voice

_WITNESS = purpose("pick a witness")


class InvestigationTuning(Tuning, section="investigation"):
    ask_minutes: Positive
    open_minutes: Amount
    victim_calls_percent: Percent
    witness_calls_percent: Percent
    enough_traits: Positive
    first_hour: TimeOfDay
    last_hour: TimeOfDay
    activity: ActivityKey
    cleared: KindKey


@rule(When.MINUTE, order=Phase.NOTICE + 50)
def check_alibis(
    own: Character,
    voice: Voice,
    recall: Recall,
    testimony: Rows[Testimony],
    around: Surroundings,
    tuning: InvestigationTuning,
) -> None:
    me, now, claims = own.me.id, voice.now, recall.claims
    if not is_guard(own.person, recall.catalog) or own.control.owned:
        return
    may_ask = is_due(now, me, tuning.ask_minutes)
    for claim in claims:
        if claim.part != Part.ACTOR or not is_believed(claim) or not recall.catalog.facts[claim.kind].crime:
            continue
        when = best_claim(claims, claim.occurrence, Part.WHEN.value)
        scene = believed(claims, claim.occurrence, Part.WHERE.value)
        if when < 0 or scene == 0 or claim.source == Source.DIRECT_OBSERVATION or claim.teller == claim.value:
            continue
        earliest, latest = period_ticks(claims[when].value)
        if _has_alibi(testimony, claim.value, scene, earliest, latest):
            rule_out(claims, claim)
            conclude(claims, recall.facts, claim.occurrence, recall.atlas, recall.catalog, recall.limits)
            if not _is_known_cleared(recall, claim.value, latest, tuning):
                report_own(voice.outbox, me, tuning.cleared, claim.value, claim.occurrence, 0, now)
        elif may_ask and now.tick - claim.learned < ticks_in(now, tuning.open_minutes):
            witness = someone_here(around, dice(now, me, _WITNESS))
            if witness not in (0, me, claim.value):
                query, may_ask = ask(voice, witness, Asking.SAW.value), False
                query.person, query.time, query.minutes = claim.value, latest, 15


@kernel
def _is_known_cleared(recall: Recall, suspect: int, since: int, tuning: InvestigationTuning) -> bool:
    """By another guard, and not arrested after that. It is no news when the rest of the watch comes to agree."""
    cleared = -1
    for claim in recall.claims:
        if claim.part == Part.TARGET and claim.value == suspect:
            if claim.kind == recall.catalog.basics[0].arrest:
                since = max(since, claim.learned)
            elif claim.kind == tuning.cleared:
                cleared = max(cleared, claim.learned)
    return cleared >= since


@kernel
def _has_alibi(testimony: Rows[Testimony], suspect: int, scene: int, earliest: int, latest: int) -> bool:
    """It takes the undisputed word of another who is not distrusted: that they were elsewhere, or not there."""
    for said in testimony:
        is_firm = said.teller != suspect and said.confidence >= Confidence.KNOWS_OF and not said.disputed
        is_elsewhere = said.person == suspect and (said.place == scene) == (said.absent != 0)
        if is_firm and is_elsewhere and said.since <= earliest and latest <= said.until:
            return True
    return False
