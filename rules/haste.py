"""At a sprint most thoughts go unthought, and what should have struck someone does so a moment later."""

from ..knowledge.thoughts import THOUGHTS, Musing, Thought, muse
from ..state.characters import Body, Me
from ..state.clock import Now, happens
from ..state.limits import Limits, count_hit
from ..state.rng import purpose
from ..state.rules.declaration import When, Write, rule
from ..state.rules.tuning import Percent, Positive, Tuning
from ..state.tables.components import Reach
from ..state.tables.records import Rows
from ..world.gear import Gear

_HEED = purpose("heed")


class Afterthought(Thought, reach=Reach.MIND, rows=2):
    """Its tick is when it will come."""


class HasteTuning(Tuning, section="haste"):
    thought_percent: Percent
    double_take_ticks: Positive


@rule(When.ACTIVE_TICK)
def haste(
    me: Me,
    body: Body,
    thoughts: Write[Rows[Thought]],
    later: Write[Rows[Afterthought]],
    gear: Gear,
    tuning: HasteTuning,
    now: Now,
    limits: Limits,
) -> None:
    for row in range(len(thoughts) if gear.stances[body.stance].heedless else 0):
        thought = thoughts[row]
        if thought.tick != now.tick or thought.kind == Musing.NOTHING:
            continue
        if thought.kind in (Musing.CONTRADICTION.value, Musing.ANOMALY.value):
            count_hit(limits, THOUGHTS, later[len(later) - 1].kind != Musing.NOTHING)
            muse(later, thought.kind, thought.who, thought.fact, thought.about, now.tick + tuning.double_take_ticks)
            thought.kind = Musing.NOTHING
        elif not happens(now, me.id, _HEED + row, 10 * tuning.thought_percent):
            thought.kind = Musing.NOTHING
    for waiting in later:
        if waiting.kind != Musing.NOTHING and waiting.tick <= now.tick:
            count_hit(
                limits, THOUGHTS, muse(thoughts, waiting.kind, waiting.who, waiting.fact, waiting.about, now.tick)
            )
            count_hit(limits, THOUGHTS, muse(thoughts, Musing.DOUBLE_TAKE.value, 0, 0, 0, now.tick))
            waiting.kind = Musing.NOTHING
            break
