// The map's upper canvas: people as they are, or as one of them believes them to be.

import { firmness } from "../../shared/belief.js";
import { ago, label, t } from "../../shared/labels.js";
import { clamp, disc, INK, polyline, tag } from "../../shared/surface.js";

const GLIDE_MS = 550; // a little over the time between two reports
const LONGEST_GLIDE = 80; // tiles
const SQUARE_RADIUS = 2.5; // up to which thousands are on screen, and a square is as good and far cheaper
const OTHER_FLOOR = 0.55;
const REACH_PIXELS = 10;

export class Dots {
  #inspector;
  #map;
  #drawn = []; // {id, x, y} for each dot on screen
  #sprites = new Map();

  constructor(inspector, map) {
    this.#inspector = inspector;
    this.#map = map;
  }

  at([x, y]) {
    const apart = (dot) => Math.hypot(dot.x - x, dot.y - y);
    const near = this.#drawn.filter((dot) => Math.abs(dot.x - x) < REACH_PIXELS && apart(dot) < REACH_PIXELS);
    return near.sort((one, other) => apart(one) - apart(other))[0];
  }

  /** Returns whether everyone has come to rest. */
  draw(now) {
    const { crowd, person, chosen, search, rumour, history } = this.#inspector;
    const { camera, pointer } = this.#map;
    const [pen, radius] = [camera.surface.blank(), Math.round(clamp(1.2 + 0.55 * camera.scale, 1.5, 7) * 2) / 2];
    const isStill = this.#advance(now);
    this.#drawn = [];
    if (person.isBelieved) this.#drawBeliefs(pen, radius);
    else this.#drawEveryone(pen, radius);

    const pointOf = (id) => this.#pointOf(crowd.people.get(id));
    const chain = person.isBelieved
      ? []
      : (person.chain ?? history.chain ?? rumour.chain).map(({ npc }) => pointOf(npc)).filter(Boolean);
    stroke(pen, INK.text, 1.5, () => polyline(pen, chain));
    const rings = (points, color, width, gap) =>
      stroke(pen, color, width, () => {
        for (const point of points) if (point) disc(pen, ...point, radius + gap);
      });
    rings([...chain, ...search.found.map(pointOf)], INK.text, 1.2, 2.5);
    const own = pointOf(chosen);
    rings([own], INK.text, 2, 5);
    if (own) tag(pen, crowd.nameOf(chosen), own[0], own[1] - radius - 9);
    const pointed = pointer && this.at(pointer);
    if (pointed) tag(pen, this.#caption(pointed), pointed.x, pointed.y - radius - 9);
    camera.surface.canvas.style.cursor = pointed ? "pointer" : "";
    return isStill;
  }

  #advance(now) {
    const { crowd } = this.#inspector;
    let isStill = true;
    for (const person of crowd.people.values()) {
      const [x, y] = crowd.spotOf(person);
      if (x !== person.glide?.to[0] || y !== person.glide.to[1]) {
        const isNear = Math.hypot(x - person.x, y - person.y) < LONGEST_GLIDE;
        person.glide = { from: isNear ? [person.x, person.y] : [x, y], to: [x, y], ends: isNear ? now + GLIDE_MS : 0 };
      }
      const { from, ends } = person.glide;
      const left = Math.max(0, ends - now) / GLIDE_MS;
      person.x = x + (from[0] - x) * left;
      person.y = y + (from[1] - y) * left;
      isStill &&= !left;
    }
    return isStill;
  }

  /** Beliefs are of every floor at once, since people are not believed to be on the floor that is shown. */
  #pointOf(person) {
    const isShown =
      person && (this.#inspector.person.isBelieved ? person.at[3] === this.#map.space : this.#map.shows(person.at));
    return isShown ? this.#map.camera.toScreen(person.x, person.y) : null;
  }

  #drawEveryone(pen, radius) {
    const { width, height } = this.#map.camera.surface;
    const side = Math.ceil(1.6 * radius);
    for (const { color, people } of this.#inspector.colouring.groups) {
      pen.fillStyle = color;
      for (const person of people) {
        const point = this.#pointOf(person);
        if (!point) continue;
        const [x, y] = point;
        if (x < -10 || y < -10 || x > width + 10 || y > height + 10) continue;
        if (radius > SQUARE_RADIUS || person.focus) this.#dot(pen, color, x, y, person.focus ? radius + 2 : radius);
        else pen.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
        this.#drawn.push({ id: person.entity_id, x, y });
      }
    }
  }

  #drawBeliefs(pen, radius) {
    const { crowd, atlas, person, chosen } = this.#inspector;
    const own = this.#pointOf(crowd.people.get(chosen));
    for (const belief of person.rows.whereabouts ?? []) {
      const place = atlas.place(belief.place);
      const at = belief.at ?? (place && [place.x + place.width / 2, place.y + place.height / 2, place.z, place.space]);
      if (!at || at[3] !== this.#map.space) continue;
      const [x, y] = this.#map.camera.toScreen(at[0] + 0.5, at[1] + 0.5);
      const truth = belief.confidence !== "direct" && this.#pointOf(crowd.people.get(belief.entity_id));
      if (truth) {
        stroke(pen, "#66748a80", 1, () => polyline(pen, [[x, y], truth]));
        this.#dot(pen, "#66748a", ...truth, radius);
      }
      pen.globalAlpha = (0.55 + 0.15 * firmness(belief)) * (this.#map.shows(at) ? 1 : OTHER_FLOOR);
      this.#dot(pen, belief.state === "contradicted" ? INK.red : INK.violet, x, y, radius + 1.5);
      pen.globalAlpha = 1;
      this.#drawn.push({ id: belief.entity_id, x, y, belief, z: at[2] });
    }
    if (own) this.#dot(pen, INK.amber, ...own, radius + 1.5);
  }

  // Copying a small picture onto whole pixels is several times faster than filling a circle.
  #dot(pen, color, x, y, radius) {
    const [{ density }, side] = [this.#map.camera.surface, Math.ceil(2 * radius + 2)];
    const key = color + radius * density;
    if (!this.#sprites.has(key)) {
      const sprite = new OffscreenCanvas(Math.ceil(side * density), Math.ceil(side * density)).getContext("2d");
      disc(sprite, sprite.canvas.width / 2, sprite.canvas.width / 2, radius * density);
      Object.assign(sprite, { fillStyle: color, strokeStyle: `${INK.night}b3`, lineWidth: 1.5 * density });
      sprite.stroke();
      sprite.fill();
      this.#sprites.set(key, sprite.canvas.transferToImageBitmap());
    }
    const sprite = this.#sprites.get(key);
    const [size, corner] = [
      sprite.width / density,
      (along) => Math.round(along * density - sprite.width / 2) / density,
    ];
    pen.drawImage(sprite, corner(x), corner(y), size, size);
  }

  #caption({ id, belief, z }) {
    const { crowd, tick, welcome } = this.#inspector;
    const { role, activity } = crowd.people.get(id) ?? {};
    const details = belief
      ? [
          t("map.floor_number", { z }),
          label("confidence", belief.confidence),
          ago((tick - belief.tick) / welcome.ticks_per_minute),
        ]
      : [role, activity && label("activities", activity)];
    return [crowd.nameOf(id), ...details].filter(Boolean).join(" · ");
  }
}

function stroke(pen, color, width, trace) {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.beginPath();
  trace();
  pen.stroke();
}
