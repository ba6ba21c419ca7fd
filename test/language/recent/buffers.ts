// @ts-nocheck
function attempt(action) {
  try {
    return action();
  } catch (error) {
    return error.name;
  }
}

const elastic = new ArrayBuffer(8, { maxByteLength: 4096 });
const [whole, tail, fixed] = [new Uint8Array(elastic), new Uint16Array(elastic, 4), new Uint32Array(elastic, 4, 1)];
const [view, rest] = [new DataView(elastic, 2), whole.subarray(6)];
fixed[0] = 0x01020304;
for (const size of [13, 6, 3, 0, 4096, 8]) {
  elastic.resize(size);
  console.log(
    size,
    whole.length,
    tail.length,
    tail.byteOffset,
    fixed[0],
    rest.length,
    attempt(() => view.byteLength),
  );
  console.log([() => fixed.join(), () => view.getUint16(2), () => tail.at(0), () => [...fixed]].map(attempt).join());
}
console.log(elastic.resizable, elastic.maxByteLength, elastic.slice(1).resizable, new ArrayBuffer(3).maxByteLength);

whole.fill(7);
const seen = [];
whole.forEach((item, index) => {
  if (index === 1) elastic.resize(4);
  seen.push(item);
});
for (let index = 0; index < whole.length; index++) {
  elastic.resize(2);
  seen.push(whole[index + 1]);
}
console.log(seen.map(String).join());

const copied = structuredClone(whole);
copied.buffer.resize(5);
console.log(copied.join(), whole.length);

const words = Int32Array.of(1, -2);
const moved = words.buffer.transfer();
console.log(words.length, words[0], words.byteLength, words.buffer.detached, new Uint8Array(moved).join());
console.log(new Uint8Array(moved.transfer(10)).join(), elastic.transfer().resizable, elastic.maxByteLength);
const sent = Uint8Array.of(1, 2);
console.log(structuredClone({ sent }, { transfer: [sent.buffer] }).sent.join(), sent.length);

const failures = [
  () => words.fill(1),
  () => words.slice(),
  () => new Int32Array(words),
  () => new DataView(moved),
  () => moved.transfer(),
  () => moved.slice(),
  () => structuredClone(moved),
  () => elastic.resize(1),
  () => new ArrayBuffer(1).resize(1),
  () => new ArrayBuffer(2, { maxByteLength: 1 }),
  () => new ArrayBuffer(1, { maxByteLength: 2 }).resize(3),
  () => new ArrayBuffer(1, { maxByteLength: 2 }).transferToFixedLength(3).resize(1),
  () => Uint8Array.prototype.join.call([1]),
  () => new Uint8Array(0).forEach(1),
];
console.log(failures.map(attempt).join());

class Samples extends Int16Array {
  static get [Symbol.species]() {
    return Float32Array;
  }
}
const samples = Samples.from("123", (digit) => digit * 2);
console.log(
  [samples, samples.map((item) => item / 4), samples.slice(1), samples.toReversed()]
    .map((each) => each.constructor.name + each)
    .join(" "),
);

const edges = [0.1, -0, 65504, 65519.9, 65520, 2 ** -24, 2 ** -25, 3 * 2 ** -25, 2 ** -14 - 2 ** -26, 2049, 2051, NaN];
const halves = Float16Array.from(edges);
const raw = new DataView(halves.buffer);
raw.setFloat16(0, -1.5, true);
console.log(
  halves.join(),
  halves[`${seen.length % 3}`],
  raw.getUint16(4, true),
  raw.getFloat16(4),
  halves.toSorted()[0],
);
let total = 0;
for (let bits = 0; bits < 0x7c00; bits++) {
  raw.setUint16(0, bits, true);
  total += halves[0] + Math.f16round(halves[0] * 0.7003);
}
console.log(total);

const digits = Uint8Array.fromHex("00fbFF3e10");
console.log(digits.toHex(), digits.toBase64(), digits.toBase64({ alphabet: "base64url", omitPadding: true }));
for (const text of ["QUJD RA", "QUJDRA= =", "QUJDRB==", "QUJDRA=", "QUJDR", "QUJD-_", "QUJDREVGRw==", "QUJDRA==="]) {
  const results = ["loose", "strict", "stop-before-partial"].map((lastChunkHandling) => {
    const target = new Uint8Array(5);
    return `${attempt(() => JSON.stringify(target.setFromBase64(text, { lastChunkHandling })))} ${target.toHex()}`;
  });
  console.log(text, ...results);
}
console.log(Uint8Array.fromBase64("-_8", { alphabet: "base64url" }), Buffer.alloc(2).setFromHex("010203"));
console.log(
  attempt(() => Uint8Array.fromHex("abc")),
  attempt(() => Uint8Array.fromHex("0g")),
  attempt(() => Uint8Array.fromBase64(1)),
  attempt(() => digits.toBase64({ alphabet: "other" })),
);
