// Any column of the game's state, for the live tiers, read again every few seconds for as long as it is wanted.

const REFRESH_MS = 3000;

export class Columns {
  #inspector;
  #read = new Map();
  names = [];

  constructor(inspector) {
    this.#inspector = inspector;
  }

  async survey() {
    this.#read.clear();
    this.names = (await this.#inspector.query("columns")).map(({ column }) => column);
  }

  /** Each `{value, people}`, as last read. */
  valuesOf(column) {
    const { tick, transport } = this.#inspector;
    const last = this.#read.get(column) ?? { rows: [], at: -Infinity };
    if (last.tick !== tick && (transport.isPaused || performance.now() - last.at > REFRESH_MS)) {
      this.#ask(column, Object.assign(last, { tick, at: performance.now() }));
    }
    return last.rows;
  }

  async #ask(column, reading) {
    this.#read.set(column, reading);
    reading.rows = await this.#inspector.query("column", { column });
    this.#inspector.changed();
  }
}
