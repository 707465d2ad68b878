"""Forgetting. It is a function of age alone, so a thawed mind needs one call however long it slept."""

from reachsim.api import Belief, BeliefState, Confidence, FactBelief, Now, Positive, Tuning, kernel


class DecayTuning(Tuning, section="decay"):
    details_minutes: Positive
    knows_of_minutes: Positive
    stale_minutes: Positive
    fact_details_minutes: Positive
    fact_knows_of_minutes: Positive
    fact_stale_minutes: Positive


@kernel
def fade(belief: Belief, now: Now, decay: DecayTuning) -> None:
    age_ticks = now.tick - belief.observed
    if age_ticks >= decay.knows_of_minutes * now.ticks_per_minute:
        belief.confidence = Confidence.SUSPECTS
    elif age_ticks >= decay.details_minutes * now.ticks_per_minute:
        belief.confidence = min(belief.confidence, Confidence.KNOWS_OF.value)
    elif age_ticks > 1:
        belief.confidence = min(belief.confidence, Confidence.KNOWS_DETAILS.value)
    if age_ticks >= decay.stale_minutes * now.ticks_per_minute and belief.state == BeliefState.ACTIVE:
        belief.state = BeliefState.STALE


@kernel
def fade_fact(belief: FactBelief, now: Now, decay: DecayTuning) -> None:
    age_minutes = 0 if belief.pinned else (now.tick - belief.renewed) // now.ticks_per_minute
    if age_minutes >= decay.fact_knows_of_minutes:
        belief.confidence = Confidence.SUSPECTS
    elif age_minutes >= decay.fact_details_minutes:
        belief.confidence = min(belief.confidence, Confidence.KNOWS_OF.value)
    if age_minutes >= decay.fact_stale_minutes and belief.state == BeliefState.ACTIVE:
        belief.state = BeliefState.STALE
