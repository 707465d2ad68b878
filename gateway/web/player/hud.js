import { byId, fill, h } from "../shared/dom.js";
import { capital, count, label, placeName, t, timeOfDay } from "../shared/labels.js";

const KEYS = { walk: "W A S D", turn: "Shift", act: "E", next: "Q" };

fill(
  byId("hints"),
  Object.entries(KEYS).map(([what, keys]) => h("span", h("kbd", keys), " ", t(`hints.${what}`))),
);
byId("hints").append(h("span", t("hints.click")));

export function showHud({ clock, you, zones, speed, fields }) {
  const zone = zones.get(you.zone);
  const doing = you.activity && label("activities", you.activity);
  const where = [zone && placeName(zone), you.z && t("hud.floor", { z: you.z }), doing];
  fill(
    byId("clock"),
    h(
      ".line.apart",
      h("span.time.figure", timeOfDay(clock.minute)),
      h("span.muted", t("hud.day", { day: clock.day, phase: label("phases", clock.phase) })),
    ),
    h("hr"),
    h(".line.apart", h("b", you.name), h("span.muted.figure", t("hud.means", { means: count(you.means) }))),
    h("p.muted", capital(where.filter(Boolean).join(" · "))),
    fieldRows({ ...fields, ...you.fields }),
  );
  fill(byId("speed"), speed !== "normal" && label("speeds", speed));
}

/** What a game's own rules show. */
export function fieldRows(fields = {}) {
  return Object.entries(fields).map(([key, value]) => {
    const name = capital(label("fields", key, key.replace(/[._]/g, " ")));
    return h(".line.apart.small", h("span.muted", name), h("span", label("fields", value, String(value))));
  });
}
