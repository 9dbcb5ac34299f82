// The worked example of ../protocol.md: plays one match, checks the shuffle, and prints one line of JSON.
//
//   npm install
//   node bot.mjs HOST:PORT [RULES] [TABLE_CODE]
import { createHash, randomBytes } from "node:crypto";
import { connect } from "node:net";
import { connect as startTls } from "node:tls";
import { isDeepStrictEqual as same } from "node:util";
import { decode, encode } from "@msgpack/msgpack";

const [address = "", rules, code] = process.argv.slice(2);
const [, host, port] = address.match(/^\[?(.+?)\]?:(\d+)$/) ?? [];
if (!host || port > 65535) fail("Usage: node bot.mjs HOST:PORT [RULES] [TABLE_CODE]");

let socket, pin, server, token, table, outcome; // Everything here outlives a connection.
let value, commit, match, seat, seen; // Our secret, and the deal that we opened it for.
let silence, why, greeted; // Of the connection: its quiet seconds, why it ended, and whether it has been welcomed.
let resuming,
  reconnects = 0,
  patience = 4; // Few tries until the first welcome, so that a wrong address fails soon.
const key = randomBytes(16); // Lets a second join replace a first whose answer was lost.
const answered = new Set(); // By reveal number, because a question comes again if a drop swallowed our answer.

function fail(sentence) {
  console.error(sentence);
  process.exit(1);
}
function sha256(bytes) {
  return createHash("sha256").update(bytes).digest();
}
function hex(bytes) {
  return Buffer.from(bytes).toString("hex");
}
function framed(part) {
  // Frames and the parts of the match id share this shape.
  const body = Buffer.from(part),
    length = Buffer.alloc(4);
  length.writeUInt32BE(body.length);
  return Buffer.concat([length, body]);
}
function send(type, fields) {
  socket.write(framed(encode({ type, ...fields }, { ignoreUndefined: true })));
}

// Once opened, a value is no secret, so every join and every ready gets a new one.
function freshHash() {
  value = randomBytes(32);
  return sha256(value);
}
function join() {
  send("join", { name: "Node bot", hash: freshHash(), rules, code, bot: true, key });
}
function ready() {
  send("ready", { hash: freshHash() });
}

function matchId({ seed_hash, hashes, rules, names, restarts }) {
  const parts = ["war commit", seed_hash, ...hashes, rules, ...names, ...restarts];
  return hex(sha256(Buffer.concat(parts.map(framed)))).slice(0, 24);
}
function verify(record) {
  // The id covers the whole commitment, so rebuilding it from the record checks every field.
  const hashes = record.values.map((v) => (v.length ? sha256(v) : v)); // A house bot has no value.
  const id = matchId({ ...record, seed_hash: sha256(record.seed), hashes });
  return id === matchId(commit) && id === match;
}

const bestFirst = (cards) => cards.toSorted((a, b) => b - a); // A card is 4 * rank + suit, so this sorts by rank.
const strategy = {
  play: ({ cards }) => bestFirst(cards)[0],
  prisoner: ({ cards }) => bestFirst(cards)[0],
  capture: ({ cards }) => bestFirst(cards)[0],
  pickup: ({ cards }) => bestFirst(cards),
  bet: ({ chips }) => [chips >= 4 ? 4 : 2, chips >= 5 ? 1 : 0],
  war: () => 0,
};

function advance({ n }) {
  seen = n;
  send("flip", { n: n + 1 });
} // A flip that was not needed is harmless.

function encrypt() {
  socket.removeAllListeners("data");
  // No authority vouches for a War server, so we trust the first key that we see, and after that no other.
  socket = startTls({ socket, minVersion: "TLSv1.3", rejectUnauthorized: false }, () => {
    const shown = hex(sha256(socket.getPeerCertificate().raw));
    pin ??= shown;
    if (pin !== shown) fail("The server's key has changed, so it was told nothing.");
    read(handlers);
    send("hello", { min: 1, max: 1 });
  });
  socket.on("error", (error) => {
    why = error.message;
  });
}

