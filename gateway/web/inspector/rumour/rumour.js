// The panel for one fact: how far it has got, and by whom.

import { byId, fill, h } from "../../shared/dom.js";
import { capital, count, t } from "../../shared/labels.js";
import { chainList, legendRow } from "../parts.js";
import { SpreadPlots } from "./spread-plots.js";

const LATEST = 5;

export class RumourPanel {
  #inspector;
  #plots;
  #isAsking = false;
  #askedAt = null; // the tick
  #traced = null; // a node's id
  #frozen = null; // {tick, nodes}, once they have been read

  constructor(inspector) {
    this.#inspector = inspector;
    this.#plots = new SpreadPlots(inspector, (node) => this.#trace(node));
    byId("fact").onchange = ({ target }) => inspector.follow(target.value || null);
    byId("read-frozen").onclick = () => this.#readFrozen();
  }

  get chain() {
    const { spread } = this.#inspector;
    return spread.chainOf(spread.nodes.get(this.#traced));
  }

  /** Those that anyone is known to believe, in any tier. */
  get values() {
    return [...new Set([...this.#inspector.spread.values, ...this.#frozenNodes.map(({ value }) => value)])];
  }

  get frozenNote() {
    return this.#frozen
      ? t("rumour.with_frozen", { when: this.#inspector.clockAt(this.#frozen.tick) })
      : t("rumour.without_frozen");
  }

  get #frozenNodes() {
    return this.#frozen?.nodes.filter(({ npc }) => !this.#inspector.crowd.people.has(npc)) ?? [];
  }

  /** Of the chosen fact. It counts the frozen once they have been read. */
  believersOf(value) {
    const nodes = [...this.#inspector.spread.held, ...this.#frozenNodes];
    return count(new Set(nodes.filter((node) => node.value === value).map(({ npc }) => npc)).size);
  }

  badgesOf(value) {
    const { spread, fact } = this.#inspector;
    const isALie = [...spread.nodes.values()].some((node) => node.value === value && node.source === "lie");
    return [this.truthBadge(fact, value), isALie && [" ", h("span.badge.contradicted", t("rumour.lie"))]];
  }

  /** Nothing, for a fact whose truth the pack does not give. */
  truthBadge(fact, value) {
    const truth = this.#inspector.facts.find((one) => one.fact === fact)?.truth;
    const isTrue = truth === value;
    return (
      truth && [
        " ",
        h(isTrue ? "span.badge.true" : "span.badge.contradicted", t(isTrue ? "rumour.true" : "rumour.untrue")),
      ]
    );
  }

  forgetTheFrozen() {
    this.#frozen = this.#askedAt = null;
  }

  /** A value is a word of the pack's, or a person. */
  valueName(value) {
    return typeof value === "number" ? this.#inspector.crowd.nameOf(value) : value;
  }

  show() {
    const { spread, crowd, fact, transport, tick } = this.#inspector;
    // Reading them holds the game up, which nobody minds while it is paused.
    if (fact && transport.isPaused && this.#askedAt !== tick && !this.#isAsking) this.#readFrozen();
    if (byId("rumour").hidden) return;
    const chain = this.chain;
    const share = (value) => ({
      color: spread.colorOf(value),
      name: [capital(this.valueName(value)), this.badgesOf(value)],
      figure: this.believersOf(value),
    });
    this.#showChoices();
    byId("frozen").hidden = !fact;
    fill(
      byId("reach"),
      fact && !spread.nodes.size && h("p.muted", t("rumour.nobody")),
      spread.nodes.size > 0 && [
        h(
          "p.muted",
          h("span.total.figure", count(spread.holders.size)),
          " ",
          t("rumour.reach", { everyone: count(crowd.people.size) }),
        ),
        h(
          "ul.legend",
          this.values.map((value) => legendRow(share(value))),
        ),
        h("p.small.muted", this.frozenNote),
      ],
    );
    byId("plots").hidden = !spread.nodes.size;
    this.#plots.show(chain);
    fill(
      byId("tellings"),
      chain.length > 0 &&
        h(
          "section",
          h("h3", t("rumour.chain", { name: crowd.nameOf(chain[0].npc) })),
          chainList(this.#inspector, chain),
        ),
      spread.held.length > 0 &&
        h(
          "section",
          h("h3", t("rumour.latest")),
          spread.held
            .slice(-LATEST)
            .reverse()
            .map((node) => this.#hearer(node)),
        ),
    );
  }

  #showChoices() {
    const { facts, fact } = this.#inspector;
    const listed = !fact || facts.some((one) => one.fact === fact) ? facts : [...facts, { fact, topic: fact }];
    const options = listed
      .filter(({ needs_subject, beliefs }) => !needs_subject || beliefs)
      .map((one) => h("option", { value: one.fact }, capital(one.topic)));
    fill(byId("fact"), h("option", { value: "" }, t("rumour.choose")), options);
    if (byId("fact").value !== (fact ?? "")) byId("fact").value = fact ?? "";
  }

  async #readFrozen() {
    this.#askedAt = this.#inspector.tick;
    const { fact, spread, crowd } = this.#inspector;
    this.#isAsking = true;
    const nodes = await this.#inspector.query("spread", { fact }).finally(() => (this.#isAsking = false));
    this.#inspector.changed();
    if (fact !== this.#inspector.fact) return;
    this.#frozen = {
      tick: this.#inspector.tick,
      nodes: nodes.filter(({ holds, npc }) => holds && !crowd.people.has(npc)),
    };
    spread.addHistory(nodes);
  }

  #hearer(node) {
    const [name, when] = [this.#inspector.crowd.nameOf(node.npc), this.#inspector.clockAt(node.tick)];
    const line = h(".line.apart", h("span", name), h("span.small.muted.figure", when));
    return h(".belief", h("button.row", { onclick: () => this.#trace(node) }, line));
  }

  #trace(node) {
    this.#traced = node.id;
    this.#inspector.choose(node.npc, { tab: "rumour" });
  }
}
