"""What people tell each other when they talk, truly or not.

A fact passes its gate only if the teller is sure enough of it, and knows the listener well enough. Whether it then
comes up follows its salience, its age, the teller's mood and their trust.
"""

from typing import NamedTuple

from reachsim.api import (
    ASKING,
    OVERHEARD,
    QUESTION,
    TOLD,
    WHEREABOUTS,
    Amount,
    Belief,
    BeliefState,
    Catalog,
    CauseLog,
    Character,
    Confidence,
    Disclosure,
    FactBelief,
    LetterKind,
    Limit,
    Mail,
    Mind,
    Now,
    Origin,
    Percent,
    PerMille,
    Phase,
    Policy,
    Positive,
    Rows,
    Script,
    Signed,
    Tuning,
    When,
    Write,
    belief_about,
    belief_in,
    count_hit,
    dice,
    first_hand,
    is_street,
    kernel,
    listener_bit,
    log_cause,
    mix,
    purpose,
    root_of,
    rule,
    send,
    trait,
)
from reachsim.game.errands import Errand
from reachsim.game.people import EXTREME, Bond, Life, Surroundings, arrived, asleep, bond_row, is_here
from reachsim.game.relationships import Hail, is_talk
from reachsim.game.witnesses import Voice, address

from .dialogue import answer_by_the_script
from .repeats import SaidHere, note_said_here, was_said_here
from .telling import tell_fact, tell_whereabouts

_TOPIC, _DISCRETION = purpose("topic"), purpose("discretion")
_LISTENERS = 2

CHATS = Limit(
    "chats", Policy.KEEP_BEST, "an NPC answers every player and question, and shares gossip with 2 others a minute"
)


class Shrug(LetterKind, says="shrug", lost_on_restore=True):
    """The answer to a question from someone who does not know, or will not say."""


class GossipTuning(Tuning, section="gossip"):
    news_minutes: Positive
    whereabouts_per_mille: PerMille
    misremember_per_mille: PerMille
    known_talks: Amount
    trusted: Signed
    distrusted: Signed
    catch_up_minutes: Positive
    repeat_percent: Percent
    hearsay_percent: Percent
    in_earshot_percent: Percent
    secret_retold_percent: Percent
    exposes_below: Signed


class _Conversation(NamedTuple):
    voice: Voice
    causes: CauseLog
    said: SaidHere
    around: Surroundings
    tuning: GossipTuning
    listener: int
    familiarity: int  # a `Confidence`
    lying: bool
    luck: int


