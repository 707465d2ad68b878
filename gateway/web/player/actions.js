// Whom or what the player is facing, the verbs that the server says are in reach, and what to talk about.

import { byId, fill, h } from "../shared/dom.js";
import { capital, label, t, worded } from "../shared/labels.js";
import { toast } from "../shared/toast.js";
import { fieldRows } from "./hud.js";
import { counted } from "./kit.js";
import { hasQuestions, questionsOf } from "./questions.js";

const NEARBY_TILES = 3; // to offer a thing, or to stop beside a person
const STARTLED_MS = 1500; // after a listener has gone, in which a key that was meant for a topic does nothing
const QUESTION = { verb: "question", topic: "inquiry" }; // a feature's input, which is offered as a verb is

export class Actions {
  #game;
  #choices = [];
  #verb = null; // whose topic is being chosen
  #pinned = false; // the target was picked by hand, and stays while it is in view
  #isPursuing = false;
  #deafUntil = 0;
  target = null; // {id} or {tile}

  constructor(game) {
    this.#game = game;
  }

  get isChoosing() {
    return Boolean(this.#verb);
  }

  update() {
    const { world } = this.#game;
    const isHere = ({ id, tile }) => (tile ? world.tileAt(...tile)?.inView : world.entities.has(id));
    const isKept = (target) => this.#pinned || this.#verb || (target.id && this.reaches(target));
    // Chairs and doors are everywhere, and stairs have a card of their own, so they wait to be picked.
    const isPlain = ({ furniture, kind, passage, lock }) => furniture || passage || (kind === "door" && !lock);
    const isNotable = ({ tile }) => !tile || !isPlain(world.tileAt(...tile).look);
    if (!this.target || !isHere(this.target) || !isKept(this.target)) {
      if (this.#verb) {
        toast(t("actions.gone"));
        this.#deafUntil = performance.now() + STARTLED_MS;
      }
      this.#aim(this.#candidates().find(isNotable) ?? null, false);
    }
    if (this.#isPursuing) this.#pursue();
    this.#show();
  }

  /** Pick a person or a thing, and go to them if they are out of reach. */
  approach(target) {
    this.#aim(target, true);
    this.#isPursuing = Boolean(target.id) && !this.reaches(target);
    if (target.tile && !this.reaches(target)) this.#game.input("walk", { x: target.tile[0], y: target.tile[1] });
    this.#show();
  }

  /** The player has gone their own way. */
  letGo() {
    this.#pinned = this.#isPursuing = false;
  }

  nextTarget() {
    const all = this.#candidates();
    if (all.length) this.#aim(all[(all.findIndex((one) => isSame(one, this.target)) + 1) % all.length], true);
    this.#show();
  }

  reaches(target) {
    return this.#verbsFor(target).length > 0;
  }

  choose(number) {
    if (performance.now() > this.#deafUntil) this.#choices[number]?.act();
  }

  close() {
    this.#discuss(null);
  }

  #aim(target, pinned) {
    if (!isSame(target, this.target)) this.#game.world.contents = null;
    this.target = target;
    this.#pinned = pinned;
    this.#isPursuing = false;
    if (this.#verb) this.#discuss(null);
  }

  #pursue() {
    const { you, entities, speed } = this.#game.world;
    const { x, y } = entities.get(this.target.id);
    const isNear = ([east, south], tiles) => Math.hypot(east - x, south - y) <= tiles;
    this.#isPursuing = !isNear([you.x, you.y], NEARBY_TILES);
    if (!this.#isPursuing) this.#game.input("wait");
    else if (speed !== "paused" && !(you.walking_to && isNear(you.walking_to, 2))) this.#game.input("walk", { x, y });
  }

  #discuss(verb) {
    this.#verb = verb;
    this.#game.wishForSpeed();
    this.#show();
  }

  /** People first, and the nearest first. A thing fills four tiles, and counts once. */
  #candidates() {
    const { verbs, entities, you } = this.#game.world;
    const apart = ({ x, y }) => Math.hypot(x - you.x, y - you.y);
    const nearestFirst = (all) => all.sort((one, other) => apart(one) - apart(other));
    const people = [...new Set(verbs.flatMap((verb) => verb.targets))].map((id) => entities.get(id));
    const tiles = verbs.flatMap((verb) => verb.tiles).map(([x, y]) => ({ x, y }));
    const things = nearestFirst(tiles.filter((tile) => apart(tile) <= NEARBY_TILES)).map(({ x, y }) => ({
      tile: [x, y],
    }));
    return [
      ...nearestFirst(people).map(({ entity_id }) => ({ id: entity_id })),
      ...things.filter((thing, index) => things.findIndex((other) => isSame(thing, other)) === index),
    ];
  }

  #verbsFor({ id, tile }) {
    const isThere = ([x, y]) => x === tile[0] && y === tile[1];
    return this.#game.world.verbs.filter((verb) => (tile ? verb.tiles.some(isThere) : verb.targets.includes(id)));
  }

