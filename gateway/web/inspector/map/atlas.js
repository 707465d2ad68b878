// Regions, their places and their tiles. Each is fetched when it is first wanted, and one floor at a time.

import { colorOf } from "../../shared/art.js";
import { capital, placeName, t } from "../../shared/labels.js";

export const REGION_SIZE = 10_000; // a place's id is its region's times this, plus its number there

export class Atlas {
  #inspector;
  #looks = [];
  #places = new Map();
  #floors = new Map();
  #current = new Set(); // of the floors
  #ground;
  #asked = new Set();
  #isFetching = false;
  regions = [];
  version = 0; // changes whenever there is more to draw

  constructor(inspector) {
    this.#inspector = inspector;
  }

  async survey() {
    [this.#looks, this.regions] = await Promise.all(["looks", "regions"].map((what) => this.#inspector.query(what)));
    for (const known of [this.#places, this.#floors, this.#current, this.#asked]) known.clear();
    this.#grew();
  }

  /** `ground` changes whenever something is laid over the map. What is drawn stays until it has come again. */
  async expect({ regions: count, ground }) {
    const hasChanged = ground !== (this.#ground ?? ground);
    this.#ground = ground;
    if (!this.regions.length || (count === this.regions.length && !hasChanged)) return;
    if (hasChanged) for (const known of [this.#current, this.#asked]) known.clear();
    this.regions = await this.#inspector.query("regions");
    this.#grew();
  }

  place(id) {
    const region = Math.floor(id / REGION_SIZE);
    if (!this.#asked.has(region) && this.regions.some((one) => one.region === region)) this.#fetchPlaces(region);
    return this.#places.get(id);
  }

  placeName(id) {
    const place = this.place(id);
    if (!place) return this.#asked.has(Math.floor(id / REGION_SIZE)) ? "…" : t("map.unbuilt");
    return capital(placeName(place));
  }

  placesOf({ region }) {
    this.place(region * REGION_SIZE);
    return [...this.#places.values()].filter(
      ({ zone }) => Math.floor(zone / REGION_SIZE) === region && zone % REGION_SIZE,
    );
  }

  /** `{picture, lookAt}`, with a pixel for each tile, or nothing if it has yet to come. */
  floor(region, z) {
    const key = String([region.region, z]);
    if (!this.#current.has(key) && !this.#isFetching) this.#fetchFloor(region, z, key);
    return this.#floors.get(key);
  }

  async #fetchPlaces(region) {
    this.#asked.add(region);
    for (const place of await this.#inspector.query("places", { region })) this.#places.set(place.zone, place);
    this.#grew();
  }

  async #fetchFloor({ region, x, y, width, height }, z, key) {
    this.#isFetching = true;
    this.#current.add(key);
    const lines = await this.#inspector.query("tiles", { region, z }).finally(() => (this.#isFetching = false));
    const [looks, numbers] = [this.#looks, new Uint16Array(width * height)];
    let at = 0;
    for (const { runs } of lines) {
      for (let run = 0; run < runs.length; run += 2) numbers.fill(runs[run], at, (at += runs[run + 1]));
    }
    const colors = looks.map(pixelOf);
    const isFloor = looks.map(({ kind }) => kind === "floor");
    let floor = 0;
    const flat = Uint32Array.from(numbers, (number) => {
      if (isFloor[number]) floor = number;
      return colors[looks[number].furniture && floor ? floor : number]; // from afar, furniture is only noise
    });
    const pixels = new Uint8ClampedArray(flat.buffer);
    const picture = new OffscreenCanvas(width, height);
    picture.getContext("2d").putImageData(new ImageData(pixels, width), 0, 0);
    this.#floors.set(key, { picture, lookAt: (east, south) => looks[numbers[(south - y) * width + east - x]] });
    this.#grew();
  }

  #grew() {
    this.version++;
    this.#inspector.changed();
  }
}

function pixelOf(look) {
  const channels = colorOf(look)
    .match(/\w\w/g)
    .map((hex) => parseInt(hex, 16));
  return new Uint32Array(Uint8Array.of(...channels, look.kind === "void" ? 0 : 255).buffer)[0];
}