const beforeTls = {
  // Anyone on the way could have sent these, so there is no falling back to plain TCP.
  starttls: encrypt,
  error(m) {
    if (m.code === "hello_first") fail("The server is too old to encrypt. Ask the host to upgrade War.");
    why = m.message;
  },
};

const handlers = {
  ping: () => send("pong"),
  welcome(m) {
    if (m.version !== 1) fail(`The server chose version ${m.version}, which this bot does not speak.`);
    if (server !== undefined) reconnects++;
    if (token && m.server !== server) fail("Another server now answers at that address.");
    [server, greeted, patience] = [m.server, true, 120];
    if (!token) return join();
    resuming = true;
    send("resume", { token, match, seen });
  },
  seated(m) {
    token = m.token;
  },
  table(m) {
    table = m;
    if (resuming && !outcome && table.phase === "waiting") ready(); // A missed end would have come before this.
    resuming = false;
  },
  commit(m) {
    const mine = hex(sha256(value));
    if (hex(m.hashes[table.you]) !== mine) fail("The server's commitment does not hold our hash.");
    // A server that had seen our value could pick a seed to suit it. Only the same commitment may come twice.
    if (commit?.hashes.some((h) => hex(h) === mine) && !same(m, commit)) fail("The server changed its commitment.");
    [commit, match, seat] = [m, matchId(m), table.you]; // With the id this early, we cannot miss the end.
    send("open", { value });
  },
  redeal() {
    resuming = false;
    ready();
  },
  snapshot(m) {
    match = m.match;
    advance(m.reveals.at(-1));
  },
  reveal: advance,
  ask(m) {
    answered.add(m.n);
    send("choose", { n: m.n, choice: strategy[m.kind]?.(m) }); // An unknown kind gets the default move.
  },
  end({ record }) {
    const { winner, rounds } = record.result;
    outcome ??= {
      match,
      seat: seat + 1,
      winner: winner == null ? null : winner + 1,
      rounds,
      choices: answered.size,
      reconnects,
      verified: verify(record),
    };
    send("leave");
  },
  left: finish,
  error(m) {
    if (outcome) return finish();
    if (m.code === "no_seat" && seen === undefined) {
      // A drop before the deal frees the seat.
      token = match = undefined;
      resuming = false;
      return join();
    }
    // The server hangs up after the first two, and we resume. The others need nothing from us.
    if (!["shutdown", "timeout", "storage", "out_of_turn"].includes(m.code)) fail(m.message);
  },
};

function finish() {
  console.log(JSON.stringify(outcome));
  process.exit(0);
}

function read(known) {
  // Each socket has its own buffer, so nothing read before TLS can pass for encrypted.
  const from = socket;
  let buffer = Buffer.alloc(0);
  from.on("data", (chunk) => {
    silence = 0;
    buffer = Buffer.concat([buffer, chunk]); // A chunk may hold half a frame, or several.
    while (buffer.length >= 4 && from === socket) {
      const end = 4 + buffer.readUInt32BE(0);
      if (end > 4 + 8 * 2 ** 20) fail("That is not a War server: its frame is too large.");
      if (buffer.length < end) break;
      const message = decode(buffer.subarray(4, end));
      buffer = buffer.subarray(end);
      if (Object.hasOwn(known, message.type)) known[message.type](message); // Unknown types are ignored.
    }
  });
}

function dial() {
  [silence, why, greeted, resuming] = [0, "it hung up", false, false];
  socket = connect({ host, port, noDelay: true });
  read(beforeTls);
  send("starttls");
  const watchdog = setInterval(() => {
    // TCP alone may take many minutes to notice a dead link.
    if (++silence >= 10) socket.destroy(new Error("it went silent"));
    else if (greeted && silence % 3 === 0) send("ping");
  }, 1000);
  socket.on("error", (error) => {
    why = error.message;
  });
  socket.on("close", () => {
    // This also comes when TLS on top of it ends.
    clearInterval(watchdog);
    if (outcome)
      finish(); // Only the goodbye was lost.
    else if (patience-- > 0) setTimeout(dial, 500);
    else fail(`Cannot reach the server: ${why}.`);
  });
}

dial();
