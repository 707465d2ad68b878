"""Saying or doing something where others may notice.

An Active character cannot know who is in earshot, so they only utter it, and `notify_witnesses` works that out. In
Background there are no tiles, and a bystander is drawn from the roster.
"""

from typing import NamedTuple

import numpy as np

from reachsim.api import (
    ACCOUNT_OVERHEARD,
    OVERHEARD,
    Array,
    Component,
    HearingTuning,
    Id,
    Int16,
    Letter,
    Limit,
    Limits,
    Me,
    Message,
    Now,
    Outbox,
    Policy,
    Presence,
    Rosters,
    Tick,
    Tier,
    Whereabouts,
    World,
    Write,
    attendee,
    copy_contents,
    count_hit,
    dice,
    group,
    headcount,
    kernel,
    mix,
    purpose,
    send,
)

UTTERANCES = Limit(
    "utterances", Policy.KEEP_BEST, "bystanders take in one thing that an Active character says or does on a tick"
)

_BYSTANDER = purpose("bystander")
_MOST_BYSTANDERS = 3


class Utterance(Message, Component):
    """The last thing that a character said or did in public. Its kind is what bystanders get, or 0 for small talk."""

    listener: Id
    duped: Id  # whom they last lied to, in any tier
    lied: Tick
    acted: Tick  # when they last carried out a verb of talk
    loudness: Int16


@group
class Voice(NamedTuple):
    """What a rule needs in order to speak for its character."""

    me: Me
    where: Whereabouts
    presence: Presence
    utterance: Write[Utterance]
    outbox: Outbox
    rosters: Rosters
    hearing: HearingTuning
    now: Now
    limits: Limits


@kernel
def is_speech(kind: int) -> bool:
    return kind in (OVERHEARD, ACCOUNT_OVERHEARD)


@kernel
def address(voice: Voice, listener: int) -> None:
    """Be seen talking with someone."""
    if voice.presence.tier == Tier.ACTIVE and voice.utterance.sent != voice.now.tick:
        utterance = voice.utterance
        utterance.sender, utterance.listener, utterance.sent, utterance.kind = voice.me.id, listener, voice.now.tick, 0


@kernel
def make_public(voice: Voice, letter: Letter, kind: int, loudness: int, importance: int) -> None:
    """Let bystanders to `letter` have it too: as words that they overhear, or as something that they witness.

    `importance` is that of small talk, or 0 for what they cannot miss.
    """
    if voice.presence.tier == Tier.ACTIVE:
        address(voice, letter.recipient)
        said = voice.utterance
        count_hit(voice.limits, UTTERANCES, said.kind != 0)
        if said.kind == 0 or importance == 0 or 0 < said.small_talk <= importance:
            said.kind, said.listener, said.loudness, said.small_talk = (
                kind,
                letter.recipient,
                min(loudness, 1000),
                importance,
            )
            copy_contents(letter, said)
        return
    luck, present = dice(voice.now, voice.me.id, _BYSTANDER), headcount(voice.rosters, voice.where.place)
    minding_per_mille = present * voice.hearing.earshot_percent * voice.hearing.attention_per_mille // 100
    overhearers = (minding_per_mille + luck % 1000) // 1000 if loudness >= voice.hearing.speech_tiles else 0
    noticing = overhearers if is_speech(kind) else present
    for draw in range(min(present, _MOST_BYSTANDERS, noticing)):
        bystander = attendee(voice.rosters, voice.where.place, (mix(luck) % present + draw) % present)
        if bystander not in (voice.me.id, letter.recipient):
            copy = send(voice.outbox, voice.me.id, bystander, kind)
            copy_contents(letter, copy)
            copy.small_talk = importance


def speech_loudness(world: World) -> Array:
    said = world.rows(Utterance)
    loudness = np.where(said["kind"], said["loudness"], world.lookup(HearingTuning).speech_tiles)
    return np.where((said["sent"] == world.tick) & (said["sender"] != 0), loudness, 0)
