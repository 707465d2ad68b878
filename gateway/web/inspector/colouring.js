// What the colours on the map mean, and the legend that says so.

import { byId, fill, h } from "../shared/dom.js";
import { capital, count, label, t } from "../shared/labels.js";
import { INK } from "../shared/surface.js";
import { legendRow } from "./parts.js";

const MODES = ["tier", "activity", "mood", "fact"];
const SEVERAL = Symbol();
const FAINT = "#66748a";
const ACTIVITIES = [INK.violet, INK.blue, INK.amber, INK.teal, INK.pink, INK.green, INK.red];
const MOODS = [
  { key: "wretched", below: -3500, color: "#f4564a" },
  { key: "low", below: -1500, color: "#f6a06b" },
  { key: "even", below: 1500, color: "#aab3c0" },
  { key: "good", below: 3500, color: "#6fd0c8" },
  { key: "elated", below: Infinity, color: "#4aa3ff" },
];

export const moodOf = (value) => MOODS.find(({ below }) => value < below).key;

export class Colouring {
  #inspector;
  #mode = "tier";
  groups = []; // each has a colour, a name and its people. The first is drawn underneath

  constructor(inspector) {
    this.#inspector = inspector;
  }

  choose(mode) {
    this.#mode = mode;
    this.#inspector.person.stopBelieving();
    this.#inspector.changed();
  }

  show() {
    const { crowd, person, fact, facts, chosen } = this.#inspector;
    const { kinds, kindOf } = this.#scheme();
    const people = Map.groupBy(crowd.people.values(), kindOf);
    this.groups = kinds.map((kind) => ({ ...kind, people: people.get(kind.key) ?? [] }));
    const button = (mode) =>
      h(
        "button",
        { onclick: () => this.choose(mode), "aria-pressed": mode === this.#mode && !person.isBelieved },
        t(`colouring.${mode}`),
      );
    const heading = (text) => h("li.heading", h("span", capital(text)));
    fill(byId("colourings"), MODES.map(button));
    if (person.isBelieved) {
      const marks = { here: INK.violet, wrong: FAINT, disputed: INK.red };
      const rows = Object.entries(marks).map(([key, color]) => legendRow({ color, name: t(`map.believed_${key}`) }));
      return fill(byId("legend"), heading(t("map.believed", { name: crowd.nameOf(chosen) })), rows);
    }
    const topic = fact ? (facts.find((one) => one.fact === fact)?.topic ?? fact) : t("colouring.no_fact");
    const rows = this.groups.map((group) => legendRow({ ...group, figure: count(group.people.length) }));
    fill(byId("legend"), this.#mode === "fact" && heading(topic), rows);
  }

  #scheme() {
    const { status, spread, rumour } = this.#inspector;
    const kind = (key, name, color) => ({ key, name: capital(name), color });
    const tiers = { background: INK.blue, active: INK.amber, focus: INK.pink };
    switch (this.#mode) {
      case "tier":
        return {
          kinds: Object.entries(tiers).map(([key, color]) => kind(key, label("tiers", key), color)),
          kindOf: ({ focus, tier }) => (focus ? "focus" : tier),
        };
      case "activity":
        return {
          kinds: [
            ...status.activities.map((key, at) =>
              kind(key, label("activities", key), ACTIVITIES[at % ACTIVITIES.length]),
            ),
            kind(null, t("colouring.walking"), INK.text),
          ],
          kindOf: ({ activity }) => activity,
        };
      case "mood":
        return {
          kinds: MOODS.map(({ key, color }) => kind(key, label("moods", key), color)),
          kindOf: ({ mood }) => moodOf(mood),
        };
      default:
        return {
          kinds: [
            kind(undefined, t("colouring.unaware"), FAINT),
            ...spread.values.map((value) => kind(value, rumour.valueName(value), spread.colorOf(value))),
            ...(spread.values.length > 1 ? [kind(SEVERAL, t("colouring.several"), INK.red)] : []),
          ],
          kindOf({ entity_id }) {
            const held = spread.holders.get(entity_id);
            return held?.length > 1 ? SEVERAL : held?.[0].value;
          },
        };
    }
  }
}