@rule(When.MINUTE, order=Phase.LIVE + 30)
def gossip(
    own: Character,
    voice: Voice,
    mind: Mind,
    life: Life,
    errand: Errand,
    said: Write[SaidHere],
    inbox: Rows[Mail],
    around: Surroundings,
    catalog: Catalog,
    script: Script,
    tuning: GossipTuning,
) -> None:
    me, person, where, now = own.me, own.person, own.where, voice.now
    beliefs, facts, causes, bonds = mind.beliefs, mind.facts, mind.causes, life.bonds
    if own.control.owned or own.body.alias or asleep(life.plan, where, catalog):
        return
    listeners, minds_repeats = 0, tuning.repeat_percent < 100
    for mail in inbox:
        if minds_repeats and mail.kind in (TOLD, OVERHEARD) and mail.fact != WHEREABOUTS:
            note_said_here(said, voice, mail.fact)
        pressed = mail.kind in (Hail.kind, QUESTION)
        chatting = (is_talk(mail) or mail.kind == ASKING) and mail.value == where.place and arrived(life.plan, where)
        if not (pressed or chatting) or now.tick - mail.sent > now.ticks_per_minute:
            continue
        if not pressed and listeners >= _LISTENERS:
            count_hit(voice.limits, CHATS, 1)
            continue
        listeners += 1
        row, luck = bond_row(bonds, mail.sender), dice(now, me.id ^ mail.sender << 20, _TOPIC)
        trust = bonds[row].trust if row >= 0 else 0
        familiarity = familiarity_with(bonds, mail.sender, tuning)
        is_lying = luck % 100 < person.dishonesty
        talk = _Conversation(voice, causes, said, around, tuning, mail.sender, familiarity, is_lying, mix(luck))
        address(voice, mail.sender)
        if pressed and answer_by_the_script(own, voice, mail, trust, facts, causes, script, catalog):
            continue
        asked = mail.kind in (ASKING, QUESTION)
        if errand.quarry not in (0, mail.sender) and not asked:
            question = send(voice.outbox, me.id, mail.sender, ASKING)
            question.subject, question.value = errand.quarry, where.place

        subject = belief_about(beliefs, mail.subject) if asked and mail.fact == WHEREABOUTS else -1
        warmth = (2 * EXTREME + life.mood.value + trust) * 50 // EXTREME  # percent
        topic = -1 if mail.kind == ASKING else _topic(talk, facts, bonds, catalog, warmth, mail)
        if topic < 0 and not asked and mix(talk.luck) % 1000 < tuning.whereabouts_per_mille:
            subject = _someone_seen_lately(talk, beliefs, person.home, life.job.workplace)
        if subject >= 0 and not is_street(beliefs[subject].place) and beliefs[subject].state == BeliefState.ACTIVE:
            place, lying = beliefs[subject].place, talk.lying or beliefs[subject].lied != 0
            elsewhere = person.haunt if person.haunt not in (0, place) else person.home
            tell_whereabouts(voice, causes, mail.sender, beliefs[subject], elsewhere if lying else place)
        elif topic >= 0:
            facts[topic].told_to |= listener_bit(mail.sender)
            if minds_repeats:
                note_said_here(said, voice, facts[topic].fact)
            tell_fact(voice, causes, mail.sender, facts[topic], _as_told(talk, facts, topic, catalog), catalog)
        elif mail.kind == QUESTION:  # the same whether they do not know or will not say
            Shrug.send(voice.outbox, me.id, mail.sender)


@kernel
def familiarity_with(bonds: Rows[Bond], listener: int, tuning: GossipTuning) -> int:
    """The `Disclosure` up to which they would tell someone things."""
    row = bond_row(bonds, listener)
    if row < 0 or bonds[row].talks < tuning.known_talks or bonds[row].trust < tuning.distrusted:
        return 0
    return 1 + (bonds[row].trust >= tuning.trusted)


@kernel
def novelty(told_to: int, listener: int, tuning: GossipTuning) -> int:
    """In percent. Each telling takes some of the wish to tell, and they do not tell anyone twice."""
    if tuning.repeat_percent < 100 and told_to & listener_bit(listener):
        return 0
    percent, tellings = 100, told_to & 0x7FFF
    while tellings:
        percent, tellings = percent * tuning.repeat_percent // 100, tellings & tellings - 1
    return percent


@kernel
def keeps_confidences(who: int, tuning: GossipTuning, now: Now) -> bool:
    """Whether a secret that they are told stops with them."""
    return trait(now, who, _DISCRETION) % 100 >= tuning.secret_retold_percent


@kernel
def _topic(
    talk: _Conversation, facts: Rows[FactBelief], bonds: Rows[Bond], catalog: Catalog, warmth: int, prompt: Mail
) -> int:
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
        if belief.occurrence and not questioned:  # it is passed on as an account
            continue
        kind = catalog.facts[belief.fact]
        if not would_say(
            talk.voice.me.id, belief, bonds, talk.familiarity, talk.lying, catalog, talk.tuning, talk.voice.now
        ):
            continue
        age_ticks = 0 if belief.secret or belief.pinned else talk.voice.now.tick - belief.as_of
        weight = kind.salience * warmth * half_life // (half_life + age_ticks) + questioned
        if prompt.kind not in (Hail.kind, QUESTION):
            weight = weight * novelty(belief.told_to, talk.listener, talk.tuning) // 100
            weight = weight * talk.tuning.hearsay_percent // 100 if belief.teller else weight
            weight *= not was_said_here(talk.said, talk.voice, belief.fact)
            if weight and _is_in_earshot(talk, belief, kind.values):
                weight = weight * talk.tuning.in_earshot_percent // 100
        total += weight
        if weight and mix(talk.luck + row + 1) % total < weight:
            chosen = row
    return chosen if prompt.kind in (Hail.kind, QUESTION) or talk.luck % 10_000 < total else -1


