// Tiles, painted once into squares that are kept, so that a frame is a few dozen copies.

import { spriteOf, standsOnFloor } from "./art.js";
import { noise } from "./surface.js";

const SIDE = 16;
const MOST_PIXELS = 24e6;
const PAINTING_MS = 6; // a frame; the rest waits for the next
const AROUND = [1, 2, 3, 4].flatMap((far) => [
  [far, 0],
  [-far, 0],
  [0, far],
  [0, -far],
]);

export class Ground {
  #lookAt;
  #squares = new Map();
  #pixels = 0;

  /** `lookAt(x, y)` gives a look, or nothing for a tile that is not known. */
  constructor(lookAt) {
    this.#lookAt = lookAt;
  }

  forget() {
    this.#squares.clear();
  }

  /** A run of tiles has changed, and with it the shadows and floors beside it. */
  touch(x, y, count) {
    for (const key of squaresWithin(x - 4, y - 4, x + count + 3, y + 4)) {
      const square = this.#squares.get(String(key));
      if (square) square.stale = true;
    }
  }

  /** Returns whether all of it was up to date. */
  draw(pen, camera) {
    const { density } = camera.surface;
    const pixels = [8, 12, 18, 26, 36].find((size) => size >= camera.scale * density) ?? 48;
    const deadline = performance.now() + PAINTING_MS;
    const sharp = (value) => Math.round(value * density) / density; // or seams would show between squares
    let whole = true;
    this.#pixels = pixels;
    for (const [x, y] of squaresWithin(...camera.bounds)) {
      const key = String([x, y]);
      let square = this.#squares.get(key);
      if (!square || square.stale || square.pixels !== pixels) {
        if (performance.now() < deadline) square = this.#paint(x, y, square);
        else whole = false;
      }
      if (!square) continue;
      this.#squares.delete(key); // so that those longest off screen come first
      this.#squares.set(key, square);
      if (!square.canvas) continue;
      const [left, top] = camera.toScreen(x, y).map(sharp);
      const [right, bottom] = camera.toScreen(x + SIDE, y + SIDE).map(sharp);
      pen.drawImage(square.canvas, left, top, right - left, bottom - top);
    }
    for (const key of this.#squares.keys()) {
      if (this.#squares.size * (SIDE * pixels) ** 2 <= MOST_PIXELS) break;
      this.#squares.delete(key);
    }
    return whole;
  }

  #paint(west, north, old) {
    const pixels = this.#pixels;
    let pen;
    for (let y = north; y < north + SIDE; y++) {
      for (let x = west; x < west + SIDE; x++) {
        const look = this.#lookAt(x, y);
        if (!look || look.kind === "void") continue;
        if (!pen) {
          pen = (old?.canvas ?? new OffscreenCanvas(1, 1)).getContext("2d");
          pen.canvas.width = pen.canvas.height = SIDE * pixels;
          pen.translate(-west * pixels, -north * pixels);
        }
        this.#paintTile(pen, look, x, y);
      }
    }
    return { canvas: pen?.canvas, pixels };
  }

  #paintTile(pen, look, x, y) {
    const size = this.#pixels;
    const variant = Math.floor(4 * noise((x >> 1) * 7919 + (y >> 1)));
    const isWall = (east, south) => this.#lookAt(x + east, y + south)?.kind === "wall";
    const isOpen = (east, south) => this.#lookAt(x + east, y + south) && !isWall(east, south);
    const strip = (color, left, top, width, height) => {
      pen.fillStyle = color;
      pen.fillRect((x + left) * size, (y + top) * size, width * size, height * size);
    };
    for (const layer of [standsOnFloor(look) && this.#floorBeside(x, y), look].filter(Boolean)) {
      const sprite = spriteOf(layer, variant, size);
      pen.drawImage(sprite, (x & 1) * size, (y & 1) * size, size, size, x * size, y * size, size, size);
    }
    if (look.kind !== "wall") {
      if (isWall(0, -1)) strip("#00000033", 0, 0, 1, 0.45);
      if (isWall(-1, 0)) strip("#00000024", 0, 0, 0.3, 1);
      return;
    }
    if (isOpen(0, -1)) strip("#ffffff33", 0, 0, 1, 0.12);
    if (isOpen(-1, 0)) strip("#ffffff24", 0, 0, 0.12, 1);
    if (isOpen(0, 1)) strip("#00000047", 0, 0.8, 1, 0.2);
    if (isOpen(1, 0)) strip("#00000033", 0.88, 0, 0.12, 1);
  }

  #floorBeside(x, y) {
    return AROUND.map(([east, south]) => this.#lookAt(x + east, y + south)).find((look) => look?.kind === "floor");
  }
}

function* squaresWithin(west, north, east, south) {
  for (let y = north & -SIDE; y <= south; y += SIDE) for (let x = west & -SIDE; x <= east; x += SIDE) yield [x, y];
}
