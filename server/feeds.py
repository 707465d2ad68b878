"""What operators follow as the world runs. Each feed has a period by the wall clock, and says what has changed."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from ..coordinator.authority import Authority
from ..inspection import Rows
from ..inspection.character import CharacterReport
from ..inspection.crowd import Crowd
from ..inspection.happenings import Happenings
from ..inspection.rumours import Rumour
from ..protocol.frames import ProtocolError
from ..protocol.replies import Event, Topic
from ..protocol.requests import Subscribe
from ..state.errors import BadInputError

STEPS_SECONDS, VITALS_SECONDS, PEOPLE_SECONDS, RUMOUR_SECONDS = 0.5, 1.0, 3.0, 6.0
_SKIPPING_HASTE = 4  # so many more ticks go by that a feed can come more often, and still be a smaller share
_EARLY_SECONDS = 0.03  # so that a beat which comes a moment too soon is not passed over

Source = Callable[[], Rows]


class Motion(Enum):
    AT_REST = auto()
    RUNNING = auto()
    SKIPPING = auto()


@dataclass
class _Reading:
    seconds: float
    source: Source
    at: float = -math.inf
    tick: int | None = None


@dataclass
class _Feed:
    topic: Topic
    subject: int | str | None
    readings: list[_Reading]  # of those that are due, the first stands in for the rest

    def event(self, tick: int, motion: Motion) -> Event | None:
        now, full = time.monotonic(), self.readings[0].tick is None
        for number, reading in enumerate(self.readings):
            seconds = reading.seconds / (_SKIPPING_HASTE if motion is Motion.SKIPPING else 1)
            is_due, is_behind = now - reading.at >= seconds - _EARLY_SECONDS, reading.tick != tick
            if not is_behind and self.topic != "vitals":
                reading.at = now
            elif is_due or (is_behind and motion is Motion.AT_REST):
                for covered in self.readings[number:]:
                    covered.at, covered.tick = now, tick
                event: Event = {"type": "event", "topic": self.topic, "tick": tick, "rows": reading.source()}
                if self.subject:
                    event["subject"] = self.subject
                if full:
                    event["full"] = True
                return event if full or event["rows"] else None
        return None


class Feeds:
    def __init__(self, vitals: Callable[[], Source]) -> None:
        self._vitals, self._wanted = vitals, Subscribe(type="subscribe", topics=[])
        self._feeds: dict[Topic, _Feed] = {}
        self._authority: Authority | None = None

    def __contains__(self, topic: Topic) -> bool:
        return topic in self._wanted.topics

    def subscribe(self, wanted: Subscribe, authority: Authority) -> None:
        """A feed that was running goes on where it was. If this is refused, nothing changes."""
        running = self._feeds if authority is self._authority else {}
        feeds = {topic: self._feed(topic, wanted, authority, running.get(topic)) for topic in wanted.topics}
        self._feeds = {topic: feed for topic, feed in feeds.items() if feed}
        self._wanted, self._authority = wanted, authority

    def events(self, authority: Authority, motion: Motion) -> list[Event]:
        """A world at rest is shown as it is, without waiting. After a load, every feed begins again."""
        if authority is not self._authority:
            try:
                self.subscribe(self._wanted, authority)
            except BadInputError:  # another game, which has no such fact
                topics = [topic for topic in self._wanted.topics if topic != "spread"]
                self.subscribe(self._wanted.model_copy(update={"topics": topics}), authority)
        return [event for feed in self._feeds.values() if (event := feed.event(authority.tick, motion))]

    def _feed(self, topic: Topic, wanted: Subscribe, authority: Authority, running: _Feed | None) -> _Feed | None:
        subject: int | str | None = {"mind": wanted.target, "spread": wanted.fact}.get(topic)
        if running and running.subject == subject:
            return running
        match topic, subject:
            case "vitals", _:
                return _Feed(topic, None, [_Reading(VITALS_SECONDS, self._vitals())])
            case "crowd", _:
                crowd = Crowd(authority)
                return _Feed(
                    topic, None, [_Reading(PEOPLE_SECONDS, crowd.changes), _Reading(STEPS_SECONDS, crowd.steps)]
                )
            case "happenings", _:
                return _Feed(topic, None, [_Reading(PEOPLE_SECONDS, Happenings(authority).changes)])
            case "mind", int(who):
                return _Feed(topic, who, [_Reading(PEOPLE_SECONDS, CharacterReport(authority, who).rows)])
            case "spread", str(fact):
                return _Feed(topic, fact, [_Reading(RUMOUR_SECONDS, Rumour(authority, fact).changes)])
            case "mind" | "spread", _:
                raise ProtocolError("bad_message", f"{topic} needs a {'target' if topic == 'mind' else 'fact'}")
        return None
