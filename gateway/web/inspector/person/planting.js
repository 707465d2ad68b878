// The form that makes the chosen person believe a fact.

import { byId, fill, h } from "../../shared/dom.js";
import { capital, t } from "../../shared/labels.js";
import { Refusal } from "../../shared/link.js";
import { toast } from "../../shared/toast.js";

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
    const { values, needs_subject, truth } = this.#inspector.facts.find((one) => one.fact === fact.value);
    fill(
      value,
      values.map((name) =>
        h("option", { value: name }, name === truth ? t("person.true_value", { value: name }) : name),
      ),
    );
    subject.parentElement.hidden = subject.disabled = !needs_subject;
    other.parentElement.hidden = other.disabled = values.length > 0;
    value.hidden = !values.length;
    if (subject.disabled && other.disabled) return;
    const { crowd } = this.#inspector;
    fill(
      byId("everyone"),
      [...crowd.people.keys()].map((id) => h("option", { value: `${crowd.nameOf(id)} · ${id}` })),
    );
  }

  /** The server takes any id in a claim, so a slip is caught here. */
  async #personIn(field) {
    const id = Number(field.value.match(/(?:^|·)\s*([1-9]\d{0,14})\s*$/)?.[1]);
    if (!id) throw new Refusal({ message: t("person.by_name_or_id") });
    await this.#inspector.query("character", { target: id });
    return id;
  }

  async #plant() {
    const { link, chosen, crowd } = this.#inspector;
    const { subject, other, value } = this.#fields;
    const fact = this.#fields.fact.value + (subject.disabled ? "" : `:${await this.#personIn(subject)}`);
    await link.request("plant", {
      target: chosen,
      fact,
      value: other.disabled ? value.value : await this.#personIn(other),
    });
    toast(
      t(crowd.people.has(chosen) ? "person.planted" : "person.planted_frozen", { name: crowd.nameOf(chosen) }),
      "good",
    );
    this.#inspector.follow(fact);
  }
}
