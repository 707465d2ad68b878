"""What a player gets from a real server: a bot walks and talks in the reference workload, over TCP on loopback."""

import time
from pathlib import Path
from statistics import fmean, linear_regression
from tempfile import TemporaryDirectory

from ...client import LocalServer, Player
from ...coordinator.host import Progress
from ...protocol.frames import pack
from ..loadtest.load import TimedBot
from ..timing import Figure

_TPS = 20


def cost_of_playing(seed: int, ticks: int, report: Progress) -> list[Figure]:
    with TemporaryDirectory(prefix="reachsim-") as folder:
        options = "--seed", seed, "--workers", 2, "--tps", _TPS, "--saves-dir", folder
        with LocalServer(*options, "--log-file", Path(folder) / "log") as server, Player(server.address) as player:
            bot, first_bytes = TimedBot(player, seed), len(pack(player.snapshot))
            sizes, ticks_seen, times = [], [], []
            for done in range(ticks):
                report("A bot on a server", done, ticks)
                bot.play(1)
                sizes.append(len(pack(player.snapshot)))
                ticks_seen.append(player.world.tick)
                times.append(time.monotonic())
    delays = [ms * _TPS / 1000 for _, ms in bot.delays]
    seconds_a_tick = linear_regression(ticks_seen, times).slope
    return [
        Figure("first_snapshot_bytes", "A player's first snapshot", first_bytes, " B"),
        Figure("snapshot_bytes", f"The next {ticks:,}, walking and talking: mean", fmean(sizes), " B", 2000),
        Figure("input_ticks", f"From input to snapshot, the longest of {len(delays)}", max(delays), " ticks", 2),
        Figure("drift_percent", f"Drift from {_TPS} ticks a second", 100 * abs(seconds_a_tick * _TPS - 1), "%", 0.5),
    ]
