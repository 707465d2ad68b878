// A fact's spread: one node for each time that someone came to believe it, joined to who told them.

import { SERIES } from "../../shared/surface.js";

export class Spread {
  nodes = new Map();
  heard = []; // each person's first node for each value, the earliest first
  held = []; // those that someone in the live tiers still believes
  holders = new Map(); // the same, by person
  values = [];
  version = 0;

  apply(rows, full) {
    if (full) {
      this.nodes.clear();
      this.values = [];
    }
    for (const node of rows) {
      this.nodes.set(node.id, node.parent === node.id ? { ...node, parent: null } : node);
      if (!this.values.includes(node.value)) this.values.push(node.value);
    }
    const inOrder = [...this.nodes.values()].sort((one, other) => one.tick - other.tick);
    const isFirst = (seen, key) => !seen.has(key) && seen.add(key);
    const hearings = new Set();
    this.heard = inOrder.filter(({ npc, value }) => isFirst(hearings, `${npc}=${value}`));
    this.held = inOrder.filter(({ holds }) => holds);
    this.holders = Map.groupBy(this.held, ({ npc }) => npc);
    this.version++;
  }

  /** Nodes from every tier, which fill in the history and leave the live holders as they are. */
  addHistory(rows) {
    this.apply(rows.filter(({ id }) => !this.nodes.has(id)).map((node) => ({ ...node, holds: false })));
  }

  colorOf(value) {
    return SERIES[this.values.indexOf(value) % SERIES.length];
  }

  /** The holder first, and the origin last. */
  chainOf(node) {
    const chain = [];
    for (let hop = node; hop && !chain.includes(hop); hop = this.nodes.get(hop.parent)) chain.push(hop);
    return chain;
  }
}
