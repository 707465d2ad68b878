// The snapshots so far, applied. It holds what the server has said, and decides nothing.

export const DIRECTIONS = ["n", "ne", "e", "se", "s", "sw", "w", "nw"];

const keyOf = (x, y) => x * 2 ** 21 + y;
const claimOf = ({ fact, value }) => JSON.stringify([fact, value]);

export class World {
  you = null;

  constructor() {
    this.#forget();
  }

  /** Returns the claims that are news. */
  apply(snapshot) {
    if (snapshot.full) this.#forget();
    this.tick = snapshot.tick;
    this.clock = snapshot.clock;
    this.speed = snapshot.skipping ? "skipping" : snapshot.sim_speed;
    this.fields = snapshot.fields ?? {};
    this.verbs = snapshot.verbs ?? this.verbs;
    this.sheet = snapshot.sheet ?? this.sheet;
    this.contents = snapshot.contents ?? this.contents;
    this.#applyPeople(snapshot);
    this.#applyScenery(snapshot);
    this.#applyOccurrences(snapshot);
    return this.#applyKnowledge(snapshot);
  }

  get isAtHome() {
    return this.zones.get(this.you.zone)?.kind === "home";
  }

  /** On your floor: `{look, inView}`, or nothing. */
  tileAt(x, y) {
    return this.floors.get(this.you.z)?.get(keyOf(x, y));
  }

  /** What to draw there: through open air, the floor below. */
  lookAt(x, y) {
    const look = this.tileAt(x, y)?.look;
    return look?.kind === "void" ? this.floors.get(this.you.z - 1)?.get(keyOf(x, y))?.look : look;
  }

  #forget() {
    this.looks = new Map();
    this.zones = new Map();
    this.floors = new Map();
    this.entities = new Map();
    this.lastKnown = new Map();
    this.knowledge = new Map();
    this.occurrences = new Map();
    this.names = new Map();
    this.appearances = new Map(); // of those with names, as they were last seen
    this.visible = [];
    this.verbs = [];
    this.contents = null;
  }

  #applyPeople({ you, entities }) {
    you.appearance ??= this.you?.appearance;
    for (const entity of entities) entity.appearance ??= this.entities.get(entity.entity_id)?.appearance;
    this.you = you;
    this.entities = new Map(entities.map((entity) => [entity.entity_id, entity]));
  }

  #applyScenery({ looks = [], zones = [], tiles = [], visible }) {
    for (const look of looks) this.looks.set(look.look, look);
    for (const zone of zones) this.zones.set(zone.zone, zone);
    for (const [west, y, z, count, look, zone] of tiles) {
      if (!this.floors.has(z)) this.floors.set(z, new Map());
      const floor = this.floors.get(z);
      for (let x = west; x < west + count; x++) {
        if (!floor.has(keyOf(x, y))) floor.set(keyOf(x, y), { inView: false });
        Object.assign(floor.get(keyOf(x, y)), { look: this.looks.get(look), zone });
      }
    }
    if (!visible) return;
    for (const tile of this.visible) tile.inView = false;
    this.visible = visible
      .flatMap(([west, y, count]) => Array.from({ length: count }, (_, step) => this.tileAt(west + step, y)))
      .filter(Boolean);
    for (const tile of this.visible) tile.inView = true;
  }

  #applyOccurrences({ occurrences = [], occurrences_gone = [], names = [] }) {
    for (const id of occurrences_gone) this.occurrences.delete(id);
    for (const known of occurrences) this.occurrences.set(known.occurrence, known);
    for (const { entity_id, name } of names) this.names.set(entity_id, name);
  }

  #applyKnowledge({ entities, last_known = [], last_known_gone = [], learned = [], forgotten = [], full }) {
    for (const id of last_known_gone) this.lastKnown.delete(id);
    for (const entry of last_known) this.lastKnown.set(entry.entity_id, entry);
    for (const { entity_id, name } of [...entities, ...last_known]) if (name) this.names.set(entity_id, name);
    for (const { entity_id, name, appearance } of entities) if (name) this.appearances.set(entity_id, appearance);
    for (const claim of forgotten) this.knowledge.delete(claimOf(claim));
    const news = full ? [] : learned.filter((claim) => !this.knowledge.has(claimOf(claim)));
    for (const claim of learned) this.knowledge.set(claimOf(claim), claim);
    return news;
  }
}
