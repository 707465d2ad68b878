// People as seen from above, gliding between the tiles where the server has put them.

import { clamp, disc, INK, noise, TURN } from "../../shared/surface.js";
import { DIRECTIONS } from "../world.js";

const DYES = new Map(
  Object.entries({
    navy: "#34508c",
    rust: "#bb5a33",
    olive: "#73803a",
    cream: "#f0e4c4",
    plum: "#854a84",
    teal: "#258a88",
    black: "#1e1c1f",
    brown: "#63402a",
    fair: "#e6c878",
    red: "#b8482a",
    grey: "#bfc1c6",
    none: "#d9a784",
  }),
);
const GUARDS_CAP = "#2c4a8f";
const BREADTHS = new Map(Object.entries({ slight: 0.88, stout: 1.14, tall: 1.06 }));
const STEP_TICKS = new Map(Object.entries({ sprint: 1, sneak: 4, crawl: 7 })); // and two otherwise
const LONGEST_GLIDE = 4; // tiles, beyond which someone is simply there

export const angleOf = (direction) => (DIRECTIONS.indexOf(direction) / 8) * TURN;

export class Figure {
  opacity = 0;
  #stride = 0;
  #pace = 0;

  constructor(entity) {
    this.x = entity.x + 0.5;
    this.y = entity.y + 0.5;
    this.angle = angleOf(entity.facing);
    this.entity = entity;
  }

  /** The glide is a little longer than the step, so that the next finds it going. */
  follow(entity, tickMs) {
    const { x, y } = this.entity;
    this.entity = entity;
    if (entity.x === x && entity.y === y) return;
    const tiles = Math.hypot(entity.x + 0.5 - this.x, entity.y + 0.5 - this.y);
    const ticks = (STEP_TICKS.get(entity.stance) ?? 2) * (entity.x !== x && entity.y !== y ? 1.5 : 1) + 0.4;
    this.#pace = tiles > LONGEST_GLIDE ? Infinity : tiles / (tickMs * ticks);
  }

  advance(ms) {
    const [east, south] = [this.entity.x + 0.5 - this.x, this.entity.y + 0.5 - this.y];
    const left = Math.hypot(east, south);
    const share = left && Math.min(1, (this.#pace * (ms || 1)) / left);
    const turn = ((((angleOf(this.entity.facing) - this.angle) % TURN) + 1.5 * TURN) % TURN) - TURN / 2;
    this.x += east * share;
    this.y += south * share;
    this.#stride = left > 0.01 ? this.#stride + left * share : 0;
    this.angle += turn * Math.min(1, ms / 60);
    this.opacity = clamp(this.opacity + ms / 150, 0, 1);
  }

  draw(pen, camera, solidity) {
    const { appearance = {}, posture, stance, condition, guard } = this.entity;
    const head = guard ? GUARDS_CAP : dye(appearance.hair ?? "brown");
    const [breadth, swing] = [BREADTHS.get(appearance.build) ?? 1, 0.3 * Math.sin(this.#stride * 2.6)];
    const shape = (color, x, y, width, depth) => {
      pen.beginPath();
      pen.ellipse(x, y, width, depth, 0, 0, TURN);
      pen.fillStyle = color;
      pen.fill();
      pen.stroke();
    };
    const coat = dye(appearance.coat ?? String(this.entity.entity_id));
    pen.save();
    pen.translate(...camera.toScreen(this.x, this.y));
    pen.scale(camera.scale, camera.scale);
    pen.globalAlpha = this.opacity * solidity * (STEP_TICKS.get(stance) > 2 ? 0.75 : 1);
    pen.lineWidth = 0.07;
    pen.strokeStyle = "#0d1015b3";
    pen.fillStyle = condition ? "#c0281ea6" : "#00000038";
    pen.beginPath();
    disc(pen, 0.08, 0.12, condition === "dead" ? 0.95 : 0.66);
    pen.fill();
    if (posture === "prone") {
      shape(coat, 0, 0.42, 0.44 * breadth, 0.68);
      shape(head, 0, -0.3, 0.33, 0.33);
    } else {
      pen.rotate(this.angle);
      for (const side of [-1, 1]) {
        if (posture === "seated") shape("#2b303b", 0.22 * side, -0.42, 0.17, 0.28);
        else shape(coat, 0.58 * side * breadth, swing * side - 0.04, 0.17, 0.22);
      }
      shape(coat, 0, 0.04, 0.62 * breadth, 0.36);
      shape(guard ? "#11151c" : DYES.get("none"), 0, -0.16, 0.27, 0.29);
      shape(head, 0, 0, 0.32, 0.3);
      if (guard) shape(INK.amber, 0, -0.12, 0.1, 0.1);
    }
    pen.restore();
  }
}

/** Where someone was last known to be. */
export function drawGhost(pen, camera, entry, opacity) {
  const [x, y] = camera.toScreen(entry.x + 0.5, entry.y + 0.5);
  pen.save();
  pen.globalAlpha = opacity;
  pen.strokeStyle = pen.fillStyle = entry.state === "contradicted" ? INK.red : "#b4cdf2";
  pen.lineWidth = 1.3;
  pen.setLineDash([3, 3]);
  pen.beginPath();
  disc(pen, x, y, 0.62 * camera.scale);
  pen.stroke();
  pen.beginPath();
  disc(pen, x, y, 0.22 * camera.scale);
  pen.fill();
  pen.restore();
}

function dye(name) {
  if (!DYES.has(name)) {
    const hue = 360 * noise([...name].reduce((sum, letter) => (sum * 31 + letter.codePointAt(0)) | 0, 0));
    DYES.set(name, CSS.supports("color", name) ? name : `hsl(${hue} 40% 45%)`);
  }
  return DYES.get(name);
}
