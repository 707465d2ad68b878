// A fact's spread: one node for each time that someone came to believe it, joined to who told them.

import { SERIES } from "../shared/surface.js";

export class Spread {
  nodes = new Map();
  held = []; // the nodes that are still believed, the earliest first
  holders = new Map(); // from a person's id to the node of what they learned last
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
    this.held = [...this.nodes.values()].filter(({ holds }) => holds).sort((one, other) => one.tick - other.tick);
    this.holders = new Map(this.held.map((node) => [node.npc, node]));
    this.version++;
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
