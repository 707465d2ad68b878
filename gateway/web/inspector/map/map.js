// The map's camera and floors, and what the pointer does there.

import { byId, fill, h } from "../../shared/dom.js";
import { t } from "../../shared/labels.js";
import { Camera, clamp, Surface } from "../../shared/surface.js";
import { Dots } from "./dots.js";
import { Terrain } from "./terrain.js";

const [FARTHEST, NEAREST, CLOSE] = [0.1, 40, 8]; // pixels a tile
const WALKING_TILES = 5; // a second
const MOST_PEOPLE = 0.95; // for the first view, which a lone traveller should not widen
const FRAME_MS = 16;
const CLICK_PIXELS = 4; // beyond which it is a drag

export class MapView {
  #inspector;
  #terrain;
  #dots;
  #press;
  #flight;
  #later;
  #isWanted = false;
  #needsFit = false;
  #drawnAt = 0;
  space = 0;
  z = 0;
  pointer = null;

  constructor(inspector) {
    const canvas = byId("people");
    this.#inspector = inspector;
    this.camera = new Camera(new Surface(canvas, () => this.#redraw()), 1);
    this.#terrain = new Terrain(inspector, this, () => this.#redraw());
    this.#dots = new Dots(inspector, this);
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#press = { at: [event.offsetX, event.offsetY], grip: this.camera.toWorld(event.offsetX, event.offsetY) };
    };
    canvas.onpointermove = (event) => this.#move([event.offsetX, event.offsetY]);
    canvas.onpointerup = (event) => this.#release([event.offsetX, event.offsetY]);
    canvas.onpointerleave = canvas.onpointercancel = () => this.#move((this.#press = null));
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.#zoom(2 ** clamp(-event.deltaY / 300, -0.5, 0.5), [event.offsetX, event.offsetY]);
    };
    byId("zoom-in").onclick = () => this.#fly({ scale: this.camera.scale * 2 });
    byId("zoom-out").onclick = () => this.#fly({ scale: this.camera.scale / 2 });
    byId("fit").onclick = () => this.#frame();
    byId("space").onchange = ({ target }) => this.#visit(Number(target.value));
    byId("floor").onchange = ({ target }) => this.#visit(this.space, Number(target.value));
  }

  get regions() {
    return this.#inspector.atlas.regions.filter(({ space }) => space === this.space);
  }

  shows([, , z, space]) {
    return z === this.z && space === this.space;
  }

  /** Go to the street, on the map where people are. */
  fit() {
    const { crowd, atlas } = this.#inspector;
    this.#visit(crowd.people.values().next().value?.at[3] ?? atlas.regions[0].space);
    this.#needsFit = true;
  }

  reveal(id) {
    const person = this.#inspector.crowd.people.get(id);
    if (!person) return;
    const [x, y] = this.#inspector.crowd.spotOf(person);
    [, , this.z, this.space] = person.at;
    this.#fly({ x, y, scale: Math.max(CLOSE, this.camera.scale) });
  }

  /** Bring these points into view. */
  enclose(points) {
    const extent = (axis) =>
      points.reduce(([low, high], at) => [Math.min(low, at[axis]), Math.max(high, at[axis])], [Infinity, -Infinity]);
    const [[west, east], [north, south], { width, height }] = [extent(0), extent(1), this.camera.surface];
    const scale = Math.min((width - 120) / (east - west + 1), (height - 90) / (south - north + 1), 16);
    this.#fly({ x: (west + east) / 2, y: (north + south) / 2, scale });
  }

  show() {
    const { regions } = this.#inspector.atlas;
    const spaces = new Map(
      regions.map(({ space, location }) => [space, space ? location.split(":")[0] : t("map.districts")]),
    );
    const floors = new Map(this.#floors().map((z) => [z, t("map.floor_number", { z })]));
    for (const { id, options, value } of [
      { id: "space", options: spaces, value: this.space },
      { id: "floor", options: floors, value: this.z },
    ]) {
      fill(
        byId(id),
        [...options].map(([key, name]) => h("option", { value: key }, name)),
      );
      if (byId(id).value !== String(value)) byId(id).value = value;
      byId(id).hidden = options.size < 2;
    }
    this.#redraw();
  }

  #floors() {
    return [...new Set(this.regions.flatMap(({ floors }) => floors))].sort((one, other) => other - one);
  }

