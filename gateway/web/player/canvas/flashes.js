// What lasts a moment on the canvas: sounds, blows, and whatever a sense other than sight shows.

import { disc, INK, TURN } from "../../shared/surface.js";
import { angleOf } from "./figures.js";

const [CUE_MS, BLOW_MS] = [900, 350];
const CUE_COLORS = { footsteps: "#b4cdf2", speech: INK.teal, event: INK.red, fight: INK.red };

export class Flashes {
  #cues = new Map();
  #blows = [];
  #traces = [];

  update({ sounds = [], blows = [], traces = [] }) {
    const since = performance.now();
    const fromNowhere = blows.filter(({ attacker, direction }) => direction && !attacker);
    for (const sound of [
      ...sounds,
      ...fromNowhere.map(({ direction }) => ({ kind: "fight", direction, near: true })),
    ]) {
      const key = Object.values(sound).join();
      if (!this.#cues.has(key)) this.#cues.set(key, { ...sound, since });
    }
    this.#blows = [
      ...this.#blows.filter((blow) => since - blow.since < BLOW_MS),
      ...blows.map((blow) => ({ ...blow, since })),
    ];
    this.#traces = traces;
  }

  draw(pen, camera, figures, me, now) {
    pen.save();
    pen.lineCap = "round";
    for (const trace of this.#traces) drawTrace(pen, camera, trace);
    for (const blow of this.#blows) drawBlow(pen, camera, figures, blow, Math.max(0, now - blow.since) / BLOW_MS);
    for (const [key, cue] of this.#cues) {
      const age = Math.max(0, now - cue.since) / CUE_MS;
      if (age >= 1) this.#cues.delete(key);
      else drawCue(pen, camera, me, cue, age);
    }
    pen.restore();
  }
}

function drawTrace(pen, camera, { x, y, facing }) {
  const centre = camera.toScreen(x + 0.5, y + 0.5);
  const glow = pen.createRadialGradient(...centre, 0, ...centre, camera.scale);
  glow.addColorStop(0, "#ffd98a");
  glow.addColorStop(0.35, "#f0683ccc");
  glow.addColorStop(1, "#f0683c00");
  pen.fillStyle = glow;
  pen.beginPath();
  disc(pen, ...centre, camera.scale);
  pen.fill();
  if (!facing) return;
  pen.strokeStyle = "#ffd98a";
  pen.lineWidth = 2;
  pen.beginPath();
  pen.arc(...centre, 0.8 * camera.scale, angleOf(facing) - TURN / 4 - 0.5, angleOf(facing) - TURN / 4 + 0.5);
  pen.stroke();
}

function drawBlow(pen, camera, figures, { attacker, target, landed }, age) {
  const [from, to] = [attacker, target].map(
    (id) => figures.has(id) && camera.toScreen(figures.get(id).x, figures.get(id).y),
  );
  pen.globalAlpha = Math.max(0, 1 - age);
  pen.strokeStyle = landed ? INK.red : INK.text;
  pen.lineWidth = landed ? 3 : 1.5;
  pen.beginPath();
  if (from && to) {
    pen.moveTo(...from);
    pen.lineTo(...to);
  }
  if (landed ? to : from && !to) disc(pen, ...(to || from), (0.5 + 0.6 * age) * camera.scale);
  pen.stroke();
}

// A sound has a direction and no place, so it is shown as ripples round the listener.
function drawCue(pen, camera, me, { kind, direction, near }, age) {
  const bearing = angleOf(direction) - TURN / 4;
  pen.globalAlpha = Math.sin(Math.PI * age) * (near ? 1 : 0.65);
  pen.strokeStyle = CUE_COLORS[kind] ?? INK.text;
  pen.lineWidth = near ? 2.5 : 1.8;
  for (const ripple of [0, 1, 2]) {
    const radius = ((near ? 3.4 : 4.8) - 0.5 * age - 0.35 * ripple) * camera.scale;
    const spread = 0.07 * (1 + ripple);
    pen.beginPath();
    pen.arc(...camera.toScreen(me.x, me.y), radius, bearing - spread, bearing + spread);
    pen.stroke();
  }
}
