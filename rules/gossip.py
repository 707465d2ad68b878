"""What people tell each other when they talk, truly or not.

A fact passes its gate only if the teller is sure enough of it, and knows the listener well enough. Whether it then
comes up follows its salience, its age, the teller's mood and their trust.
"""

from typing import NamedTuple

from ..content.catalog import Catalog
from ..content.schema import Disclosure
from ..knowledge.beliefs import Belief, belief_about
from ..knowledge.facts import FactBelief, belief_in, first_hand, root_of
from ..knowledge.terms import OVERHEARD, TOLD, WHEREABOUTS, BeliefState, Confidence, Source
from ..state.causes import CauseLog, Origin, log_cause
from ..state.chance import mix, purpose
from ..state.characters import REGION_SIZE, Control, Controller, Me, Presence, Whereabouts
from ..state.clock import Now, dice
from ..state.kernels import kernel
from ..state.mail import Letter, Mail, Outbox, copy_contents, post, send
from ..state.records import Rows
from ..state.rosters import Rosters
from ..state.rules import When, Write, rule
from ..state.tuning import Amount, PerMille, Positive, Signed, Tuning
from ..world.sound import HearingTuning
from .errands import ASKING, Errand
from .lives import EXTREME, Bond, Mood, Person, Plan, arrived, asleep, bond_row
from .relationships import is_talk
from .voice import Utterance, Voice, address, make_public

_TOPIC = purpose("topic")
_LISTENERS = 2  # in a minute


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
    tuning: GossipTuning,
    hearing: HearingTuning,
    now: Now,
) -> None:
    if control.controller == Controller.INPUTS or not arrived(plan, where) or asleep(plan, where, catalog):
        return
    voice, listeners = Voice(me.id, where.place, presence, utterance, outbox, rosters, hearing, now), 0
    for mail in inbox:
        spoken_to = (is_talk(mail) or mail.kind == ASKING) and mail.value == where.place
        if not spoken_to or now.tick - mail.sent > now.ticks_per_minute or listeners == _LISTENERS:
            continue
        listeners += 1
        row, luck = bond_row(bonds, mail.sender), dice(now, me.id ^ mail.sender << 20, _TOPIC)
        trust, talks = (bonds[row].trust, bonds[row].talks) if row >= 0 else (0, 0)
        familiarity = (talks >= tuning.known_talks and trust >= tuning.distrusted) * (1 + (trust >= tuning.trusted))
        talk = _Talk(voice, causes, tuning, mail.sender, familiarity, luck % 100 < person.dishonesty, mix(luck))
        address(voice, mail.sender)
        if errand.quarry not in (0, mail.sender) and mail.kind != ASKING:
            question = send(outbox, me.id, mail.sender, ASKING)
            question.subject, question.value = errand.quarry, where.place

        subject = belief_about(beliefs, mail.subject) if mail.kind == ASKING else -1
        warmth = (2 * EXTREME + mood.value + trust) * 50 // EXTREME  # percent
        topic = -1 if mail.kind == ASKING else _topic(talk, facts, catalog, warmth)
        if topic >= 0:
            _tell_fact(talk, facts, topic, catalog)
        elif mail.kind != ASKING and mix(talk.luck) % 1000 < tuning.whereabouts_per_mille:
            subject = _someone_seen_lately(talk, beliefs)
        if subject >= 0 and beliefs[subject].place % REGION_SIZE and beliefs[subject].state == BeliefState.ACTIVE:
            _tell_whereabouts(talk, beliefs[subject], person)


