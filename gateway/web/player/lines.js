// What is said and thought: a bubble over the speaker, the monologue, and a log to look back at.

import { byId, h } from "../shared/dom.js";
import { capital, t, worded } from "../shared/labels.js";
import { nameOf } from "./words.js";

const KEPT = 200;
const LOOKED_BACK = 30; // lines, among which a repeat is counted and not written again
const MOST_BUBBLES = 2; // the latest; more would hide the speakers
const readingMs = (text) => 2500 + 45 * text.length;

const overlap = (one, other) =>
  one.left < other.left + other.width &&
  other.left < one.left + one.width &&
  one.top < other.top + other.height &&
  other.top < one.top + one.height;

export class Lines {
  #world;
  #thought;
  #bubbles = new Map();
  #unanswered = new Map();
  #voice = null; // {seq, speaker, held}, of an answer that a voice is wording

  constructor({ world }) {
    this.#world = world;
  }

  get isAwaitingVoice() {
    return Boolean(this.#voice);
  }

  update({ lines = [], ack }) {
    for (const [seq, said] of this.#unanswered)
      if (seq <= ack && this.#unanswered.delete(seq)) this.log("own", ...said);
    for (const line of lines) {
      const isBeingWorded = this.#voice && line.kind === "speech" && line.speaker === this.#voice.speaker;
      if (isBeingWorded) this.#voice.held.push(line);
      else this.show(line, capital(worded(line)));
    }
  }

  /** The plain lines of the answer are held back until `voiced`. */
  awaitVoice(seq, speaker, text) {
    if (!seq) return;
    this.#voice = { seq, speaker, held: [] };
    this.log("own", t("actions.said_truth"), text);
  }

  voiced({ speaker, text, plain }) {
    const others = this.#voice?.held.filter((line) => !plain.includes(line.text)) ?? [];
    this.#voice = null;
    if (text) this.show({ kind: "speech", speaker }, text);
    for (const line of others) this.show(line, capital(worded(line)));
  }

  /** What the player says is logged once the world has allowed it. */
  addOwn(seq, lead, text) {
    if (seq) this.#unanswered.set(seq, [lead, text]);
  }

  refused(seq) {
    this.#unanswered.delete(seq);
    if (seq === this.#voice?.seq) this.#voice = null;
  }

  forgetUnanswered() {
    this.#unanswered.clear();
    this.#voice = null;
  }

  clear() {
    for (const id of ["log", "bubbles", "monologue"]) byId(id).replaceChildren();
    byId("monologue").classList.remove("shown");
    this.#bubbles.clear();
  }

  /** `above(id)` is a point on the screen, or false for someone who is not in view. */
  placeBubbles(now, above) {
    const placed = [];
    for (const [speaker, { element, until, width, height }] of this.#bubbles) {
      const point = above(speaker);
      if (point && now < until) {
        const box = { left: point[0] - width / 2, top: point[1] - 26 - height, width, height };
        for (let other; (other = placed.find((one) => overlap(one, box))); ) box.top = other.top - height - 8;
        placed.push(box);
        element.style.translate = `${box.left}px ${box.top}px`;
      } else {
        element.remove();
        this.#bubbles.delete(speaker);
      }
    }
  }

  /** Overheard talk that is repeated, by anyone, keeps its one line. So does whatever else comes twice running. */
  log(kind, lead, text) {
    const log = byId("log");
    const isFollowing = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
    const key = kind === "overheard" ? text : `${lead} ${text}`;
    const same = [...log.children]
      .slice(kind === "overheard" ? -LOOKED_BACK : -1)
      .find((line) => line.dataset.key === key);
    if (same) same.dataset.times = Number(same.dataset.times ?? 1) + 1;
    else log.append(h(`li.${kind}`, { "data-key": key }, lead && [h("b", lead), " "], text));
    if (log.children.length > KEPT) (log.querySelector(".overheard") ?? log.firstChild).remove();
    if (isFollowing) log.scrollTop = log.scrollHeight;
  }

  show(line, text) {
    const name = line.speaker && capital(nameOf(this.#world, line.speaker));
    this.log(line.kind, line.kind === "overheard" ? t("hud.overheard", { name }) : name, text);
    if (line.kind === "monologue") this.#think(text);
    if (line.speaker) this.#speak(line, text);
  }

  #speak({ speaker, kind }, text) {
    const [last, { tick }] = [this.#bubbles.get(speaker), this.#world];
    const whole = last?.tick === tick ? `${last.element.textContent}\n${text}` : text;
    const element = h(`p.bubble.${kind}`, whole);
    last?.element.remove();
    this.#bubbles.delete(speaker);
    for (const older of [...this.#bubbles.values()].reverse().slice(MOST_BUBBLES - 1)) older.until = 0;
    byId("bubbles").append(element);
    this.#bubbles.set(speaker, {
      element,
      tick,
      width: element.offsetWidth,
      height: element.offsetHeight,
      until: performance.now() + readingMs(whole),
    });
  }

  #think(text) {
    const element = byId("monologue");
    element.textContent = text;
    element.classList.add("shown");
    clearTimeout(this.#thought);
    this.#thought = setTimeout(() => element.classList.remove("shown"), readingMs(text) + 1500);
  }
}
