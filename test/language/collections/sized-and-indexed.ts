// @ts-nocheck
// Arrays that are made with a length, keys that the analysis cannot bound, and recursion that is inlined into itself.
const lengths = [0, 1, 4, 5, 8, 9, 12, 13, 24, 25, 32, 33, 96, 97];
const shown = (array) => `${array.length}:${Object.keys(array)}:${array[0]}:${array[array.length - 1]}`;
const makers = [
  (n) => {
    const a = new Array(n);
    if (n > 1) a[1] = true;
    return a;
  },
  (n) => {
    const a = new Array(n);
    if (n > 1) a[1] = n;
    return a;
  },
  (n) => {
    const a = new Array(n);
    if (n > 1) a[1] = n * 2 ** 33;
    return a;
  },
  (n) => {
    const a = new Array(n);
    if (n > 1) a[1] = n / 3;
    return a;
  },
  (n) => {
    const a = new Array(n);
    a.push("last");
    return a;
  },
  (n) => {
    const a = [];
    a.length = n;
    a[n + 2] = n % 2 ? n : "even";
    return a;
  },
];
for (const make of makers) console.log(lengths.map((n) => shown(make(n))).join(" "));
console.log(
  lengths
    .map((n) =>
      new Array(n)
        .fill(n)
        .map((x, i) => x + i)
        .at(-1),
    )
    .join(),
);
for (const length of [-1, 0.5, NaN, 2 ** 32]) {
  try {
    const a = [];
    a.length = length;
  } catch (error) {
    console.log(error.name);
  }
}

const piles = [10, 11, , 13];
let whole = 1;
for (let turn = 0; turn < 1100; turn++) {
  if (piles[whole] !== undefined || piles[-whole] !== undefined || piles[whole - 1] !== undefined) console.log(whole);
  whole = whole * 2;
}
console.log(whole, piles[whole - whole], piles[-(1 - Math.min(whole, 1))]);
for (const key of [0, 2, 3, 4, -1, 1.5, "1", "length", null]) console.log(key, piles[key]);

const mixed = [1, 1.5, 2, -0, 0, NaN, null, undefined, true, 3 / 1.5];
console.log(mixed.map((a) => mixed.map((b) => +(a === b)).join("")).join(" "));

let depth = 0;
function descend(n) {
  depth++;
  return n === 0 ? 0 : descend(n - 1) + 1;
}
console.log(descend(1001), depth);
try {
  descend(-1);
} catch (error) {
  console.log(error.name);
}