@kernel
def _topic(talk: _Talk, facts: Rows[FactBelief], catalog: Catalog, warmth: int) -> int:
    """The row of the fact that comes up, or -1."""
    chosen, total, half_life = -1, 0, talk.tuning.news_minutes * talk.voice.now.ticks_per_minute
    for row in range(len(facts)):
        belief = facts[row]
        if belief.fact == 0 or talk.listener in (belief.teller, belief.about) or belief.state == BeliefState.STALE:
            continue
        kind = catalog.facts[belief.fact]
        openness = min(belief.confidence, talk.familiarity)
        if openness < kind.disclosure and not (talk.lying and kind.values > 1):  # a lie gives nothing away
            continue
        if belief.state == BeliefState.CONTRADICTED and not first_hand(belief):
            continue
        age_ticks = 0 if belief.secret or belief.pinned else talk.voice.now.tick - belief.as_of
        weight = kind.salience * warmth * half_life // (half_life + age_ticks)
        total += weight
        if weight and mix(talk.luck + row + 1) % total < weight:
            chosen = row
    return chosen if talk.luck % 10_000 < total else -1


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
def _tell_fact(talk: _Talk, facts: Rows[FactBelief], row: int, catalog: Catalog) -> None:
    voice, belief = talk.voice, facts[row]
    kind, value = catalog.facts[belief.fact], belief.value
    another = (
        (value + 1 + root_of(voice.who, belief.fact) % (kind.values - 1)) % kind.values if kind.values > 1 else value
    )
    slips = mix(talk.luck - 1) % 1000 < talk.tuning.misremember_per_mille and not belief.pinned and not talk.lying
    if slips and belief.learned < voice.now.tick and belief_in(facts, belief.fact, belief.about, another) < 0:
        belief.value, belief.learned, belief.passed_on = another, voice.now.tick, 1
        log_cause(
            talk.causes, voice.who, belief.fact, belief.about, another, voice.now.tick
        ).origin = Origin.MISREMEMBERING

    letter = send(voice.outbox, voice.who, talk.listener, TOLD)
    letter.fact, letter.subject, letter.value, letter.as_of = belief.fact, belief.about, belief.value, belief.as_of
    letter.learned, letter.root, letter.confidence = belief.learned, belief.root, belief.confidence
    if talk.lying and another != value:
        _falsify(talk, letter, another)
    elif not belief.passed_on:
        belief.passed_on = 1
        _log(talk, letter, belief.source, belief.teller, belief.teller_learned)
    whispered = kind.disclosure == Disclosure.SECRET
    make_public(voice, letter, OVERHEARD, voice.hearing.whisper_tiles if whispered else voice.hearing.speech_tiles)
    if kind.disclosure == Disclosure.SURFACE:
        copy_contents(letter, post(voice.outbox, voice.who, voice.place, TOLD))


@kernel
def _tell_whereabouts(talk: _Talk, belief: Belief, person: Person) -> None:
    voice = talk.voice
    letter = send(voice.outbox, voice.who, talk.listener, TOLD)
    letter.fact, letter.subject, letter.value, letter.as_of = WHEREABOUTS, belief.subject, belief.place, belief.observed
    letter.learned, letter.root, letter.detail = belief.learned, root_of(voice.who, 0), belief.activity
    letter.confidence = min(belief.confidence, Confidence.KNOWS_DETAILS.value)
    elsewhere = person.haunt if person.haunt not in (0, belief.place) else person.home
    if talk.lying and elsewhere != belief.place:
        _falsify(talk, letter, elsewhere)
    elif not belief.passed_on:
        belief.passed_on = 1
        _log(talk, letter, belief.source, belief.teller, belief.teller_learned)
    make_public(voice, letter, OVERHEARD, voice.hearing.speech_tiles)


@kernel
def _falsify(talk: _Talk, letter: Letter, value: int) -> None:
    """Only the cause log knows. Every telling has the same root, so a liar cannot confirm their own story."""
    letter.value, letter.learned, letter.root = value, talk.voice.now.tick, root_of(letter.sender, letter.fact)
    entry = log_cause(talk.causes, letter.sender, letter.fact, letter.subject, value, letter.learned)
    entry.source, entry.origin = Source.BACKGROUND, Origin.LIE


@kernel
def _log(talk: _Talk, letter: Letter, source: int, teller: int, teller_learned: int) -> None:
    entry = log_cause(talk.causes, letter.sender, letter.fact, letter.subject, letter.value, letter.learned)
    entry.source, entry.teller, entry.teller_learned = source, teller, teller_learned
