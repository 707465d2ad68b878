"""Sixty-four bots over one district, with all the Active NPCs that they force."""

from statistics import fmean

from ...coordinator.host import Progress
from ..loadtest.findings import Thresholds, figures_of
from ..loadtest.load import Trial, own_server, run_trial
from ..timing import Figure, highest

_BOTS, _STEP, _TPS = 64, 32, 10


def cost_of_a_crowd(seed: int, ticks: int, report: Progress) -> list[Figure]:
    figures = figures_of(_trial(_BOTS, seed, ticks, report), Thresholds(overrun_percent=1, least_tps=9.9))
    return [figure._replace(key=f"crowd_{figure.key}") for figure in figures]


def largest_crowd(seed: int, ticks: int, report: Progress) -> list[Figure]:
    def holds(bots: int) -> bool:
        trial = _trial(bots, seed, ticks, report)
        return not trial.dropped and 100 * fmean(row["overran"] for _, row in trial.ticks) < 1

    return [Figure("most_bots", f"The most bots with under 1% overruns, by steps of {_STEP}", highest(holds, _STEP))]


def _trial(bots: int, seed: int, ticks: int, report: Progress) -> Trial:
    with own_server(bots, 2, _TPS, report, seed=seed) as target:
        return run_trial(target, bots, ticks / _TPS, seed, report)
