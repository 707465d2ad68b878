// Joins a reachsim server, walks, finds someone, talks to them, and leaves. See docs/protocol.md.
// Usage: node client.mjs [port] [host]
// It explores at random, so it is quickest against a new game run with `reachsim serve --tps 100`.
import { connect } from "node:net";
import { decode, encode } from "@msgpack/msgpack";

const [port = 7460, host = "127.0.0.1"] = process.argv.slice(2);
const PATIENCE_SECONDS = 300;

const looks = new Map();
const ground = new Map(); // Walkable tiles. Each is sent once, so the client has to remember them.
let inReach = []; // Who can be talked to. It holds until a snapshot has new `verbs`.
let socket, inbox;
let you, tick, lines; // From the latest snapshot.
let seq = 0;

function send(message) {
  const body = encode(message);
  const header = Buffer.alloc(4);
  header.writeUInt32LE(body.length);
  socket.write(Buffer.concat([header, body]));
}

// TCP cuts the stream anywhere, and the server cuts long messages into parts. This undoes both.
async function* messages(stream) {
  let buffer = Buffer.alloc(0);
  let parts = [];
  for await (const chunk of stream) {
    buffer = Buffer.concat([buffer, chunk]);
    while (buffer.length >= 4 && buffer.length >= 4 + buffer.readUInt32LE()) {
      const end = 4 + buffer.readUInt32LE();
      const message = decode(buffer.subarray(4, end));
      buffer = buffer.subarray(end);
      parts.push(message);
      if (message.more) continue;
      for (const key of Object.keys(message)) {
        if (Array.isArray(message[key])) message[key] = parts.flatMap((part) => part[key]);
      }
      parts = [];
      yield message;
    }
  }
}

function remember(snapshot) {
  if (snapshot.full) for (const memory of [looks, ground]) memory.clear();
  ({ you, tick, lines = [] } = snapshot);
  if (snapshot.verbs || snapshot.full) inReach = snapshot.verbs?.find(({ verb }) => verb === "talk")?.targets ?? [];
  for (const look of snapshot.looks ?? []) looks.set(look.look, look);
  for (const [west, y, z, count, look] of snapshot.tiles ?? []) {
    for (let x = west; x < west + count; x++) {
      if (looks.get(look).walkable) ground.set(`${x},${y},${z}`, { x, y, z });
      else ground.delete(`${x},${y},${z}`);
    }
  }
}

// Every message is read here, because a snapshot that is skipped takes its tiles with it.
async function until(wanted) {
  for (;;) {
    const { value: message, done } = await inbox.next();
    if (done) throw new Error("the server closed the connection");
    if (message.type === "error") throw new Error(`${message.code}: ${message.message}`);
    if (message.type === "snapshot") remember(message);
    if (wanted(message)) return message;
  }
}

// Returns whether the world allowed the input. A refusal is ordinary: people move, and get in the way.
async function act(action, keys) {
  send({ type: "input", seq: ++seq, action, ...keys });
  const answer = await until((m) => (m.type === "refused" ? m.seq === seq : m.ack >= seq));
  return answer.type !== "refused";
}

// Walking reveals more tiles, so picking known ones at random is enough to explore.
async function stroll(stopEarly = () => false) {
  const tiles = [...ground.values()].filter(({ z }) => z === you.z);
  const { x, y } = tiles[Math.floor(Math.random() * tiles.length)];
  if (await act("walk", { x, y })) await until(() => !you.walking_to || stopEarly());
}

// An answer comes within a game-minute or not at all, as the person may be asleep.
async function greet(target, ticksPerMinute) {
  if (!(await act("talk", { target }))) return;
  const said = () => lines.filter(({ kind, speaker }) => kind === "speech" && speaker === target);
  const deadline = tick + ticksPerMinute;
  while (!said().length && tick <= deadline) await until((m) => m.type === "snapshot");
  return said().map(({ text }) => text).join(" / ");
}

function fail(error) {
  console.error(`error: ${error.message || error.code}`);
  process.exit(1);
}

try {
  setTimeout(fail, PATIENCE_SECONDS * 1000, new Error(`gave up after ${PATIENCE_SECONDS} seconds`)).unref();
  socket = connect({ port: Number(port), host, noDelay: true });
  inbox = messages(socket);

  send({ type: "hello", protocol: 1 });
  const welcome = await until((m) => m.type === "welcome");
  const { you: start } = await until((m) => m.type === "snapshot");
  console.log(`joined as ${you.name} at ${you.x},${you.y}`);

  while (you.x === start.x && you.y === start.y) await stroll();
  console.log(`walked to ${you.x},${you.y}`);

  const tried = new Set(); // Or one sleeper would be greeted for ever.
  const stranger = () => inReach.find((id) => !tried.has(id));
  let reply;
  while (!reply) {
    while (!stranger()) await stroll(stranger);
    const target = stranger();
    tried.add(target);
    reply = await greet(target, welcome.ticks_per_minute);
  }
  // Quoted, because text comes from packs and other players, and could hold terminal escapes.
  console.log(`heard ${JSON.stringify(reply)}`);

  // The token is not kept, so nobody could take this character back.
  send({ type: "leave", seq: ++seq, for_good: true });
  await until((m) => m.type === "result" && m.seq === seq);
  socket.destroy();
} catch (error) {
  fail(error);
}
