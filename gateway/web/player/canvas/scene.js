// The canvas: what is seen, what is remembered, and what is only heard.

import { firmness } from "../../shared/belief.js";
import { byId } from "../../shared/dom.js";
import { Ground } from "../../shared/ground.js";
import { ago, capital, t } from "../../shared/labels.js";
import { Camera, clamp, disc, INK, Surface, tag } from "../../shared/surface.js";
import { drawGhost, Figure } from "./figures.js";
import { Flashes } from "./flashes.js";
import { Fog } from "./fog.js";

const OTHER_FLOOR = 0.55; // how solid someone looks who is seen above or below
const AT_HOME = 1.8; // how much closer the camera is in a home, whose rooms are small
const GHOST_MINUTES = 30; // over which a stranger's ghost fades to its faintest

export class Scene {
  #game;
  #ground;
  #floor;
  #surface = new Surface(byId("scene"));
  #fog = new Fog();
  #flashes = new Flashes();
  #drawnAt = 0;
  #scale = 24;
  camera = new Camera(this.#surface, this.#scale);
  figures = new Map();
  pointer = null; // in screen pixels

  constructor(game) {
    this.#game = game;
    this.#ground = new Ground((x, y) => game.world.lookAt(x, y));
    const frame = (now) => {
      requestAnimationFrame(frame);
      if (game.isPlaying && this.#surface.width) this.#draw(now, Math.min(250, now - this.#drawnAt));
      this.#drawnAt = now;
    };
    requestAnimationFrame(frame);
  }

  update(snapshot) {
    const { full, you, entities, tiles = [], sim_speed } = snapshot;
    if (full || you.z !== this.#floor) {
      this.#floor = you.z;
      this.#ground.forget();
      this.figures.clear();
    }
    for (const [x, y, , count] of tiles) this.#ground.touch(x, y, count);
    const tickMs = (sim_speed === "overlay" ? 2000 : 1000) / this.#game.welcome.tps;
    this.figures = new Map(
      [...entities, you].map((entity) => {
        const figure = this.figures.get(entity.entity_id) ?? new Figure(entity);
        figure.follow(entity, tickMs);
        return [entity.entity_id, figure];
      }),
    );
    this.#flashes.update(snapshot);
  }

  zoom(factor) {
    this.#scale = clamp(this.#scale * factor, 9, 44);
  }

  /** The tile under the pointer, and anyone who stands there or is thought to. */
  pointedAt() {
    if (!this.pointer) return { tile: null, person: null, ghost: null };
    const { world } = this.#game;
    const [x, y] = this.camera.toWorld(...this.pointer);
    const nearest = (people, offset) =>
      people
        .map((one) => [Math.hypot(one.x + offset - x, one.y + offset - y), one])
        .filter(([apart]) => apart < 0.9)
        .sort(([one], [other]) => one - other)[0]?.[1];
    return {
      tile: { x: Math.floor(x), y: Math.floor(y), ...world.tileAt(Math.floor(x), Math.floor(y)) },
      person: nearest(
        [...this.figures.values()].filter(({ entity }) => entity !== world.you),
        0,
      )?.entity,
      ghost: nearest(this.#ghosts(), 0.5),
    };
  }

  #ghosts() {
    const { you, lastKnown } = this.#game.world;
    return [...lastKnown.values()].filter(({ z }) => z === you.z);
  }

  #draw(now, ms) {
    const { world, lines, welcome } = this.#game;
    const [pen, camera, me] = [this.#surface.blank(), this.camera, this.figures.get(world.you.entity_id)];
    const minutesSince = ({ tick }) => (world.tick - tick) / welcome.ticks_per_minute;
    for (const figure of this.figures.values()) figure.advance(ms);
    const scale = this.#scale * (world.isAtHome ? AT_HOME : 1);
    Object.assign(camera, { x: me.x, y: me.y, scale: camera.scale + (scale - camera.scale) * Math.min(1, ms / 200) });
    this.#ground.draw(pen, camera);
    this.#fog.draw(pen, camera, world, me, ms);

    const [ghosts, pointed] = [this.#ghosts(), this.pointedAt()];
    for (const ghost of ghosts) {
      const faded = ghost.name ? 0 : Math.min(1, minutesSince(ghost) / GHOST_MINUTES);
      drawGhost(pen, camera, ghost, (0.35 + 0.2 * firmness(ghost)) * (1 - 0.7 * faded));
    }
    this.#drawMarks(pen, me, pointed);
    for (const one of this.figures.values()) one.draw(pen, camera, one.entity.z === world.you.z ? 1 : OTHER_FLOOR);
    this.#flashes.draw(pen, camera, this.figures, me, now);

    const above = (x, y) => camera.toScreen(x, y - 0.95);
    for (const ghost of ghosts) {
      const name = ghost.name ?? capital(t("journal.stranger"));
      const text = ghost === pointed.ghost ? `${name} · ${ago(minutesSince(ghost))}` : ghost.name;
      if (text) tag(pen, text, ...above(ghost.x + 0.5, ghost.y + 0.5), INK.muted);
    }
    for (const { entity, x, y } of this.figures.values()) {
      const words = [entity !== world.you && entity.name, entity.talking_to && "•••"].filter(Boolean);
      if (words.length) tag(pen, words.join(" "), ...above(x, y));
    }
    lines.placeBubbles(now, (id) => this.figures.has(id) && above(this.figures.get(id).x, this.figures.get(id).y));
    this.#surface.canvas.style.cursor = pointed.person || pointed.tile?.look?.walkable ? "pointer" : "default";
  }

  #drawMarks(pen, me, { tile, person }) {
    const { world, targeting } = this.#game;
    const ring = ({ x, y }, tiles, color, width = 2) => {
      pen.strokeStyle = color;
      pen.lineWidth = width;
      pen.beginPath();
      disc(pen, ...this.camera.toScreen(x, y), tiles * this.camera.scale);
      pen.stroke();
    };
    const [goal, target] = [world.you.walking_to, targeting.target];
    if (person) ring(this.figures.get(person.entity_id), 0.95, "#ffffffb3", 1.5);
    else if (tile?.look?.walkable) ring({ x: tile.x + 0.5, y: tile.y + 0.5 }, 0.4, "#ffffffb3", 1.5);
    if (goal) ring({ x: goal[0] + 0.5, y: goal[1] + 0.5 }, 0.4, INK.teal, 3);
    if (this.figures.has(target?.id)) ring(this.figures.get(target.id), 0.95, INK.amber, 2.5);
    else if (target?.tile) ring({ x: (target.tile[0] & ~1) + 1, y: (target.tile[1] & ~1) + 1 }, 1.25, INK.amber, 2.5);
    ring(me, 0.95, `${INK.night}80`, 4.5);
    ring(me, 0.95, INK.teal, 2.5);
  }
}
