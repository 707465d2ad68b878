// A drawing for any look, made from its kind, material and colour, so that a pack needs no pictures.
// Each is of one square metre, which is four tiles, and is drawn in a unit square.

import { disc, noise } from "./surface.js";

const PLAIN = { void: "#101216", floor: "#c9c3b4", wall: "#3a3f4a", door: "#f0b23c", object: "#a2693f" };
const PLAIN_FURNITURE = { bed: "#7f8fc9", desk: "#5a7f9c" };
const [SHADE, SHINE] = ["#00000024", "#ffffff1f"];
const sprites = new WeakMap();

export function colorOf(look) {
  if (look.kind === "floor" && !look.walkable) return look.color ?? "#9c6b6b";
  return look.color ?? PLAIN_FURNITURE[look.furniture] ?? PLAIN[look.kind] ?? PLAIN.object;
}

/** Whether the floor shows round it. */
export const standsOnFloor = (look) => look.kind === "object" || look.kind === "door";

export function spriteOf(look, variant, pixels) {
  if (!sprites.has(look)) sprites.set(look, new Map());
  const drawn = sprites.get(look);
  const key = pixels * 256 + variant;
  if (!drawn.has(key)) {
    const pen = new OffscreenCanvas(2 * pixels, 2 * pixels).getContext("2d");
    let rolls = 1 + 97 * variant;
    pen.scale(2 * pixels, 2 * pixels);
    if (!standsOnFloor(look)) box(pen, colorOf(look), 0, 0, 1, 1);
    if (look.kind === "wall") box(pen, "#ffffff1c", 0, 0, 1, 1); // or a dark one is lost against the unknown
    painterOf(look)(pen, colorOf(look), () => noise(rolls++));
    if (look.lock) keyhole(pen);
    drawn.set(key, pen.canvas);
  }
  return drawn.get(key);
}

function painterOf(look) {
  const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : null);
  if (look.passage) return PASSAGES[look.passage];
  if (look.kind === "door") return door;
  if (look.kind === "object")
    return own(THINGS, look.furniture) ?? own(THINGS, look.visual_base) ?? (look.container ? THINGS.chest : crate);
  return (
    own(SURFACES, look.visual_base) ?? own(SURFACES, look.material) ?? (look.kind === "floor" ? speckled : () => {})
  );
}

/** @param {number | number[]} round */
function box(pen, color, x, y, width, height, round = 0) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, round);
  pen.fill();
}

function blob(pen, color, x, y, radius) {
  pen.fillStyle = color;
  pen.beginPath();
  disc(pen, x, y, radius);
  pen.fill();
}

function raised(pen, color, x, y, width, height, round) {
  box(pen, "#00000040", x + 0.04, y + 0.05, width, height, round);
  box(pen, color, x, y, width, height, round);
}

function speckled(pen, _, roll) {
  for (let speck = 0; speck < 9; speck++) box(pen, speck % 2 ? "#0000000f" : "#ffffff0d", roll(), roll(), 0.05, 0.05);
}

const jointed = (across) => (pen, _, roll) => {
  for (let line = 0; line < across; line++) {
    box(pen, "#00000014", line / across, 0, 0.025, 1);
    box(pen, "#00000014", 0, line / across, 1, 0.025);
  }
  box(pen, `rgb(255 255 255 / ${roll() * 0.05})`, 0, 0, 1, 1);
};

const SURFACES = {
  stone: jointed(1),
  lino: jointed(1),
  steel: jointed(1),
  ceramic: jointed(2),
  wood(pen, _, roll) {
    for (let plank = 0; plank < 4; plank++) {
      box(pen, `rgb(90 50 10 / ${roll() * 0.07})`, 0, plank / 4, 1, 0.25);
      box(pen, "#0000001a", 0, plank / 4, 1, 0.02);
      if (roll() < 0.4) box(pen, "#0000001a", roll(), plank / 4, 0.02, 0.25);
    }
  },
  brick(pen) {
    for (let course = 0; course < 4; course++) {
      box(pen, SHADE, 0, course / 4, 1, 0.03);
      for (const x of [0, 0.5]) box(pen, SHADE, x + (course % 2) / 4, course / 4, 0.03, 0.25);
    }
  },
  water(pen, _, roll) {
    for (let glint = 0; glint < 3; glint++) box(pen, SHINE, roll() * 0.7, roll() * 0.95, 0.3, 0.04, 0.02);
  },
  flames(pen, _, roll) {
    for (let tongue = 0; tongue < 7; tongue++) {
      blob(pen, tongue % 2 ? "#f0b23cb3" : "#f4f0e066", 0.15 + roll() * 0.7, 0.15 + roll() * 0.7, 0.06 + roll() * 0.1);
    }
  },
  rubble(pen, _, roll) {
    for (let lump = 0; lump < 6; lump++)
      raised(pen, SHINE, roll() * 0.7, roll() * 0.7, 0.12 + roll() * 0.16, 0.18, 0.04);
  },
  railing(pen) {
    for (const along of [0.08, 0.58]) for (const down of [0.08, 0.58]) box(pen, SHINE, along, down, 0.34, 0.34, 0.05);
  },
  cloth(pen) {
    for (let thread = 0; thread < 4; thread++) box(pen, "#ffffff0d", thread / 4, 0, 0.125, 1);
  },
  grass(pen, _, roll) {
    for (let blade = 0; blade < 12; blade++) box(pen, blade % 3 ? "#0030001f" : SHINE, roll(), roll() * 0.9, 0.03, 0.1);
  },
};

