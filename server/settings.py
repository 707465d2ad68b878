"""How a server is to behave."""

from typing import NamedTuple


class Settings(NamedTuple):
    tps: float
    single_player: bool  # one player, who may also save and load
    run_empty: bool
    vote: bool
