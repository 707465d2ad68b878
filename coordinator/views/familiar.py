"""Whether a player's character has heard of someone or somewhere, so that an input may name them."""

from ...knowledge.beliefs import Belief
from ...knowledge.claims import Claim, Part
from ...knowledge.tile_memory import remembered_tile
from ...state.characters import REGION_SIZE, Body
from ...state.tables.components import Reach
from ...state.tables.layout import Batch
from .memory_updates import is_acquainted
from .player_memory import PlayerMemory


def knows_of_person(memory: PlayerMemory, own: Batch, other: int) -> bool:
    claims = own.or_blank(Claim)[0]
    named = claims["value"][(claims["part"] == Part.ACTOR) | (claims["part"] == Part.TARGET)]
    return is_acquainted(memory, int(own.ids[0]), other) or other in own.or_blank(Belief)["subject"] or other in named


def knows_of_place(memory: PlayerMemory, own: Batch, place: int) -> bool:
    claims = own.or_blank(Claim)[0]
    told = [own[Body]["place"], own.or_blank(Belief)["place"], claims["value"][claims["part"] == Part.WHERE]]
    for component in own.layout.spans:
        if component.reach is Reach.MIND or component.is_backed_up:
            told += [own[component][column.name] for column in component.columns if "place" in column.notes]
    if any(place in places for places in told):
        return True
    region = memory.context.loaded_map.regions.get(place // REGION_SIZE)
    entrances = region.places["entrance"][region.places["id"] == place].tolist() if region else []
    return any(remembered_tile(memory.pages, int(own.ids[0]), spot) for spot in entrances)
