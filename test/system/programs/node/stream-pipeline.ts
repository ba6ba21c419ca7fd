// @ts-nocheck
import { compose, Duplex, duplexPair, PassThrough, pipeline as pipe, Readable, Transform, Writable } from "node:stream";
import { arrayBuffer, blob, buffer, json, text } from "node:stream/consumers";
import { finished, pipeline } from "node:stream/promises";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";

async function show(label, work) {
  try {
    console.log(label, await work());
  } catch (error) {
    console.log(label, "fails:", error.code ?? error.message);
  }
}
const upper = () => new Transform({ transform: (chunk, _, done) => done(null, `${chunk}`.toUpperCase()) });
const sink = (seen = [], limit = Infinity) =>
  new Writable({
    highWaterMark: 1,
    write: (chunk, _, done) => setImmediate(() => done(seen.push(`${chunk}`) > limit ? new Error("full") : null)),
  });
async function* endless(log = []) {
  try {
    for (let i = 0; ; i++) yield `${i}`;
  } finally {
    log.push("closed");
  }
}
async function* doubled(chunks) {
  for await (const chunk of chunks) yield `${chunk}${chunk}`;
}

await show("stages", async () => {
  const seen = [];
  await pipeline(["a", "b"], upper(), doubled, new PassThrough(), sink(seen));
  return seen.join("");
});
await show("value", () => pipeline(Readable.from("xy"), upper(), (chunks) => text(chunks)));
await show("callback", () => new Promise((resolve) => pipe([Readable.from(["a"]), sink()], (...all) => resolve(all))));
await show("a failure destroys all", async () => {
  const log = [];
  const streams = [Readable.from(endless(log)), upper(), sink([], 3)];
  const error = await pipeline(...streams).catch(({ message }) => message);
  await sleep(1);
  return [error, log, streams.map(({ destroyed }) => destroyed)];
});
await show("back-pressure", async () => {
  let made = 0;
  let lead = 0;
  const seen = [];
  function* source() {
    for (; made < 200; made++) {
      lead = Math.max(lead, made - seen.length);
      yield "x";
    }
  }
  await pipeline(Readable.from(source()), new PassThrough({ highWaterMark: 2 }), sink(seen));
  return [lead, seen.length];
});
await show("a generator throws", () =>
  pipeline(async function* () {
    yield "a";
    throw new Error("broken");
  }, sink()),
);
await show("early close", () => {
  const target = sink();
  setImmediate(() => target.destroy());
  return pipeline(Readable.from(endless()), target);
});
await show("abort", () => pipeline(endless(), sink(), { signal: AbortSignal.timeout(2) }));
await show("left open", async () => {
  const seen = [];
  const target = sink(seen);
  for (const word of "abc") await pipeline(Readable.from([word]), target, { end: false });
  await finished(target.end("d"));
  return seen;
});
await show("too few", () => pipeline(sink()));
await show("destroyed", () => pipeline(Readable.from("a"), sink().destroy()));
await show("not iterable", () => pipeline(() => 1, sink()));
await show("standard output", async () => {
  await pipeline(["one\n"], process.stdout, { end: false });
  return [process.stdout instanceof Writable, process.stdin instanceof Readable];
});

const split = () => Readable.from([Buffer.from([0x22, 0xe2]), Buffer.from([0x9c, 0x93]), '"']);
await show("consumers", async () => [await text(split()), await json(split()), await buffer(split())]);
await show("arrayBuffer", async () => [(await arrayBuffer(split())).byteLength, (await blob(split())).size]);

const numbers = () => Readable.from([1, 2, 3, 4, 5, 6]);
await show("operators", () =>
  numbers()
    .drop(1)
    .filter(async (n) => n !== 3)
    .flatMap((n) => [n, -n])
    .map((n) => sleep(6 - n, n * 2), { concurrency: 3 })
    .take(5)
    .toArray(),
);
await show("tests", async () => [
  await numbers().some((n) => n > 5),
  await numbers().every((n) => n < 5),
  await numbers().find((n) => n > 2),
  await numbers().reduce((a, b) => a + b),
  await numbers().reduce((a, b) => a + b, ""),
  await numbers().forEach(() => true),
]);
await show("map throws", () =>
  numbers()
    .map((n) => Promise.reject(new Error(`at ${n}`)))
    .toArray(),
);
await show("take ends the source", () => Readable.from(endless()).take(2).toArray());

await show("compose", () => text(Readable.from(["a", "b"]).pipe(compose(upper(), doubled))));
await show("method", () => Readable.from(["a", "b"]).compose(doubled).toArray());
await show("compose into a function", async () => {
  let whole;
  await finished(compose(upper(), async (chunks) => void (whole = await text(chunks))).end("abc"));
  return whole;
});
await show("compose fails", () => pipeline(endless(), compose(upper(), sink([], 1))));
await show("from", async () => [
  await text(Duplex.from(Promise.resolve("p"))),
  await text(Duplex.from(doubled).end("q")),
]);
await show("pair", () => {
  const [left, right] = duplexPair();
  left.end("ping");
  return text(right);
});
await show("ending within a write", () => {
  const sink: Writable = new Writable({
    write(_chunk, _encoding, done) {
      sink.end();
      done();
    },
  });
  sink.write("last");
  return new Promise((resolve) => sink.on("finish", () => resolve("finished")));
});

for (const encoding of ["utf8", "utf16le", "base64", "hex", "latin1"]) {
  const decoder = new StringDecoder(encoding);
  const bytes = Buffer.from("aé✓😀", encoding === "utf16le" ? encoding : "utf8");
  const pieces = [...[...bytes.subarray(0, -1)].map((byte) => decoder.write(Buffer.from([byte]))), decoder.end()];
  // Node gives half of a surrogate pair as soon as a further byte comes.
  console.log(JSON.stringify(encoding === "utf16le" ? pieces.join("") : pieces));
}

// Last, since Node shuts down a standard output that is a socket.
await pipeline(Readable.from(["two\n"]), upper(), process.stdout);
