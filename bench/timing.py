"""Figures, and the targets that they are held to."""

import time
from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np


class Figure(NamedTuple):
    key: str
    title: str
    value: float
    unit: str = ""
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool:
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )

    @property
    def shown(self) -> str:
        return f"{self.value:,.{0 if self.value >= 100 or isinstance(self.value, int) else 2}f}{self.unit}"

    @property
    def verdict(self) -> str:
        bounds = (f"{name.replace('_', ' ')} {bound:,g}{self.unit}" for name, bound in self._bounds.items())
        return "".join(f"{bound}: {'met' if self.met else 'MISSED'}" for bound in bounds)

    def as_data(self) -> dict[str, Any]:
        return {"value": self.value} | self._bounds | ({"met": self.met} if self._bounds else {})

    @property
    def _bounds(self) -> dict[str, float]:
        bounds = {"at_most": self.at_most, "at_least": self.at_least}
        return {name: bound for name, bound in bounds.items() if bound is not None}


def work_figures(prefix: str, work: Mapping[str, int], ticks: int) -> list[Figure]:
    return [
        Figure(prefix + name, f"  {name.replace('_', ' ').capitalize()} a tick", done / ticks)
        for name, done in work.items()
        if done
    ]


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def spread(times_ms: Sequence[float]) -> dict[str, float]:
    times = np.array(times_ms or [0.0], float)
    figures = times.mean(), *np.percentile(times, [50, 99, 100])
    return {name: round(float(ms), 3) for name, ms in zip(("mean", "p50", "p99", "max"), figures, strict=True)}


def highest(holds: Callable[[int], bool], step: int) -> int:
    """The last load that holds, going up by steps from none."""
    return next(load for load in count(0, step) if not holds(load + step))
