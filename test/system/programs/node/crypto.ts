// @ts-nocheck
import nodeCrypto, {
  createHash,
  createHmac,
  hash,
  hkdfSync,
  pbkdf2,
  pbkdf2Sync,
  randomBytes,
  randomFillSync,
  randomInt,
  timingSafeEqual,
} from "node:crypto";
import { Transform } from "node:stream";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { promisify } from "node:util";

async function show(label, work) {
  try {
    console.log(label, await work());
  } catch (error) {
    console.log(label, "fails:", typeof error.code === "string" ? error.code : error.name);
  }
}
const hex = (bytes) => Buffer.from(bytes).toString("hex");
const data = new Uint8Array(300).map((_, i) => i * 7);

for (const name of ["md5", "sha1", "sha224", "sha256", "sha384", "sha512", "SHA256", "RSA-SHA1", "sha-512"]) {
  const all = createHash(name);
  for (const size of [0, 1, 55, 56, 64, 111, 112, 128, 300]) {
    const part = data.subarray(0, size);
    all.update(hash(name, part)).update(createHmac(name, part).update("é", "latin1").update(part).digest());
  }
  console.log(name, all.copy().digest("base64url"), all.update("61", "hex").digest("hex"));
  console.log(hex(pbkdf2Sync("pass", data, 3, 70, name)), hex(hkdfSync(name, "key", "", "info", 70)));
}
await show("twice", () => [createHash("md5")].map((once) => [once.digest(), once.digest()]));
await show("unknown", () => createHmac("none", "key"));
await show("not data", () => createHash("md5").update(1));
await show("no rounds", () => pbkdf2Sync("a", "b", 0, 1, "sha1"));
await show("later", () => promisify(pbkdf2)("a", "b", 2, 5, "sha1"));
await show("stream", () => pipeline(["a", "b"], createHash("sha1").setEncoding("hex"), text));
await show("digest after a stream", async () => {
  const sink = createHash("md5");
  await pipeline(["a", "b"], sink);
  return [sink.digest("hex"), sink instanceof Transform, createHmac("md5", "k").end("a").read()];
});
console.log(timingSafeEqual(data, data.slice()), timingSafeEqual(data.subarray(1), data.subarray(0, -1)));
await show("lengths", () => timingSafeEqual(data, data.subarray(1)));

const { subtle } = crypto;
for (const name of ["SHA-1", "sha-256", { name: "SHA-384" }, "SHA-512", "MD5"])
  await show("digest", async () => hex(await subtle.digest(name, data.buffer)));
const key = await nodeCrypto.webcrypto.subtle.importKey("raw", data, { name: "HMAC", hash: "SHA-256" }, false, [
  "sign",
  "verify",
]);
const signature = await subtle.sign("HMAC", key, data);
console.log(
  hex(signature),
  await subtle.verify("HMAC", key, signature, data),
  await subtle.verify("HMAC", key, data, data),
);

// Only what holds for any random values, or fails less than once in 2 ** 60 runs.
const draws = Array.from({ length: 200 }, () => randomInt(-1, 2));
console.log([...new Set(draws)].sort(), randomInt(1), await promisify(randomInt)(7, 8));
console.log(
  new Set(Array.from({ length: 200 }, () => hex(randomBytes(16)))).size,
  (await promisify(randomBytes)(999)).length,
);
const words = randomFillSync(new Uint32Array(6), 1, 4);
console.log(words[0], words[5], words.some(Boolean), crypto.getRandomValues(new Int16Array(8)).some(Boolean));
console.log(/^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/.test(crypto.randomUUID()));
await show("empty range", () => randomInt(3, 3));
await show("negative", () => randomBytes(-1));
await show("floats", () => crypto.getRandomValues(new Float32Array(1)));
await show("quota", () => crypto.getRandomValues(new Uint8Array(65537)));
