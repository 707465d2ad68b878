// A rumour's curve and its tree, over the same stretch of time.

import { byId, fill } from "../../shared/dom.js";
import { count, t, timeOfDay } from "../../shared/labels.js";
import { disc, FONT, INK, polyline, Surface, tag } from "../../shared/surface.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [34, 8, 8, 18];
const STALE_TICKS = 100; // after which a running clock is worth drawing thousands of branches again for

export class SpreadPlots {
  #inspector;
  #curve;
  #tree;
  #drawn;
  #pointed;
  #chain = [];
  #layout = { version: -1 };
  #points = new Map();

  constructor(inspector, trace) {
    const again = () => inspector.changed((this.#drawn = null));
    const canvas = byId("tree");
    this.#inspector = inspector;
    this.#curve = new Surface(byId("curve"), again);
    this.#tree = new Surface(canvas, again);
    canvas.onclick = (event) => trace(this.#nearest(event));
    const pointAt = (node) => {
      this.#pointed = node;
      again();
    };
    canvas.onpointermove = (event) => pointAt(this.#nearest(event));
    canvas.onpointerleave = () => pointAt(null);
  }

  show(chain) {
    const { spread, tick, transport } = this.#inspector;
    const view = String([spread.version, transport.isPaused ? tick : Math.floor(tick / STALE_TICKS), chain[0]?.id]);
    if (view === this.#drawn || !spread.nodes.size || !this.#tree.width) return;
    this.#drawn = view;
    this.#chain = chain;
    if (this.#layout.version !== spread.version) this.#layout = layOut(spread);
    const { first, longest } = this.#layout;
    const last = Math.max(tick, first + 10 * this.#inspector.welcome.ticks_per_minute);
    const xOf = (when) => LEFT + ((Math.max(first, when) - first) / (last - first)) * (this.#tree.width - LEFT - RIGHT);
    fill(byId("depth"), t("rumour.depth", { hops: longest }));
    this.#drawCurve(this.#axis(this.#curve, first, last), xOf);
    this.#drawTree(this.#axis(this.#tree, first, last), xOf);
  }

  #axis(surface, first, last) {
    const pen = surface.blank();
    const clock = (when) => this.#inspector.clockAt(when);
    Object.assign(pen, { font: `10px ${FONT}`, textBaseline: "bottom", fillStyle: INK.line });
    pen.fillRect(LEFT, surface.height - BOTTOM + 2, surface.width - LEFT - RIGHT, 1);
    pen.fillStyle = INK.muted;
    const middle = timeOfDay(this.#inspector.minuteAt((first + last) / 2));
    for (const [text, align, share] of [
      [clock(first), "left", 0],
      [middle, "center", 0.5],
      [clock(last), "right", 1],
    ]) {
      pen.textAlign = align;
      pen.fillText(text, LEFT + share * (surface.width - LEFT - RIGHT), surface.height);
    }
    return pen;
  }

  #drawCurve(pen, xOf) {
    const { spread, tick } = this.#inspector;
    const believers = Map.groupBy(spread.heard, ({ value }) => value);
    const most = Math.max(4, ...[...believers.values()].map((nodes) => nodes.length));
    const yOf = (many) => TOP + (1 - many / most) * (this.#curve.height - TOP - BOTTOM + 2);
    Object.assign(pen, { textAlign: "right", textBaseline: "middle", lineWidth: 1.8, lineJoin: "round" });
    for (const many of [0, most]) pen.fillText(count(many), LEFT - 6, yOf(many));
    for (const [value, nodes] of believers) {
      pen.beginPath();
      polyline(
        pen,
        nodes.flatMap((node, before) => [before, before + 1].map((many) => [xOf(node.tick), yOf(many)])),
      );
      pen.lineTo(xOf(tick), yOf(nodes.length));
      pen.strokeStyle = spread.colorOf(value);
      pen.stroke();
      pen.lineTo(xOf(tick), yOf(0));
      pen.fillStyle = `${spread.colorOf(value)}24`;
      pen.fill();
    }
  }

  #drawTree(pen, xOf) {
    const { spread, crowd } = this.#inspector;
    const { lanes, count: many } = this.#layout;
    const yOf = (lane) => TOP + ((lane + 0.5) / many) * (this.#tree.height - TOP - BOTTOM);
    const radius = many < 40 ? 3 : many < 200 ? 1.8 : 1;
    this.#points = new Map([...lanes].map(([node, lane]) => [node, [xOf(node.tick), yOf(lane)]]));
    const draw = (nodes, color, { opacity, width, size }) => {
      Object.assign(pen, { strokeStyle: color, fillStyle: color, lineWidth: width, globalAlpha: opacity });
      pen.beginPath();
      for (const node of nodes) {
        const [from, to] = [this.#points.get(spread.nodes.get(node.parent)), this.#points.get(node)];
        if (!from) continue;
        pen.moveTo(...from);
        pen.bezierCurveTo((from[0] + to[0]) / 2, from[1], (from[0] + to[0]) / 2, to[1], ...to);
      }
      pen.stroke();
      pen.globalAlpha = 1;
      pen.beginPath();
      for (const node of nodes) disc(pen, ...this.#points.get(node), size);
      pen.fill();
    };
    for (const [value, nodes] of Map.groupBy(lanes.keys(), (node) => node.value)) {
      draw(nodes, spread.colorOf(value), { opacity: 0.45, width: many < 200 ? 1 : 0.6, size: radius });
    }
    draw(
      this.#chain.filter((node) => lanes.has(node)),
      INK.text,
      { opacity: 1, width: 1.8, size: 3.2 },
    );
    const [x, y] = this.#points.get(this.#pointed) ?? [];
    if (x)
      tag(
        pen,
        crowd.nameOf(this.#pointed.npc),
        Math.min(Math.max(x, 60), this.#tree.width - 60),
        y < 30 ? y + 26 : y - 6,
      );
  }

  #nearest({ offsetX, offsetY }) {
    const apart = ([, [x, y]]) => Math.hypot(x - offsetX, y - offsetY);
    return [...this.#points].reduce((best, entry) => (apart(entry) < apart(best) ? entry : best))[0];
  }
}

/** Each who told nobody gets a lane, and a teller stands amid those whom they told. */
function layOut({ nodes, version }) {
  const told = Map.groupBy(nodes.values(), ({ parent }) => (nodes.has(parent) ? parent : null));
  const layout = { version, lanes: new Map(), count: 0, longest: 0, first: Infinity };
  const place = (node, depth) => {
    const below = (told.get(node.id) ?? []).map((hearer) => place(hearer, depth + 1));
    layout.lanes.set(node, below.length ? (below[0] + below.at(-1)) / 2 : layout.count++);
    layout.longest = Math.max(layout.longest, depth);
    layout.first = Math.min(layout.first, Math.max(0, node.tick));
    return layout.lanes.get(node);
  };
  for (const root of told.get(null) ?? []) place(root, 1);
  return layout;
}
