// Every component of the chosen person, kept current while it is unfolded.

import { byId, fill, h } from "../../shared/dom.js";

export class Components {
  #inspector;

  constructor(inspector) {
    this.#inspector = inspector;
    byId("raw").ontoggle = () => this.refresh();
  }

  async refresh() {
    const { chosen } = this.#inspector;
    if (!byId("raw").open) return fill(byId("components"));
    const rows = await this.#inspector.query("character", { target: chosen });
    if (chosen !== this.#inspector.chosen) return;
    fill(
      byId("components"),
      rows.map(({ component, row }) => [h("dt", component), h("dd", cells(row))]),
    );
  }
}

const cell = (value) => (value?.constructor === Object ? `(${Object.values(value).join(", ")})` : (value ?? "–"));

function cells(row) {
  return Object.entries(row)
    .map(([column, value]) => `${column} ${cell(value)}`)
    .join(", ");
}
