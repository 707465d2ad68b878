// One pixel a tile, stretched over the ground: clear where you look, dim where you remember, and black elsewhere.

const REMEMBERED = 0.7;
const EDGE_OF_SIGHT = 0.34;
const FALLOFF_TILES = 26;
const FADE_MS = 90;

export class Fog {
  #pen = new OffscreenCanvas(1, 1).getContext("2d");
  #image = null;

  draw(pen, camera, world, eye, ms) {
    const [west, north, east, south] = camera.bounds.map((edge, side) => edge + (side < 2 ? -1 : 2));
    const [width, height] = [east - west, south - north];
    if (!this.#image || this.#image.width < width || this.#image.height < height) {
      Object.assign(this.#pen.canvas, { width, height });
      this.#image = new ImageData(width, height);
    }
    const { data, width: stride } = this.#image;
    const [easing, dusk] = [Math.min(1, ms / FADE_MS), darkness(world.clock.minute)];
    for (let y = north; y < south; y++) {
      for (let x = west, at = 4 * (y - north) * stride; x < east; x++, at += 4) {
        const tile = world.tileAt(x, y);
        if (tile) {
          const far = Math.min(1, ((x - eye.x) ** 2 + (y - eye.y) ** 2) / FALLOFF_TILES ** 2);
          const wanted = tile.inView ? dusk + EDGE_OF_SIGHT * far : REMEMBERED + dusk / 3;
          tile.shade = (tile.shade ?? 1) + (wanted - (tile.shade ?? 1)) * easing;
        }
        data[at] = 13;
        data[at + 1] = tile ? 20 : 16;
        data[at + 2] = tile ? 36 : 21;
        data[at + 3] = 255 * (tile?.shade ?? 1);
      }
    }
    this.#pen.putImageData(this.#image, 0, 0);
    const [left, top] = camera.toScreen(west, north);
    pen.drawImage(this.#pen.canvas, 0, 0, width, height, left, top, width * camera.scale, height * camera.scale);
  }
}

/** None by day, and most at one in the morning. */
const darkness = (minute) => 0.3 * Math.max(0, Math.cos(((minute - 60) / 1440) * 2 * Math.PI));
