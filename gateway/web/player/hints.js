// The controls, taught one at a time, each when it is first of use. A browser remembers what has been learned.

import { byId, fill, h } from "../shared/dom.js";
import { t } from "../shared/labels.js";

const KEY = "reachsim.learned";
const LESSONS = [
  { name: "walk", keys: "W A S D", isUseful: () => true },
  { name: "act", keys: "E", isUseful: ({ targeting }) => targeting.verbs.length },
  { name: "notebook", keys: "K", isUseful: ({ world }) => world.knowledge.size + world.occurrences.size },
  { name: "next", keys: "Q", isUseful: ({ world }) => world.verbs.some(({ targets }) => targets.length > 1) },
  { name: "turn", keys: "Shift", isUseful: ({ world }) => world.lastKnown.size },
];

export class Hints {
  #game;
  #learned = new Set(JSON.parse(localStorage.getItem(KEY)));

  constructor(game) {
    this.#game = game;
    fill(byId("controls"), LESSONS.map(lessonLine));
  }

  learned(name) {
    if (!this.#learned.has(name)) localStorage.setItem(KEY, JSON.stringify([...this.#learned.add(name)]));
  }

  update() {
    const due = LESSONS.find(({ name, isUseful }) => !this.#learned.has(name) && isUseful(this.#game));
    fill(byId("hints"), due && lessonLine(due));
  }
}

const lessonLine = ({ name, keys }) => h("p", h("kbd", keys), " ", t(`hints.${name}`));
