// Pause, step and fast-forward. Each speed is held only while this page is open, so closing it strands no game.

import { byId, fill, h, isTyping } from "../shared/dom.js";
import { count, label, t } from "../shared/labels.js";

export class Transport {
  #inspector;
  #speed = "paused";
  #held = null; // the speed that this page is holding

  constructor(inspector) {
    this.#inspector = inspector;
    byId("run").onclick = () => this.#toggle();
    byId("step").onclick = () => this.#step();
    for (const button of byId("skips").children) {
      button.onclick = () => {
        this.#speed = "skipping";
        inspector.link.request("skip", { minutes: Number(button.value) });
      };
    }
    addEventListener("keydown", (event) => {
      if (byId("inspector").hidden || isTyping(event) || event.ctrlKey || event.metaKey) return;
      if (event.key === ".") this.#step();
      if (event.key === "p") this.#toggle();
    });
  }

  get isPaused() {
    return this.#speed === "paused";
  }

  apply({ sim_speed, skipping }) {
    this.#speed = skipping ? "skipping" : sim_speed;
    if (sim_speed !== this.#held) this.#held = null; // a player has ended it
  }

  /** A hold ends with its connection, so a new one takes it up again. */
  resume() {
    if (this.#held) this.#ask(this.#held, true);
  }

  show() {
    const { tick } = this.#inspector;
    fill(
      byId("moment"),
      h("b", this.#inspector.clockAt(tick)),
      h("span.muted", t("transport.tick", { tick: count(tick) })),
    );
    fill(byId("run"), t(this.isPaused ? "transport.run" : "transport.pause"));
    fill(byId("speed"), label("speeds", this.#speed));
    byId("run").classList.toggle("primary", this.isPaused);
  }

  async #toggle() {
    if (!this.isPaused) return this.#ask("paused", true);
    await this.#ask("normal", false);
    if (this.isPaused) await this.#ask("normal", true); // nobody is playing, or they have paused too
  }

  async #step() {
    await this.#ask("paused", true);
    await this.#inspector.link.request("skip", { ticks: 1 });
  }

  async #ask(speed, hold) {
    this.#held = hold ? speed : null;
    [{ sim_speed: this.#speed }] = await this.#inspector.link.request("speed", { speed, hold });
    this.#inspector.changed();
  }
}
