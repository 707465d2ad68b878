"""What people tell each other when they talk, truly or not.

A fact passes its gate only if the teller is sure enough of it, and knows the listener well enough. Whether it then
comes up follows its salience, its age, the teller's mood and their trust.
"""

from typing import NamedTuple

from ..content.lookup.catalog import Catalog
from ..content.lookup.script import Script
from ..knowledge.beliefs import Belief, belief_about
from ..knowledge.facts import FactBelief, belief_in, first_hand, root_of
from ..knowledge.terms import ASKING, HAIL, QUESTION, SHRUG, WHEREABOUTS, BeliefState, Confidence
from ..state.causes import CauseLog, Origin, log_cause
from ..state.characters import REGION_SIZE, Control, Me, Presence, Whereabouts
from ..state.clock import Now, dice
from ..state.compiling.kernels import kernel
from ..state.limits import Limit, Limits, Policy, count_hit
from ..state.mail.letters import Mail, Outbox, send
from ..state.rng import mix, purpose
from ..state.rosters import Rosters
from ..state.rules.declaration import When, Write, rule
from ..state.rules.tuning import Amount, PerMille, Positive, Signed, Tuning
from ..state.tables.records import Rows
from ..world.senses.sound import HearingTuning
from .dialogue import Speaker, answer_by_the_script
from .errands import Errand
from .lives import EXTREME, Bond, Mood, Person, Plan, arrived, asleep, bond_row
from .relationships import is_talk
from .telling import tell_fact, tell_whereabouts
from .voice import Utterance, Voice, address

_TOPIC = purpose("topic")
_LISTENERS = 2

CHATS = Limit(
    "chats", Policy.KEEP_BEST, "an NPC answers every player and question, and shares gossip with 2 others a minute"
)


class GossipTuning(Tuning, section="gossip"):
    news_minutes: Positive
    whereabouts_per_mille: PerMille
    misremember_per_mille: PerMille
    known_talks: Amount
    trusted: Signed
    distrusted: Signed
    catch_up_minutes: Positive


class _Talk(NamedTuple):
    voice: Voice
    causes: CauseLog
    tuning: GossipTuning
    listener: int
    familiarity: int  # a `Confidence`
    lying: bool
    luck: int


@rule(When.MINUTE)
def gossip(
    me: Me,
    person: Person,
    control: Control,
    presence: Presence,
    facts: Write[Rows[FactBelief]],
    beliefs: Write[Rows[Belief]],
    utterance: Write[Utterance],
    bonds: Rows[Bond],
    errand: Errand,
    mood: Mood,
    plan: Plan,
    where: Whereabouts,
    inbox: Rows[Mail],
    outbox: Outbox,
    causes: CauseLog,
    rosters: Rosters,
    catalog: Catalog,
    script: Script,
    tuning: GossipTuning,
    hearing: HearingTuning,
    now: Now,
    limits: Limits,
) -> None:
    if control.owned or asleep(plan, where, catalog):
        return
    voice, listeners = Voice(me.id, where.place, presence, utterance, outbox, rosters, hearing, now, limits), 0
    for mail in inbox:
        pressed = mail.kind in (HAIL, QUESTION)
        chatting = (is_talk(mail) or mail.kind == ASKING) and mail.value == where.place and arrived(plan, where)
        if not (pressed or chatting) or now.tick - mail.sent > now.ticks_per_minute:
            continue
        if not pressed and listeners >= _LISTENERS:
            count_hit(limits, CHATS, 1)
            continue
        listeners += 1
        row, luck = bond_row(bonds, mail.sender), dice(now, me.id ^ mail.sender << 20, _TOPIC)
        trust, talks = (bonds[row].trust, bonds[row].talks) if row >= 0 else (0, 0)
        familiarity = (talks >= tuning.known_talks and trust >= tuning.distrusted) * (1 + (trust >= tuning.trusted))
        talk = _Talk(voice, causes, tuning, mail.sender, familiarity, luck % 100 < person.dishonesty, mix(luck))
        address(voice, mail.sender)
        if pressed and answer_by_the_script(
            Speaker(me, person, control, voice), mail, trust, facts, causes, script, catalog
        ):
            continue
        asked = mail.kind in (ASKING, QUESTION)
        if errand.quarry not in (0, mail.sender) and not asked:
            question = send(outbox, me.id, mail.sender, ASKING)
            question.subject, question.value = errand.quarry, where.place

        subject = belief_about(beliefs, mail.subject) if asked and mail.fact == WHEREABOUTS else -1
        warmth = (2 * EXTREME + mood.value + trust) * 50 // EXTREME  # percent
        topic = -1 if mail.kind == ASKING else _topic(talk, facts, catalog, warmth, mail)
        if topic < 0 and not asked and mix(talk.luck) % 1000 < tuning.whereabouts_per_mille:
            subject = _someone_seen_lately(talk, beliefs)
        if subject >= 0 and beliefs[subject].place % REGION_SIZE and beliefs[subject].state == BeliefState.ACTIVE:
            place = beliefs[subject].place
            elsewhere = person.haunt if person.haunt not in (0, place) else person.home
            tell_whereabouts(voice, causes, mail.sender, beliefs[subject], elsewhere if talk.lying else place)
        elif topic >= 0:
            tell_fact(voice, causes, mail.sender, facts[topic], _as_told(talk, facts, topic, catalog), catalog)
        elif mail.kind == QUESTION:  # the same whether they do not know or will not say
            send(outbox, me.id, mail.sender, SHRUG)


