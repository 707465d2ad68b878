// How firmly something is believed, shown the same way on both pages.

import { h } from "./dom.js";
import { label } from "./labels.js";

const LEVELS = ["suspects", "knows_of", "knows_details", "direct"];

export const PARTS = ["what", "when", "where", "target", "actor", "description", "thing"]; // of an occurrence

/** A mind also holds the stories that it tells, and what it has ruled out. */
export const isBelieved = ({ source, state }) => source !== "lie" && state !== "stale";

/** From 0 to 3. */
export const firmness = (belief) => LEVELS.indexOf(belief.confidence);

export function meter(belief) {
  const bars = [0, 1, 2].map((bar) => h(bar <= firmness(belief) ? "i.on" : "i"));
  return h("span.firmness", h("span.bars", bars), label("confidence", belief.confidence));
}

export const stateBadge = ({ state }) => state !== "active" && h(`span.badge.${state}`, label("states", state));