@kernel
def _is_in_earshot(talk: _Conversation, belief: FactBelief, values: int) -> bool:
    """Whether someone else whom it is about is in the room, as far as the teller can tell."""
    for who in belief.about, 0 if values else belief.value:
        if who not in (0, talk.voice.me.id) and not is_street(talk.voice.where.place) and is_here(talk.around, who):
            return True
    return False


@kernel
def would_say(
    me: int,
    belief: FactBelief,
    bonds: Rows[Bond],
    familiarity: int,
    lying: bool,
    catalog: Catalog,
    tuning: GossipTuning,
    now: Now,
) -> bool:
    """Whether they would speak of a fact at all, truly or not, to someone whom they know so well."""
    kind, is_close = catalog.facts[belief.fact], belief.fact == catalog.basics[0].closeness
    if ((kind.crime or is_close) and belief.about == me) or (is_close and belief.value == me):
        return False
    openness = min(belief.confidence, familiarity)
    if kind.disclosure == Disclosure.SECRET:
        subject = bond_row(bonds, belief.about) if belief.about else -1
        if subject >= 0 and bonds[subject].affinity < tuning.exposes_below:
            openness = Disclosure.SECRET.value
        elif belief.teller and keeps_confidences(me, tuning, now):
            openness = Disclosure.SURFACE.value
    would_lie = (lying and kind.values > 1) or belief.cover_story != 0  # and a lie gives nothing away
    return (openness >= kind.disclosure or would_lie) and (
        belief.state != BeliefState.CONTRADICTED or first_hand(belief)
    )


@kernel
def false_value(who: int, belief: FactBelief, values: int) -> int:
    """The one that they give when they lie, or misremember."""
    return (belief.value + 1 + root_of(who, belief.fact) % (values - 1)) % values if values > 1 else belief.value


@kernel
def _someone_seen_lately(talk: _Conversation, beliefs: Rows[Belief], home: int, workplace: int) -> int:
    for offset in range(len(beliefs)):
        row = (talk.luck % len(beliefs) + offset) % len(beliefs)
        belief = beliefs[row]
        elsewhere = not is_street(belief.place) and belief.place != talk.voice.where.place
        is_news = talk.tuning.repeat_percent == 100 or not (
            belief.passed_on or belief.teller or belief.place in (home, workplace)
        )
        if (
            belief.subject not in (0, talk.listener)
            and elsewhere
            and is_news
            and belief.confidence >= Confidence.KNOWS_OF
        ):
            return row
    return -1


@kernel
def _as_told(talk: _Conversation, facts: Rows[FactBelief], row: int, catalog: Catalog) -> int:
    """The value that they give a fact. One that they misremember, they believe from then on."""
    who, tick, belief = talk.voice.me.id, talk.voice.now.tick, facts[row]
    values = catalog.facts[belief.fact].values
    story = story_told(facts, belief, values)
    if story >= 0:
        return story
    another = false_value(who, belief, values)
    slips = mix(talk.luck - 1) % 1000 < talk.tuning.misremember_per_mille and not belief.pinned and not talk.lying
    if slips and belief.learned < tick and belief_in(facts, belief.fact, belief.about, another) < 0:
        belief.value, belief.learned, belief.passed_on = another, tick, 1
        log_cause(talk.causes, who, belief.fact, belief.about, another, tick).origin = Origin.MISREMEMBERING
    return another if talk.lying else belief.value


@kernel
def story_told(facts: Rows[FactBelief], belief: FactBelief, values: int) -> int:
    """The lie that they have told about this, or -1. It stands whatever else they hear, until the fact changes."""
    if values == 0 or belief.occurrence:  # each row is a matter of its own
        return belief.cover_story - 1
    for held in facts:
        same_matter = held.fact == belief.fact and held.about == belief.about and held.state != BeliefState.STALE
        if same_matter and held.cover_story:
            return min(held.cover_story, values) - 1  # an edited pack may have fewer values
    return -1
