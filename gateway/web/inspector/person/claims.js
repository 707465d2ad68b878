// What the chosen person holds of each occurrence, a part at a time.

import { meter, stateBadge } from "../../shared/belief.js";
import { byId, fill, h } from "../../shared/dom.js";
import { capital, label, t } from "../../shared/labels.js";
import { chainList, personLink } from "../parts.js";
import { Reading } from "../reading.js";

export class PersonClaims {
  #inspector;
  #claims;
  #open = null; // the claim whose chain is shown

  constructor(inspector) {
    this.#inspector = inspector;
    this.#claims = new Reading(inspector, "claims");
    byId("read-claims").onclick = () => this.forget();
  }

  get chain() {
    return this.#open?.chain;
  }

  forget() {
    this.#open = null;
    this.#claims.forget();
    this.#inspector.changed();
  }

  show() {
    const claims = this.#claims.read({ target: this.#inspector.chosen });
    fill(byId("claims-read"), this.#claims.asOf);
    if (!claims) return fill(byId("claims"), this.#claims.excuse);
    const latest = (held) => Math.max(...held.map(({ tick }) => tick));
    const accounts = [...Map.groupBy(claims, ({ occurrence }) => occurrence).values()];
    fill(
      byId("claims"),
      accounts.sort((one, other) => latest(other) - latest(one)).map((held) => this.#account(held)),
      !claims.length && h("p.muted", t("person.no_claims")),
    );
  }

  #account(claims) {
    const id = claims[0].occurrence;
    const title = claims.find(({ part }) => part === "what")?.text ?? t("history.occurrence", { id });
    return h(
      "article",
      h("button.link", { onclick: () => this.#inspector.history.open(id) }, h("b", title)),
      claims.map((claim) => this.#claim(claim)),
    );
  }

  #claim(claim) {
    const inspector = this.#inspector;
    const isOpen = claim === this.#open;
    const part = h("span.muted", label("parts", claim.part));
    const onclick = () => {
      this.#open = isOpen ? null : claim;
      inspector.changed();
    };
    return h(
      isOpen ? ".belief.version.open" : ".belief.version",
      h(
        ".line.apart",
        h("span", part, " ", claimValue(inspector, claim), " ", falseBadge(claim)),
        h("button.link.small", { onclick, "aria-expanded": isOpen }, t("history.chain")),
      ),
      h(".grounds", meter(claim), h("span", label("sources", claim.source)), stateBadge(claim)),
      isOpen && chainList(inspector, claim.chain),
    );
  }
}

export function claimValue(inspector, { part, value, text }) {
  if (part === "what") return t("history.happened");
  if (value.place) return inspector.atlas.placeName(value.place);
  if (value.thing) return capital(label("items", value.thing));
  const person = value.actor ?? value.target;
  return person > 0 ? personLink(inspector, person) : capital(text);
}

export const falseBadge = (claim) => claim.true === false && h("span.badge.contradicted", t("history.untrue"));
