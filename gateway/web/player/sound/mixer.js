// Five buses, and every sound that goes through them, made from oscillators and noise.

import { noise } from "../../shared/surface.js";

export const BUSES = ["music", "ambient", "world", "player", "ui"];
const CROSSFADE_S = 1.8;

// A part is a tone, or noise round a pitch: its hertz, its level, and when it starts and how long it lasts, in seconds.
const SOUNDS = {
  step: {
    bus: "player",
    parts: [
      { hiss: 520, level: 0.5, lasts: 0.08 },
      { tone: 90, level: 0.1, lasts: 0.06 },
    ],
  },
  act: { bus: "player", parts: [{ tone: 330, level: 0.1, lasts: 0.09 }] },
  footsteps: { bus: "world", parts: [{ hiss: 340, level: 0.5, lasts: 0.1 }] },
  swish: { bus: "world", parts: [{ hiss: 2200, level: 0.3, lasts: 0.12 }] },
  fight: {
    bus: "world",
    parts: [
      { tone: 110, level: 0.4, lasts: 0.12 },
      { hiss: 1400, level: 0.5, lasts: 0.07 },
    ],
  },
  event: {
    bus: "world",
    parts: [
      { tone: 62, level: 0.5, lasts: 0.6 },
      { hiss: 900, level: 0.5, lasts: 0.3 },
    ],
  },
  speech: {
    bus: "world",
    parts: [196, 233, 175].map((tone, beat) => ({
      tone,
      level: 0.09,
      starts: beat * 0.1,
      lasts: 0.13,
      wave: "triangle",
    })),
  },
  panel: { bus: "ui", parts: [{ tone: 740, level: 0.06, lasts: 0.07 }] },
  thought: {
    bus: "ui",
    parts: [
      { tone: 440, level: 0.08, lasts: 1.2 },
      { tone: 554, level: 0.05, lasts: 1.2 },
    ],
  },
  learned: {
    bus: "ui",
    parts: [659, 988].map((tone, beat) => ({ tone, level: 0.09, starts: beat * 0.11, lasts: 0.5 })),
  },
};

// What each kind of zone sounds like. `swell` is how many times a second a part rises and falls.
const AMBIENCE = {
  streets: [
    { bus: "ambient", hiss: 380, level: 0.22, swell: 0.11 },
    { bus: "ambient", hiss: 1600, level: 0.03, swell: 0.07 },
  ],
  home: [{ bus: "ambient", hiss: 130, level: 0.22, swell: 0.05 }],
  work: [
    { bus: "ambient", tone: 100, level: 0.025, swell: 0.3 },
    { bus: "ambient", hiss: 850, level: 0.07, swell: 1.9 },
  ],
  social: [
    { bus: "ambient", hiss: 480, level: 0.2, swell: 2.3 },
    ...[131, 196, 247, 330, 392].map((tone, voice) => ({
      bus: "music",
      tone,
      level: 0.022,
      swell: 0.09 + 0.07 * voice,
    })),
  ],
};

export class Mixer {
  #audio;
  #buses;
  #hiss;
  #ambience = { kind: null, voices: [] };

  constructor(audio, volumes) {
    this.#audio = audio;
    this.#buses = Object.fromEntries(BUSES.map((bus) => [bus, new GainNode(audio, { gain: volumes[bus] ** 2 })]));
    for (const bus of Object.values(this.#buses)) bus.connect(audio.destination);
    this.#hiss = new AudioBuffer({ length: 3 * audio.sampleRate, sampleRate: audio.sampleRate });
    this.#hiss.copyToChannel(
      Float32Array.from({ length: this.#hiss.length }, (_, at) => 2 * noise(at) - 1),
      0,
    );
  }

  setVolume(bus, volume) {
    this.#buses[bus].gain.setTargetAtTime(volume ** 2, this.#audio.currentTime, 0.02);
  }

  /** `pan` is from -1 in the west to 1 in the east. */
  play(name, { pan = 0, loudness = 1 } = {}) {
    const { bus, parts } = SOUNDS[name] ?? SOUNDS.event;
    const panner = new StereoPannerNode(this.#audio, { pan });
    panner.connect(this.#buses[bus]);
    for (const part of parts) {
      const start = this.#audio.currentTime + (part.starts ?? 0);
      const { source, gain } = this.#voice(part, panner, start);
      gain.linearRampToValueAtTime(part.level * loudness, start + 0.008);
      gain.exponentialRampToValueAtTime(0.0005, start + part.lasts);
      source.stop(start + part.lasts);
    }
  }

  /** A zone's edge is sharp, and only the sound takes time to cross it. With no kind, it fades to silence. */
  setAmbience(kind) {
    if (kind === this.#ambience.kind) return;
    const [now, done] = [this.#audio.currentTime, this.#audio.currentTime + CROSSFADE_S];
    for (const { source, swell, gain } of this.#ambience.voices) {
      const level = gain.value;
      gain.cancelScheduledValues(now).setValueAtTime(level, now).linearRampToValueAtTime(0, done);
      source.stop(done);
      swell.stop(done);
    }
    const voices = (AMBIENCE[kind] ?? []).map((part) => {
      const swelling = new GainNode(this.#audio, { gain: 0.75 });
      const swell = new OscillatorNode(this.#audio, { frequency: part.swell });
      swell.connect(new GainNode(this.#audio, { gain: 0.25 })).connect(swelling.gain);
      swell.start(now);
      swelling.connect(this.#buses[part.bus]);
      const voice = this.#voice(part, swelling, now);
      voice.gain.linearRampToValueAtTime(part.level, done);
      return { ...voice, swell };
    });
    this.#ambience = { kind, voices };
  }

  #voice({ tone, hiss, wave = "sine" }, output, start) {
    const audio = this.#audio;
    const envelope = new GainNode(audio, { gain: 0 });
    const source = tone
      ? new OscillatorNode(audio, { type: /** @type {OscillatorType} */ (wave), frequency: tone })
      : new AudioBufferSourceNode(audio, { buffer: this.#hiss, loop: true });
    const shaped = tone ? source : source.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: hiss }));
    shaped.connect(envelope).connect(output);
    source.start(start, 2 * noise(start * 1000));
    return { source, gain: envelope.gain.setValueAtTime(0, start) };
  }
}
