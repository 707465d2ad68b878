"""What a host is told after each tick. It is trusted, so this is the truth and no character's view of it."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from ..coordinator.authority import Authority
from ..coordinator.feature_hooks import FeatureWorld, logging_failure
from ..knowledge.descriptions import traits_named
from ..knowledge.terms import ACCOUNT, ASKING, LINE, QUESTION, TOLD
from ..protocol.replies import Goal, HostUpdate, Pose, Spawned, Speech
from ..state.characters import WALKING, Body, Control, Posture, Presence
from ..state.person import Person
from ..state.spots import Direction, position_of
from ..state.tables.records import Array, Grid, Ints, as_ints, plain_rows, take_rows
from ..workers.active.snapshots.lines import LineWriter
from .minds import Minds

_AT, _FACING, _POSTURE, _ACTIVITY, _LOOKS, _GOAL, _WISH, _LIFE = range(8)  # the columns that changes are found in


class HostView:
    """Follows the bodies for a game engine. Call `update` after each step: speech is of that tick alone."""

    def __init__(self, authority: Callable[[], Authority]) -> None:
        self._authority = authority
        self._followed: Authority | None = None
        self._tick = -1

    def update(self) -> HostUpdate:
        """What has changed since the last call. The first, and the first after a load, is `full`."""
        authority = self._authority()
        if is_full := authority is not self._followed:
            self._begin(authority)
        everyone = authority.characters.active.whole()
        slots = authority.characters.active.slots(authority.characters.active.sorted_ids)
        controls, state = take_rows(everyone[Control], slots), self._state(authority, slots)
        wanted = controls["unneeded"] == 0
        ids, state, driven = everyone.ids[slots][wanted], state[wanted], controls["driven"][wanted] != 0
        before, is_new, gone = self._match(ids, state)
        changed = state != before
        moved = (changed[:, _AT] | changed[:, _FACING]) & ~driven & ~is_new
        posed, aimed = changed[:, _POSTURE : _LOOKS + 1].any(axis=1), changed[:, _GOAL : _WISH + 1].any(axis=1)

        def each(chosen: Array, build: Callable[[int, list[int]], Any]) -> list[Any]:
            return [build(int(ids[row]), state[row].tolist()) for row in chosen.nonzero()[0].tolist()]

        is_fresh, self._ids, self._last, self._tick = authority.tick != self._tick, ids, state, authority.tick
        update = {
            "tick": authority.tick,
            "minute": authority.runner.minute,
            "full": is_full,
            "despawn": gone,
            "spawn": each(is_new, self._spawned),
            "moves": each(moved, lambda who, row: [who, *position_of(row[_AT]), row[_FACING]]),
            "poses": each(posed | is_new, self._pose),
            "goals": each(aimed | is_new, self._goal),
            "speech": self._speech(authority) if is_fresh else [],
            "events": self._events(authority) if is_fresh else [],
        }
        return cast(HostUpdate, update)

    def _begin(self, authority: Authority) -> None:
        context, letters = authority.context, authority.book.letters
        self._followed, self._tick, self._minds = authority, -1, Minds(authority)
        self._ids, self._last = as_ints([]), np.zeros((0, _LIFE + 1), np.int64)
        self._pack, self._activities, self.names = context.pack, list(context.pack.activities), _Names(self._minds)
        self._writer = LineWriter(context.pack, context.loaded_map.palette.tiles, authority.place_names.of, letters)
        self._spoken = {TOLD, ACCOUNT, ASKING, QUESTION, LINE, *(kind for kind, one in letters.items() if one.says)}

    def _state(self, authority: Authority, slots: Ints) -> Grid:
        everyone, state = authority.characters.active.whole(), np.zeros((len(slots), _LIFE + 1), np.int64)
        bodies = take_rows(everyone[Body], slots)
        for column, name in enumerate(("at", "facing", "posture", "activity", "looks")):
            state[:, column] = bodies[name]
        state[:, _LIFE], state[:, _WISH] = everyone[Presence]["restored"][slots], WALKING
        for feature in authority.book.features:
            if feature.goals:
                with logging_failure(feature):
                    goals = feature.goals(FeatureWorld(authority))
                    state[:, _GOAL], state[:, _WISH] = goals["at"], goals["activity"]
        return state

    def _match(self, ids: Ints, state: Grid) -> tuple[Grid, Array, list[int]]:
        """Each one's last state, who is new, and who has gone. Someone who is restored is taken away and given back."""
        before, is_known = state.copy(), np.zeros(len(ids), bool)
        if len(self._ids):
            rows = self._ids.searchsorted(ids).clip(max=len(self._ids) - 1)
            before = self._last[rows]
            is_known = (self._ids[rows] == ids) & (before[:, _LIFE] == state[:, _LIFE])
        gone = [] if is_known.sum() == len(self._ids) else sorted({*self._ids.tolist()} - {*ids[is_known].tolist()})
        return before, ~is_known, gone

    def _spawned(self, who: int, row: list[int]) -> Spawned:
        assert self._followed
        own = self._followed.characters.active.checkout(as_ints([who]), minds=False)
        looks, traits = int(own.or_blank(Person)["looks"][0]), enumerate(self._pack.appearance.items())
        spawned = {"entity_id": who, **position_of(row[_AT])._asdict(), "facing": Direction(row[_FACING]).name.lower()}
        return cast(
            Spawned,
            spawned
            | {
                "name": self._minds.name(who),
                "appearance": {trait: values[(looks >> 7 * n & 127) % len(values)] for n, (trait, values) in traits},
                "is_player": bool(own[Control][0].owned),
            },
        )

    def _pose(self, who: int, row: list[int]) -> Pose:
        pose: Pose = {"entity_id": who, "posture": Posture(row[_POSTURE]).name.lower()}
        if row[_ACTIVITY] != WALKING:
            pose["activity"] = self._activities[row[_ACTIVITY]]
        if row[_LOOKS]:
            pose["appearance"] = traits_named(self._pack, row[_LOOKS])
        return pose

    def _goal(self, who: int, row: list[int]) -> Goal:
        goal: Goal = {"entity_id": who}
        if row[_GOAL]:
            goal["at"] = list(position_of(row[_GOAL]))
        if row[_WISH] != WALKING:
            goal["activity"] = self._activities[row[_WISH]]
        return goal

    def _speech(self, authority: Authority) -> list[Speech]:
        letters, found = authority.post.letters, list[Speech]()
        of_bodies = authority.characters.active.holds(as_ints(letters["sender"])) & (letters["recipient"] > 0)
        for letter in plain_rows(take_rows(letters, of_bodies)) if of_bodies.any() else ():
            if letter.kind in self._spoken and (words := self._writer.words_of(self, letter)):
                said = {"key": words.key, "args": words.args, "text": words.text}
                found.append(cast(Speech, {"speaker": letter.sender, "listener": letter.recipient} | said))
        self._writer.take_places()
        return found

    def _events(self, authority: Authority) -> list[dict[str, Any]]:
        """All that anyone could see of the features' events, such as blows."""
        found = []
        for feature in authority.book.features:
            if feature.snapshot_events:
                with logging_failure(feature):
                    for event in feature.snapshot_events(FeatureWorld(authority)):
                        parts = [event.common, *event.seen.values()]
                        found += [{"event": event.key} | {k: v for one in parts for k, v in one.items()}] * bool(
                            event.seen
                        )
        return found


class _Names:
    def __init__(self, minds: Minds) -> None:
        self._minds = minds

    def get(self, who: int, /) -> str | None:
        return name if who > 0 and (name := self._minds.name(who)) != str(who) else None
