// What the game's features show of the world as a whole.

import { byId, fill, h } from "../shared/dom.js";
import { t } from "../shared/labels.js";
import { panelTable } from "./parts.js";

const REFRESH_MS = 500;

export class WorldPanel {
  #inspector;
  #shownTick = null;
  #isAsking = false;
  #panels = null;

  constructor(inspector) {
    this.#inspector = inspector;
  }

  /** After a load, the same tick may be of another game. */
  forget() {
    this.#shownTick = null;
  }

  async show() {
    const inspector = this.#inspector;
    if (byId("world").hidden) return;
    const tables = this.#panels?.map((one) => panelTable(inspector, one));
    fill(byId("world"), tables, tables?.length === 0 && h("p.empty", t("world.nothing")));
    if (this.#isAsking || this.#shownTick === inspector.tick) return;
    this.#isAsking = true;
    this.#shownTick = inspector.tick;
    try {
      this.#panels = (await inspector.query("panels")).filter(({ rows }) => rows.length);
      inspector.changed();
    } finally {
      setTimeout(() => {
        this.#isAsking = false;
        this.show();
      }, REFRESH_MS);
    }
  }
}
