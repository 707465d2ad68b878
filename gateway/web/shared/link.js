// A connection that mends itself. Only the server's refusal, or `close`, ends it.

import { byId } from "./dom.js";
import { label, t } from "./labels.js";

const PASSING = new Set(["shutdown", "too_fast", "flooding", "no_hello"]);
const PING_MS = 1500;
const SILENT_MS = 3000;
const DEAD_MS = 30_000;
const LONGEST_RETRY_MS = 3000;

export class Refusal extends Error {
  constructor({ code = "", message = "" }) {
    super(label("refusals", code, message));
    this.code = code;
  }
}

export class Link {
  #hello;
  #hear;
  #end;
  #socket;
  #retry;
  #watch;
  #pingedAt;
  #seq = 0;
  #failures = 0;
  #parts = [];
  #waiting = new Map();
  isOpen = false;

  /** `hear` gets whatever is not the answer to a request, starting with each `welcome`. */
  constructor(hello, { hear, end }) {
    this.#hello = { type: "hello", protocol: 1, ...hello };
    this.#hear = hear;
    this.#end = end;
    this.#watch = setInterval(() => this.#checkPulse(), PING_MS);
    this.#connect();
  }

  /** Resolves to the result's rows. */
  request(type, fields = {}) {
    return new Promise((resolve, reject) => {
      if (this.send(type, fields)) this.#waiting.set(this.#seq, { resolve, reject });
      else reject(lost());
    });
  }

  /** Returns its `seq`. With no connection it is dropped: later, a step or a word would be out of place. */
  send(type, fields) {
    if (this.isOpen) this.#socket.send(JSON.stringify({ type, seq: ++this.#seq, ...fields }));
    return this.isOpen && this.#seq;
  }

  close() {
    clearInterval(this.#watch);
    clearTimeout(this.#retry);
    this.#drop();
    showTrouble(null);
  }

  #connect() {
    const socket = (this.#socket = new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}/ws`));
    let refusal, opened;
    this.#pingedAt = performance.now();
    socket.onopen = () => {
      opened = true;
      socket.send(JSON.stringify(this.#hello));
    };
    socket.onmessage = ({ data }) => {
      const message = this.#joined(JSON.parse(data));
      if (message?.type === "error" && !message.seq) refusal = message;
      else if (message) this.#receive(message);
    };
    socket.onclose = ({ reason }) => {
      const why = refusal ?? (reason && { code: reason, message: reason });
      if (!why || PASSING.has(why.code)) return this.#reconnect(opened);
      this.close();
      this.#end(new Refusal(why));
    };
  }

  #receive(message) {
    if (this.#pingedAt) showTrouble((this.#pingedAt = null));
    if (message.type === "welcome") {
      this.isOpen = true;
      this.#failures = 0;
      this.#seq = Math.max(this.#seq, message.ack ?? 0);
      this.#hello.token = message.token ?? this.#hello.token;
    }
    const waiting = this.#waiting.get(message.seq);
    this.#waiting.delete(message.seq);
    if (!waiting) this.#hear(message);
    else if (message.type === "result") waiting.resolve(message.rows);
    else waiting.reject(new Refusal(message));
  }

  #joined(part) {
    this.#parts.push(part);
    if (part.more) return null;
    const parts = this.#parts.splice(0);
    if (parts.length === 1) return part;
    for (const key in part) if (Array.isArray(part[key])) part[key] = parts.flatMap((one) => one[key]);
    return part;
  }

  // A cable that is pulled closes no socket, so silence has to count too.
  #checkPulse() {
    if (!this.#socket) return;
    const silence = this.#pingedAt ? performance.now() - this.#pingedAt : 0;
    if (silence > DEAD_MS) this.#reconnect(true);
    else if (silence > SILENT_MS) showTrouble("link.silent");
    else if (!this.#pingedAt && this.send("ping")) this.#pingedAt = performance.now();
  }

  async #reconnect(hadOpened) {
    this.#drop();
    showTrouble("link.lost");
    this.#retry = setTimeout(() => this.#connect(), Math.min(LONGEST_RETRY_MS, 250 * 2 ** this.#failures++));
    // A browser does not say why a socket was turned away. If the server is ready, it was for the page's address.
    if (hadOpened || this.#failures < 3) return;
    const readiness = await fetch("/readyz").catch(() => null);
    if (readiness?.ok && !this.isOpen) showTrouble("link.origin", { origin: location.origin });
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.#parts = [];
    this.isOpen = false;
    for (const { reject } of this.#waiting.values()) reject(lost());
    this.#waiting.clear();
  }
}

const lost = () => new Refusal({ code: "lost" });

function showTrouble(path, slots) {
  byId("trouble").textContent = path ? t(path, slots) : "";
  document.body.classList.toggle("adrift", Boolean(path));
}
