// The form that makes the chosen person believe a fact.

import { byId, fill, h } from "../shared/dom.js";
import { capital, t } from "../shared/labels.js";
import { toast } from "../shared/toast.js";

export class Planting {
  #inspector;
  #fields = byId("plant").elements;

  constructor(inspector) {
    this.#inspector = inspector;
    this.#fields.fact.onchange = () => this.#showFields();
    byId("plant").onsubmit = (event) => {
      event.preventDefault();
      this.#plant();
    };
  }

  show() {
    const { facts } = this.#inspector;
    const chosen = this.#fields.fact.value;
    byId("planting").hidden = !facts.length;
    fill(
      this.#fields.fact,
      facts.map(({ fact, topic }) => h("option", { value: fact }, capital(topic))),
    );
    if (facts.some(({ fact }) => fact === chosen)) this.#fields.fact.value = chosen;
    if (facts.length) this.#showFields();
  }

  #showFields() {
    const { subject, other, value, fact } = this.#fields;
    const { values, needs_subject } = this.#inspector.facts.find((one) => one.fact === fact.value);
    fill(
      value,
      values.map((name) => h("option", { value: name }, name)),
    );
    subject.hidden = subject.disabled = !needs_subject;
    other.hidden = other.disabled = values.length > 0;
    value.hidden = !values.length;
  }

  async #plant() {
    const { link, chosen, crowd } = this.#inspector;
    const { subject, other, value } = this.#fields;
    const fact = this.#fields.fact.value + (subject.hidden ? "" : `:${Number(subject.value)}`);
    await link.request("plant", { target: chosen, fact, value: other.hidden ? value.value : Number(other.value) });
    toast(t("person.planted", { name: crowd.nameOf(chosen) }), "good");
    this.#inspector.follow(fact);
  }
}
