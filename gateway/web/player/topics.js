// What a verb can be about. Each is `{text, fields}`, for that verb's input.

import { capital, t, worded } from "../shared/labels.js";
import { counted } from "./kit.js";
import { nameOf, nameOfPlace } from "./words.js";

export function topicsOf(world, topic) {
  if (topic === "item") {
    const items = Object.entries(world.sheet.items ?? {});
    return items.map(([item, count]) => ({ text: capital(counted(item, count)), fields: { item } }));
  }
  const claims = [...world.knowledge.values()].reverse();
  const matters = [...Map.groupBy(claims, ({ fact }) => fact).values()].map(([latest]) => latest);
  const facts = {
    truth: () => claims.map((claim) => choice(worded(claim), claim.fact, claim.value)),
    falsehood: () => matters.flatMap((claim) => liesAbout(world, claim)),
    question: () => matters.map((claim) => choice(worded(claim), claim.fact, null)),
  }[topic]();
  const seen = [...world.lastKnown.values()].filter(({ name }) => name);
  const people = seen.flatMap(({ name, entity_id, zone }) => {
    const fact = `whereabouts:${entity_id}`;
    if (topic !== "falsehood") return [choice(t("actions.whereabouts", { name }), fact, null)];
    const elsewhere = [...new Set(seen.map((other) => other.zone))].filter((other) => other !== zone);
    return elsewhere
      .slice(0, 2)
      .map((other) => choice(t("actions.is_at", { name, place: nameOfPlace(world, other) }), fact, other));
  });
  return [...facts, ...people];
}

/** One for each value that the character does not believe, worded as it would be said. */
function liesAbout(world, claim) {
  const isAPerson = typeof claim.value === "number";
  const people = [...world.entities.keys(), ...world.lastKnown.keys()].filter(
    (id) => world.names.has(id) && id !== claim.person,
  );
  const values = isAPerson ? people : (claim.values ?? []);
  const held = [...world.knowledge.values()].filter(({ fact, state }) => fact === claim.fact && state !== "stale");
  const reworded = (value) => {
    const [said, words] = [worded(claim), isAPerson ? nameOf(world, value) : value];
    const at = said.lastIndexOf(claim.args.value);
    if (at < 0) return t(value === "false" ? "actions.denial" : "actions.other_value", { claim: said, value: words });
    return said.slice(0, at) + words + said.slice(at + claim.args.value.length);
  };
  const untrue = values.filter((value) => held.every((one) => one.value !== value));
  return untrue.map((value) => choice(reworded(value), claim.fact, value));
}

const choice = (text, fact, value) => ({ text: capital(text), fields: { fact, value } });
