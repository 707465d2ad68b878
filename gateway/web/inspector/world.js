// What the game's features show of the world as a whole.

import { byId, fill, h } from "../shared/dom.js";
import { t } from "../shared/labels.js";
import { panelTable } from "./parts.js";

const REFRESH_MS = 500;

export class WorldPanel {
  #inspector;
  #shownTick = null;
  #isAsking = false;

  constructor(inspector) {
    this.#inspector = inspector;
  }

  /** After a load, the same tick may be of another game. */
  forget() {
    this.#shownTick = null;
  }

  async show() {
    const inspector = this.#inspector;
    if (byId("world").hidden || this.#isAsking || this.#shownTick === inspector.tick) return;
    this.#isAsking = true;
    this.#shownTick = inspector.tick;
    try {
      const panels = (await inspector.query("panels")).filter(({ rows }) => rows.length);
      fill(byId("world"), panels.length ? panels.map(panelTable) : h("p.empty", t("world.nothing")));
    } finally {
      setTimeout(() => {
        this.#isAsking = false;
        this.show();
      }, REFRESH_MS);
    }
  }
}
