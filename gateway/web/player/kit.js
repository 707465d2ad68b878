// Health, stance and belongings.

import { byId, fill, h } from "../shared/dom.js";
import { capital, label, t } from "../shared/labels.js";

export const STANCE_KEYS = ["Z", "X", "C", "V"];

export class Kit {
  #game;

  constructor(game) {
    this.#game = game;
  }

  takeStance(number) {
    const stance = this.#game.world.sheet.stances[number];
    if (stance) this.#game.input("stance", { stance });
  }

  update({ blows = [] }) {
    const { you, sheet } = this.#game.world;
    const [left, most] = sheet.health ?? [];
    const stance = (name, number) =>
      h(
        "button",
        { onclick: () => this.takeStance(number), "aria-pressed": name === (you.stance ?? sheet.stances[0]) },
        STANCE_KEYS[number] && h("kbd", STANCE_KEYS[number]),
        capital(label("stances", name)),
      );
    const items = Object.entries(sheet.items ?? {}).map(([item, count]) => counted(item, count));
    fill(
      byId("kit"),
      most &&
        h(
          "label.health",
          h("span", label("conditions", you.condition ?? "well")),
          h("progress", { value: left, max: most }),
        ),
      sheet.stances.length > 1 && h(".stances", sheet.stances.map(stance)),
      items.length > 0 && h("p.small.muted", t("hud.carrying", { items: items.join(", ") })),
    );
    byId("wound").className = you.condition ?? "";
    if (blows.some(({ target, landed }) => landed && target === you.entity_id)) {
      byId("wound").animate({ boxShadow: ["inset 0 0 160px 20px #d8342899", "inset 0 0 160px 20px #d8342800"] }, 500);
    }
  }
}

export const counted = (item, count) => label("items", item) + (count > 1 ? ` ×${count}` : "");
