"""What operators follow as the world runs. Each feed has a period by the wall clock, so a skip costs no more."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from ..coordinator.authority import Authority
from ..inspection import Rows
from ..inspection.crowd import Crowd
from ..inspection.dossier import Dossier
from ..inspection.rumours import Rumour
from ..protocol.frames import ProtocolError
from ..protocol.replies import Event, Topic
from ..protocol.requests import Subscribe
from ..state.errors import BadInputError

STEPS_SECONDS, VITALS_SECONDS, STATE_SECONDS, SPREAD_SECONDS = 0.2, 0.5, 1.0, 2.0
_EARLY_SECONDS = 0.03  # so that a beat which comes a moment too soon is not passed over

Source = Callable[[], Rows]


@dataclass
class _Feed:
    topic: Topic
    subject: int | str | None
    sources: list[tuple[float, Source]]  # of those that are due, the first stands in for the rest
    read_at: list[tuple[float, int]] = field(default_factory=list)  # the time and tick, for each source

    def event(self, tick: int, *, at_rest: bool) -> Event | None:
        now, full = time.monotonic(), not self.read_at
        for number, (seconds, source) in enumerate(self.sources):
            then, then_tick = (-seconds, -1) if full else self.read_at[number]
            is_due, is_behind = now - then >= seconds - _EARLY_SECONDS, then_tick != tick
            if (is_behind and at_rest) or (is_due and (is_behind or self.topic == "vitals")):
                self.read_at[number:] = [(now, tick)] * (len(self.sources) - number)
                event: Event = {"type": "event", "topic": self.topic, "tick": tick, "rows": source()}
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

    def events(self, authority: Authority, *, at_rest: bool) -> Iterator[Event]:
        """A world at rest is shown as it is, without waiting. After a load, every feed begins again."""
        if authority is not self._authority:
            try:
                self.subscribe(self._wanted, authority)
            except BadInputError:  # another game, which has no such fact
                topics = [topic for topic in self._wanted.topics if topic != "spread"]
                self.subscribe(self._wanted.model_copy(update={"topics": topics}), authority)
        return filter(None, (feed.event(authority.tick, at_rest=at_rest) for feed in self._feeds.values()))

    def _feed(self, topic: Topic, wanted: Subscribe, authority: Authority, running: _Feed | None) -> _Feed | None:
        subject: int | str | None = {"mind": wanted.target, "spread": wanted.fact}.get(topic)
        if running and running.subject == subject:
            return running
        match topic, subject:
            case "vitals", _:
                return _Feed(topic, None, [(VITALS_SECONDS, self._vitals())])
            case "crowd", _:
                crowd = Crowd(authority)
                return _Feed(topic, None, [(STATE_SECONDS, crowd.changes), (STEPS_SECONDS, crowd.steps)])
            case "mind", int(who):
                return _Feed(topic, who, [(STATE_SECONDS, Dossier(authority, who).rows)])
            case "spread", str(fact):
                return _Feed(topic, fact, [(SPREAD_SECONDS, Rumour(authority, fact).changes)])
            case "mind" | "spread", _:
                raise ProtocolError("bad_message", f"{topic} needs a {'target' if topic == 'mind' else 'fact'}")
        return None
