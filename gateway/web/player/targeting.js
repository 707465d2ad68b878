// Whom or what the player has picked, and going up to them.

const NEARBY_TILES = 3; // to offer a thing
const ARMS_LENGTH = 1.5; // within the reach of every verb
const SEARCH_TICKS = 60; // for which someone who was picked is looked for

export class Targeting {
  #game;
  #isPinned = false; // it was picked by hand, or used
  #isPursuing = false;
  #lastSeen = null; // {x, y, tick}, of a person
  target = null; // {id} or {tile}

  constructor(game) {
    this.#game = game;
  }

  get person() {
    return this.#game.world.entities.get(this.target?.id);
  }

  /** The person, if they can be spoken to. */
  get listener() {
    return this.verbs.some(({ verb }) => verb === "talk") ? this.target.id : null;
  }

  /** Those that reach the target now. */
  get verbs() {
    const { id, tile } = this.target ?? {};
    const isThere = ([x, y]) => x === tile[0] && y === tile[1];
    return this.#game.world.verbs.filter((verb) => (tile ? verb.tiles.some(isThere) : verb.targets.includes(id)));
  }

  /** With `isHeld`, it is kept as if it had been picked by hand. */
  update(isHeld) {
    const { world } = this.#game;
    // Chairs and doors are everywhere, and stairs have a card of their own, so they wait to be picked.
    const isPlain = ({ furniture, kind, passage, lock }) => furniture || passage || (kind === "door" && !lock);
    const isNotable = ({ tile }) => !tile || !isPlain(world.tileAt(...tile).look);
    if (this.person) this.#lastSeen = { x: this.person.x, y: this.person.y, tick: world.tick };
    if (!this.#isKept(isHeld || this.#isPinned)) this.#aim(this.#candidates().find(isNotable) ?? null, false);
    if (this.#isPursuing && world.speed !== "paused") this.#pursue();
  }

  /** Pick a person or a thing, and go up to them. */
  approach(target) {
    this.#aim(target, true);
    this.#isPursuing = Boolean(target.id);
    if (target.tile && !this.verbs.length) this.#game.input("walk", { x: target.tile[0], y: target.tile[1] });
  }

  next() {
    const all = this.#candidates();
    if (all.length) this.#aim(all[(all.findIndex((one) => isSame(one, this.target)) + 1) % all.length], true);
  }

  /** The player has done something to it. */
  keep() {
    this.#isPinned = true;
    this.#isPursuing = false;
  }

  /** There is no way to it. */
  halt() {
    this.#isPursuing = false;
  }

  /** The player has gone their own way. */
  letGo() {
    this.#isPinned = this.#isPursuing = false;
  }

  #isKept(isPinned) {
    const { world } = this.#game;
    if (!this.target) return false;
    if (this.target.tile) return isPinned && world.tileAt(...this.target.tile)?.inView;
    if (!isPinned) return this.verbs.length > 0;
    const unseenTicks = world.tick - this.#lastSeen.tick;
    return unseenTicks >= 0 && unseenTicks < SEARCH_TICKS;
  }

  #aim(target, isPinned) {
    const { world } = this.#game;
    if (!isSame(target, this.target)) world.contents = null;
    this.target = target;
    this.#isPinned = isPinned;
    this.#isPursuing = false;
    this.#lastSeen = { ...this.person, tick: world.tick };
  }

  #pursue() {
    const { you } = this.#game.world;
    const { x, y } = this.#lastSeen;
    const isNear = ([east, south], tiles) => Math.hypot(east - x, south - y) <= tiles;
    if (this.person && isNear([you.x, you.y], ARMS_LENGTH)) {
      this.#isPursuing = false;
      this.#game.input("wait");
    } else if (you.walking_to ? !isNear(you.walking_to, 1) : !isNear([you.x, you.y], 0)) {
      this.#game.input("walk", { x, y });
    }
  }

  /** People first, and the nearest first. A thing fills four tiles, and counts once. */
  #candidates() {
    const { verbs, entities, you } = this.#game.world;
    const apart = ({ x, y }) => Math.hypot(x - you.x, y - you.y);
    const nearestFirst = (all) => all.sort((one, other) => apart(one) - apart(other));
    const people = [...new Set(verbs.flatMap((verb) => verb.targets))].map((id) => entities.get(id));
    const tiles = verbs.flatMap((verb) => verb.tiles).map(([x, y]) => ({ x, y }));
    const near = nearestFirst(tiles.filter((tile) => apart(tile) <= NEARBY_TILES));
    const things = near.map(({ x, y }) => ({ tile: [x, y] }));
    return [
      ...nearestFirst(people).map(({ entity_id }) => ({ id: entity_id })),
      ...things.filter((thing, index) => things.findIndex((other) => isSame(thing, other)) === index),
    ];
  }
}

export function isSame(one, other) {
  const key = (target) => target?.id ?? String(target?.tile.map((along) => along >> 1));
  return key(one) === key(other);
}
