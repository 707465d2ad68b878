import { byId, fill, h, isTyping } from "../shared/dom.js";
import { count, t } from "../shared/labels.js";

const LISTED = 8;

const CONDITION = /^\s*([\w.]+)\s*([=<>])\s*(.+?)\s*$/;
const ALIKE = new Intl.Collator("en", { sensitivity: "base" });
const PLAIN = [..."abcdefghijklmnopqrstuvwxyz", "ae", "oe", "ss"];

/** So that "kovac" finds Kovač, and "soren" Søren. */
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^ -~]/gu, (letter) => PLAIN.find((plain) => !ALIKE.compare(plain, letter)) ?? letter);

export class Search {
  #inspector;
  #text = "";
  found = []; // ids

  constructor(inspector) {
    const [box, matches] = [byId("search"), byId("matches")];
    this.#inspector = inspector;
    box.oninput = () => this.#find(box.value);
    byId("finder").onkeydown = (event) => {
      const stops = [box, ...matches.querySelectorAll("button")];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) stops[stops.indexOf(event.target) + step]?.focus();
      else if (event.key === "Enter" && event.target === box) stops[1]?.click();
      else if (event.key === "Escape") this.#find((box.value = ""));
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || isTyping(event)) return;
      event.preventDefault();
      box.focus();
    });
  }

  #find(text) {
    this.#text = text;
    this.show();
    this.#inspector.changed();
  }

  show() {
    const text = this.#text;
    const { crowd, status } = this.#inspector;
    const words = folded(text).split(/\s+/).filter(Boolean);
    const parts = new Map(Object.entries(status.cast).map(([key, id]) => [id, key]));
    const about = ({ entity_id, role }) => [parts.get(entity_id), role].filter(Boolean).join(", ");
    const matches = (person) => {
      const known = folded(`${person.name} ${about(person)} ${person.entity_id}`);
      return words.every((word) => known.includes(word));
    };
    const id = /^[1-9]\d{0,14}$/.test(text.trim()) ? Number(text) : null;
    const people = this.#meeting(text) ?? (words.length ? [...crowd.people.values()].filter(matches) : []);
    people.sort((one, other) => Number(other.entity_id === id) - Number(one.entity_id === id));
    const row = (who, ...content) => h("button.row", { onclick: () => this.#open(who) }, content);
    this.found = people.map(({ entity_id }) => entity_id);
    byId("matches").hidden = !words.length;
    fill(
      byId("matches"),
      id && !crowd.people.has(id) && row(id, t("map.open_id", { id })),
      people
        .slice(0, LISTED)
        .map((person) =>
          row(
            person.entity_id,
            h(".line.apart", h("span", crowd.nameOf(person.entity_id)), h("span.muted", about(person))),
          ),
        ),
      people.length > LISTED && h("p.muted", t("map.more_matches", { count: count(people.length - LISTED) })),
      !people.length && !id && h("p.muted", t("map.no_match")),
    );
  }

  /** For text such as `mood.value < 0`, those of whom it is true. */
  #meeting(text) {
    const { columns, crowd } = this.#inspector;
    const [, column, sign, wanted] = text.match(CONDITION) ?? [];
    if (!columns.names.includes(column)) return null;
    const holds = ({ value }) =>
      sign === "=" ? folded(String(value)) === folded(wanted) : sign === "<" ? value < +wanted : value > +wanted;
    return columns
      .valuesOf(column)
      .filter(holds)
      .flatMap(({ people }) => people.flatMap((id) => crowd.people.get(id) ?? []));
  }

  #open(id) {
    this.#find((byId("search").value = ""));
    byId("search").blur();
    this.#inspector.choose(id, { reveal: true });
  }
}
