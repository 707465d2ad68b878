// The pause menu: saving, waiting, leaving and the volumes.

import { byId, fill, h } from "../../shared/dom.js";
import { label, t } from "../../shared/labels.js";
import { toast } from "../../shared/toast.js";
import { BUSES } from "../sound/mixer.js";

const FOR_THE_HOST = ["quicksave", "quickload", "save"];

export class Pause {
  #game;
  #isWaiting = false;

  constructor(game) {
    this.#game = game;
    byId("open-pause").onclick = byId("resume").onclick = () => this.toggle();
    byId("quicksave").onclick = () => this.quicksave();
    byId("quickload").onclick = () => this.quickload();
    byId("save").onclick = () => this.#save(false);
    byId("wait").onclick = () => this.#wait();
    byId("leave").onclick = () => game.leave();
    const slider = (bus) => ({
      type: "range",
      min: 0,
      max: 1,
      step: 0.05,
      value: game.sound.volumes[bus],
      oninput: ({ target }) => game.sound.setVolume(bus, target.valueAsNumber),
    });
    fill(
      byId("volumes"),
      BUSES.map((bus) => h("label", h("span", label("buses", bus)), h("input", slider(bus)))),
    );
  }

  get isOpen() {
    return !byId("pause").hidden;
  }

  toggle() {
    byId("pause").hidden = this.isOpen;
    if (this.isOpen) byId("resume").focus();
    this.#game.sound.play("panel");
    this.#game.wishForSpeed();
  }

  close() {
    if (this.isOpen) this.toggle();
  }

  update({ skip_votes: votes }) {
    const { world, welcome } = this.#game;
    const agree = !this.#isWaiting && h("button", { onclick: () => this.#wait() }, t("pause.agree"));
    fill(byId("votes"), votes && [t("pause.votes", { votes: votes[0], needed: votes[1] }), " ", agree]);
    fill(byId("pause-title"), t(world.speed === "paused" ? "pause.title" : "pause.open"));
    for (const id of FOR_THE_HOST) byId(id).hidden = !welcome.single_player;
  }

  quicksave() {
    return this.#save(true);
  }

  async quickload() {
    if (!this.#isHost()) return;
    try {
      await this.#game.link.request("load");
      toast(t("pause.loaded"), "good");
    } catch (refusal) {
      if (refusal.code !== "not_found") throw refusal;
      toast(t("pause.no_quicksave"), "bad");
    }
  }

  async #save(quick) {
    if (!this.#isHost()) return;
    const [{ save }] = await this.#game.link.request("save", { quick });
    toast(quick ? t("pause.quicksaved") : t("pause.saved", { save }), "good");
  }

  async #wait() {
    this.close();
    this.#game.targeting.letGo();
    this.#isWaiting = true;
    const [{ ended }] = await this.#game.link.request("skip", { minutes: 60 }).finally(() => (this.#isWaiting = false));
    if (ended === "interrupted") toast(t("pause.interrupted"));
  }

  #isHost() {
    if (!this.#game.welcome.single_player) toast(t("pause.shared"), "bad");
    return this.#game.welcome.single_player;
  }
}
