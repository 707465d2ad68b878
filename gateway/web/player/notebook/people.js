// The notebook's page of people: how each looks, where they were last known to be, and what they have said.

import { meter, stateBadge } from "../../shared/belief.js";
import { h } from "../../shared/dom.js";
import { ago, capital, label, t, worded } from "../../shared/labels.js";
import { looksOf, momentOf, nameOfPlace, sourceOf } from "../words.js";
import { aboutAPerson } from "./questions.js";
import { statement } from "./timeline.js";

export function peoplePage(game) {
  const { names, you, lastKnown } = game.world;
  const named = [...names].filter(([id]) => id !== you.entity_id);
  const strangers = [...lastKnown.keys()].filter((id) => !names.has(id)).length;
  return [
    named.sort(([, one], [, other]) => one.localeCompare(other)).map(([id, name]) => person(game, id, name)),
    !named.length && h("p.muted", t("journal.no_people")),
    strangers > 0 && h("p.small.muted", t("journal.strangers", { count: strangers })),
  ];
}

function person(game, id, name) {
  const { world } = game;
  const [seen, looks] = [world.lastKnown.get(id), world.appearances.get(id)];
  const bond = world.sheet.relationships?.find(({ entity_id }) => entity_id === id);
  const where = seen && `${capital(nameOfPlace(world, seen.zone))} · ${ago(momentOf(game, seen.tick).past)}`;
  return h(
    "article.matter.acquaintance",
    h(
      "div",
      h(
        ".line.apart",
        h("b", name),
        bond?.tie && h("span.badge", label("ties", bond.tie)),
        world.entities.has(id) && h("span.small.muted", t("journal.in_view")),
      ),
      looks && h("p.small.muted", capital(looksOf(looks).join(" · "))),
      seen && h(".grounds", h("span", where), meter(seen), h("span", sourceOf(world, seen)), stateBadge(seen)),
    ),
    saidBy(game, id).map(({ text, isDisputed }) =>
      h("p.small.said", text, " ", isDisputed && stateBadge({ state: "contradicted" })),
    ),
    game.journal.offers(id, { ask: () => aboutAPerson(game, id) }),
  );
}

function saidBy(game, id) {
  const { knowledge, occurrences, sheet } = game.world;
  const theirs = (claims) => claims.filter(({ teller }) => teller === id);
  const isDisputed = (claims) => claims.some(({ state }) => state === "contradicted");
  return [
    ...theirs([...knowledge.values()]).map((claim) => ({
      text: capital(worded(claim)),
      isDisputed: isDisputed([claim]),
    })),
    ...[...occurrences.values()]
      .filter(({ claims }) => theirs(claims).length)
      .map((known) => ({
        text: t("journal.told_of", { account: worded({ key: "account", ...known }) }),
        isDisputed: isDisputed(theirs(known.claims)),
      })),
    ...theirs(sheet.testimony ?? []).map((said) => ({ text: statement(game, said), isDisputed: said.disputed })),
  ];
}
