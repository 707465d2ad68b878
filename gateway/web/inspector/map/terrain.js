// The map's lower canvas, which is drawn again only when the camera moves or more of the world arrives.

import { byId } from "../../shared/dom.js";
import { Ground } from "../../shared/ground.js";
import { INK, Surface, tag } from "../../shared/surface.js";

const DETAILED = 7; // pixels a tile, from which tiles are drawn and not merely coloured
const NAMED_PIXELS = 100; // the width on screen from which a place shows its name

export class Terrain {
  #atlas;
  #map;
  #surface;
  #drawn;
  #level;
  #regions = [];
  #ground = new Ground((x, y) => this.#lookAt(x, y));

  constructor({ atlas }, map, redraw) {
    this.#atlas = atlas;
    this.#map = map;
    this.#surface = new Surface(byId("terrain"), () => redraw((this.#drawn = null)));
  }

  /** Returns whether it is finished. */
  draw() {
    const { camera, space, z } = this.#map;
    const level = String([space, z, this.#atlas.version]);
    const view = String([level, camera.x, camera.y, camera.scale]);
    if (view === this.#drawn) return true;
    if (level !== this.#level) this.#ground.forget();
    this.#level = level;

    const [pen, [west, north, east, south]] = [this.#surface.blank(), camera.bounds];
    const isInView = ({ x, y, width, height }) => x <= east && y <= south && x + width > west && y + height > north;
    const regions = this.#map.regions.filter(isInView);
    pen.imageSmoothingEnabled = camera.scale * this.#surface.density < 2;
    for (const region of regions) {
      const picture = this.#atlas.floor(region, z)?.picture;
      const box = [...camera.toScreen(region.x, region.y), region.width * camera.scale, region.height * camera.scale];
      if (picture) pen.drawImage(picture, ...box);
    }
    pen.imageSmoothingEnabled = true;
    this.#regions = this.#map.regions;
    const isWhole = camera.scale < DETAILED || this.#ground.draw(pen, camera);
    pen.fillStyle = `${INK.night}${camera.scale < DETAILED ? "b3" : "a0"}`; // so that people stand out
    pen.fillRect(0, 0, this.#surface.width, this.#surface.height);

    for (const place of camera.scale < 1.5 ? [] : regions.flatMap((region) => this.#atlas.placesOf(region))) {
      if (place.z !== z || place.width * camera.scale < NAMED_PIXELS || !isInView(place)) continue;
      const [x, y] = camera.toScreen(place.x + place.width / 2, place.y);
      tag(pen, this.#atlas.placeName(place.zone), x, y + 9, INK.muted);
    }
    this.#drawn = isWhole ? view : null;
    return isWhole;
  }

  #lookAt(east, south) {
    const holds = ({ x, y, width, height }) => east >= x && south >= y && east < x + width && south < y + height;
    const region = this.#regions.find(holds);
    return region && this.#atlas.floor(region, this.#map.z)?.lookAt(east, south);
  }
}
