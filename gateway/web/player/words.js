// What the character would call people, places and times.

import { capital, label, placeName, t, timeOfDay } from "../shared/labels.js";

const DAY_MINUTES = 1440;

export function nameOf({ you, names }, id) {
  return id === you.entity_id ? t("journal.you") : (names.get(id) ?? t("journal.stranger"));
}

export const nameOfPlace = ({ zones }, id) => (zones.has(id) ? placeName(zones.get(id)) : t("journal.elsewhere"));

export const looksOf = (appearance) =>
  Object.entries(appearance).map(([trait, value]) => t("actions.trait", { trait, value }));

export function describe({ appearance = {}, activity, condition, guard, masked }) {
  const state = condition ? label("conditions", condition) : activity && label("activities", activity);
  const marks = [guard && t("actions.guard"), masked && t("actions.masked")];
  return capital([...marks, state, ...looksOf(appearance)].filter(Boolean).join(" · "));
}

/** The day and the time of day of any tick, and how many minutes ago that was. */
export function momentOf({ world, welcome }, tick) {
  const minuteOf = (at) => Math.floor(Math.max(0, at) / welcome.ticks_per_minute);
  const past = Math.max(0, minuteOf(world.tick) - minuteOf(tick));
  const minute = world.clock.day * DAY_MINUTES + world.clock.minute - past;
  return { day: Math.floor(minute / DAY_MINUTES), time: timeOfDay(minute), past };
}

export function sourceOf(world, { source, teller }) {
  if (!teller) return label("sources", source);
  return t(source === "heard" ? "journal.overheard_from" : "journal.told_by", { name: nameOf(world, teller) });
}
