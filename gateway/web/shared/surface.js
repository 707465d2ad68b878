// A canvas that is as sharp as the screen, and is drawn on in CSS pixels.

const style = getComputedStyle(document.documentElement);
const NAMES = ["night", "panel", "line", "text", "muted", "amber", "teal", "red", "violet", "blue", "green", "pink"];

export const INK = Object.fromEntries(NAMES.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]));
export const SERIES = [INK.amber, INK.blue, INK.pink, INK.teal, INK.violet, INK.green];
export const FONT = style.getPropertyValue("--sans");
export const TURN = 2 * Math.PI;

export class Surface {
  width = 0;
  height = 0;
  density = 1;

  constructor(canvas, resized = () => {}) {
    this.canvas = canvas;
    this.pen = canvas.getContext("2d");
    new ResizeObserver(() => {
      this.width = canvas.clientWidth;
      this.height = canvas.clientHeight;
      this.density = Math.min(2, devicePixelRatio);
      canvas.width = Math.round(this.width * this.density);
      canvas.height = Math.round(this.height * this.density);
      resized();
    }).observe(canvas);
  }

  blank() {
    this.pen.setTransform(this.density, 0, 0, this.density, 0, 0);
    this.pen.clearRect(0, 0, this.width, this.height);
    return this.pen;
  }
}

/** Looks at tile coordinates. `scale` is in CSS pixels a tile. */
export class Camera {
  x = 0;
  y = 0;

  constructor(surface, scale) {
    this.surface = surface;
    this.scale = scale;
  }

  toScreen(x, y) {
    return [(x - this.x) * this.scale + this.surface.width / 2, (y - this.y) * this.scale + this.surface.height / 2];
  }

  /** @returns {[number, number]} */
  toWorld(x, y) {
    return [(x - this.surface.width / 2) / this.scale + this.x, (y - this.surface.height / 2) / this.scale + this.y];
  }

  /** The tiles on screen, as [west, north, east, south]. */
  get bounds() {
    return [...this.toWorld(0, 0), ...this.toWorld(this.surface.width, this.surface.height)].map(Math.floor);
  }
}

export function polyline(pen, points) {
  for (const [x, y] of points) pen.lineTo(x, y);
}

export function disc(pen, x, y, radius) {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, TURN);
}

/** Text on a plate, centred on `x` and standing on `y`. */
export function tag(pen, text, x, y, color = INK.text) {
  pen.font = `500 11px ${FONT}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  const width = pen.measureText(text).width + 12;
  pen.fillStyle = `${INK.night}d9`;
  pen.beginPath();
  pen.roundRect(x - width / 2, y - 18, width, 18, 9);
  pen.fill();
  pen.fillStyle = color;
  pen.fillText(text, x, y - 8.5);
}

/** The same for the same number, from 0 up to 1. */
export function noise(number) {
  let bits = Math.imul(number ^ (number >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 13), 0x297a2d39);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
