// @ts-nocheck
import { once } from "node:events";
import { Readable } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { finished, pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import zlib from "node:zlib";

async function show(label, work) {
  try {
    console.log(label, await work());
  } catch (error) {
    console.log(label, "fails:", error.code, error.errno, error.code === "ERR_OUT_OF_RANGE" || error.message);
  }
}
function* inPieces(bytes, size) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}
let seed = 1;
const noise = Buffer.from(new Uint8Array(150_000).map(() => (seed = (seed * 75 + 74) % 65537) >> 3));
const prose = Buffer.from("and so on, ".repeat(30_000));
const { createDeflate, createDeflateRaw, createGunzip, createGzip, createInflate, createInflateRaw, createUnzip } =
  zlib;
const { Z_SYNC_FLUSH } = zlib.constants;

const pairs = [
  [createGzip, createGunzip],
  [createDeflate, createInflate],
  [createDeflateRaw, createInflateRaw],
  [createGzip, createUnzip],
  [createDeflate, createUnzip],
];
for (const [pack, unpack] of pairs) {
  for (const [data, size] of [
    [noise, 70_000],
    [prose, 999],
    [prose.subarray(0, 50), 1],
  ]) {
    const packer = pack();
    const copy = await pipeline(inPieces(data, size), packer, unpack(), buffer);
    console.log(copy.equals(data), packer.bytesWritten);
  }
}
const packed = zlib.gzipSync("one ");
await show("members", () => pipeline(inPieces(Buffer.concat([packed, packed]), 1), createUnzip(), text));
await show("cut short", () => text(createGunzip().end(packed.subarray(0, -4))));
await show("tolerated", () => text(createGunzip({ finishFlush: Z_SYNC_FLUSH }).end(packed.subarray(0, -4))));
await show("tolerated at once", () => `${zlib.gunzipSync(packed.subarray(0, -4), { finishFlush: Z_SYNC_FLUSH })}`);
await show("damaged", () => text(createInflate().end(packed)));
await show("nothing", () => text(createGunzip().end()));
await show("empty", async () => zlib.gunzipSync(await buffer(createGzip().end())).length);
await show("surplus", async () => {
  const stream = createInflate();
  stream.write(Buffer.concat([zlib.deflateSync("a"), Buffer.from("junk")]));
  return [await text(stream), stream.bytesWritten];
});
await show("finishes unread", async () => void (await once(createGzip().end("a"), "finish")));
await show("expands only as it is read", async () => {
  const stream = createGunzip().end(zlib.gzipSync(Buffer.alloc(2_000_000)));
  await once(stream, "readable");
  await sleep(5);
  return [stream.readableLength < 100_000, (await buffer(stream)).length];
});
await show("flush and params", async () => {
  const packer = createDeflate();
  const unpacker = packer.pipe(createInflate());
  packer.write("first");
  packer.flush();
  const [first] = await once(unpacker, "data");
  unpacker.pause();
  await new Promise((resolve) => packer.params(0, 0, resolve));
  let size = 0;
  packer.on("data", (chunk) => (size += chunk.length)).end(prose);
  return [`${first}`, (await buffer(unpacker)).equals(prose), size > prose.length];
});
const dictionary = Buffer.from("a phrase that comes up often");
await show("dictionary", () => text(createInflate({ dictionary }).end(zlib.deflateSync(dictionary, { dictionary }))));
await show(
  "raw dictionary",
  () => `${zlib.inflateRawSync(zlib.deflateRawSync(dictionary, { dictionary }), { dictionary })}`,
);
await show("wrong dictionary", () => zlib.inflateSync(zlib.deflateSync("a", { dictionary }), { dictionary: noise }));
await show("callbacks", async () => `${await promisify(zlib.unzip)(await promisify(zlib.gzip)("é", { level: 1 }))}`);
await show("callback fails", () => promisify(zlib.inflateRaw)(noise.subarray(0, 0)));
await show("bad mode", () => createGzip({ flush: 9 }));
await show("close", () =>
  finished(
    Readable.from([prose])
      .pipe(new zlib.Gzip())
      .on("data", function () {
        this.close();
      }),
  ),
);

const piecewise: any = zlib.createGzip();
const pieces = [zlib.constants.Z_NO_FLUSH, zlib.constants.Z_FINISH].map((mode) => {
  const handle = piecewise._handle;
  handle.close = () => {};
  const piece = Buffer.from(piecewise._processChunk(Buffer.from("piece "), mode));
  piecewise._handle = handle;
  return piece;
});
console.log(`${zlib.gunzipSync(Buffer.concat(pieces))}`);
