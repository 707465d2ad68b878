"""Puts health, skills, items and blows into the pack's names."""

from ..content.schema.pack import Pack
from ..protocol import replies
from ..state.spots import Direction, x_of, y_of
from .percept import Blow, Sheet


class Kit:
    def __init__(self, pack: Pack) -> None:
        self._pack, self._items, self._skills = pack, ["", *pack.items], ["", *pack.skills]

    def sheet(self, own: Sheet) -> replies.Sheet:
        sheet: replies.Sheet = {
            "power": own.power,
            "skills": {self._skills[skill]: level for skill, level in own.skills},
            "items": self._counted(own.items),
            "senses": [key for bit, key in enumerate(self._pack.senses) if own.senses >> bit & 1],
            "stances": list(self._pack.stances),
        }
        if own.health:
            sheet["health"] = list(own.health)
        return sheet

    def blow(self, blow: Blow) -> replies.Blow:
        told: replies.Blow = {"landed": blow.landed}
        if blow.attacker:
            told["attacker"] = blow.attacker
        if blow.target:
            told["target"] = blow.target
        if blow.weapon:
            told["weapon"] = self._items[blow.weapon]
        if blow.direction >= 0:
            told["direction"] = Direction(blow.direction).name.lower()
        return told

    def contents(self, person: int, spot: int, items: list[tuple[int, int]]) -> replies.Contents:
        contents: replies.Contents = {"x": x_of(spot), "y": y_of(spot), "items": self._counted(items)}
        if person:
            contents["target"] = person
        return contents

    def _counted(self, items: list[tuple[int, int]]) -> dict[str, int]:
        return {self._items[item]: count for item, count in items}
