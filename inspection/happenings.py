"""What is happening. Unlike the history, it reads no mind, so it can be followed as the world runs."""

from ..api.history import HistoryReader
from ..api.minds import Minds
from ..coordinator.authority import Authority
from . import Rows

MOST = 50


class Happenings:
    def __init__(self, authority: Authority) -> None:
        self._authority, self._sent = authority, set[int]()

    def changes(self) -> Rows:
        """Those of the latest that have not been sent."""
        latest = HistoryReader(self._authority, Minds(self._authority).label).latest(MOST)
        sent, self._sent = self._sent, {one.id for one in latest}
        return [
            {key: value for key, value in one._asdict().items() if key != "believers"}
            for one in latest
            if one.id not in sent
        ]
