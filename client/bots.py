"""A player that plays by itself, from nothing but its own snapshots."""

import random

from .player import Player

_CHAT_CHANCE, _TICKS_BETWEEN_CHATS = 0.3, 10


class Bot:
    """Strolls to tiles in view, greets those it meets, and passes on what it knows. Override `decide` for another."""

    def __init__(self, player: Player, seed: int = 0) -> None:
        self.player, self.random = player, random.Random(seed)
        self._last_input = self._chatted_at = 0

    def play(self, snapshots: int) -> None:
        for _ in range(snapshots):
            snapshot = self.player.next_snapshot()
            refusals = self.player.refusals
            answered = max(snapshot["ack"], refusals[-1]["seq"] if refusals else 0) >= self._last_input
            if answered and snapshot["sim_speed"] != "paused":
                self._last_input = self.decide() or self._last_input

    def decide(self) -> int | None:
        """Called for a snapshot once the last input has been answered. Returns the `seq` of any new one."""
        player, world, dice = self.player, self.player.world, self.random
        company = world.verbs["talk"]["targets"] if "talk" in world.verbs else []
        if company and abs(world.tick - self._chatted_at) >= _TICKS_BETWEEN_CHATS and dice.random() < _CHAT_CHANCE:
            self._chatted_at, other = world.tick, dice.choice(company)
            if "name" in world.entities[other] and world.knowledge:
                return player.act("tell", other, fact=dice.choice(list(world.knowledge))[0])
            return player.act("talk", other)
        if "walking_to" in world.you:
            return None
        floor = [tile for tile in sorted(world.visible) if world.tiles[*tile, world.you["z"]].look["walkable"]]
        if len(floor) < 20:  # up against a wall
            return player.face(dice.choice(("n", "e", "s", "w")))
        return player.walk(*dice.choice(floor))
