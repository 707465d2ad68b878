"""A load test as one HTML file, with no script and nothing to fetch."""

import math
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import pairwise

from ..timing import Figure
from .findings import cpu_percent, memory_mb, processes_of
from .load import Trial

Points = Sequence[tuple[float, float]]

_WIDTH, _HEIGHT, _LEFT, _BELOW = 520, 190, 48, 24
_COLOURS = "#2b6cb0", "#dd6b20", "#2f855a", "#9f46c1", "#b7791f", "#319795"
_STYLE = """
:root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }
body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); gap: 1.5rem 2.5rem }
figure { margin: 0 } figcaption span { margin-left: 1em; font-size: 85%; white-space: nowrap }
table { border-collapse: collapse; width: 100%; align-self: start; font-variant-numeric: tabular-nums }
td, th { padding: .15rem .5rem; border-bottom: 1px solid #8884; text-align: right; white-space: nowrap }
td:first-child, th:first-child { text-align: left; white-space: normal }
text { font-size: 11px; fill: currentColor } .missed { color: #d33; font-weight: 600 }
"""


def report_page(trial: Trial, figures: list[Figure]) -> str:
    moments, missed = [sample.second for sample in trial.samples], sum(not figure.met for figure in figures)
    traffic = [(b.second, (b.received - a.received) / (b.second - a.second) / 1000) for a, b in pairwise(trial.samples)]
    ticks = {"tick": [(at, row["tick_ms"]) for at, row in trial.ticks]}
    costs = [
        (row["process"], f"{row['cpu_percent']:.0f}%", f"{row['memory_mb']:,.0f} MB") for row in processes_of(trial)
    ]
    parts = [
        _plot("Tick, ms", ticks | {"allowed": [(0, 1000 / trial.tps), (moments[-1], 1000 / trial.tps)]}),
        _plot("Input to snapshot, ms", {"each input": trial.delays}, dots=True),
        _plot("CPU, % of a core", _over(moments[1:], cpu_percent(trial))),
        _plot("Memory, MB", _over(moments, memory_mb(trial))),
        _plot("Bandwidth, kB/s", {"to all bots": traffic}),
        _plot("NPCs on tiles", {"Active": [(at, row["tiers"]["active"]) for at, row in trial.ticks]}),
        _table(("Measure", "Figure", "Threshold"), ((one.title, one.shown, one.verdict) for one in figures)),
        _table(("Process", "CPU", "Memory"), costs),
    ]
    verdict = f'<p class="missed">Thresholds missed: {missed}.</p>' if missed else "<p>No threshold was missed.</p>"
    lost = "".join(f"<p>A bot was lost: {escape(why)}</p>" for why in dict.fromkeys(trial.dropped))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f"<title>reachsim load test</title><style>{_STYLE}</style>"
        f"<h1>{trial.bots} bots for {moments[-1]:.0f} seconds</h1>{verdict}{lost}<main>{''.join(parts)}</main></html>"
    )


def _over(moments: list[float], series: dict[str, list[float]]) -> dict[str, Points]:
    return {name: list(zip(moments, values, strict=True)) for name, values in series.items()}


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["<tr>" + "".join(f"<th>{heading}</th>" for heading in headings)]
    for row in rows:
        opening = '<tr class="missed">' if row[-1].endswith("MISSED") else "<tr>"
        lines.append(opening + "".join(f"<td>{escape(cell)}</td>" for cell in row))
    return f"<table>{''.join(lines)}</table>"


def _plot(title: str, series: Mapping[str, Points], *, dots: bool = False) -> str:
    across, up = (
        _marks(max((point[axis] for line in series.values() for point in line), default=0)) for axis in (0, 1)
    )

    def x(second: float) -> str:
        return f"{_LEFT + second / across[-1] * (_WIDTH - _LEFT - 16):.1f}"

    def y(value: float) -> str:
        return f"{(_HEIGHT - _BELOW) - value / up[-1] * (_HEIGHT - _BELOW - 8):.1f}"

    shapes = [f'<text x="{x(mark)}" y="{_HEIGHT - 6}" text-anchor="middle">{mark:g} s</text>' for mark in across]
    for mark in up:
        shapes.append(f'<path d="M{_LEFT} {y(mark)}H{x(across[-1])}" stroke="#8884"/>')
        shapes.append(f'<text x="{_LEFT - 6}" y="{y(mark)}" dy="4" text-anchor="end">{mark:,g}</text>')
    legend = ""
    for number, (name, points) in enumerate(series.items()):
        colour, places = _COLOURS[number % len(_COLOURS)], [f"{x(second)} {y(value)}" for second, value in points]
        path, width = ("".join(f"M{place}h0" for place in places), 3) if dots else ("M" + " ".join(places), 1.2)
        shapes.append(f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>')
        legend += f' <span style="color:{colour}">■ {escape(name)}</span>'
    drawing = f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{title}">{"".join(shapes)}</svg>'
    return f"<figure><figcaption><b>{title}</b>{legend}</figcaption>{drawing}</figure>"


def _marks(most: float) -> list[float]:
    """Round numbers from 0 to at least `most`."""
    most = max(most, 1)
    unit = 10.0 ** math.floor(math.log10(most / 6))
    step = next(unit * size for size in (1, 2, 5, 10) if 6 * unit * size >= most)
    return [step * number for number in range(math.ceil(most / step) + 1)]