@kernel
def _topic(talk: _Talk, facts: Rows[FactBelief], catalog: Catalog, warmth: int, prompt: Mail) -> int:
    """The row of the fact that comes up, or -1. Whoever is hailed or questioned says something if they can."""
    chosen, total, half_life = -1, 0, talk.tuning.news_minutes * talk.voice.now.ticks_per_minute
    questioned = prompt.kind == QUESTION
    for row in range(len(facts)):
        belief = facts[row]
        if belief.fact == 0 or talk.listener in (belief.teller, belief.about) or belief.state == BeliefState.STALE:
            continue
        any_fact = prompt.fact == WHEREABOUTS
        if questioned and not (belief.about == prompt.subject and (any_fact or prompt.fact == belief.fact)):
            continue
        kind = catalog.facts[belief.fact]
        if kind.crime and belief.about == talk.voice.who:
            continue
        openness = min(belief.confidence, talk.familiarity)
        if openness < kind.disclosure and not (talk.lying and kind.values > 1):  # a lie gives nothing away
            continue
        if belief.state == BeliefState.CONTRADICTED and not first_hand(belief):
            continue
        age_ticks = 0 if belief.secret or belief.pinned else talk.voice.now.tick - belief.as_of
        weight = kind.salience * warmth * half_life // (half_life + age_ticks) + questioned
        total += weight
        if weight and mix(talk.luck + row + 1) % total < weight:
            chosen = row
    return chosen if prompt.kind in (HAIL, QUESTION) or talk.luck % 10_000 < total else -1


@kernel
def _someone_seen_lately(talk: _Talk, beliefs: Rows[Belief]) -> int:
    for offset in range(len(beliefs)):
        row = (talk.luck % len(beliefs) + offset) % len(beliefs)
        belief = beliefs[row]
        elsewhere = belief.place % REGION_SIZE and belief.place != talk.voice.place
        if belief.subject not in (0, talk.listener) and elsewhere and belief.confidence >= Confidence.KNOWS_OF:
            return row
    return -1


@kernel
def _as_told(talk: _Talk, facts: Rows[FactBelief], row: int, catalog: Catalog) -> int:
    """The value that they give a fact. One that they misremember, they believe from then on."""
    who, tick, belief = talk.voice.who, talk.voice.now.tick, facts[row]
    values = catalog.facts[belief.fact].values
    another = (belief.value + 1 + root_of(who, belief.fact) % (values - 1)) % values if values > 1 else belief.value
    slips = mix(talk.luck - 1) % 1000 < talk.tuning.misremember_per_mille and not belief.pinned and not talk.lying
    if slips and belief.learned < tick and belief_in(facts, belief.fact, belief.about, another) < 0:
        belief.value, belief.learned, belief.passed_on = another, tick, 1
        log_cause(talk.causes, who, belief.fact, belief.about, another, tick).origin = Origin.MISREMEMBERING
    return another if talk.lying else belief.value
