// One person: what they are doing and why, their day, whom they know, and what they believe.

import { meter, stateBadge } from "../../shared/belief.js";
import { byId, fill, h } from "../../shared/dom.js";
import { ago, capital, label, t, timeOfDay } from "../../shared/labels.js";
import { moodOf } from "../map/colouring.js";
import { chainList, gauge, panelTable, personLink } from "../parts.js";
import { bondGraph, bondTable } from "./bonds.js";
import { PersonClaims } from "./claims.js";
import { Components } from "./components.js";

export class PersonPanel {
  #inspector;
  #believed = false;
  #open = null; // the belief whose chain is shown: {key, tick, chain}
  rows = null; // by kind, once they have come

  constructor(inspector) {
    this.#inspector = inspector;
    this.claims = new PersonClaims(inspector);
    this.components = new Components(inspector);
  }

  get isBelieved() {
    return this.#believed && Boolean(this.rows?.person);
  }

  get chain() {
    return byId("person").hidden ? undefined : (this.claims.chain ?? this.#open?.chain ?? []);
  }

  stopBelieving() {
    this.#believed = false;
  }

  clear() {
    this.rows = this.#open = null;
    this.claims.forget();
    byId("raw").open = false;
    byId("person").scrollTop = 0;
  }

  apply(rows) {
    this.rows = Object.groupBy(rows, ({ kind }) => kind);
    if (this.rows.person) this.components.refresh();
    const open = rows.find((row) => keyOf(row) === this.#open?.key);
    if (!open) this.#open = null;
    else if (open.source !== this.#open.source || open.teller !== this.#open.teller) this.#trace(open);
  }

  show() {
    const { chosen } = this.#inspector;
    const [person] = this.rows?.person ?? [];
    if (byId("person").hidden || (chosen && !this.rows)) return;
    byId("person-body").hidden = !person;
    if (!person)
      return fill(byId("person-head"), h("p.empty", t(chosen ? "person.missing" : "person.nobody", { id: chosen })));
    const { fact = [], step = [], bond = [], whereabouts = [], panel = [], motive = [] } = this.rows;
    const listed = (name, rows, show) => [
      h("h3", t(`person.${name}`)),
      rows.length ? show(rows) : h("p.muted", t(`person.no_${name}`)),
    ];
    const byName = (one, other) => this.#nameOf(one).localeCompare(this.#nameOf(other));
    fill(byId("person-head"), this.#heading(person));
    fill(
      byId("beliefs"),
      listed("facts", fact, (rows) =>
        rows.map((row) =>
          this.#belief(row, [capital(row.text), this.#inspector.rumour.truthBadge(row.fact, row.value)]),
        ),
      ),
    );
    this.claims.show();
    fill(
      byId("life"),
      this.rows.loss && this.#loss(...this.rows.loss),
      motive.length > 0 && person.tier !== "saved" && h("section", h("h3", t("person.motives")), this.#motives(motive)),
      panel.map((one) => panelTable(this.#inspector, one)),
      step.length > 0 && h("section", h("h3", t("person.schedule")), this.#schedule(person, step)),
      h(
        "section",
        listed("bonds", bond, (rows) => [bondGraph(this.#inspector, rows), bondTable(this.#inspector, rows)]),
      ),
      h(
        "section",
        listed("whereabouts", whereabouts, (rows) => rows.toSorted(byName).map((row) => this.#sighting(row))),
      ),
    );
  }

  #nameOf({ entity_id }) {
    return this.#inspector.crowd.nameOf(entity_id);
  }

  #heading(person) {
    const { atlas, status, crowd, map } = this.#inspector;
    const part = Object.keys(status.cast).find((key) => status.cast[key] === person.entity_id);
    const entry = (key, ...content) => [h("dt", t(`person.${key}`)), h("dd", content)];
    const reveal = { onclick: () => map.reveal(person.entity_id), disabled: !crowd.people.has(person.entity_id) };
    return h(
      "section.stack",
      h(
        "header",
        h(".line.apart", h("h2", this.#nameOf(person)), h("span.badge", label("tiers", person.tier))),
        h(
          "p.muted",
          capital(
            [part, person.role, person.faction, t("person.id", { id: person.entity_id })].filter(Boolean).join(" · "),
          ),
        ),
      ),
      person.tier !== "departed" && this.#now(person),
      h(
        "dl",
        person.mood != null && entry("mood", gauge(person.mood), " ", label("moods", moodOf(person.mood))),
        (person.condition ?? "well") !== "well" && entry("condition", capital(label("conditions", person.condition))),
        person.items.length > 0 && entry("items", capital(person.items.map((item) => label("items", item)).join(", "))),
        person.home > 0 && entry("home", atlas.placeName(person.home)),
        person.employed != null &&
          entry("work", person.employed ? atlas.placeName(person.workplace) : t("person.out_of_work")),
        person.haunt > 0 && entry("haunt", atlas.placeName(person.haunt)),
      ),
      h(
        ".line",
        h("button", reveal, t("person.show")),
        h("button", { onclick: () => this.#believe(), "aria-pressed": this.#believed }, t("person.believed")),
      ),
    );
  }

  #now({ plan, intent, place, controller, company, tier, since }) {
    if (tier === "saved") return h(".now", t("person.frozen", { when: this.#inspector.clockAt(since) }));
    const slots = {
      place: plan.place && this.#inspector.atlas.placeName(plan.place),
      activity: plan.activity ? label("activities", plan.activity) : t("person.idle"),
    };
    if (plan.place === null && controller !== "inputs") return null; // this game has no plans
    const unplanned = controller === "inputs" ? "steered" : "wandering";
    const doing = t(`person.${plan.place ? (plan.place === place ? "doing" : "going") : unplanned}`, slots);
    const because = (key, { reason, action }) =>
      reason?.rule &&
      h("p.small", t(key, { ...reason, action }), " ", h("span.badge", t("person.rule", { rule: reason.rule })));
    return h(
      ".now",
      h("b", capital(doing)),
      because("person.because", plan),
      intent && because("person.intent", intent),
      tier === "active" && company > 0 && h("p.small", t("person.company"), " ", personLink(this.#inspector, company)),
    );
  }

  /** The arbiter's winner, and then the losers. */
  #motives(motives) {
    const row = ({ won, urgency, activity, place, reason }) => {
      const slots = {
        activity: activity ? label("activities", activity) : t("person.idle"),
        place: place ? this.#inspector.atlas.placeName(place) : t("person.anywhere"),
      };
      return h(
        won ? "tr.won" : "tr",
        h("td", capital(t("person.doing", slots)), h("p.small.muted", capital(reason?.reason ?? ""))),
        h("td.figure", { title: t("person.urgency") }, urgency),
      );
    };
    return h("table", motives.toSorted((one, other) => other.won - one.won || other.urgency - one.urgency).map(row));
  }

  #loss({ tick, backup_tick, claims, people }) {
    const inspector = this.#inspector;
    const when = { when: inspector.clockAt(tick), backup: inspector.clockAt(backup_tick) };
    return h(
      "section",
      h("h3", t("person.lost")),
      h("p.small.muted", t(backup_tick ? "person.restored" : "person.restored_unbacked", when)),
      claims.map((text) => h("p", capital(text))),
      people.length > 0 &&
        h(
          "p.small",
          t("person.lost_people"),
          people.map((id) => [" ", personLink(inspector, id)]),
        ),
    );
  }

  #believe() {
    const { crowd, chosen, map } = this.#inspector;
    const spots = [crowd.people.get(chosen), ...(this.rows.whereabouts ?? [])].map((one) => one?.at).filter(Boolean);
    this.#believed = !this.#believed;
    if (this.#believed && spots.length) {
      [, , map.z, map.space] = spots[0];
      map.enclose(spots.filter(([, , , space]) => space === map.space));
    }
    this.#inspector.changed();
  }

  #schedule(person, steps) {
    const places = { home: person.home, work: person.employed && person.workplace };
    const row = (step) =>
      h(
        step.current && person.tier !== "saved" ? "tr.current" : "tr",
        h("td.figure", timeOfDay(step.minute)),
        h("td", capital(label("activities", step.do))),
        h("td", places[step.at] ? this.#inspector.atlas.placeName(places[step.at]) : capital(label("places", step.at))),
      );
    return h("table", steps.map(row));
  }

  #sighting(belief) {
    const place = this.#inspector.atlas.placeName(belief.place);
    return this.#belief(belief, h(".line.apart", h("span", this.#nameOf(belief)), h("span.muted", place)));
  }

  #belief(belief, title) {
    const inspector = this.#inspector;
    const isOpen = keyOf(belief) === this.#open?.key;
    const toggle = () => (isOpen ? inspector.changed((this.#open = null)) : this.#trace(belief));
    const follow = () => {
      inspector.follow(belief.fact);
      inspector.showTab("rumour");
    };
    const when = ago((inspector.tick - belief.tick) / inspector.welcome.ticks_per_minute);
    const grounds = h(
      ".grounds",
      meter(belief),
      h("span", label("sources", belief.source)),
      h("span", when),
      stateBadge(belief),
    );
    return h(
      isOpen ? ".belief.open" : ".belief",
      h("button.row", { onclick: toggle, "aria-expanded": isOpen }, title, grounds),
      isOpen && chainList(inspector, this.#open.chain),
      isOpen && belief.fact && h("button", { onclick: follow }, t("person.follow")),
    );
  }

  async #trace(belief) {
    const { chosen } = this.#inspector;
    const held = await this.#inspector.query("why", {
      target: chosen,
      fact: belief.fact ?? `whereabouts:${belief.entity_id}`,
    });
    const chain = held.find(({ value }) => !belief.fact || value === belief.value)?.chain;
    if (chain && chosen === this.#inspector.chosen) this.#open = { ...belief, key: keyOf(belief), chain };
    this.#inspector.changed();
  }
}

const keyOf = ({ kind, fact, value, entity_id }) => JSON.stringify([kind, fact, value, entity_id]);
