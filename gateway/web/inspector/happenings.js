// The feed of what is happening, newest first.

import { byId, fill, h } from "../shared/dom.js";
import { capital, label, t } from "../shared/labels.js";

const KEPT = 100;

export class HappeningsPanel {
  #inspector;
  #rows = [];

  constructor(inspector) {
    this.#inspector = inspector;
  }

  apply(rows, full) {
    this.#rows = [...rows.toReversed(), ...(full ? [] : this.#rows)].slice(0, KEPT);
  }

  show() {
    if (byId("happenings").hidden) return;
    const inspector = this.#inspector;
    const row = ({ id, kind, tick, text, crime, cause, invented_by }) =>
      h(
        ".belief",
        h(
          "button.row",
          { onclick: () => inspector.history.open(id) },
          text,
          h(
            ".grounds",
            h("span.figure", inspector.clockAt(tick)),
            h(crime ? "span.badge.contradicted" : "span.badge", label("occurrences", kind)),
            invented_by && h("span.badge.contradicted", t("history.invented")),
            typeof cause === "string" && h("span", capital(cause)),
          ),
        ),
      );
    fill(
      byId("happenings"),
      this.#rows.length ? h("section", this.#rows.map(row)) : h("p.empty", t("happenings.nothing")),
    );
  }
}
