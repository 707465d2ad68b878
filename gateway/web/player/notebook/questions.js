// What can be put to someone. Each is `{text, action, args}`, and lacks only its `target`.

import { isBelieved } from "../../shared/belief.js";
import { t } from "../../shared/labels.js";
import { looksOf, momentOf, nameOf } from "../words.js";

const DAY_MINUTES = 1440;
const [LEAST_MINUTES, MOST_MINUTES] = [15, 720]; // either side of the time

/** Only a game that has questions keeps testimony. */
export const hasQuestions = ({ sheet }) => "testimony" in sheet;

export function generalQuestions(game) {
  const { tick, occurrences } = game.world;
  const periods = [...occurrences.values()].flatMap((known) => believed(known, "when"));
  return once([
    question("news"),
    ...aboutATime(game, { since: tick, until: tick }, t("questions.just_now")),
    ...periods.sort((one, other) => other.until - one.until).flatMap((period) => aboutATime(game, period)),
  ]);
}

export function aboutAnOccurrence(game, known) {
  const { occurrence } = known;
  const fits = ({ looks }) => {
    const traits = Object.entries(looks).map((pair) => pair.join("="));
    return question("fits", { looks: traits.join(", ") }, { looks: looksOf(looks).join(", ") });
  };
  return once([
    { ...question("news", { occurrence }), text: t("questions.heard") },
    ...believed(known, "when").flatMap((period) => aboutATime(game, period)),
    ...believed(known, "description").map(fits),
    question("source", { occurrence }),
    { text: t("questions.confront"), action: "confront", args: { occurrence } },
  ]);
}

export function aboutAPerson({ world }, person) {
  const slots = { name: nameOf(world, person) };
  return [question("address", { person }, slots)];
}

/** Of the listener, and then of anyone whom the character can name. */
export function accusations({ world }, { occurrence }, listener) {
  const others = [...world.names.keys()].filter((id) => id !== listener && id !== world.you.entity_id);
  return [listener, ...others].map((person) => ({
    text: t(person === listener ? "questions.you_did_it" : "questions.they_did_it", { name: nameOf(world, person) }),
    action: "accuse",
    args: { person, occurrence },
  }));
}

function aboutATime(game, { since, until }, words = "") {
  const { time, past } = momentOf(game, (since + until) / 2);
  const reach = Math.ceil((until - since) / 2 / game.welcome.ticks_per_minute);
  const minutes = Math.min(MOST_MINUTES, Math.max(LEAST_MINUTES, reach));
  const args = { time, days_ago: Math.floor(past / DAY_MINUTES), minutes };
  const when = words || t(args.days_ago ? "questions.days_ago" : "questions.about", args);
  return ["alibi", "saw"].map((topic) => question(topic, args, { when }));
}

function question(topic, args = {}, slots = {}) {
  return { text: t(`questions.${topic}`, slots), action: "question", args: { topic, ...args } };
}

const believed = ({ claims }, part) => claims.filter((claim) => claim.part === part && isBelieved(claim));
const once = (all) => [...new Map(all.map((one) => [one.text, one])).values()];
