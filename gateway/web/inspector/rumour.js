// The panel for one fact: how far it has got, and by whom.

import { byId, fill, h } from "../shared/dom.js";
import { capital, count, t } from "../shared/labels.js";
import { toast } from "../shared/toast.js";
import { chainList, legendRow } from "./parts.js";
import { SpreadPlots } from "./spread-plots.js";

const LATEST = 5;

export class RumourPanel {
  #inspector;
  #plots;
  #traced = null; // a node's id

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

  /** A value is a word of the pack's, or a person. */
  valueName(value) {
    return typeof value === "number" ? this.#inspector.crowd.nameOf(value) : value;
  }

  show() {
    if (byId("rumour").hidden) return;
    const { spread, crowd, fact } = this.#inspector;
    const chain = this.chain;
    const believers = Map.groupBy(spread.held, ({ value }) => value);
    const share = (value) => ({
      color: spread.colorOf(value),
      name: capital(this.valueName(value)),
      figure: count(believers.get(value)?.length ?? 0),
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
          spread.values.map((value) => legendRow(share(value))),
        ),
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
    const { fact, spread, crowd } = this.#inspector;
    const nodes = await this.#inspector.query("spread", { fact });
    if (fact !== this.#inspector.fact) return;
    const frozen = new Set(nodes.filter(({ holds, npc }) => holds && !crowd.people.has(npc)).map(({ npc }) => npc));
    spread.addHistory(nodes);
    toast(t("rumour.frozen", { count: count(frozen.size) }));
    this.#inspector.changed();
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