const PASSAGES = {
  stairs(pen) {
    for (let tread = 0; tread < 5; tread++) box(pen, "#0000001c", 0, tread / 5, 1, 1);
    for (let tread = 0; tread < 5; tread++) box(pen, "#00000059", 0, tread / 5, 1, 0.03);
  },
  lift(pen, color) {
    box(pen, "#00000073", 0.06, 0.06, 0.88, 0.88, 0.06);
    for (const x of [0.13, 0.52]) box(pen, color, x, 0.13, 0.35, 0.74, 0.03);
  },
  gate(pen, color) {
    for (const [tint, radius] of Object.entries({ "#ffffffb3": 0.44, [color]: 0.35, "#00000066": 0.22 })) {
      blob(pen, tint, 0.5, 0.5, radius);
    }
  },
};

const THINGS = {
  bed(pen, color) {
    raised(pen, "#efeae0", 0.14, 0.03, 0.72, 0.91, 0.08);
    box(pen, color, 0.14, 0.34, 0.72, 0.6, [0, 0, 0.08, 0.08]);
    box(pen, SHINE, 0.14, 0.34, 0.72, 0.1);
    box(pen, "#ffffff", 0.27, 0.1, 0.46, 0.18, 0.07);
  },
  seat(pen, color) {
    raised(pen, color, 0.22, 0.2, 0.56, 0.58, 0.14);
    box(pen, SHINE, 0.29, 0.37, 0.42, 0.35, 0.1);
    box(pen, SHADE, 0.22, 0.2, 0.56, 0.13, [0.14, 0.14, 0, 0]);
  },
  desk(pen, color, roll) {
    raised(pen, color, 0.04, 0.16, 0.9, 0.62, 0.05);
    box(pen, SHINE, 0.04, 0.16, 0.9, 0.06, 0.05);
    box(pen, "#f4f1e8", 0.14 + roll() * 0.2, 0.34, 0.2, 0.27);
    blob(pen, "#00000047", 0.74, 0.4, 0.06);
  },
  chest(pen, color) {
    raised(pen, color, 0.1, 0.2, 0.78, 0.56, 0.07);
    box(pen, SHINE, 0.1, 0.2, 0.78, 0.2, [0.07, 0.07, 0, 0]);
    for (const x of [0.22, 0.69]) box(pen, "#00000047", x, 0.2, 0.07, 0.56);
  },
  booth(pen, color) {
    raised(pen, "#27303c", 0.08, 0.08, 0.82, 0.82, 0.3);
    blob(pen, color, 0.49, 0.49, 0.3);
    blob(pen, "#ffffff73", 0.49, 0.49, 0.14);
  },
  tree(pen, color, roll) {
    blob(pen, "#00000040", 0.53, 0.54, 0.46);
    blob(pen, color, 0.48, 0.48, 0.46);
    for (let bough = 0; bough < 5; bough++) blob(pen, "#b6e08a24", 0.27 + roll() * 0.36, 0.27 + roll() * 0.36, 0.17);
  },
  notice(pen, color) {
    raised(pen, color, 0.2, 0.12, 0.58, 0.72, 0.02);
    for (let line = 0; line < 4; line++) box(pen, "#00000059", 0.29, 0.27 + line * 0.13, 0.4 - (line % 2) * 0.12, 0.04);
  },
};

function crate(pen, color) {
  raised(pen, color, 0.1, 0.1, 0.78, 0.78, 0.12);
  box(pen, SHADE, 0.24, 0.24, 0.5, 0.5, 0.08);
}

function keyhole(pen) {
  blob(pen, "#f0d48a", 0.5, 0.5, 0.17);
  blob(pen, "#1b1d22", 0.5, 0.46, 0.06);
  box(pen, "#1b1d22", 0.475, 0.48, 0.05, 0.13);
}

function door(pen, color) {
  box(pen, color, 0, 0, 1, 1);
  box(pen, SHADE, 0.14, 0.14, 0.72, 0.72, 0.04);
  box(pen, color, 0.19, 0.19, 0.62, 0.62, 0.02);
}
