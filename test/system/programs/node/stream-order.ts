// @ts-nocheck
// Seeded random calls on streams of every kind. The log has every event and result, with a mark at each tick.
import { Duplex, finished, PassThrough, Readable, Transform, Writable } from "node:stream";

let seed = 0;
const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
const pick = (...choices) => choices[random(choices.length)];
let log = [];
const show = (value) => (value instanceof Error ? (value.code ?? value.message) : `${typeof value}:${value}`);
const note = (...parts) => void log.push(parts.join(" "));
const chunk = () => pick("a", "bc", "é✓", "0123456789", Buffer.from("xyz"), Buffer.from([0xe2, 0x9c]), "");
const sometime = (job) =>
  pick(
    job,
    job,
    () => process.nextTick(job),
    () => setImmediate(job),
  )();
const outcome = () => (random(25) === 0 ? new Error("failed") : undefined);

function make(name) {
  let left = random(6);
  const options = { highWaterMark: pick(1, 4, 16), objectMode: random(4) === 0, autoDestroy: random(6) > 0 };
  const hook = (label) => (callback) => (note(name, label), sometime(() => callback(outcome())));
  if (random(5) === 0) options.construct = hook("construct");
  if (random(4) === 0) options.destroy = (error, callback) => sometime(() => callback(error));
  const kind = pick(Readable, Writable, Duplex, Transform, PassThrough);
  if (kind === Readable || kind === Duplex)
    options.read = () => (note(name, "read"), sometime(() => note(name, stream.push(left-- > 0 ? chunk() : null))));
  if (kind === Writable || kind === Duplex) {
    options.write = (data, encoding, callback) => hook(`write ${show(data)} ${encoding ?? "none"}`)(callback);
    if (random(3) === 0) options.writev = (all, callback) => hook(`writev ${all.length}`)(callback);
    options.allowHalfOpen = random(3) > 0;
  }
  if (kind !== Readable && random(3) === 0) options.final = hook("final");
  if (kind === Transform) {
    options.transform = (data, _, callback) => sometime(() => callback(outcome(), pick(data, undefined, chunk())));
    if (random(2) === 0) options.flush = (callback) => sometime(() => callback(outcome(), chunk()));
  }
  const stream = new kind(options);
  note(name, kind.name, JSON.stringify(options));
  for (const event of ["end", "finish", "close", "drain", "pause", "resume", "unpipe"])
    stream.on(event, () => note(name, event));
  stream.on("error", (error) => note(name, "error", show(error)));
  return stream;
}

function act(stream, name, next) {
  const told = (label) => pick(undefined, (error) => note(name, label, error ? show(error) : "ok"));
  const common = {
    destroy: () => random(4) === 0 && stream.destroy(pick(undefined, new Error("stop"))).destroyed,
    finished: () => void finished(stream, (error) => note(name, "over", show(error))),
  };
  const reading = {
    read: () => show(stream.read(pick(undefined, undefined, 0, 1, 3, 20))),
    data: () => void stream.on("data", (data) => note(name, "data", show(data))),
    readable: () => void stream[pick("on", "once")]("readable", () => note(name, "readable", show(stream.read()))),
    pause: () => stream.pause().isPaused(),
    resume: () => stream.resume().readableFlowing,
    unshift: () => !stream.readableEncoding && void stream.unshift("u"),
    encoding: () => !stream.readableObjectMode && stream.setEncoding("utf8").readableEncoding,
    pipe: () => !!next?.write && void stream.pipe(next, { end: random(4) > 0 }),
    unpipe: () => void stream.unpipe(pick(next, undefined)),
    status: () => [stream.readable, stream.readableLength, stream.readableEnded, stream.readableAborted],
  };
  const writing = {
    write: () => stream.write(chunk(), told("written")),
    twice: () => [stream.write(chunk()), stream.write(chunk(), told("written"))],
    cork: () => stream.cork(),
    uncork: () => stream.uncork(),
    end: () => void stream.end(pick(undefined, chunk()), told("ended")),
    state: () => [stream.writable, stream.writableLength, stream.writableNeedDrain, stream.writableFinished],
  };
  const [label, action] = pick(
    ...Object.entries({ ...common, ...(stream.read && reading), ...(stream.write && writing) }),
  );
  note(name, "call", label);
  note(name, label, action());
}

const turn = () => new Promise((resolve) => setImmediate(resolve));
const [first = 1, count = 200] = process.argv.slice(2).map(Number);
for (let round = first; round < first + count; round++) {
  seed = round * 7919 + 1;
  log = [];
  await turn();
  const streams = [make("A"), make("B"), make("C")];
  for (let burst = 0; burst < 5; burst++) {
    for (let step = random(8); step > 0; step--) {
      const at = random(3);
      act(streams[at], "ABC"[at], streams[at + 1 + random(2)]);
    }
    process.nextTick(() => (note("tick"), process.nextTick(() => note("tock"))));
    await turn();
  }
  for (let length = -1; length < log.length; await turn(), await turn(), await turn()) length = log.length;
  console.log(`round ${round}\n${log.join("\n")}`);
}
