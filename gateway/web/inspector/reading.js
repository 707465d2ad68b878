// The answer to a costly query. It is asked once, when it is first wanted, and kept until it is forgotten.

import { h } from "../shared/dom.js";
import { capital, t } from "../shared/labels.js";

export class Reading {
  #inspector;
  #what;
  #asked = null; // {rows, tick} or {problem}, once it has been answered

  constructor(inspector, what) {
    this.#inspector = inspector;
    this.#what = what;
  }

  get rows() {
    return this.#asked?.rows;
  }

  get tick() {
    return this.#asked?.tick;
  }

  get asOf() {
    return this.rows && t("history.as_of", { when: this.#inspector.clockAt(this.tick) });
  }

  /** What to show while there are no rows. */
  get excuse() {
    const problem = this.#asked?.problem;
    return problem ? h("p.problem", capital(problem)) : h("p.muted", t("history.reading"));
  }

  /** The rows, or nothing if they have yet to come. */
  read(fields) {
    if (!this.#asked) this.#ask((this.#asked = {}), fields);
    return this.rows;
  }

  forget() {
    this.#asked = null;
  }

  async #ask(asked, fields) {
    try {
      asked.rows = await this.#inspector.query(this.#what, fields);
      asked.tick = this.#inspector.tick;
    } catch (refusal) {
      asked.problem = refusal.message;
    }
    this.#inspector.changed();
  }
}
