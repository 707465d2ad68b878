// Which sounds a snapshot makes, and the volumes that the player has chosen.

import { angleOf } from "../canvas/figures.js";
import { BUSES, Mixer } from "./mixer.js";

const KEY = "reachsim.volumes";
const SOONEST_MS = 170; // between two of a kind, so that a crowd is not a roar

export class Soundscape {
  #world;
  #mixer;
  #playedAt = new Map();
  volumes = { ...Object.fromEntries(BUSES.map((bus) => [bus, 0.7])), ...JSON.parse(localStorage.getItem(KEY)) };

  constructor(world) {
    this.#world = world;
    // A browser lets a page make sound only once it has been touched.
    for (const touch of ["click", "keydown"]) {
      addEventListener(touch, () => {
        if (navigator.userActivation.isActive) this.#mixer ??= new Mixer(new AudioContext(), this.volumes);
      });
    }
  }

  setVolume(bus, volume) {
    this.volumes[bus] = volume;
    localStorage.setItem(KEY, JSON.stringify(this.volumes));
    this.#mixer?.setVolume(bus, volume);
    const sample = { world: "speech", player: "step", ui: "panel" }[bus];
    if (sample) this.play(sample);
  }

  update({ you, sounds = [], lines = [], blows = [], full }, before, news) {
    this.#mixer?.setAmbience(this.#world.zones.get(you.zone)?.kind);
    if (!full && (you.x !== before.x || you.y !== before.y)) this.play("step");
    for (const { kind, direction, near } of sounds) {
      this.play(kind, { pan: 0.8 * Math.sin(angleOf(direction)), loudness: near ? 1 : 0.45 });
    }
    if (blows.length) this.play(blows.some(({ landed }) => landed) ? "fight" : "swish");
    if (lines.some(({ speaker }) => speaker)) this.play("speech");
    if (lines.some(({ kind }) => kind === "monologue")) this.play("thought");
    if (news.length) this.play("learned");
  }

  play(name, options) {
    if (performance.now() - (this.#playedAt.get(name) ?? 0) < SOONEST_MS) return;
    this.#playedAt.set(name, performance.now());
    this.#mixer?.play(name, options);
  }

  hush() {
    this.#mixer?.setAmbience(null);
  }
}
