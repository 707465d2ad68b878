// Small pieces that several panels use.

import { h } from "../shared/dom.js";
import { capital, label } from "../shared/labels.js";
import { INK } from "../shared/surface.js";

const EXTREME = 10_000; // of mood, liking and trust

export function legendRow({ color, name, figure = "" }) {
  return h("li", h("i.swatch", { style: { "--color": color } }), h("span", name), h("span.figure", figure));
}

export function personLink(inspector, id) {
  return h("button.link", { onclick: () => inspector.choose(id, { reveal: true }) }, inspector.crowd.nameOf(id));
}

/** From the holder back to the origin. */
export function chainList(inspector, hops) {
  const step = ({ npc, source, tick }) =>
    h(
      "li.line.apart",
      h("span", personLink(inspector, npc), " ", h("span.muted", label("hops", source))),
      h("span.muted.figure", inspector.clockAt(tick)),
    );
  return h("ol.chain", hops.map(step));
}

/** What a feature shows: a column for each key of its rows. */
export function panelTable({ title, rows }) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const text = (value) => (value instanceof Object ? Object.values(value).map(text).join(", ") : String(value ?? "–"));
  const head = columns.map((column) => h("th", capital(column.replaceAll("_", " "))));
  const cells = (row) => columns.map((column) => h("td", text(row[column])));
  return h("section.panel", h("h3", title), h("table", [head, ...rows.map(cells)].map((line) => h("tr", line))));
}

/** A bar that grows either way from the middle. */
export function gauge(value) {
  const gap = (part) => `${50 - 50 * Math.sqrt(Math.max(0, part) / EXTREME)}%`;
  const style = { "--left": gap(-value), "--right": gap(value), "--color": value < 0 ? INK.red : INK.teal };
  return h("span.gauge", { title: value, role: "meter", "aria-valuenow": value }, h("i", { style }));
}
