// Every word that the pages show comes from labels.yaml, or from the game.

import { h } from "./dom.js";

const response = await fetch("/labels.json");
if (!response.ok) {
  document.body.replaceChildren(h("pre.problem", await response.text()));
  throw new Error("the labels cannot be read");
}
const labels = await response.json();

/** `t("hud.day", {day: 3})` */
export function t(path, slots = {}) {
  const [section, key] = path.split(".");
  return filled(labels[section][key], slots);
}

/** For a name from the pack or the protocol, which stands for itself if it has no label. */
export function label(section, key, otherwise = String(key).replace(/[_-]/g, " ")) {
  return Object.hasOwn(labels[section], key) ? labels[section][key] : otherwise;
}

/** A line or a claim, in the labels' own words if they have any for its key. */
export function worded({ key, args, text }) {
  return Object.hasOwn(labels.lines, key) ? filled(labels.lines[key], args) : text;
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const count = (number) => number.toLocaleString();

export function timeOfDay(minute) {
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  return `${two((minute / 60) % 24)}:${two(minute % 60)}`;
}

export function ago(minutes) {
  if (minutes < 1) return t("time.just_now");
  if (minutes < 120) return t("time.minutes_ago", { minutes: Math.floor(minutes) });
  return t("time.hours_ago", { hours: Math.floor(minutes / 60) });
}

/** Its name, or else its address, or else its kind of building. */
export function placeName({ name, address, building, kind }) {
  return !name && address ? address : label("places", name ?? building ?? kind);
}

function filled(text, slots) {
  return text.replace(/\{([^{}]+)\}/g, (slot, name) => (Object.hasOwn(slots, name) ? slots[name] : slot));
}

/** @returns {NodeListOf<HTMLInputElement>} */
const marked = (attribute) => document.querySelectorAll(`[${attribute}]`);

for (const element of marked("data-text")) element.textContent = t(element.dataset.text);
for (const element of marked("data-name")) {
  const name = t(element.dataset.name);
  if (!element.labels?.length) element.setAttribute("aria-label", name);
  element[element.matches("input") ? "placeholder" : "title"] = element.matches("canvas") ? "" : name;
}
