// Everyone in the live tiers and where to draw them, and a name for any id.

import { t } from "../shared/labels.js";
import { clamp, noise } from "../shared/surface.js";
import { REGION_SIZE } from "./map/atlas.js";

const PENDING = "…";
const NAMES_AT_ONCE = 200;

export class Crowd {
  #inspector;
  #names = new Map();
  #unnamed = new Set();
  people = new Map();

  constructor(inspector) {
    this.#inspector = inspector;
  }

  apply(rows, full) {
    if (full) for (const known of [this.people, this.#names]) known.clear();
    for (const row of rows) {
      if (row.gone) this.people.delete(row.entity_id);
      else this.people.set(row.entity_id, Object.assign(this.people.get(row.entity_id) ?? {}, { journey: null }, row));
    }
  }

  /** Dots stand in until the name has come. */
  nameOf(id) {
    const name = this.people.has(id) ? (this.people.get(id).name ?? String(id)) : this.#names.get(id);
    if (name) return name === String(id) ? t("person.unnamed", { id }) : name;
    if (!this.#unnamed.size) queueMicrotask(() => this.#fetchNames());
    this.#unnamed.add(id);
    return PENDING;
  }

  /** In Background there are no tiles: a journey is a straight line, and those at a place are scattered over it. */
  spotOf({ entity_id, tier, at: [x, y], place, journey }) {
    if (journey) {
      const [east, south, departed, arrives] = journey;
      const done = clamp((this.#inspector.tick - departed) / Math.max(1, arrives - departed), 0, 1);
      return [x + (east - x) * done + 0.5, y + (south - y) * done + 0.5];
    }
    const area = tier === "background" && place % REGION_SIZE && this.#inspector.atlas.place(place);
    if (!area) return [x + 0.5, y + 0.5];
    const within = (size, roll) => size / 2 + (roll - 0.5) * Math.max(1, size - 3);
    return [area.x + within(area.width, noise(entity_id)), area.y + within(area.height, noise(~entity_id))];
  }

  async #fetchNames() {
    const targets = [...this.#unnamed].slice(0, NAMES_AT_ONCE);
    this.#unnamed.clear();
    for (const id of targets) this.#names.set(id, PENDING);
    for (const { entity_id, name } of await this.#inspector.query("names", { targets }))
      this.#names.set(entity_id, name);
    this.#inspector.changed();
  }
}
