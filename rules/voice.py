"""Saying or doing something where others may notice.

An Active character cannot know who is in earshot, so they only utter it, and `acoustics` works that out. In
Background there are no tiles, and a bystander is drawn from the roster.
"""

from typing import NamedTuple

from ..knowledge.terms import OVERHEARD
from ..state.characters import Presence, Tier
from ..state.clock import Now, dice
from ..state.compiling.kernels import kernel
from ..state.limits import Limit, Limits, Policy, count_hit
from ..state.mail.letters import Letter, Message, Outbox, copy_contents, send
from ..state.rng import mix, purpose
from ..state.rosters import Rosters, attendee, headcount
from ..state.tables.components import Component
from ..state.tables.records import Id, Int16, Tick
from ..world.senses.sound import HearingTuning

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


class Voice(NamedTuple):
    who: int
    place: int
    presence: Presence
    utterance: Utterance
    outbox: Outbox
    rosters: Rosters
    hearing: HearingTuning
    now: Now
    limits: Limits


@kernel
def address(voice: Voice, listener: int) -> None:
    """Be seen talking with someone."""
    if voice.presence.tier == Tier.ACTIVE and voice.utterance.sent != voice.now.tick:
        utterance = voice.utterance
        utterance.sender, utterance.listener, utterance.sent, utterance.kind = voice.who, listener, voice.now.tick, 0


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
    luck, present = dice(voice.now, voice.who, _BYSTANDER), headcount(voice.rosters, voice.place)
    minding_per_mille = present * voice.hearing.earshot_percent * voice.hearing.attention_per_mille // 100
    overhearers = (minding_per_mille + luck % 1000) // 1000 if loudness >= voice.hearing.speech_tiles else 0
    for draw in range(min(present, _MOST_BYSTANDERS, overhearers if kind == OVERHEARD else present)):
        bystander = attendee(voice.rosters, voice.place, (mix(luck) % present + draw) % present)
        if bystander not in (voice.who, letter.recipient):
            copy = send(voice.outbox, voice.who, bystander, kind)
            copy_contents(letter, copy)
            copy.small_talk = importance