  #visit(space, z) {
    this.#needsFit ||= space !== this.space;
    this.space = space;
    this.z = z ?? this.#floors().findLast((floor) => floor >= 0) ?? this.#floors()[0];
    this.#inspector.changed();
  }

  /** A drawn location whole, or in the districts, wherever anyone is live. */
  #frame(share = 1) {
    const { crowd } = this.#inspector;
    const people = this.space ? [] : [...crowd.people.values()].filter(({ at }) => this.shows(at));
    const corners = this.regions.flatMap(({ x, y, width, height }) => [
      [x, y],
      [x + width, y + height],
    ]);
    const spots = people.map((person) => crowd.spotOf(person));
    const middle = [0, 1].map(
      (axis) => spots.map((spot) => spot[axis]).sort((one, other) => one - other)[spots.length >> 1],
    );
    const apart = ([x, y]) => Math.hypot(x - middle[0], y - middle[1]);
    spots.sort((one, other) => apart(one) - apart(other));
    this.enclose(spots.length > 1 ? spots.slice(0, Math.ceil(share * spots.length)) : corners);
  }

  #fly(goal) {
    const { x, y, scale } = { ...this.camera, ...goal };
    this.#flight = { x, y, scale: clamp(scale, FARTHEST, NEAREST) };
    this.#redraw();
  }

  #zoom(factor, point) {
    const grip = this.camera.toWorld(...point);
    this.camera.scale = clamp(this.camera.scale * factor, FARTHEST, NEAREST);
    this.#hold(grip, point);
  }

  #hold([x, y], point) {
    const [east, south] = this.camera.toWorld(...point);
    this.camera.x += x - east;
    this.camera.y += y - south;
    this.#flight = null;
    this.#redraw();
  }

  #move(point) {
    const press = this.#press;
    this.pointer = point;
    if (press) press.isDrag ||= Math.hypot(point[0] - press.at[0], point[1] - press.at[1]) > CLICK_PIXELS;
    if (press?.isDrag) this.#hold(press.grip, point);
    this.#redraw();
  }

  #release(point) {
    const id = this.#press && !this.#press.isDrag && this.#dots.at(point)?.id;
    this.#press = null;
    if (id) this.#inspector.choose(id);
  }

  // A frame is drawn only when something has moved by a pixel, since the server may be sharing this machine.
  #redraw() {
    if (this.#isWanted) return;
    this.#isWanted = true;
    requestAnimationFrame((now) => {
      const ms = now - this.#drawnAt;
      clearTimeout(this.#later);
      this.#isWanted = false;
      this.#drawnAt = now;
      if (!this.camera.surface.width) return;
      if (this.#needsFit) this.#frame(MOST_PEOPLE);
      this.#glide(this.#needsFit ? 1 : Math.min(50, ms) / 110);
      this.#needsFit = false;
      const [isPainted, isStill] = [this.#terrain.draw(), this.#dots.draw(now)];
      const pixelMs = 1000 / (WALKING_TILES * this.camera.scale);
      if (!isPainted || this.#flight) this.#redraw();
      else if (!isStill) this.#later = setTimeout(() => this.#redraw(), pixelMs - FRAME_MS);
    });
  }

  #glide(share) {
    const [camera, goal] = [this.camera, this.#flight];
    if (!goal) return;
    camera.x += (goal.x - camera.x) * share;
    camera.y += (goal.y - camera.y) * share;
    camera.scale *= (goal.scale / camera.scale) ** share;
    const pixelsLeft = Math.hypot(goal.x - camera.x, goal.y - camera.y) * camera.scale;
    if (pixelsLeft < 0.5 && Math.abs(goal.scale / camera.scale - 1) < 0.002) this.#flight = null;
  }
}