  #verbChoices() {
    const { tile } = this.target;
    const verbs = this.#verbsFor(this.target).toSorted((one, other) => (other.verb === "search") - (one.verb === "search"));
    if (hasQuestions(this.#game.world) && verbs.some(({ verb }) => verb === "talk")) verbs.push(QUESTION);
    const choices = verbs.map((verb) => {
      const name = capital(label("verbs", verb.verb));
      if (verb.topic === "none") return { text: name, act: () => this.#send(verb.verb) };
      return { text: `${name}…`, act: () => this.#discuss(verb) };
    });
    const use = { text: capital(label("verbs", "interact")), act: () => this.#send("interact") };
    return tile && this.#game.world.tileAt(...tile).look.furniture ? [use, ...choices] : choices;
  }

  #itemChoices() {
    return Object.entries(this.#game.world.sheet.items ?? {}).map(([item, count]) => ({
      text: capital(counted(item, count)),
      act: () => {
        this.#send(this.#verb.verb, { item });
        this.close();
      },
    }));
  }

  #questionChoices() {
    return questionsOf(this.#game).map(({ text, args }) => ({
      text,
      act: () => {
        const seq = this.#send(QUESTION.verb, { args: { target: this.target.id, ...args } });
        if (seq) this.#game.lines.addOwn(seq, t("actions.said_inquiry"), text);
        this.close();
      },
    }));
  }

  /** What was found, if the target is what was last searched. */
  #findings() {
    const { contents } = this.#game.world;
    const searched = contents && (contents.target ? { id: contents.target } : { tile: [contents.x, contents.y] });
    if (this.#verb || !searched || !isSame(searched, this.target)) return null;
    const rows = Object.entries(contents.items).map(([item, count]) =>
      h("button.row", { onclick: () => this.#send("take", { item }) }, capital(counted(item, count))),
    );
    return [h("h3", t(rows.length ? "actions.found" : "actions.found_nothing")), rows.length > 0 && h(".topics", rows)];
  }

  #topicChoices() {
    const { knowledge, lastKnown } = this.#game.world;
    const { verb, topic } = this.#verb;
    if (topic === "item") return this.#itemChoices();
    if (topic === QUESTION.topic) return this.#questionChoices();
    const claims = [...knowledge.values()].reverse();
    const once = claims.filter((claim, index) => claims.findIndex(({ fact }) => fact === claim.fact) === index);
    const topics = [
      ...(topic === "truth" ? claims : once).map((claim) => ({
        text: worded(claim),
        about: { fact: claim.fact, value: topic === "truth" ? claim.value : null },
      })),
      ...[...lastKnown.values()]
        .filter(({ name }) => name)
        .map(({ name, entity_id }) => ({
          text: t("actions.whereabouts", { name }),
          about: { fact: `whereabouts:${entity_id}` },
        })),
    ];
    return topics.map(({ text, about }) => ({
      text: capital(text),
      act: () => {
        const seq = this.#send(verb, about);
        if (seq) this.#game.lines.addOwn(seq, t(`actions.said_${topic}`), capital(text));
        this.close();
      },
    }));
  }

  #send(verb, about) {
    const { id, tile } = this.target;
    this.letGo();
    this.#game.sound.play("act");
    return this.#game.input(verb, { target: id, x: tile?.[0], y: tile?.[1], ...about });
  }

  #show() {
    const [card, { world }] = [byId("actions"), this.#game];
    card.hidden = !this.target;
    this.#choices = !this.target ? [] : this.#verb ? this.#topicChoices() : this.#verbChoices();
    if (!this.target) return;
    const person = world.entities.get(this.target.id);
    const look = person ? null : world.tileAt(...this.target.tile).look;
    const title = person ? (person.name ?? t("journal.stranger")) : look.visual_base || look.furniture || look.kind;
    const buttons = this.#choices.map(({ text, act }, index) =>
      h(this.#verb ? "button.row" : "button", { onclick: act }, index < 9 && h("kbd", index + 1), " ", text),
    );
    fill(
      card,
      h("header", h("h2", capital(title)), person && h("p.small.muted", describe(person)), fieldRows(person?.fields)),
      this.#verb && h("h3", t(`actions.choose_${this.#verb.topic}`)),
      this.#verb && !this.reaches(this.target) && h("p.problem", t("actions.too_far")),
      h(this.#verb ? ".topics" : ".verbs", buttons),
      !buttons.length && h("p.muted", t(`actions.${!this.#verb ? "too_far" : this.#verb.topic === "item" ? "no_items" : "no_topics"}`)),
      this.#findings(),
      this.#verb && h("button", { onclick: () => this.close() }, t("actions.back"), " ", h("kbd", "Esc")),
    );
  }
}

function isSame(one, other) {
  const key = (target) => target?.id ?? String(target?.tile.map((along) => along >> 1));
  return key(one) === key(other);
}

function describe({ appearance = {}, activity, condition, guard, masked }) {
  const traits = Object.entries(appearance).map(([trait, value]) => t("actions.trait", { trait, value }));
  const state = condition ? label("conditions", condition) : activity && label("activities", activity);
  const marks = [guard && t("actions.guard"), masked && t("actions.masked")];
  return capital([...marks, state, ...traits].filter(Boolean).join(" · "));
}
