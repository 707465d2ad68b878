// What the character knows, how firmly, and from whom. Accounts of one matter stand together.

import { meter, stateBadge } from "../shared/belief.js";
import { byId, fill, h } from "../shared/dom.js";
import { ago, capital, label, placeName, t, worded } from "../shared/labels.js";

export class Journal {
  #game;
  #unread = 0;

  constructor(game) {
    this.#game = game;
    byId("open-journal").onclick = byId("close-journal").onclick = () => this.toggle();
  }

  get isOpen() {
    return !byId("journal").hidden;
  }

  toggle() {
    byId("journal").hidden = this.isOpen;
    this.#game.actions.close();
    this.#game.sound.play("panel");
    this.#game.wishForSpeed();
    this.update([]);
  }

  close() {
    if (this.isOpen) this.toggle();
  }

  update(news) {
    this.#unread = this.isOpen ? 0 : this.#unread + news.length;
    fill(byId("unread"), this.#unread || null);
    if (!this.isOpen) return;
    const { knowledge, occurrences, lastKnown, entities, sheet } = this.#game.world;
    const matters = [...Map.groupBy([...knowledge.values()].reverse(), ({ fact }) => fact).values()];
    const named = [...entities.values(), ...lastKnown.values()].filter(({ name }) => name);
    const strangers = [...lastKnown.values()].filter(({ name }) => !name).length;
    fill(
      byId("knowledge"),
      h("h3", t("journal.facts")),
      matters.length ? matters.map((claims) => this.#matter(claims)) : h("p.muted", t("journal.no_facts")),
      occurrences.size > 0 && h("h3", t("journal.occurrences")),
      [...occurrences.values()].reverse().map((known) => this.#occurrence(known)),
      h("h3", t("journal.people")),
      named.sort((one, other) => one.name.localeCompare(other.name)).map((person) => this.#person(person)),
      !named.length && h("p.muted", t("journal.no_people")),
      strangers > 0 && h("p.small.muted", t("journal.strangers", { count: strangers })),
      sheet.skills && h("h3", t("journal.skills")),
      Object.entries(sheet.skills ?? {}).map(([skill, level]) =>
        h(".line.apart", h("span", capital(label("skills", skill))), h("progress", { value: level, max: 100, title: level })),
      ),
      sheet.senses.length > 0 && h("p.small.muted", t("journal.senses", { senses: sheet.senses.map((sense) => label("senses", sense)).join(", ") })),
    );
  }

  #matter(claims) {
    const isDisputed = claims.some(({ state }) => state === "contradicted");
    const accounts = claims.map((claim) =>
      h(
        "div",
        h("p", capital(worded(claim)), " ", stateBadge(claim)),
        h(".grounds", meter(claim), this.#source(claim)),
      ),
    );
    return h(isDisputed ? "article.matter.disputed" : "article.matter", accounts);
  }

  #occurrence(known) {
    const isDisputed = known.claims.some(({ state }) => state === "contradicted");
    const part = (claim) =>
      h(
        ".grounds",
        h("span", h("b", label("parts", claim.part)), " ", this.#valueOf(claim)),
        meter(claim),
        this.#source(claim),
        stateBadge(claim),
      );
    return h(
      isDisputed ? "article.matter.occurrence.disputed" : "article.matter.occurrence",
      h("div", h("p", capital(worded({ key: "account", ...known }))), known.claims.map(part)),
    );
  }

  #valueOf({ part, since, until, place, actor, target, looks, thing }) {
    const { world, welcome } = this.#game;
    const when = (tick) => ago((world.tick - tick) / welcome.ticks_per_minute);
    if (part === "what") return t("journal.happened");
    if (part === "when") return [...new Set([since, until].map(when))].join(" – ");
    if (part === "where") return world.zones.has(place) ? placeName(world.zones.get(place)) : t("journal.elsewhere");
    if (part === "thing") return label("items", thing);
    if (looks) return Object.entries(looks).map(([trait, value]) => t("actions.trait", { trait, value })).join(", ");
    const who = actor ?? target;
    return who === world.you.entity_id ? t("journal.you") : (world.names.get(who) ?? t("journal.stranger"));
  }

  #person(person) {
    const { world, welcome } = this.#game;
    const heading = (where) => h(".line.apart", h("b", person.name), h("span.small.muted", where));
    if (world.entities.has(person.entity_id)) return h(".acquaintance", heading(t("journal.in_view")));
    const zone = world.zones.get(person.zone);
    const when = ago((world.tick - person.tick) / welcome.ticks_per_minute);
    return h(
      ".acquaintance",
      heading(zone ? `${capital(placeName(zone))} · ${when}` : when),
      h(".grounds", meter(person), this.#source(person), stateBadge(person)),
    );
  }

  #source({ source, teller }) {
    const name = this.#game.world.names.get(teller) ?? t("journal.stranger");
    if (!teller) return h("span", label("sources", source));
    return h("span", t(source === "heard" ? "journal.overheard_from" : "journal.told_by", { name }));
  }
}
