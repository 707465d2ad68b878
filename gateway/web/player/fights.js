// What the log says of blows, and of falling, dying and coming round.

import { capital, label, t } from "../shared/labels.js";
import { nameOf } from "./words.js";

export class Fights {
  #game;
  #conditions = new Map();

  constructor(game) {
    this.#game = game;
  }

  update({ blows = [] }) {
    const { world, lines } = this.#game;
    const who = (id) => (id ? nameOf(world, id) : t("fights.unseen"));
    for (const { landed, attacker, target, weapon } of blows) {
      const slots = { attacker: who(attacker), target: who(target), weapon: weapon && label("items", weapon) };
      lines.log("fight", null, capital(t(`fights.${landed ? (weapon ? "hit_with" : "hit") : "miss"}`, slots)));
    }
    const before = this.#conditions;
    this.#conditions = new Map([world.you, ...world.entities.values()].map((one) => [one.entity_id, one.condition]));
    for (const [id, condition] of this.#conditions) {
      const change = before.has(id) && changeOf(before.get(id), condition);
      const key = id === world.you.entity_id ? `you_${change}` : change;
      if (change) lines.log("fight", null, capital(t(`fights.${key}`, { name: who(id) })));
    }
  }

  forget() {
    this.#conditions.clear();
  }
}

function changeOf(before, now) {
  if (before === now) return null;
  if (now === "down" || now === "dead") return now;
  return { down: "up", dead: "restored" }[before];
}
