"""Putting a claim to somebody. It is a lie if its value is not the one believed, and the listener cannot tell."""

from reachsim.api import (
    OVERHEARD,
    RETELL,
    TOLD,
    WHEREABOUTS,
    Belief,
    Catalog,
    CauseLog,
    Confidence,
    Disclosure,
    FactBelief,
    Letter,
    Origin,
    Source,
    copy_contents,
    kernel,
    log_cause,
    post,
    root_of,
    send,
)
from reachsim.game.witnesses import Voice, make_public

_WHEREABOUTS_IMPORTANCE = 1  # to a bystander, who would sooner hear any fact


@kernel
def tell_fact(voice: Voice, causes: CauseLog, listener: int, belief: FactBelief, value: int, catalog: Catalog) -> None:
    if belief.occurrence and value == belief.value:  # they tell all that they know of it instead
        note = send(voice.outbox, voice.me.id, voice.me.id, RETELL)
        note.subject, note.value = belief.occurrence, listener
        return
    letter, disclosure = send(voice.outbox, voice.me.id, listener, TOLD), catalog.facts[belief.fact].disclosure
    letter.fact, letter.subject, letter.value, letter.as_of = belief.fact, belief.about, belief.value, belief.as_of
    letter.learned, letter.root, letter.confidence = belief.learned, belief.root, belief.confidence
    if value != belief.value:
        _falsify(voice, causes, letter, value)
        if not belief.occurrence:
            belief.cover_story = value + 1
    elif not belief.passed_on:
        belief.passed_on = 1
        _log(causes, letter, belief.source, belief.teller, belief.teller_learned)
    loudness = voice.hearing.whisper_tiles if disclosure == Disclosure.SECRET else voice.hearing.speech_tiles
    importance = _WHEREABOUTS_IMPORTANCE + 1 + catalog.facts[belief.fact].salience
    make_public(voice, letter, OVERHEARD, loudness, importance)
    if disclosure == Disclosure.SURFACE:
        note = post(voice.outbox, voice.me.id, voice.where.place, TOLD)
        copy_contents(letter, note)
        note.small_talk = importance


@kernel
def tell_whereabouts(voice: Voice, causes: CauseLog, listener: int, belief: Belief, place: int) -> None:
    letter = send(voice.outbox, voice.me.id, listener, TOLD)
    letter.fact, letter.subject, letter.value, letter.as_of = WHEREABOUTS, belief.subject, belief.place, belief.observed
    letter.learned, letter.detail = belief.learned, belief.activity
    letter.root = belief.root or own_root(voice.me.id, WHEREABOUTS)
    letter.confidence = min(belief.confidence, Confidence.KNOWS_DETAILS.value)
    if place != belief.place:
        _falsify(voice, causes, letter, place)
        belief.lied = 1
    elif not belief.passed_on:
        belief.passed_on = 1
        _log(causes, letter, belief.source, belief.teller, belief.teller_learned)
    make_public(voice, letter, OVERHEARD, voice.hearing.speech_tiles, _WHEREABOUTS_IMPORTANCE)


@kernel
def own_root(who: int, fact: int) -> int:
    """The root of every lie of theirs about a fact, so they cannot confirm it, and know it when it comes back."""
    return root_of(who, fact)


@kernel
def _falsify(voice: Voice, causes: CauseLog, letter: Letter, value: int) -> None:
    voice.utterance.duped, voice.utterance.lied = letter.recipient, voice.now.tick
    letter.value, letter.learned, letter.root = value, voice.now.tick, own_root(letter.sender, letter.fact)
    entry = log_cause(causes, letter.sender, letter.fact, letter.subject, value, letter.learned)
    entry.source, entry.origin = Source.BACKGROUND, Origin.LIE


@kernel
def _log(causes: CauseLog, letter: Letter, source: int, teller: int, teller_learned: int) -> None:
    entry = log_cause(causes, letter.sender, letter.fact, letter.subject, letter.value, letter.learned)
    entry.source, entry.teller, entry.teller_learned = source, teller, teller_learned
