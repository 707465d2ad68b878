"""What a player gets from a real server: a bot walks and talks in the reference workload, over TCP on loopback."""

import time
from pathlib import Path
from statistics import fmean, linear_regression
from tempfile import TemporaryDirectory

from ..client import Bot, LocalServer, Player
from ..coordinator.host import Progress
from ..protocol.frames import pack
from .timing import Figure

_TPS = 20


class _TimedBot(Bot):
    """Sends at any moment of a tick, and times each input until the snapshot that answers it, in ticks."""

    def __init__(self, player: Player, seed: int) -> None:
        super().__init__(player, seed)
        self.delays: list[float] = []
        self._sent_at: float | None = None

    def decide(self) -> int | None:
        if self._sent_at is not None:
            self.delays.append((time.monotonic() - self._sent_at) * _TPS)
        time.sleep(self.random.random() / _TPS)
        seq = super().decide()
        self._sent_at = time.monotonic() if seq else None
        return seq


def cost_of_playing(seed: int, ticks: int, report: Progress) -> list[Figure]:
    with TemporaryDirectory(prefix="reachsim-") as folder:
        options = "--seed", seed, "--workers", 2, "--tps", _TPS, "--saves-dir", folder
        with LocalServer(*options, "--log-file", Path(folder) / "log") as server, Player(server.address) as player:
            bot, first_bytes = _TimedBot(player, seed), len(pack(player.snapshot))
            sizes, ticks_seen, times = [], [], []
            for done in range(ticks):
                report("A bot on a server", done, ticks)
                bot.play(1)
                sizes.append(len(pack(player.snapshot)))
                ticks_seen.append(player.world.tick)
                times.append(time.monotonic())
    seconds_a_tick = linear_regression(ticks_seen, times).slope
    return [
        Figure("first_snapshot_bytes", "A player's first snapshot", first_bytes, " B"),
        Figure("snapshot_bytes", f"The next {ticks:,}, walking and talking: mean", fmean(sizes), " B", 2000),
        Figure(
            "input_ticks", f"From input to snapshot, the longest of {len(bot.delays)}", max(bot.delays), " ticks", 2
        ),
        Figure("drift_percent", f"Drift from {_TPS} ticks a second", 100 * abs(seconds_a_tick * _TPS - 1), "%", 0.5),
    ]
