// What is being looked at, and the feeds that keep it current.

import { byId } from "../shared/dom.js";
import { t, timeOfDay } from "../shared/labels.js";
import { Link } from "../shared/link.js";
import { Columns } from "./columns.js";
import { Crowd } from "./crowd.js";
import { HappeningsPanel } from "./happenings.js";
import { HistoryPanel } from "./history.js";
import { Atlas } from "./map/atlas.js";
import { Colouring } from "./map/colouring.js";
import { MapView } from "./map/map.js";
import { PersonPanel } from "./person/person.js";
import { Planting } from "./person/planting.js";
import { RumourPanel } from "./rumour/rumour.js";
import { Spread } from "./rumour/spread.js";
import { Search } from "./search.js";
import { Transport } from "./transport.js";
import { Vitals } from "./vitals.js";
import { WorldPanel } from "./world.js";

export class Inspector {
  #ended;
  #isStale = false;
  link = null;
  status = null;
  tick = 0;
  facts = [];
  chosen = null; // a person's id
  fact = null;

  constructor(ended) {
    this.#ended = ended;
    this.atlas = new Atlas(this);
    this.crowd = new Crowd(this);
    this.columns = new Columns(this);
    this.happenings = new HappeningsPanel(this);
    this.spread = new Spread();
    this.map = new MapView(this);
    this.colouring = new Colouring(this);
    this.search = new Search(this);
    this.person = new PersonPanel(this);
    this.planting = new Planting(this);
    this.rumour = new RumourPanel(this);
    this.history = new HistoryPanel(this);
    this.world = new WorldPanel(this);
    this.transport = new Transport(this);
    this.vitals = new Vitals();
    for (const tab of byId("tabs").children) tab.onclick = () => this.showTab(tab.value);
    this.showTab("person");
  }

  connect(token) {
    const end = (refusal) => {
      byId("inspector").hidden = true;
      this.#ended(refusal);
    };
    this.link?.close();
    this.link = new Link({ role: "operator", token }, { hear: (message) => this.#hear(message), end });
  }

  query(what, fields) {
    return this.link.request("query", { what, ...fields });
  }

  choose(id, { reveal = false, tab = "person" } = {}) {
    if (id !== this.chosen) {
      this.chosen = id;
      this.person.clear();
      this.#subscribe();
    }
    if (reveal) this.map.reveal(id);
    this.showTab(tab);
  }

  follow(fact) {
    if (fact !== this.fact) {
      this.fact = fact;
      this.spread.apply([], true);
      this.rumour.forgetTheFrozen();
      this.#subscribe();
    }
    this.colouring.choose(fact ? "fact" : "tier");
  }

  showTab(name) {
    for (const tab of byId("tabs").children) {
      tab.ariaSelected = tab.value === name;
      byId(tab.value).hidden = tab.value !== name;
    }
    if (name === "rumour" || name === "history") this.person.stopBelieving();
    if (name === "rumour" && this.status) this.listFacts();
    this.changed();
  }

  async listFacts() {
    this.facts = await this.query("facts");
    this.planting.show();
    this.changed();
  }

  /** Everything is shown again on the next frame, however many things changed. */
  changed() {
    if (this.#isStale || !this.status) return;
    this.#isStale = true;
    requestAnimationFrame(() => {
      this.#isStale = false;
      const panels = [this.person, this.rumour, this.happenings, this.history, this.world];
      for (const part of [this.colouring, this.search, this.map, ...panels, this.transport]) part.show();
    });
  }

  minuteAt(tick) {
    return this.status.start_minute + Math.floor(Math.max(0, tick) / this.welcome.ticks_per_minute);
  }

  clockAt(tick) {
    const minute = this.minuteAt(tick);
    return t("time.moment", { day: 1 + Math.floor(minute / 1440), time: timeOfDay(minute) });
  }

  #subscribe() {
    const topics = ["vitals", "crowd", "happenings", this.chosen && "mind", this.fact && "spread"].filter(Boolean);
    return this.link.request("subscribe", { topics, target: this.chosen, fact: this.fact });
  }

  #hear(message) {
    if (message.type === "welcome") {
      this.welcome = message;
      this.transport.resume();
      this.#subscribe().catch(() => this.follow(null)); // this game may have no such fact
    }
    if (message.type !== "event") return;
    const { topic, rows, full, tick, subject } = message;
    this.tick = tick;
    if (topic === "crowd") this.crowd.apply(rows, full);
    if (topic === "crowd" && full) this.#survey();
    if (topic === "mind" && subject === this.chosen) this.person.apply(rows);
    if (topic === "spread" && subject === this.fact) this.spread.apply(rows, full);
    if (topic === "happenings") this.happenings.apply(rows, full);
    if (topic === "vitals") {
      this.vitals.add(rows[0], full);
      this.transport.apply(rows[0]);
      this.atlas.expect(rows[0]);
    }
    this.changed();
  }

  /** At first, and after each load: it may be another game altogether. */
  async #survey() {
    const [[status]] = await Promise.all([
      this.query("status"),
      this.atlas.survey(),
      this.listFacts(),
      this.columns.survey(),
    ]);
    const isAnother = status.game !== this.status?.game;
    this.status = status;
    for (const part of [this.world, this.history, this.person.claims]) part.forget();
    this.rumour.forgetTheFrozen();
    byId("title").textContent = status.title || t("gate.title");
    document.title = [t("gate.title"), status.title].filter(Boolean).join(" · ");
    byId("inspector").hidden = false;
    if (isAnother) this.map.fit();
    this.changed();
  }
}
