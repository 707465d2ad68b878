// Small pieces that several panels use.

import { h } from "../shared/dom.js";
import { capital, label, t } from "../shared/labels.js";
import { INK } from "../shared/surface.js";

const TICK = /(^|[ _])tick$|^until$/;
const PEOPLE = new Set(["person", "actor", "target", "other", "npc", "foe"]);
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
export function panelTable(inspector, { title, rows }) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const text = (value) => (value instanceof Object ? Object.values(value).map(text).join(", ") : String(value ?? "–"));
  const head = columns.map((column) =>
    h("th", capital(column.replaceAll("_", " ").replace(TICK, "") || t("world.when"))),
  );
  const cells = (row) => columns.map((column) => h("td", named(inspector, column, row[column]) ?? text(row[column])));
  return h(
    "section.panel",
    h("h3", title),
    h(
      "table",
      [head, ...rows.map(cells)].map((line) => h("tr", line)),
    ),
  );
}

/** By the name of its column, an id is shown as a place or a person, and a tick as a time. */
function named(inspector, column, value) {
  if (typeof value !== "number") return null;
  if (TICK.test(column)) return h("span.figure", inspector.clockAt(value));
  if (value > 0 && column === "place") return inspector.atlas.placeName(value);
  return value > 0 && PEOPLE.has(column) ? personLink(inspector, value) : null;
}

/** A bar that grows either way from the middle. */
export function gauge(value) {
  const gap = (part) => `${50 - 50 * Math.sqrt(Math.max(0, part) / EXTREME)}%`;
  const style = { "--left": gap(-value), "--right": gap(value), "--color": value < 0 ? INK.red : INK.teal };
  return h("span.gauge", { title: value, role: "meter", "aria-valuenow": value }, h("i", { style }));
}
