// Whom someone knows: a graph with their family nearest, and a table of how they feel.

import { h } from "../../shared/dom.js";
import { label, t } from "../../shared/labels.js";
import { INK, TURN } from "../../shared/surface.js";
import { gauge, personLink } from "../parts.js";

const SLIGHT_TIES = new Set([undefined, "none", "acquaintance"]);
const DISTANT_TIES = new Set([...SLIGHT_TIES, "rival", "colleague", "friend", "lover"]);
const CENTRE = { x: 50, y: 50 }; // in percent of a square
const [INNER, OUTER] = [23, 41];

export function bondGraph(inspector, bonds) {
  const { family = [], others = [] } = Object.groupBy(bonds, ({ tie }) =>
    DISTANT_TIES.has(tie) ? "others" : "family",
  );
  const ring = (some, radius, offset) =>
    some.map((bond, at) => {
      const angle = (TURN * (at + offset)) / some.length;
      return { ...bond, x: CENTRE.x + radius * Math.sin(angle), y: CENTRE.y - radius * Math.cos(angle) };
    });
  const nodes = [...ring(family, INNER, 0.5), ...ring(others, OUTER, 0)];
  const pairs = nodes.flatMap((one, at) => nodes.slice(0, at).map((other) => [one, other]));
  const acquainted = pairs.filter(([one, other]) => one.knows?.includes(other.entity_id));
  const node = ({ x, y, entity_id, tie, knows }) =>
    h(
      DISTANT_TIES.has(tie) ? ".node" : ".node.family",
      { style: { left: `${x}%`, top: `${y}%` } },
      who(inspector, { entity_id, knows }),
      !SLIGHT_TIES.has(tie) && h("span.muted", label("ties", tie)),
    );
  return h(
    ".graph",
    acquainted.map(([one, other]) => edge(one, other, INK.line, 1)),
    nodes.map((one) => edge(CENTRE, one, one.affinity < 0 ? INK.red : INK.teal, 1 + Math.abs(one.affinity) / 3000)),
    nodes.map(node),
    h("i.centre"),
  );
}

export function bondTable(inspector, bonds) {
  const badges = ({ regard, fear }) => [
    regard !== "ordinary" && label("regards", regard),
    fear > 0 && t("person.afraid"),
  ];
  const row = (bond) =>
    h(
      "tr",
      h(
        "td",
        who(inspector, bond),
        badges(bond).map((text) => text && [" ", h("span.badge.contradicted", text)]),
      ),
      h("td", gauge(bond.affinity)),
      h("td", gauge(bond.trust)),
      h("td.figure", bond.talks),
    );
  const head = ["affinity", "trust", "talks"].map((key) => h("th", t(`person.${key}`)));
  return h("table", h("tr", h("th"), head), bonds.toSorted((one, other) => other.affinity - one.affinity).map(row));
}

const who = (inspector, { entity_id, knows }) =>
  knows ? personLink(inspector, entity_id) : h("span.muted", t("person.ungenerated"));

function edge(from, to, color, pixels) {
  const [east, south] = [to.x - from.x, to.y - from.y];
  const style = { left: `${from.x}%`, top: `${from.y}%`, width: `${Math.hypot(east, south)}%`, height: `${pixels}px` };
  return h("i.edge", { style: { ...style, rotate: `${Math.atan2(south, east)}rad`, background: color } });
}
