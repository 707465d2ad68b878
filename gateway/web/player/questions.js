// What can be asked of someone: the news, and where they were or what they saw, now or when something happened.

import { isBelieved } from "../shared/belief.js";
import { t, timeOfDay } from "../shared/labels.js";

const DAY_MINUTES = 1440;
const [LEAST_MINUTES, MOST_MINUTES] = [15, 720]; // either side of the time

/** Only a game that has questions keeps testimony. */
export const hasQuestions = ({ sheet }) => "testimony" in sheet;

/** Each is `{text, args}`, for the input `question`. */
export function questionsOf({ world, welcome }) {
  const minuteOf = (tick) => Math.floor(Math.max(0, tick) / welcome.ticks_per_minute);
  const around = (since, until) => {
    const reach = Math.ceil((minuteOf(until) - minuteOf(since)) / 2);
    const past = Math.max(0, minuteOf(world.tick) - minuteOf(until) + reach);
    return {
      time: timeOfDay(world.clock.minute + DAY_MINUTES - (past % DAY_MINUTES)),
      days_ago: Math.floor(past / DAY_MINUTES),
      minutes: Math.min(MOST_MINUTES, Math.max(LEAST_MINUTES, reach)),
    };
  };
  const periods = [...world.occurrences.values()]
    .flatMap(({ claims }) => claims.filter((claim) => claim.part === "when" && isBelieved(claim)))
    .sort((one, other) => other.until - one.until)
    .map(({ since, until }) => around(since, until));
  const both = (when, args) =>
    ["alibi", "saw"].map((topic) => ({ text: t(`questions.${topic}`, { when }), args: { topic, ...args } }));
  const named = periods.map((args) => [t(args.days_ago ? "questions.days_ago" : "questions.about", args), args]);
  return [
    { text: t("questions.news"), args: { topic: "news" } },
    ...both(t("questions.just_now"), around(world.tick, world.tick)),
    ...[...new Map(named)].flatMap(([when, args]) => both(when, args)),
  ];
}
