import type { Random } from "./random.ts";

const DIGITS = [..."00123456789995"];
const NUMERALS = [...DIGITS, ".", ".", "e", "E-", "+", "-", " ", "0x", "0b", "f", "Infinity", "_"];
const view = new DataView(new ArrayBuffer(8));

export function randomNumber(random: Random): number {
  switch (random.below(7)) {
    case 0:
      view.setUint32(0, random.bits());
      view.setUint32(4, random.oneIn(4) ? 0 : random.bits());
      return view.getFloat64(0);
    case 1:
      return (random.bits() | 0) >> random.below(32);
    case 2:
      return (random.below(200001) - 100000) / random.pick([2, 8, 10, 100, 1000, 3]);
    case 3:
      return random.bits() * random.bits() * random.pick([1, -1000, 1e-12, 1e-25]);
    case 4:
      return (random.bits() * 2 ** 21 + (random.bits() >>> 11)) / 2 ** random.below(100);
    case 5:
      return (
        random.pick([2 ** (random.below(120) - 60), 10 ** random.below(20)]) *
        random.pick([1, 1 + 2 ** -52, 1 - 2 ** -53])
      );
    default:
      return Number(`${random.text(25, DIGITS)}.${random.text(25, DIGITS)}1e${random.below(660) - 340}`);
  }
}

export function numberCase(random: Random): string {
  const value = randomNumber(random);
  const digits = random.below(random.pick([8, 8, 20, 30, 100]));
  const text = random.text(7, NUMERALS);
  return [
    value,
    Number(`${value}`) === value,
    value.toFixed(digits),
    value.toPrecision(digits + 1),
    value.toExponential(digits),
    value.toString(random.pick([2, 16])),
    (value | 0).toString(2 + random.below(35)),
    value % randomNumber(random),
    Math.round(value),
    Math.fround(value),
    `"${text}"`,
    Number(text),
    Number.parseFloat(text),
    Number.parseInt(text, random.pick([0, 2, 10, 16])),
  ].join(" ");
}
