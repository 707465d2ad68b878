// The card for the target: the verbs that the server says are in reach, and what to talk about.

import { byId, fill, h } from "../shared/dom.js";
import { capital, label, t } from "../shared/labels.js";
import { toast } from "../shared/toast.js";
import { fieldRows } from "./hud.js";
import { counted } from "./kit.js";
import { generalQuestions, hasQuestions } from "./notebook/questions.js";
import { isSame } from "./targeting.js";
import { topicsOf } from "./topics.js";
import { describe, nameOf } from "./words.js";

const STARTLED_MS = 1500; // after a listener has gone, in which a key that was meant for a topic does nothing
const QUESTION = { verb: "question", topic: "inquiry" }; // a feature's input, which is offered as a verb is

export class Actions {
  #game;
  #choices = [];
  #talk = null; // {verb, topic, target, choices}, while a topic is being chosen
  #deafUntil = 0;

  constructor(game) {
    const form = byId("say");
    this.#game = game;
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#say(form.elements.text.value.trim());
    };
    form.addEventListener("keydown", ({ key, target }) => key === "Escape" && target.blur());
    for (const event of ["focusin", "focusout"]) form.addEventListener(event, () => game.wishForSpeed());
  }

  get isChoosing() {
    return Boolean(this.#talk) || isTypingToThem();
  }

  update() {
    const { targeting } = this.#game;
    if (this.#talk && !isSame(this.#talk.target, targeting.target)) {
      toast(t("actions.gone"));
      this.#deafUntil = performance.now() + STARTLED_MS;
      this.close();
    }
    this.#show();
  }

  choose(number) {
    if (performance.now() > this.#deafUntil) this.#choices[number]?.act();
  }

  close() {
    this.#talk = null;
    this.#game.wishForSpeed();
    this.#show();
  }

  /** One of those in questions.js. */
  put({ text, action, args }) {
    const seq = this.#send(action, { args: { target: this.#game.targeting.target.id, ...args } });
    this.#game.lines.addOwn(seq, t(action === "question" ? "actions.said_inquiry" : "actions.said_truth"), text);
  }

  #say(text) {
    const { link, lines, targeting } = this.#game;
    if (!targeting.listener || lines.isAwaitingVoice)
      return toast(t(targeting.listener ? "refusals.busy" : "actions.too_far"));
    byId("say").reset();
    targeting.keep();
    if (text) lines.awaitVoice(link.send("say", { target: targeting.listener, text }), targeting.listener, text);
  }

  #discuss({ verb, topic }) {
    this.#talk = { verb, topic, target: this.#game.targeting.target, choices: new Map() };
    this.#game.wishForSpeed();
    this.#show();
  }

  /** What is learned meanwhile goes to the end, and nothing is taken out, so no number changes its meaning. */
  #topicChoices() {
    const { world, lines } = this.#game;
    const { verb, topic, choices } = this.#talk;
    const about = ({ text, fields }) => {
      const seq = this.#send(verb, fields);
      if (topic !== "item") lines.addOwn(seq, t(`actions.said_${topic}`), text);
    };
    const isInquiry = topic === QUESTION.topic;
    for (const one of isInquiry ? generalQuestions(this.#game) : topicsOf(world, topic)) {
      const act = () => {
        if (isInquiry) this.put(one);
        else about(one);
        this.close();
      };
      choices.set(isInquiry ? one.text : JSON.stringify(one.fields), { text: one.text, act });
    }
    return [...choices.values()];
  }

  #verbChoices() {
    const { world, targeting } = this.#game;
    const verbs = targeting.verbs.toSorted(
      (one, other) => Number(other.verb === "search") - Number(one.verb === "search"),
    );
    if (hasQuestions(world) && targeting.listener) verbs.push(QUESTION);
    if (targeting.target.tile && world.tileAt(...targeting.target.tile).look.furniture) {
      verbs.unshift({ verb: "interact", topic: "none" });
    }
    return verbs.map((verb) => {
      const name = capital(label("verbs", verb.verb));
      if (verb.topic === "none") return { text: name, act: () => this.#send(verb.verb) };
      return { text: `${name}…`, act: () => this.#discuss(verb) };
    });
  }

  /** What was found, if the target is what was last searched. */
  #findings() {
    const { world, targeting } = this.#game;
    const { contents } = world;
    const searched = contents && (contents.target ? { id: contents.target } : { tile: [contents.x, contents.y] });
    if (this.#talk || !searched || !isSame(searched, targeting.target)) return null;
    const rows = Object.entries(contents.items).map(([item, count]) =>
      h("button.row", { onclick: () => this.#send("take", { item }) }, capital(counted(item, count))),
    );
    return [h("h3", t(rows.length ? "actions.found" : "actions.found_nothing")), rows.length > 0 && h(".topics", rows)];
  }

  #send(verb, fields) {
    const { targeting, sound, hints } = this.#game;
    const { id, tile } = targeting.target;
    targeting.keep();
    sound.play("act");
    hints.learned("act");
    return this.#game.input(verb, { target: id, x: tile?.[0], y: tile?.[1], ...fields });
  }

  #heading() {
    const { world, targeting } = this.#game;
    const { target, person } = targeting;
    const look = target.tile && world.tileAt(...target.tile).look;
    const title = look ? look.visual_base || look.furniture || look.kind : nameOf(world, target.id);
    return h(
      "header",
      h("h2", capital(title)),
      person && h("p.small.muted", describe(person)),
      fieldRows(person?.fields),
    );
  }

  #show() {
    const { targeting, welcome } = this.#game;
    const [talk, { target, person, verbs }] = [this.#talk, targeting];
    // A box that is being typed in stays, or the rest of the sentence would be taken for keys.
    byId("say").hidden = !isTypingToThem() && (!(welcome?.voice && targeting.listener) || Boolean(talk));
    byId("actions").hidden = !target && !isTypingToThem();
    this.#choices = !target ? [] : talk ? this.#topicChoices() : this.#verbChoices();
    if (!target) return fill(byId("choice"));
    const buttons = this.#choices.map(({ text, act }, index) =>
      h(talk ? "button.row" : "button", { onclick: act }, index < 9 && h("kbd", index + 1), " ", text),
    );
    fill(
      byId("choice"),
      this.#heading(),
      talk && h("h3", t(`actions.choose_${talk.topic}`)),
      !verbs.length &&
        h(talk ? "p.problem" : "p.muted", t(target.id && !person ? "actions.unseen" : "actions.too_far")),
      h(talk ? ".topics" : ".verbs", buttons),
      talk && !buttons.length && h("p.muted", t(talk.topic === "item" ? "actions.no_items" : "actions.no_topics")),
      this.#findings(),
      talk && h("button", { onclick: () => this.close() }, t("actions.back"), " ", h("kbd", "Esc")),
    );
  }
}

const isTypingToThem = () => byId("say").contains(document.activeElement);
