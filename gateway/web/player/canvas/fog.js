// One pixel a tile, stretched over the ground: clear where you look, dim where you remember, and black elsewhere.

const REMEMBERED = 0.7;
const SAME_ROOM = 0.22; // remembered, but under the lamp that you stand by
const UNKNOWN = 2; // darker than black, so that the ground has faded out by its last tile
const EDGE_OF_SIGHT = 0.3;
const FALLOFF_TILES = 26;
const FADE_MS = 90;

export class Fog {
  #pen = new OffscreenCanvas(1, 1).getContext("2d");
  #image = null;

  draw(pen, camera, world, eye, ms) {
    const [west, north, east, south] = camera.bounds.map((edge, side) => edge + (side < 2 ? -2 : 3));
    const [width, height] = [east - west, south - north];
    if (!this.#image || this.#image.width < width || this.#image.height < height) {
      Object.assign(this.#pen.canvas, { width, height });
      this.#image = new ImageData(width, height);
    }
    const [easing, dusk] = [Math.min(1, ms / FADE_MS), world.isAtHome ? 0 : darkness(world.clock.minute)];
    const tiles = Array.from({ length: width * height }, (_, at) => {
      const [x, y] = [west + (at % width), north + Math.floor(at / width)];
      const tile = world.tileAt(x, y);
      if (!tile) return null;
      const far = Math.min(1, ((x - eye.x) ** 2 + (y - eye.y) ** 2) / FALLOFF_TILES ** 2);
      const isLit = world.isAtHome && (tile.zone === world.you.zone || (!tile.look.walkable && far < 0.1));
      const unseen = isLit ? SAME_ROOM : REMEMBERED + dusk / 3;
      const wanted = tile.inView ? dusk + EDGE_OF_SIGHT * far : unseen;
      tile.shade = (tile.shade ?? 1) + (wanted - (tile.shade ?? 1)) * easing;
      return tile;
    });
    const { data, width: stride } = this.#image;
    tiles.forEach((tile, at) => {
      const pixel = 4 * (Math.floor(at / width) * stride + (at % width));
      data[pixel] = 13;
      data[pixel + 1] = tile ? 19 : 16;
      data[pixel + 2] = tile ? 32 : 21;
      data[pixel + 3] = tile ? 255 * softened(tiles, at, width) : 255;
    });
    this.#pen.putImageData(this.#image, 0, 0);
    const [left, top] = camera.toScreen(west, north);
    pen.drawImage(this.#pen.canvas, 0, 0, width, height, left, top, width * camera.scale, height * camera.scale);
  }
}

/** Blurred with its neighbours, so that sight has no stairs at its edge. What is behind a wall does not darken it. */
function softened(tiles, at, width) {
  const { shade, look } = tiles[at];
  let sum = shade;
  for (let row = at - width; row <= at + width; row += width) {
    for (let other = row - 1; other <= row + 1; other++)
      sum += tiles[other]?.shade ?? (look.blocks_sight ? shade : UNKNOWN);
  }
  return sum / 10;
}

/** None by day, and most at one in the morning. */
const darkness = (minute) => 0.3 * Math.max(0, Math.cos(((minute - 60) / 1440) * 2 * Math.PI));
