// One sitting: hands each snapshot to the parts of the page, and their wishes to the server.

import { byId } from "../shared/dom.js";
import { t, worded } from "../shared/labels.js";
import { Link, Refusal } from "../shared/link.js";
import { toast } from "../shared/toast.js";
import { Actions } from "./actions.js";
import { Scene } from "./canvas/scene.js";
import { Controls } from "./controls.js";
import { Fights } from "./fights.js";
import { Hints } from "./hints.js";
import { showHud } from "./hud.js";
import { Kit } from "./kit.js";
import { Lines } from "./lines.js";
import { Pause } from "./menus/pause.js";
import { seats } from "./menus/seats.js";
import { Journal } from "./notebook/journal.js";
import { Passage } from "./passage.js";
import { Soundscape } from "./sound/soundscape.js";
import { Targeting } from "./targeting.js";
import { Waking } from "./waking.js";
import { World } from "./world.js";

const SELF_EVIDENT = new Set(["solid", "blocked", "loaded"]);

export class Game {
  #ended;
  #hello;
  #wish;
  #isNew = false;
  link = null;
  welcome = null;
  world = new World();

  constructor(ended) {
    this.#ended = ended;
    this.sound = new Soundscape(this.world);
    this.scene = new Scene(this);
    this.lines = new Lines(this);
    this.fights = new Fights(this);
    this.hints = new Hints(this);
    this.waking = new Waking(this);
    this.targeting = new Targeting(this);
    this.actions = new Actions(this);
    this.kit = new Kit(this);
    this.passage = new Passage(this);
    this.journal = new Journal(this);
    this.pause = new Pause(this);
    this.controls = new Controls(this);
  }

  get isPlaying() {
    return !byId("game").hidden;
  }

  enter(hello) {
    this.#hello = hello;
    this.#isNew = "character" in hello;
    this.#forgetTheScene();
    this.link = new Link(hello, { hear: (message) => this.#hear(message), end: (refusal) => this.leave(refusal) });
  }

  leave(refusal) {
    this.link.close();
    for (const part of [this.pause, this.journal, this.actions]) part.close();
    this.sound.hush();
    seats.leave();
    byId("game").hidden = true;
    this.#ended(refusal, this.#hello);
  }

  input(action, fields) {
    this.waking.end();
    if (action === "climb" || action === "cross") this.targeting.letGo();
    return this.link.send("input", { action, ...fields });
  }

  /** Time slows while the player reads or chooses, and stops at the menu. The server has the last word. */
  wishForSpeed() {
    const speed = this.pause.isOpen ? "paused" : this.journal.isOpen || this.actions.isChoosing ? "overlay" : "normal";
    if (speed !== this.#wish) this.link.send("speed", { speed: (this.#wish = speed) });
  }

  #forgetTheScene() {
    this.lines.clear();
    this.fights.forget();
    this.waking.forget();
    this.journal.markRead();
  }

  #hear(message) {
    if (message.type === "snapshot") {
      this.#show(message);
    } else if (message.type === "welcome") {
      this.welcome = message;
      this.#wish = "normal";
      this.lines.forgetUnanswered();
      this.wishForSpeed();
    } else if (message.type === "voiced") {
      this.lines.voiced(message);
    } else if (message.type === "refused") {
      this.controls.refused(message);
      this.lines.refused(message.seq);
      if (!SELF_EVIDENT.has(message.code)) toast(new Refusal(message).message, "bad");
    } else if (message.type === "error" && message.code !== "not_allowed") {
      this.lines.refused(message.seq);
      toast(message.message, "bad");
    }
  }

  #show(snapshot) {
    const before = this.world.you;
    if (snapshot.tick < this.world.tick) this.#forgetTheScene();
    const news = this.world.apply(snapshot);
    if (snapshot.full) {
      this.targeting.letGo();
      seats.take({ ...this.#hello, token: this.welcome.token }, snapshot.you.name);
      document.title = this.welcome.title || t("menu.untitled");
      byId("game").hidden = false;
    }
    if (this.#isNew) this.waking.begin();
    this.#isNew = false;
    for (const claim of news) toast(t("journal.learned", { claim: worded(claim) }), "good");
    this.scene.update(snapshot);
    this.sound.update(snapshot, before, news);
    this.lines.update(snapshot);
    this.fights.update(snapshot);
    this.waking.update();
    this.targeting.update(this.actions.isChoosing);
    this.actions.update();
    this.journal.update(news);
    this.hints.update();
    this.kit.update(snapshot);
    this.passage.update();
    this.controls.update();
    this.pause.update(snapshot);
    showHud(this.world);
  }
}
