// The stairs, lift or gate underfoot, and where it leads.

import { byId, fill, h } from "../shared/dom.js";
import { t } from "../shared/labels.js";

export class Passage {
  #game;

  constructor(game) {
    this.#game = game;
  }

  /** One floor up or down, or through a gate. */
  take(way) {
    const { passage, z } = this.#game.world.you;
    if (passage === "gate") this.#game.input("cross");
    else if (passage) this.#game.input("climb", { z: z + way });
  }

  update() {
    const { passage, z, floors: [lowest, highest] = [z, z] } = this.#game.world.you;
    const button = (key, text, way) => h("button", { onclick: () => this.take(way) }, h("kbd", key), " ", text);
    const stop = (floor) =>
      h("button.figure", { disabled: floor === z, onclick: () => this.#game.input("climb", { z: floor }) }, `${floor}`);
    const stops = Array.from({ length: passage === "lift" ? highest - lowest + 1 : 0 }, (_, n) => stop(lowest + n));
    byId("passage").hidden = !passage;
    if (!passage) return;
    fill(
      byId("passage"),
      h(
        ".line",
        h("b", t(`passage.${passage}`)),
        passage === "gate" && button("R", t("passage.through"), 0),
        z < highest && button("R", t("passage.up"), 1),
        z > lowest && button("F", t("passage.down"), -1),
      ),
      stops.length > 0 && h(".stops", stops),
    );
  }
}
