// Three live charts, each of the last minute in which the world moved, and the limits that have been hit.

import { byId, fill } from "../shared/dom.js";
import { capital, count, label, t } from "../shared/labels.js";
import { FONT, INK, polyline, SERIES, Surface } from "../shared/surface.js";
import { legendRow } from "./parts.js";

const SAMPLES = 60;
const AVERAGED = 6; // for the figures, which would otherwise flicker
const PHASES = {
  resolve: INK.amber,
  retier: INK.pink,
  dispatch: INK.blue,
  merge: INK.teal,
  record: INK.violet,
  snapshots: INK.green,
  feeds: INK.red,
  requests: INK.muted,
};
const TIERS = { active: INK.amber, background: INK.blue, saved: INK.violet };
const POLICIES = { refuse: INK.red, carry_over: INK.amber, keep_best: INK.muted }; // the gravest first

export class Vitals {
  #samples = [];
  #charts = Object.fromEntries(["phases", "tiers", "workers"].map((id) => [id, new Chart(id)]));

  add(sample, full) {
    if (full) this.#samples = [];
    if (!sample.ticks && this.#samples.length) return;
    const samples = (this.#samples = [...this.#samples.filter(({ ticks }) => ticks), sample].slice(-SAMPLES));
    const mean = (values) => values.slice(-AVERAGED).reduce((sum, value, _, all) => sum + value / all.length, 0);
    const times = (name, color, pick) => {
      const values = samples.map((one) => pick(one) ?? 0);
      return { name, color, values, mean: mean(values), figure: mean(values).toFixed(1) };
    };
    const phases = Object.entries(PHASES).map(([key, color]) =>
      times(label("tick_phases", key), color, ({ phases_ms }) => phases_ms[key]),
    );
    const tiers = Object.entries(TIERS).map(([key, color]) => ({
      name: label("tiers", key),
      color,
      values: samples.map((one) => one.tiers[key]),
      figure: count(sample.tiers[key]),
    }));
    const workers = sample.workers_ms.map((_, shard) =>
      times(t("vitals.worker", { number: shard + 1 }), SERIES[shard % SERIES.length], (one) => one.workers_ms[shard]),
    );
    const { over_budget } = sample.tiers;
    this.#charts.phases.show(phases, "stacked", phases.reduce((sum, phase) => sum + phase.mean, 0).toFixed(1));
    this.#charts.tiers.show(tiers, "apart", over_budget > 0 && t("vitals.over_budget", { count: over_budget }));
    this.#charts.workers.show(workers, "together", t("vitals.restarts", { count: sample.worker_restarts }));
    showLimits(sample.limits);
  }
}

function showLimits(limits) {
  const rows = Object.entries(POLICIES).flatMap(([policy, color]) =>
    limits
      .filter((limit) => limit.policy === policy)
      .map(({ name, hits, about }) => {
        const row = legendRow({ color, name, figure: count(hits) });
        row.title = `${capital(about)}. ${label("policies", policy)}.`;
        return row;
      }),
  );
  fill(byId("limits").querySelector(".legend"), rows);
  fill(byId("limits").querySelector("h3 + span"), !rows.length && t("vitals.no_limits"));
}

class Chart {
  #section;
  #surface;
  #style;
  #series = [];

  constructor(id) {
    this.#section = byId(id);
    this.#surface = new Surface(this.#section.querySelector("canvas"), () => this.#draw());
  }

  /** Series are `stacked`, `together` on one scale, or `apart`, each in a band with a scale of its own. */
  show(series, style, note) {
    this.#series = series;
    this.#style = style;
    fill(this.#section.querySelector(".legend"), series.map(legendRow));
    fill(this.#section.querySelector("h3 + span"), note);
    this.#draw();
  }

  #draw() {
    const [pen, { width, height }, style] = [this.#surface.blank(), this.#surface, this.#style];
    let below = [];
    const lines = this.#series.map(({ values }) =>
      style === "stacked" ? (below = values.map((value, at) => value + (below[at] ?? 0))) : values,
    );
    const top = ceiling(lines);
    Object.assign(pen, { font: `10px ${FONT}`, textBaseline: "top", lineWidth: 1.4, lineJoin: "round" });
    for (const [index, values] of [...lines.entries()].reverse()) {
      const [band, room] = style === "apart" ? [index + 1, height / lines.length] : [1, height];
      const scale = style === "apart" ? 1.25 * Math.max(1, ...values) : top;
      const xOf = (at) => width * (1 - (values.length - 1 - at) / (SAMPLES - 1));
      pen.fillStyle = INK.line;
      pen.fillRect(0, band * room - 1, width, 1);
      pen.beginPath();
      polyline(
        pen,
        values.map((value, at) => [xOf(at), band * room - 1 - (value / scale) * (room - 2)]),
      );
      pen.strokeStyle = this.#series[index].color;
      if (style !== "stacked") pen.stroke();
      pen.lineTo(width, band * room - 1);
      pen.lineTo(xOf(0), band * room - 1);
      pen.fillStyle = this.#series[index].color + (style === "stacked" ? "" : "1a");
      pen.fill();
    }
    if (style === "apart" || !lines.length) return;
    pen.fillStyle = INK.line;
    pen.fillRect(0, 0, width, 1);
    pen.fillStyle = INK.muted;
    pen.fillText(top, 0, 3);
  }
}

/** A round number above nearly all of the values, so that one slow tick does not flatten the rest. */
function ceiling(lines) {
  const peaks = (lines[0] ?? []).map((_, at) => Math.max(...lines.map((values) => values[at])));
  const high = 1.1 * (peaks.sort((one, other) => one - other)[Math.floor(0.95 * (peaks.length - 1))] || 1);
  const unit = 10 ** Math.floor(Math.log10(high));
  return Number((unit * [1, 1.5, 2, 3, 5, 7, 10].find((step) => step * unit >= high)).toPrecision(2));
}
