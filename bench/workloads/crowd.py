"""Sixty-four bots over one district, with all the Active NPCs that they force."""

from ...coordinator.host import Progress
from ..loadtest.findings import Thresholds, figures_of
from ..loadtest.load import own_server, run_trial
from ..timing import Figure

_BOTS, _TPS = 64, 10


def cost_of_a_crowd(seed: int, ticks: int, report: Progress) -> list[Figure]:
    with own_server(_BOTS, 2, _TPS, report, seed=seed) as target:
        trial = run_trial(target, _BOTS, ticks / _TPS, seed, report)
    figures = figures_of(trial, Thresholds(overrun_percent=1, least_tps=9.9))
    return [figure._replace(key=f"crowd_{figure.key}") for figure in figures]
