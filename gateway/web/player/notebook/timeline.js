// The notebook's timeline: occurrences, and who is said to have been where, in the order of the clock.

import { isBelieved, stateBadge } from "../../shared/belief.js";
import { h } from "../../shared/dom.js";
import { capital, t, worded } from "../../shared/labels.js";
import { momentOf, nameOf, nameOfPlace, sourceOf } from "../words.js";

export function timelinePage(game) {
  const { world } = game;
  const happened = [...world.occurrences.values()].flatMap((known) =>
    known.claims
      .filter((claim) => claim.part === "when" && isBelieved(claim))
      .map((when) => ({
        ...when,
        text: h("b", capital(worded({ key: "account", ...known }))),
        disputed: when.state === "contradicted",
      })),
  );
  const stated = (world.sheet.testimony ?? []).map((said) => ({ ...said, text: statement(game, said) }));
  const row = (entry) =>
    h(
      entry.disputed ? "li.disputed" : "li",
      h("span.small.muted.figure", t("time.moment", momentOf(game, entry.since))),
      h("p", entry.text),
      h(".grounds", h("span", sourceOf(world, entry)), entry.disputed && stateBadge({ state: "contradicted" })),
    );
  const entries = [...happened, ...stated].sort((one, other) => one.since - other.since);
  return entries.length ? h("ol.timeline", entries.map(row)) : h("p.muted", t("journal.no_timeline"));
}

export function statement(game, { person, place, since, until, absent }) {
  const [from, to] = [since, until].map((tick) => momentOf(game, tick).time);
  const slots = { name: nameOf(game.world, person), place: nameOfPlace(game.world, place), from, to };
  return capital(t(absent ? "journal.was_not_at" : "journal.was_at", slots));
}
