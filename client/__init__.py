"""Connect to a reachsim server. It needs neither NumPy nor Numba."""

from ..protocol.frames import ProtocolError
from ..protocol.replies import Entity, Event, Learned, Line, Refused, Snapshot
from .bots import Bot
from .host import Host
from .launching import LocalServer
from .operator import Operator
from .player import Player
from .world import Tile, World

__all__ = [
    "Bot",
    "Entity",
    "Event",
    "Host",
    "Learned",
    "Line",
    "LocalServer",
    "Operator",
    "Player",
    "ProtocolError",
    "Refused",
    "Snapshot",
    "Tile",
    "World",
]
