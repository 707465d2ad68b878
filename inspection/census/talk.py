"""What people tell each other. A line is a claim or an account, as it is said to its listener."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from ...api.view import View, authority_of
from ...content.schema.story import Disclosure
from ...knowledge.claims import parts_told
from ...knowledge.naming import FactNames
from ...knowledge.terms import ACCOUNT, TOLD, WHEREABOUTS
from ...knowledge.wording import Wording
from ...state.characters import REGION_SIZE, Whereabouts
from ...state.tables.records import plain_rows, take_rows

_FIRST_DAYS = 3
_CAFE, _BUSY_HOUR_LINES, _SAMPLE_LINES = "cafe", 20, 25


class Talk:
    def __init__(self, world: View) -> None:
        self._world, self._authority = world, authority_of(world)
        pack = self._authority.context.pack
        news = dict(pack.news).values()
        self._authored = {
            number
            for number, (key, fact) in enumerate(pack.facts.items(), 1)
            if not fact.occurrence and key not in news
        }
        self._lines, self._authored_lines, self._secret_holders = [0], 0, 0
        self._occurrences: dict[int, set[int]] = defaultdict(set)  # by district
        self._cafe_hours: dict[tuple[int, int], list[Any]] = defaultdict(list)

    def listen(self) -> None:
        letters, characters = self._authority.post.letters, self._authority.characters
        said = ((letters["kind"] == TOLD) | (letters["kind"] == ACCOUNT)) & (letters["recipient"] > 0)
        for line in plain_rows(take_rows(letters, said)) if said.any() else ():
            self._lines[-1] += 1
            self._authored_lines += line.kind == TOLD and line.fact in self._authored
            table = characters.active if line.sender in characters.active else characters.background
            if len(self._lines) > _FIRST_DAYS or line.sender not in table:
                continue
            place = int(table.column(Whereabouts)["place"][table.slots(np.array([line.sender]))[0]])
            if line.kind == ACCOUNT:
                self._occurrences[place // REGION_SIZE].add(line.subject)
            if self._is_cafe(place):
                self._cafe_hours[place, self._authority.runner.minute // 60].append(line)

    def end_day(self) -> None:
        self._lines.append(0)
        facts = self._authority.context.pack.facts
        secrets = {key for key, fact in facts.items() if fact.disclosure == Disclosure.SECRET and fact.known_by}
        reach = self._world.minds().reach() if secrets else {}
        self._secret_holders = max([self._secret_holders, *(sum(reach.get(key, {}).values()) for key in secrets)])

    def figures(self) -> dict[str, Any]:
        busy = {
            key: self._sentences(lines) for key, lines in self._cafe_hours.items() if len(lines) >= _BUSY_HOUR_LINES
        }
        shares = [Counter(text for _, text in lines).most_common(1)[0][1] / len(lines) for lines in busy.values()]
        place, hour = max(busy, key=lambda key: len(busy[key]), default=(0, 0))
        return {
            "lines_each_day": self._lines[:-1],
            "share_authored": self._authored_lines / max(1, sum(self._lines)),
            "occurrences_in_three_days": max(map(len, self._occurrences.values()), default=0),
            "most_who_hold_a_secret": self._secret_holders,
            "busy_cafe_hours": len(busy),
            "commonest_sentence_share": {"median": float(np.median(shares)), "worst": max(shares)} if shares else None,
            "busiest_cafe_hour": f"{self._world.place_name(place)}, day {hour // 24 + 1}, {hour % 24}:00"
            if busy
            else None,
            "cafe_sample": [f"{speaker}: {text}" for speaker, text in busy.get((place, hour), [])[:_SAMPLE_LINES]],
        }

    def _is_cafe(self, place: int) -> bool:
        context = self._authority.context
        building = (
            context.loaded_map.regions[place // REGION_SIZE].places["building"][place % REGION_SIZE] if place else -1
        )
        return bool(building >= 0 and list(context.pack.buildings)[building] == _CAFE)

    def _sentences(self, lines: list[Any]) -> list[tuple[str, str]]:
        pack, minds = self._authority.context.pack, self._world.minds()
        wording, names, found = Wording(pack, self._authority.place_names.of), FactNames(pack), []
        for line in lines:
            if line.kind == ACCOUNT:
                words = wording.account(
                    line.fact, parts_told(line), lambda who: minds.label(who) if who else "", line.sender
                )
                text = wording.line("account", **words)
            elif line.fact == WHEREABOUTS:
                text = wording.line(
                    "whereabouts", about=minds.label(line.subject), site=self._world.place_name(line.value)
                )
            else:
                text = names.sentence(line.fact, line.subject, line.value, minds.label, line.sender)
            found.append((minds.label(line.sender), text))
        return found
