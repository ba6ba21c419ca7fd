import type { Random } from "./random.ts";

/** Runs of zeros and of ones are what make carries and guessed quotients go wrong. */
function operand(random: Random, words: number): bigint {
  const special = random.pick([1, 2, 50]);
  const word = (): string =>
    random.oneIn(special)
      ? random.pick(["00000000", "ffffffff", "ffffffff", "80000000", "00000001", "7fffffff"])
      : random.bits().toString(16).padStart(8, "0");
  const magnitude =
    BigInt(`0x0${Array.from({ length: words }, word).join("")}`) >> BigInt(random.pick([0, 0, 1, 13, 31]));
  return random.oneIn(2) ? -magnitude : magnitude;
}

export function bigIntCase(random: Random): string {
  const [a, b] = [0, 1].map(() => operand(random, random.below(random.pick([3, 5, 12]))));
  const count = random.below(200);
  const shift = BigInt(count - 70);
  const near = Number(a) + random.pick([0, 0, 0.5, -1]);
  const results = [
    ...[a + b, a - b, a * b, b && a / b, b && a % b, a ** BigInt(count % 7), -a, ~a, a & b, a | b, a ^ b],
    ...[a << shift, a >> shift, BigInt.asIntN(count, a), BigInt.asUintN(count, a), BigInt(`${b}`), BigInt(Number(a))],
    ...[Number(a), Number(a ** 5n), a < b, a <= near, a >= near, a.toString(2 + random.below(35))],
  ];
  return results.join(" ");
}

function digest(text: string): number {
  let hash = text.length;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

/** The lengths lie on both sides of where each method of multiplying and dividing gives way to the next. */
export function longBigIntCase(random: Random): string {
  const most = random.oneIn(25) ? 7000 : random.pick([80, 200, 500]);
  const [a, b] = [0, 1].map(() => operand(random, 1 + random.below(most)) || 1n);
  const product = a * b + operand(random, random.below(4));
  const results = [product, a * a, product / b, product % b, a / b, a % b, BigInt(`${a}`)];
  return [...results.map((result) => result.toString(16)), b.toString(2 + random.below(35))].map(digest).join(" ");
}
