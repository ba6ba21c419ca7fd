// biome-ignore-all lint/suspicious/noDoubleEquals: loose equality is the subject
// biome-ignore-all lint/suspicious/noExplicitAny: the operands are of every type
import { inspect } from "node:util";

function attempt(action: () => unknown): unknown {
  try {
    return action();
  } catch (error) {
    return (error as Error).name;
  }
}

let factorial = 1n;
for (let factor = 1n; factor <= 30n; factor++) factorial *= factor;
console.log(factorial, -7n / 2n, -7n % 2n, 2n ** 100n, (-12n) ** 21n, 0n ** 0n, (-1n) ** (10n ** 30n + 1n), ~0n, -0n);
console.log(0xffff_ffff_ffff_ffff_ffn, 0o777n, 0b101n, 2147483648n, -5n >> 1n, -5n >> (1n << 80n), 5n << -1n);

const boxed = { valueOf: () => 3n };
const values: any[] = [0n, 3n, -(2n ** 64n), 3, 0.5, Number.NaN, Infinity, "3", "x", "", true, null, undefined, boxed];
for (const a of values) {
  const each = (operate: (b: any) => unknown): string =>
    values.map((b) => inspect(attempt(() => operate(b)))).join(" ");
  console.log(
    each((b) => a + b),
    each((b) => a / b),
    each((b) => a & b),
    each((b) => a >>> b),
  );
  console.log(each((b) => +(a < b) + 2 * +(a >= b) + 4 * +(a == b) + 8 * +(a === b) + 16 * +Object.is(a, b)));
  let counter = a;
  console.log(typeof a, !a, -a, ~a, counter++, counter, --counter, `${a}`, Number(a), String(a), a ? 1 : 0);
  console.log(
    [() => +a, () => BigInt(a), () => Math.abs(a), () => BigInt.asIntN(2, a), () => "abcd".slice(a)].map(attempt),
  );
}

const unused: any = 1n;
const failures = [
  () => void (unused + 1),
  () => void +unused,
  () => void Math.floor(unused),
  () => void (1n / 0n),
  () => 2n ** -1n,
  () => 1n << (1n << 30n),
  () => 3n ** (1n << 31n),
  () => BigInt.asUintN(2 ** 40, -1n),
  () => BigInt.asUintN(-1, 1n),
  () => new (BigInt as any)(1),
  () => 1n.toString(37),
  () => JSON.stringify({ a: [1n] }),
  () => JSON.stringify(Object(1n)),
  () => new WeakSet<any>([unused]),
  () => Uint8Array.of(unused),
  () => BigInt64Array.of(1 as any),
  () => new BigInt64Array(new Uint8Array(1) as any),
  () => Buffer.alloc(8).writeBigUInt64BE(-1n),
  () => Buffer.alloc(8).readBigInt64LE(1),
];
console.log(failures.map(attempt).join());
const texts = [" 12\n", "-0", "+5", "-", "0x", "0XfF", "-0x1", "0b12", "1n", "1e3", "1.0", "007", "1_0", "\u00a09"];
console.log(texts.map((text) => attempt(() => BigInt(text))));
console.log(BigInt(1e21), BigInt(-(2 ** 53)), Number(2n ** 53n + 1n), Number(2n ** 53n + 3n), Number(-(2n ** 1024n)));

const squares = new Map<unknown, unknown>([
  [1, "number"],
  ["1", "string"],
]);
for (let root = -20n; root < 20n; root++) squares.set((root * root) ** 9n, root);
console.log(squares.size, squares.get(1n), squares.get(1), squares.delete(4n ** 9n), squares.has(4n ** 9n));
console.log(new Set([1n, 2n - 1n, 0n, -0n]), [1n, 2n].includes(4n / 2n), [10n, 9n, -1n].sort(), structuredClone([5n]));
switch (factorial / factorial) {
  case 1n:
    console.log("one");
}

const keyed: any = { 5: "five" };
const list: any = ["a", "b"];
keyed[(2n ** 70n) as any] = list[1n as any];
list[2n as any] = keyed[5n as any];
console.log(keyed, list, (1n as any) in list, delete keyed[5n as any], { ...unused }, Object.hasOwn(keyed, 5n as any));

console.log(Object(5n), Object(5n) + 1n, Object.prototype.toString.call(1n), 255n.toString(16), 1n.constructor.name);
console.log((-1234567n).toLocaleString(), inspect([-123456n], { numericSeparator: true, colors: true }));
console.log(
  "%s %d %i %f %o",
  1n,
  2n,
  3n,
  4n,
  5n,
  Array.from({ length: 30 }, (_, index) => 3n ** BigInt(index)),
);
console.log(JSON.stringify([1n], (_, value) => (typeof value === "bigint" ? `${value}` : value)));

const signed = new BigInt64Array([1n, -2n, 2n ** 63n]);
const unsigned = new BigUint64Array(signed.buffer);
signed[0] += 2n ** 40n;
console.log(signed, unsigned, new Uint8Array(signed.buffer, 0, 8), signed[3], (signed as any)[`${list.length - 2}`]);
console.log(
  signed.toSorted(),
  unsigned.map((item) => item * 2n),
  new BigUint64Array(2).fill(-1n),
  signed.indexOf(-2n),
);
console.log(BigInt64Array.from(["7", true] as any), new BigUint64Array(signed).join(), Object.values(signed));

const view = new DataView(new ArrayBuffer(10));
view.setBigInt64(1, -0x0102030405060708n);
console.log(view.getBigUint64(1), view.getBigInt64(1, true), view.getUint8(8));
const buffer = Buffer.alloc(16);
console.log(buffer.writeBigInt64LE(-2n), buffer.writeBigUInt64BE(0x0102030405060708n, 8), buffer);
console.log(buffer.readBigUInt64LE(), buffer.readBigInt64BE(8), process.hrtime.bigint() <= process.hrtime.bigint());
console.log(process.hrtime().length, typeof process.hrtime);
