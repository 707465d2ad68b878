"""Figures, and the targets that they are held to."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np


class Figure(NamedTuple):
    key: str
    title: str
    value: float
    unit: str = ""
    at_most: float | None = None

    @property
    def met(self) -> bool:
        return self.at_most is None or self.value <= self.at_most

    @property
    def shown(self) -> str:
        return f"{self.value:,.{0 if self.value >= 100 else 2}f}{self.unit}"

    @property
    def verdict(self) -> str:
        return "" if self.at_most is None else f"at most {self.at_most:g}{self.unit}: {'met' if self.met else 'MISSED'}"

    def as_data(self) -> dict[str, Any]:
        return {"value": self.value} | ({} if self.at_most is None else {"at_most": self.at_most, "met": self.met})


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def spread(times_ms: Sequence[float]) -> dict[str, float]:
    times = np.array(times_ms or [0.0], float)
    figures = times.mean(), *np.percentile(times, [50, 99, 100])
    return {name: round(float(ms), 3) for name, ms in zip(("mean", "p50", "p99", "max"), figures, strict=True)}
