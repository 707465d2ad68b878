"""How a server is to behave."""

from typing import NamedTuple

from ..protocol.replies import NewGameOffer
from ..voice.model import Model


class Settings(NamedTuple):
    tps: float
    single_player: bool  # one player, who may also save and load
    run_empty: bool = False
    vote: bool = True
    min_active: int | None = None  # how far the Active budget may shrink under overload
    begins_at_menu: bool = False  # so the game that it makes at the start may never be wanted
    opaque_ids: bool = False  # each player is sent ids of their own, which say nothing
    voice: Model | None = None  # that understands what players type, and words the answers
    new_game: NewGameOffer | None = None  # for a menu, since the open game may be of another pack
