"""The server's latest figures, for Prometheus. A scrape costs the tick nothing."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily as Counter
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.core import HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from .link import TICK_BUCKETS_MS, Sample

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_USAGE = "memory_bytes", "cpu_seconds"


def exposition(sample: Sample | None, *, ready: bool) -> bytes:
    registry = CollectorRegistry()
    registry.register(_Figures(sample, ready))
    return generate_latest(registry)


class _Figures(Collector):
    def __init__(self, sample: Sample | None, ready: bool) -> None:
        self._sample, self._ready = sample, ready

    def collect(self) -> Iterator[Metric]:
        yield Gauge("reachsim_ready", "1 while the server's loop is turning.", self._ready)
        if (sample := self._sample) is None:
            return
        bounds = [*(str(ms / 1000) for ms in TICK_BUCKETS_MS), "+Inf"]
        buckets = list(zip(bounds, accumulate(sample["histogram"]), strict=True))
        yield HistogramMetricFamily(
            "reachsim_tick_seconds", "A tick with its snapshots.", buckets, sample["ticks_ms"] / 1000
        )
        yield Gauge("reachsim_tick", "The tick that the game has reached.", sample["tick"])
        phases = {phase: ms / 1000 for phase, ms in sample["phases_ms"].items()}
        yield _each(Counter, "phase_seconds", "Time in each phase of the tick.", "phase", phases)
        yield Counter("reachsim_overruns", "Ticks that took longer than their interval.", sample["overruns"])
        yield Gauge("reachsim_overloaded", "1 while over a fifth of the ticks overrun.", sample["overloaded"])
        yield _each(Gauge, "characters", "Characters in each tier.", "tier", sample["tiers"])
        yield _each(Gauge, "budget", "The budget of each live tier.", "tier", sample["budgets"])
        yield Gauge("reachsim_workers", "Workers that shared the last tick.", sample["workers"])
        yield Counter("reachsim_workers_lost", "Workers lost since this game was opened.", sample["worker_restarts"])
        busy = {str(shard): ms / 1000 for shard, ms in enumerate(sample["workers_ms"])}
        yield _each(Counter, "worker_busy_seconds", "Time that workers spent on each shard.", "shard", busy)
        yield _each(Counter, "limit_hits", "Times that each limit was hit in this game.", "limit", sample["limits"])
        yield _each(Gauge, "clients", "Connected clients.", "role", sample["clients"])
        memory, seconds = ({row["process"]: row[key] for row in sample["processes"]} for key in _USAGE)
        yield _each(Gauge, "memory_bytes", "Resident memory of each process on this host.", "process", memory)
        yield _each(Counter, "cpu_seconds", "CPU time of each process on this host.", "process", seconds)


def _each(kind: type[Counter | Gauge], name: str, about: str, label: str, values: Mapping[str, float]) -> Metric:
    family = kind(f"reachsim_{name}", about, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
