// @ts-nocheck
// Everyday work for streams, zlib and hashes. Prints the processor time of each job in milliseconds.
import { createHash, createHmac, pbkdf2Sync, randomUUID } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createReadStream, createWriteStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { PassThrough, Readable, Transform, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip, gunzipSync, gzipSync } from "node:zlib";

const folder = mkdtempSync(`${tmpdir()}/streams-`);
const sink = (objectMode = false) => new Writable({ objectMode, write: (_chunk, _encoding, done) => done() });

function* repeated<T>(value: T, count: number): Generator<T> {
  for (let i = 0; i < count; i++) yield value;
}

function times(count: number, work: () => unknown): void {
  for (let i = 0; i < count; i++) work();
}

let seed = 1;
function word(): string {
  seed = (seed * 48271) % 2147483647;
  return (seed % 5000).toString(36);
}
const megabyte = Buffer.from(
  Array.from({ length: 300_000 }, word)
    .join(" ")
    .slice(0, 1 << 20),
);
const line = megabyte.toString("latin1", 0, 60);
const note = megabyte.subarray(0, 300);

const jobs: Record<string, () => unknown> = {
  "5 million events"() {
    const emitter = new EventEmitter().on("tick", (count) => (seed += count));
    times(5_000_000, () => emitter.emit("tick", 1));
  },
  "500,000 objects through a transform": () =>
    pipeline(
      Readable.from(repeated(note, 500_000)),
      new Transform({ objectMode: true, transform: (chunk, _, done) => done(null, chunk) }),
      sink(true),
    ),
  async "500,000 objects by for await"() {
    for await (const _ of Readable.from(repeated(note, 500_000))) seed++;
  },
  async "20,000 short pipelines"() {
    for (let i = 0; i < 20_000; i++) await pipeline(Readable.from([line]), new PassThrough(), sink());
  },
  "1 million reads of 4 bytes"() {
    const stream = new Readable({ read() {} });
    times(4, () => stream.push(megabyte));
    while (stream.read(4) !== null) seed++;
  },
  async "500,000 lines to a file"() {
    const file = createWriteStream(`${folder}/lines`);
    for (let i = 0; i < 500_000; i++) if (!file.write(line)) await once(file, "drain");
    await once(file.end(), "close");
  },
  async "300 MB from a file"() {
    for (let i = 0; i < 10; i++) await pipeline(createReadStream(`${folder}/lines`), sink());
  },
  async "300 MB from a file as text"() {
    for (let i = 0; i < 10; i++)
      for await (const text of createReadStream(`${folder}/lines`, "utf8")) seed += text.length;
  },
  "100,000 chunks through web streams": () =>
    ReadableStream.from(repeated(note, 100_000)).pipeThrough(new TransformStream()).pipeTo(new WritableStream()),
  "20,000 gzipSync of 300 bytes": () => times(20_000, () => gzipSync(note)),
  "20,000 gunzipSync of 300 bytes"() {
    const packed = gzipSync(note);
    times(20_000, () => gunzipSync(packed));
  },
  async "3,000 short gzip streams"() {
    for (let i = 0; i < 3000; i++) await pipeline(Readable.from([note]), createGzip(), sink());
  },
  "50,000 lines through gzip": () => pipeline(Readable.from(repeated(line, 50_000)), createGzip(), sink()),
  "10 MB through gzip": () => pipeline(Readable.from(repeated(megabyte, 10)), createGzip(), sink()),
  "100 MB through gunzip": () => pipeline(Readable.from(repeated(gzipSync(megabyte), 100)), createGunzip(), sink()),
  "100 MB of SHA-256": () => times(100, () => createHash("sha256").update(megabyte).digest()),
  "100 MB of MD5": () => times(100, () => createHash("md5").update(megabyte).digest()),
  "100,000 short HMACs": () => times(100_000, () => createHmac("sha256", "key").update(line).digest("hex")),
  "200,000 rounds of PBKDF2": () => pbkdf2Sync("password", "salt", 200_000, 32, "sha256"),
  "100,000 UUIDs": () => times(100_000, randomUUID),
};

for (const [name, job] of Object.entries(jobs)) {
  if (!name.includes(process.argv[2] ?? "")) continue;
  const before = process.cpuUsage();
  await job();
  const { user, system } = process.cpuUsage(before);
  console.log(`${name}\t${Math.round((user + system) / 1000)}`);
}
rmSync(folder, { recursive: true });
