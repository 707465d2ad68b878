// The notebook's first page: what has happened and what is believed, how firmly, and from whom.

import { meter, stateBadge } from "../../shared/belief.js";
import { h } from "../../shared/dom.js";
import { ago, capital, label, t, worded } from "../../shared/labels.js";
import { looksOf, momentOf, nameOf, nameOfPlace, sourceOf } from "../words.js";
import { aboutAnOccurrence, accusations } from "./questions.js";

export function notesPage(game) {
  const { knowledge, occurrences } = game.world;
  const matters = [...Map.groupBy([...knowledge.values()].reverse(), ({ fact }) => fact).values()];
  return [
    occurrences.size > 0 && h("h3", t("journal.occurrences")),
    [...occurrences.values()].reverse().map((known) => occurrence(game, known)),
    h("h3", t("journal.facts")),
    matters.length ? matters.map((claims) => matter(game.world, claims)) : h("p.muted", t("journal.no_facts")),
  ];
}

/** Accounts of one matter stand together. */
function matter(world, claims) {
  const account = (claim) =>
    h(
      "div",
      h("p", capital(worded(claim)), " ", stateBadge(claim)),
      h(".grounds", meter(claim), h("span", sourceOf(world, claim))),
    );
  return h(`article.matter${disputed(claims)}`, claims.map(account));
}

function occurrence(game, known) {
  const part = (claim) => h("span.part", h("b", label("parts", claim.part)), " ", partValue(game, claim));
  const account = (claims) =>
    h(
      ".grounds",
      claims.map(part),
      meter(claims[0]),
      h("span", sourceOf(game.world, claims[0])),
      stateBadge(claims[0]),
    );
  const accounts = Map.groupBy(known.claims, (one) => String([one.source, one.teller, one.confidence, one.state]));
  return h(
    `article.matter.occurrence${disputed(known.claims)}`,
    h("div", h("p", capital(worded({ key: "account", ...known }))), [...accounts.values()].map(account)),
    game.journal.offers(known.occurrence, {
      ask: () => aboutAnOccurrence(game, known),
      accuse: (listener) => accusations(game, known, listener),
    }),
  );
}

function partValue(game, { part, since, until, place, actor, target, looks, thing }) {
  if (part === "what") return t("journal.happened");
  if (part === "when") return [...new Set([since, until].map((tick) => ago(momentOf(game, tick).past)))].join(" – ");
  if (part === "where") return nameOfPlace(game.world, place);
  if (part === "thing") return label("items", thing);
  return looks ? looksOf(looks).join(", ") : nameOf(game.world, actor ?? target);
}

const disputed = (claims) => (claims.some(({ state }) => state === "contradicted") ? ".disputed" : "");
