// Keys and clicks, as inputs. Letters go by their place on the keyboard, so that any layout walks the same.

import { byId, isTyping } from "../shared/dom.js";
import { STANCE_KEYS } from "./kit.js";

const STEPS = {
  KeyW: [0, -1],
  KeyA: [-1, 0],
  KeyS: [0, 1],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowDown: [0, 1],
  ArrowRight: [1, 0],
};
const BEARINGS = [
  ["nw", "n", "ne"],
  ["w", null, "e"],
  ["sw", "s", "se"],
];

export class Controls {
  #game;
  #held = new Set();
  #sent = null; // the last step asked for: its direction, from where, and whether the key was merely still down

  constructor(game) {
    this.#game = game;
    addEventListener("keydown", (event) => this.#press(event));
    addEventListener("keyup", (event) => this.#held.delete(event.code) && this.#release());
    addEventListener("blur", () => {
      this.#held.clear();
      this.#release();
    });
    const [canvas, { scene }] = [byId("scene"), game];
    canvas.onpointermove = (event) => (scene.pointer = [event.offsetX, event.offsetY]);
    canvas.onpointerleave = () => (scene.pointer = null);
    canvas.onclick = (event) => this.#click(event);
    canvas.addEventListener("wheel", (event) => scene.zoom(event.deltaY < 0 ? 1.08 : 1 / 1.08), { passive: true });
  }

  /** While a key is down, the next step is asked for as soon as the last has begun. */
  update() {
    const direction = this.#direction();
    if (direction && this.#game.world.speed !== "paused" && this.#sent?.from !== this.#place()) {
      this.#step(direction, true);
    }
  }

  refused({ code }) {
    this.#sent = null;
    if (code !== "blocked" && code !== "solid") this.#game.targeting.halt();
  }

  #press(event) {
    const { actions, journal, kit, passage, pause } = this.#game;
    if (!this.#game.isPlaying || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const anywhere = {
      F5: () => pause.quicksave(),
      F6: () => pause.quickload(),
      Escape: () => (actions.isChoosing ? actions.close() : journal.isOpen ? journal.close() : pause.toggle()),
    };
    const inPlay = { KeyK: () => journal.toggle(), [STEPS[event.code] && event.code]: () => this.#walk(event) };
    const onTheCard = {
      KeyE: () => actions.choose(0),
      KeyR: () => passage.take(1),
      KeyF: () => passage.take(-1),
      ...Object.fromEntries(STANCE_KEYS.map((key, number) => [`Key${key}`, () => kit.takeStance(number)])),
      KeyQ: () => this.#nextTarget(),
      [/^Digit[1-9]$/.test(event.code) && event.code]: () => actions.choose(event.code.at(-1) - 1),
    };
    const act = { ...anywhere, ...(!pause.isOpen && { ...inPlay, ...(!journal.isOpen && onTheCard) }) }[event.code];
    if (!act) return;
    event.preventDefault();
    if (!event.repeat) act();
  }

  #nextTarget() {
    const { targeting, actions, hints } = this.#game;
    targeting.next();
    actions.close();
    hints.learned("next");
  }

  #walk(event) {
    this.#game.targeting.letGo();
    this.#game.hints.learned(event.shiftKey ? "turn" : "walk");
    this.#held.add(event.code);
    const direction = this.#direction();
    if (event.shiftKey) this.#held.delete(event.code);
    if (direction && event.shiftKey) this.#game.input("face", { direction });
    else if (direction) this.#step(direction, false);
  }

  // A tap always makes its step. One that was asked for only because the key was down is taken back.
  #release() {
    const direction = this.#direction();
    if (this.#sent?.repeated && direction) this.#step(direction, true);
    else if (this.#sent?.repeated) this.#game.input("wait");
    if (!direction) this.#sent = null;
  }

  #step(direction, repeated) {
    if (this.#game.input("move", { direction })) this.#sent = { from: this.#place(), repeated };
  }

  #direction() {
    const along = (axis) => 1 + Math.sign([...this.#held].reduce((sum, code) => sum + STEPS[code][axis], 0));
    return BEARINGS[along(1)][along(0)];
  }

  #place() {
    const { x, y, z } = this.#game.world.you;
    return String([x, y, z]);
  }

  #click(event) {
    const { scene, targeting, actions, hints } = this.#game;
    scene.pointer = [event.offsetX, event.offsetY];
    const { person, tile } = scene.pointedAt();
    targeting.letGo();
    hints.learned("walk");
    if (person) targeting.approach({ id: person.entity_id });
    else if (tile.look?.kind === "object" || tile.look?.lock) targeting.approach({ tile: [tile.x, tile.y] });
    else this.#game.input("walk", { x: tile.x, y: tile.y });
    actions.close();
  }
}
