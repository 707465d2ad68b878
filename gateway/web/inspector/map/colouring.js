// What the colours on the map mean, and the legend that says so.

import { byId, fill, h } from "../../shared/dom.js";
import { capital, count, label, t } from "../../shared/labels.js";
import { INK, SERIES } from "../../shared/surface.js";
import { legendRow } from "../parts.js";

const MODES = ["tier", "activity", "mood", "fact", "column"];
const FAINT = "#66748a";
const TIERS = { background: INK.blue, active: INK.amber };
const MOST_VALUES = 12; // of a column. More numbers than that are put in bands
const BANDS = ["#3b5ba5", "#4aa3ff", "#6fd0c8", "#f2d04b", "#f4564a"];
const MOODS = [
  { key: "wretched", below: -3500, color: "#f4564a" },
  { key: "low", below: -1500, color: "#f6a06b" },
  { key: "even", below: 1500, color: "#aab3c0" },
  { key: "good", below: 3500, color: "#6fd0c8" },
  { key: "elated", below: Infinity, color: "#4aa3ff" },
];

export const moodOf = (value) => MOODS.find(({ below }) => value < below).key;

const colorAt = (index) => SERIES[index] ?? `hsl(${(index * 137.5) % 360} 70% ${index % 2 ? 72 : 58}%)`;

export class Colouring {
  #inspector;
  #mode = "tier";
  groups = []; // each has a colour, a name and its people. The first is drawn underneath

  constructor(inspector) {
    this.#inspector = inspector;
    byId("column").onchange = () => inspector.changed();
  }

  choose(mode) {
    this.#mode = mode;
    this.#inspector.person.stopBelieving();
    this.#inspector.changed();
  }

  show() {
    const { crowd, person, fact, facts, chosen, columns, rumour } = this.#inspector;
    const mode = person.isBelieved ? null : this.#mode;
    const button = (one) =>
      h("button", { onclick: () => this.choose(one), "aria-pressed": one === mode }, t(`colouring.${one}`));
    const heading = (text) => h("li.heading", h("span", capital(text)));
    fill(byId("colourings"), MODES.map(button));
    fill(byId("column"), mode === "column" && columns.names.map((name) => h("option", name)));
    byId("column").hidden = mode !== "column";
    if (!mode) {
      const marks = { here: INK.violet, wrong: FAINT, disputed: INK.red };
      const rows = Object.entries(marks).map(([key, color]) => legendRow({ color, name: t(`map.believed_${key}`) }));
      return fill(byId("legend"), heading(t("map.believed", { name: crowd.nameOf(chosen) })), rows);
    }
    this.groups = this.#grouped();
    const topic = fact ? (facts.find((one) => one.fact === fact)?.topic ?? fact) : t("colouring.no_fact");
    const row = ({ color, name, badges, people, figure = count(people.length) }) =>
      legendRow({ color, name: [capital(name), badges], figure });
    fill(
      byId("legend"),
      mode === "fact" && heading(topic),
      this.groups.map(row),
      mode === "fact" && fact && h("li.heading", h("span.muted", rumour.frozenNote)),
    );
  }

  #grouped() {
    const { status, crowd } = this.#inspector;
    const everyone = [...crowd.people.values()];
    const group = (name, color, belongs) => ({ name, color, people: everyone.filter(belongs) });
    const doing = (key, name, color) => group(name, color, (person) => person.doing === key);
    switch (this.#mode) {
      case "tier":
        return [
          ...Object.entries(TIERS).map(([key, color]) =>
            group(label("tiers", key), color, ({ tier, controlled }) => tier === key && !controlled),
          ),
          group(label("tiers", "focus"), INK.pink, ({ controlled }) => controlled),
        ];
      case "activity":
        return [
          doing("travelling", t("colouring.travelling"), INK.text),
          doing("idle", t("colouring.idle"), INK.muted),
          doing(null, t("colouring.visiting"), FAINT),
          ...status.activities.map((key, at) => doing(key, label("activities", key), colorAt(at))),
        ].filter(({ people }) => people.length);
      case "mood":
        return MOODS.map(({ key, color }) => group(label("moods", key), color, ({ mood }) => moodOf(mood) === key));
      case "fact":
        return this.#byBelief(group);
      default:
        return this.#byColumn();
    }
  }

  /** Whoever holds two values is counted under each. */
  #byBelief(group) {
    const { spread, rumour } = this.#inspector;
    const held = ({ entity_id }) => spread.holders.get(entity_id) ?? [];
    const believers = rumour.values.map((value) => ({
      ...group(rumour.valueName(value), spread.colorOf(value), (one) => held(one).some((node) => node.value === value)),
      badges: rumour.badgesOf(value),
      figure: rumour.believersOf(value),
    }));
    const torn = group(t("colouring.several"), INK.red, (person) => held(person).length > 1);
    const unaware = group(t("colouring.unaware"), FAINT, (person) => !held(person).length);
    return [unaware, ...believers, ...(torn.people.length ? [torn] : [])];
  }

  #byColumn() {
    const { columns, crowd } = this.#inspector;
    const rows = columns.valuesOf(byId("column").value);
    const group = (name, color, some) => ({
      name,
      color,
      people: some.flatMap(({ people }) => people.flatMap((id) => crowd.people.get(id) ?? [])),
    });
    const isNumeric = rows.every(({ value }) => typeof value === "number");
    rows.sort((one, other) => (isNumeric ? one.value - other.value : other.people.length - one.people.length));
    if (isNumeric && rows.length > MOST_VALUES) {
      const bands = Map.groupBy(rows, (_, at) => Math.floor((BANDS.length * at) / rows.length));
      return [...bands].map(([band, some]) =>
        group(`${count(some[0].value)} – ${count(some.at(-1).value)}`, BANDS[band], some),
      );
    }
    const named = rows.slice(0, MOST_VALUES).map((row, at) => group(String(row.value ?? "–"), colorAt(at), [row]));
    const rest = rows.slice(MOST_VALUES);
    return rest.length ? [group(t("colouring.others"), FAINT, rest), ...named] : named;
  }
}
