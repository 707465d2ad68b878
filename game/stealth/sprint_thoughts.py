"""At a sprint most thoughts go unthought, and what should have struck someone does so a moment later."""

from reachsim.api import (
    THOUGHTS,
    Body,
    Gear,
    Limits,
    Me,
    Now,
    Percent,
    Phase,
    Positive,
    Reach,
    Rows,
    Thought,
    ThoughtKind,
    Tuning,
    When,
    Write,
    add_thought,
    count_hit,
    happens,
    purpose,
    rule,
)

_HEED = purpose("heed")


class DelayedThought(Thought, reach=Reach.MIND, rows=2, stored_as="afterthought"):
    """Its tick is when it will come."""


class HasteTuning(Tuning, section="haste"):
    thought_percent: Percent
    double_take_ticks: Positive


@rule(When.ACTIVE_TICK, order=Phase.REPORT + 30, stored_as="haste")
def sprint_thoughts(
    me: Me,
    body: Body,
    thoughts: Write[Rows[Thought]],
    later: Write[Rows[DelayedThought]],
    gear: Gear,
    tuning: HasteTuning,
    now: Now,
    limits: Limits,
) -> None:
    if gear.stances[body.stance].heedless:
        for row in range(len(thoughts)):
            thought = thoughts[row]
            if thought.tick != now.tick or thought.kind == ThoughtKind.NOTHING:
                continue
            if thought.kind in (ThoughtKind.CONTRADICTION.value, ThoughtKind.ANOMALY.value):
                count_hit(limits, THOUGHTS, later[len(later) - 1].kind != ThoughtKind.NOTHING)
                add_thought(
                    later, thought.kind, thought.who, thought.fact, thought.about, now.tick + tuning.double_take_ticks
                )
                thought.kind = ThoughtKind.NOTHING
            elif not happens(now, me.id, _HEED + row, 10 * tuning.thought_percent):
                thought.kind = ThoughtKind.NOTHING
    for waiting in later:
        if waiting.kind != ThoughtKind.NOTHING and waiting.tick <= now.tick:
            count_hit(
                limits,
                THOUGHTS,
                add_thought(thoughts, waiting.kind, waiting.who, waiting.fact, waiting.about, now.tick),
            )
            count_hit(limits, THOUGHTS, add_thought(thoughts, ThoughtKind.DOUBLE_TAKE.value, 0, 0, 0, now.tick))
            waiting.kind = ThoughtKind.NOTHING
            break
