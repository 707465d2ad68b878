// A new character's first moment at home: the insert switches on, and they look round the room.

import { byId, fill, h } from "../shared/dom.js";
import { count, t, timeOfDay, worded } from "../shared/labels.js";
import { nameOfPlace } from "./words.js";
import { DIRECTIONS } from "./world.js";

const TURN_TICKS = 3;
const LEAD_DELAY_MS = 3500; // after the insert has spoken

export class Waking {
  #game;
  #turns = [];
  #thought;

  constructor(game) {
    this.#game = game;
    byId("waking").onanimationend = ({ target }) => target === byId("waking") && target.replaceChildren();
  }

  begin() {
    const { world, lines } = this.#game;
    if (!world.isAtHome) return;
    const { name, zone, means, facing } = world.you;
    const slots = { name, home: nameOfPlace(world, zone), means: count(means) };
    const [lead] = world.knowledge.values();
    if (lead)
      this.#thought = setTimeout(
        () => lines.show({ kind: "monologue" }, t("waking.lead", { claim: worded(lead) })),
        LEAD_DELAY_MS,
      );
    this.#turns = [2, 4, 6, 8].map((eighths) => DIRECTIONS[(DIRECTIONS.indexOf(facing) + eighths) % 8]);
    fill(
      byId("waking"),
      h("p.time.figure", timeOfDay(world.clock.minute)),
      ["online", "home"].map((key) => h("p", t(`waking.${key}`, slots))),
    );
  }

  update() {
    const { link, world } = this.#game;
    if (!this.#turns.length || world.tick % TURN_TICKS || world.speed === "paused") return;
    link.send("input", { action: "face", direction: this.#turns.shift() });
  }

  forget() {
    clearTimeout(this.#thought);
    this.end();
  }

  /** The player has taken over. */
  end() {
    this.#turns = [];
  }
}
