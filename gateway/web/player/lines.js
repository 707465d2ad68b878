// What is said and thought: a bubble over the speaker, the monologue, and a log to look back at.

import { byId, h } from "../shared/dom.js";
import { capital, t, worded } from "../shared/labels.js";

const KEPT = 200;
const readingMs = (text) => 2500 + 45 * text.length;

export class Lines {
  #world;
  #thought;
  #bubbles = new Map();

  constructor({ world }) {
    this.#world = world;
  }

  update({ lines = [] }) {
    for (const line of lines) {
      const text = capital(worded(line));
      const name = line.speaker && (this.#world.names.get(line.speaker) ?? capital(t("journal.stranger")));
      this.#log(line.kind, line.kind === "overheard" ? t("hud.overheard", { name }) : name, text);
      if (line.kind === "monologue") this.#think(text);
      if (line.speaker) this.#speak(line, text);
    }
  }

  addOwn(lead, text) {
    this.#log("own", lead, text);
  }

  clear() {
    for (const id of ["log", "bubbles", "monologue"]) byId(id).replaceChildren();
    byId("monologue").classList.remove("shown");
    this.#bubbles.clear();
  }

  /** `above(id)` is a point on the screen, or false for someone who is not in view. */
  placeBubbles(now, above) {
    for (const [speaker, { element, until }] of this.#bubbles) {
      const point = above(speaker);
      if (point && now < until) {
        element.style.translate = `calc(${point[0]}px - 50%) calc(${point[1] - 26}px - 100%)`;
      } else {
        element.remove();
        this.#bubbles.delete(speaker);
      }
    }
  }

  #log(kind, lead, text) {
    const log = byId("log");
    const isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
    log.append(h(`li.${kind}`, lead && [h("b", lead), " "], text));
    if (log.children.length > KEPT) log.firstChild.remove();
    if (isFollowing) log.scrollTop = log.scrollHeight;
  }

  #speak({ speaker, kind }, text) {
    const [last, { tick }] = [this.#bubbles.get(speaker), this.#world];
    const whole = last?.tick === tick ? `${last.element.textContent} ${text}` : text;
    const element = h(`p.bubble.${kind}`, whole);
    last?.element.remove();
    byId("bubbles").append(element);
    this.#bubbles.set(speaker, { element, tick, until: performance.now() + readingMs(whole) });
  }

  #think(text) {
    const element = byId("monologue");
    element.textContent = text;
    element.classList.add("shown");
    clearTimeout(this.#thought);
    this.#thought = setTimeout(() => element.classList.remove("shown"), readingMs(text) + 1500);
  }
}
