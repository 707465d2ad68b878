// The first screen. It connects as a visitor, who has no character, and so sets no time going.

import { byId, fill, h } from "../../shared/dom.js";
import { capital, label, t } from "../../shared/labels.js";
import { Link } from "../../shared/link.js";
import { seats } from "./seats.js";

const TRAIT = "trait "; // before the names of the form's fields that are for appearance
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export class Menu {
  #enter;
  #link;
  #password;
  #welcome;
  #games = [];

  constructor(enter) {
    this.#enter = enter;
    const onSubmit = (id, act) => {
      byId(id).onsubmit = (event) => {
        event.preventDefault();
        act(Object.fromEntries(new FormData(event.target)));
      };
    };
    onSubmit("new-game", (fields) => this.#begin(fields));
    byId("new-game").elements.seed.oninput = () => this.#offer();
    onSubmit("password-form", ({ password }) => this.open(null, { password }));
  }

  /** With a refusal, if that is what ended the game, and the hello that it was played with. */
  open(refusal, hello = {}) {
    this.#password = hello.password ?? this.#password;
    // A single player needs no token, so one that is out of date is no loss.
    if (refusal?.code === "bad_token" && this.#welcome?.single_player && hello.token) return this.#play({});
    byId("menu").hidden = false;
    byId("password-form").hidden = byId("choices").hidden = true;
    this.#show({ problem: refusal?.message });
    this.#link?.close();
    this.#link = new Link(
      { role: "visitor", password: this.#password },
      { hear: (message) => message.type === "welcome" && this.#list(message), end: (why) => this.#turnedAway(why) },
    );
  }

  #turnedAway(refusal) {
    const locked = refusal.code === "bad_password";
    byId("password-form").hidden = !locked;
    byId("choices").hidden = true;
    this.#show({ problem: locked && !this.#password ? "" : refusal.message });
  }

  async #list(welcome) {
    const alone = welcome.single_player;
    this.#welcome = welcome;
    this.#games = alone ? await this.#link.request("games") : [];
    document.title = byId("title").textContent = welcome.title || t("menu.untitled");
    byId("new-heading").textContent = t(alone ? "menu.new_game" : "menu.new_character");
    byId("seed").hidden = !alone;
    const { name, seed } = byId("new-game").elements;
    name.placeholder = t("menu.any_name");
    seed.placeholder = t("menu.same_seed");
    this.#offer();
    const played = this.#games.filter((row) => row.save || row.tick !== 0);
    const waiting = this.#games.find(isWaiting);
    fill(byId("open-world"), waiting?.tick > 0 && t("menu.open_world", { clock: waiting.clock }));
    const rows = alone ? played.map((row) => this.#gameRow(row)) : seats.all.map((seat) => this.#seatRow(seat));
    fill(byId("games"), rows.length ? rows : h("li.muted", t("menu.nothing_yet")));
    byId("choices").hidden = false;
  }

  /** The characters of the world that Begin would lead to. */
  #offer() {
    const { character, seed } = byId("new-game").elements;
    const isOpenWorld = !seed.value.trim() && this.#games.some(isWaiting);
    const { characters, appearance } = (!isOpenWorld && this.#welcome.new_game) || this.#welcome;
    fill(
      character,
      characters.map((key) => h("option", { value: key }, capital(label("characters", key)))),
    );
    const choice = ([trait, values]) =>
      h(
        "label",
        h("span", label("traits", trait)),
        h(
          "select",
          { name: TRAIT + trait },
          h("option", { value: "" }, t("menu.any_trait")),
          values.map((value) => h("option", { value }, capital(label("traits", value)))),
        ),
      );
    fill(byId("traits"), Object.entries(appearance).map(choice));
  }

  #gameRow(row) {
    const clock = row.clock ?? this.#games.find((other) => other.game === row.game && other.clock)?.clock ?? "";
    const title = row.save ? row.save.replace(/\.sav$/, "") : h("b", row.player ?? row.game);
    const about = [row.title, WHEN.format(new Date(row.modified))].filter(Boolean).join(" · ");
    // With the latest token, the open game's character comes over even from another tab.
    const resume = () =>
      row.current && !row.save
        ? this.#play(seats.all.length ? { token: seats.all[0].token } : {})
        : this.#open("load", { game: row.game, save: row.save });
    const button = h(
      row.save ? "button.row.save" : "button.row",
      { onclick: resume, title: row.game, disabled: Boolean(row.problem) },
      h(".line.apart", h("span", title), h("span.muted.figure", capital(clock))),
      h(".small.muted", row.save ? row.problem : about),
    );
    return h("li", button);
  }

  #seatRow({ name, token }) {
    return h("li", h("button.row", { onclick: () => this.#play({ token }) }, name));
  }

  async #begin({ name, character, seed, ...traits }) {
    if (byId("choices").disabled) return;
    this.#show({ progress: t("menu.making") });
    const chosen = Object.entries(traits).flatMap(([field, value]) =>
      value ? [[field.slice(TRAIT.length), value]] : [],
    );
    const hello = { name: name.trim() || null, character: character || null, appearance: Object.fromEntries(chosen) };
    const isThereAWorld = async () =>
      !seed.trim() && (await this.#link.request("games").catch(() => [])).some(isWaiting);
    if (!this.#welcome.single_player || (await isThereAWorld())) this.#play(hello);
    else this.#open("new_game", { seed: seed.trim() ? Number(seed) : null }, hello);
  }

  async #open(type, fields, hello = {}) {
    this.#show({ progress: t(type === "load" ? "menu.loading" : "menu.making") });
    try {
      await this.#link.request(type, fields);
      this.#play(hello);
    } catch (refusal) {
      this.#show({ problem: refusal.message });
    }
  }

  #play(hello) {
    this.#link.close();
    byId("menu").hidden = true;
    this.#enter({ ...hello, password: this.#password });
  }

  #show({ problem = "", progress = "" }) {
    byId("menu-problem").textContent = capital(problem);
    byId("menu-progress").textContent = progress;
    byId("choices").disabled = Boolean(progress);
  }
}

/** The open game, if nobody has joined it yet. */
const isWaiting = (row) => row.joined === false;
