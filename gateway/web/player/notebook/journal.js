// The notebook: its pages, and asking whoever is near about what is in it.

import { byId, fill, h } from "../../shared/dom.js";
import { capital, label, t } from "../../shared/labels.js";
import { nameOf } from "../words.js";
import { notesPage } from "./notes.js";
import { peoplePage } from "./people.js";
import { hasQuestions } from "./questions.js";
import { timelinePage } from "./timeline.js";

const PAGES = { notes: notesPage, people: peoplePage, timeline: timelinePage, skills: skillsPage };

export class Journal {
  #game;
  #unread = 0;
  #page = "notes";
  #unfolded = null; // {key, questions}, which stay as they were when they were unfolded

  constructor(game) {
    this.#game = game;
    byId("open-journal").onclick = byId("close-journal").onclick = () => this.toggle();
  }

  get isOpen() {
    return !byId("journal").hidden;
  }

  toggle() {
    const { actions, targeting, sound, hints } = this.#game;
    byId("journal").hidden = this.isOpen;
    this.#unfolded = null;
    if (targeting.listener) targeting.keep();
    actions.close();
    sound.play("panel");
    hints.learned("notebook");
    this.update([]);
  }

  close() {
    if (this.isOpen) this.toggle();
  }

  markRead() {
    this.#unread = 0;
  }

  update(news) {
    const { world, targeting } = this.#game;
    this.#unread = this.isOpen ? 0 : this.#unread + news.length;
    fill(byId("unread"), this.#unread || null);
    if (!this.isOpen) return;
    const tab = (page) => {
      const onclick = () => {
        this.#page = page;
        this.update([]);
      };
      return h("button", { role: "tab", "aria-selected": page === this.#page, onclick }, t(`journal.${page}`));
    };
    const name = nameOf(world, targeting.listener);
    fill(byId("pages"), Object.keys(PAGES).map(tab));
    fill(
      byId("listener"),
      hasQuestions(world) && t(targeting.listener ? "journal.listener" : "journal.alone", { name }),
    );
    fill(byId("knowledge"), PAGES[this.#page](this.#game));
  }

  /** For an entry: a button for each label, which unfolds the questions that its function gives. */
  offers(entry, makers) {
    const { world, targeting, actions } = this.#game;
    if (!targeting.listener || !hasQuestions(world)) return null;
    const keyOf = (name) => `${targeting.listener} ${entry} ${name}`;
    const isOpen = (name) => this.#unfolded?.key === keyOf(name);
    const button = ([name, make]) => {
      const onclick = () => {
        this.#unfolded = isOpen(name) ? null : { key: keyOf(name), questions: make(targeting.listener) };
        this.update([]);
      };
      return h("button", { onclick, "aria-expanded": isOpen(name) }, t(`journal.${name}`));
    };
    const row = (one) => h("button.row", { onclick: () => actions.put(one) }, one.text);
    return [
      h(".verbs", Object.entries(makers).map(button)),
      Object.keys(makers).some(isOpen) && h(".topics", this.#unfolded.questions.map(row)),
    ];
  }
}

function skillsPage({ world: { sheet } }) {
  const senses = sheet.senses.map((sense) => label("senses", sense)).join(", ");
  return [
    Object.entries(sheet.skills ?? {}).map(([skill, level]) =>
      h(
        ".line.apart",
        h("span", capital(label("skills", skill))),
        h("progress", { value: level, max: 100, title: level }),
      ),
    ),
    senses && h("p.small.muted", t("journal.senses", { senses })),
  ];
}
