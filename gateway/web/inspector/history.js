// What really happened, beside who believes what of it. Both queries read every mind, so nothing here is on a timer.

import { isBelieved, meter, PARTS, stateBadge } from "../shared/belief.js";
import { byId, fill, h } from "../shared/dom.js";
import { capital, count, label, t } from "../shared/labels.js";
import { chainList, personLink } from "./parts.js";
import { claimValue, falseBadge } from "./person/claims.js";
import { Reading } from "./reading.js";

const PAGE = 50;

export class HistoryPanel {
  #inspector;
  #history;
  #claims;
  #kind = "";
  #occurrence = null; // its id
  #version = null; // the key of the one whose holders are listed
  #holder = null; // whose chain is shown
  #most = { occurrences: PAGE, holders: PAGE };

  constructor(inspector) {
    this.#inspector = inspector;
    this.#history = new Reading(inspector, "history");
    this.#claims = new Reading(inspector, "claims");
    byId("kind").onchange = ({ target }) => {
      this.#kind = target.value;
      this.#most.occurrences = PAGE;
      this.open(null);
    };
    byId("read-history").onclick = () => this.forget();
  }

  get chain() {
    if (byId("history").hidden) return undefined;
    const isTraced = (claim) => claim.npc === this.#holder && versionOf(claim) === this.#version;
    return (this.#holder && this.#claims.rows?.find(isTraced)?.chain) || [];
  }

  /** It is read again when it is next shown. */
  forget() {
    for (const reading of [this.#history, this.#claims]) reading.forget();
    this.#inspector.changed();
  }

  /** One occurrence, or with `null` the list. */
  open(id) {
    this.#occurrence = id;
    this.#version = this.#holder = null;
    this.#claims.forget();
    // So that the count of believers and the versions are of one moment.
    if (id && this.#history.tick !== this.#inspector.tick) this.#history.forget();
    byId("history").scrollTop = 0;
    this.#inspector.showTab("history");
  }

  show() {
    if (byId("history").hidden) return;
    const all = this.#history.read();
    fill(byId("history-read"), this.#history.asOf);
    if (!all) return fill(byId("occurrences"), h("section", this.#history.excuse));
    const kinds = [...new Set([...all.map(({ kind }) => kind), this.#kind])].filter(Boolean).sort();
    const options = kinds.map((kind) => h("option", { value: kind }, capital(label("occurrences", kind))));
    fill(byId("kind"), h("option", { value: "" }, t("history.every_kind")), options);
    if (byId("kind").value !== this.#kind) byId("kind").value = this.#kind;
    fill(byId("occurrences"), this.#occurrence ? this.#account(all) : this.#list(all));
  }

  #list(all) {
    const listed = all.filter(({ kind }) => !this.#kind || kind === this.#kind);
    if (!listed.length) return h("p.empty", t("history.nothing"));
    const row = (one) =>
      h(
        ".belief",
        h(
          "button.row",
          { onclick: () => this.open(one.id) },
          one.text,
          h(".grounds", this.#notes(one), one.cause && h("span", t("history.cause"), ": ", causeText(one, all))),
        ),
      );
    const newestFirst = listed.toSorted((one, other) => other.tick - one.tick);
    return h("section", this.#paged("occurrences", newestFirst, row));
  }

  #paged(name, rows, show) {
    const left = rows.length - this.#most[name];
    const onclick = () => {
      this.#most[name] += PAGE;
      this.#inspector.changed();
    };
    return [
      rows.slice(0, this.#most[name]).map(show),
      left > 0 && h("button.link", { onclick }, t("history.more", { count: count(left) })),
    ];
  }

  #notes({ tick, believers, staged, invented_by }) {
    return [
      h("span.figure", this.#inspector.clockAt(tick)),
      h("span", t("history.believers", { count: count(believers) })),
      staged && h("span.badge", t("history.staged")),
      invented_by && h("span.badge.contradicted", t("history.invented")),
    ];
  }

  #account(all) {
    const truth = all.find(({ id }) => id === this.#occurrence);
    const claims = this.#claims.read({ occurrence: this.#occurrence });
    const byPart = Object.groupBy(claims ?? [], ({ part }) => part);
    return [
      h(
        "section.stack",
        h("button.link", { onclick: () => this.open(null) }, t("history.back")),
        truth ? this.#heading(truth, all) : h("p.muted", t("history.unrecorded")),
        !claims && this.#claims.excuse,
      ),
      claims && PARTS.map((part) => this.#part(part, truth && this.#truthOf(part, truth), byPart[part] ?? [])),
    ];
  }

  #heading(truth, all) {
    const entry = (key, content) => [h("dt", t(`history.${key}`)), h("dd", content)];
    const cause = causeText(truth, all);
    const toCause = { onclick: () => this.open(truth.cause) };
    return [
      h("h2", truth.text),
      h(".grounds", this.#notes(truth)),
      h(
        "dl",
        truth.invented_by && entry("inventor", personLink(this.#inspector, truth.invented_by)),
        cause && entry("cause", typeof truth.cause === "number" ? h("button.link", toCause, cause) : capital(cause)),
      ),
    ];
  }

  #truthOf(part, truth) {
    const inspector = this.#inspector;
    if (part === "what") return t(truth.invented_by ? "history.never_happened" : "history.happened");
    if (truth.invented_by) return null;
    if (part === "when") return inspector.clockAt(truth.tick);
    if (part === "where") return truth.place && inspector.atlas.placeName(truth.place);
    if (part === "thing") return truth.thing && capital(label("items", truth.thing));
    return truth[part] && personLink(inspector, truth[part]);
  }

  #part(part, truth, claims) {
    if (!truth && !claims.length) return null;
    const versions = [...Map.groupBy(claims, versionOf)].map(([key, held]) => ({
      key,
      holders: [...new Map(held.map((claim) => [claim.npc, claim])).values()],
    }));
    const rank = ({ holders }) => (isBelieved(holders[0]) ? holders.length : 0);
    return h(
      "section.part",
      h(
        ".line.apart",
        h("h3", label("parts", part)),
        truth && h("p.truth", h("span.muted", t("history.truth")), " ", truth),
      ),
      versions.sort((one, other) => rank(other) - rank(one)).map((version) => this.#versionRow(version)),
      !versions.length && h("p.muted", t("history.nobody")),
    );
  }

  #versionRow({ key, holders }) {
    const [claim] = holders;
    const isOpen = key === this.#version;
    const onclick = () => {
      this.#version = isOpen ? null : key;
      this.#holder = null;
      this.#most.holders = PAGE;
      this.#inspector.changed();
    };
    const tally = t(`history.${standingOf(claim)}`, { count: count(holders.length) });
    return h(
      isOpen ? ".belief.version.open" : ".belief.version",
      h(
        ".line.apart",
        h("span", claimValue(this.#inspector, claim), " ", falseBadge(claim)),
        h("button.link.figure", { onclick, "aria-expanded": isOpen }, tally),
      ),
      isOpen && this.#paged("holders", holders, (held) => this.#holderRow(held)),
    );
  }

  #holderRow(claim) {
    const isOpen = claim.npc === this.#holder;
    const onclick = () => {
      this.#holder = isOpen ? null : claim.npc;
      this.#inspector.changed();
    };
    return h(
      ".holder",
      h(
        ".line.apart",
        h(".grounds", personLink(this.#inspector, claim.npc), meter(claim), stateBadge(claim)),
        h("button.link.small", { onclick, "aria-expanded": isOpen }, t("history.chain")),
      ),
      isOpen && chainList(this.#inspector, claim.chain),
    );
  }
}

/** A motive in words, or the occurrence that led to it. */
function causeText({ cause }, all) {
  if (typeof cause !== "number") return cause;
  return all.find(({ id }) => id === cause)?.text ?? t("history.occurrence", { id: cause });
}

const standingOf = (claim) => (isBelieved(claim) ? "believers" : claim.source === "lie" ? "liars" : "doubters");

/** Times that read alike are one version. People and places that read alike are not. */
const versionOf = (claim) =>
  JSON.stringify([claim.part, claim.part === "when" ? claim.text : claim.value, claim.true, standingOf(claim)]);
