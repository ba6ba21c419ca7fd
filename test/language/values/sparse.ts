// @ts-nocheck
const byId = [];
for (const id of [900_000_000, 7, 123_456_789, 70_000]) byId[id] = { id };
console.log(byId, byId.length, byId[7], byId[8], 70_000 in byId, Object.keys(byId), Object.values(byId));
for (const key in byId) console.log(key, delete byId[key - 1]);
// Node would take minutes to shift so many holes.
byId.length = 300_000;
byId[290_000] = { id: 0 };
byId.push("last");
console.log(byId.pop(), byId.shift(), byId.unshift(1, 2), byId.at(-1), byId.slice(69_000), byId.splice(5, 100), byId);
byId.length = 100_000;
console.log(
  byId,
  byId.filter(Boolean),
  byId.findIndex((item) => item?.id > 7),
  byId.concat([1]).length,
);

const falling = [];
for (let index = 99_999; index >= 0; index--) falling[index] = index / 2;
console.log(
  falling.length,
  falling[5],
  falling.reduce((sum, item) => sum + item),
  falling.indexOf(7.5),
);

const vast = new Array(1e9);
vast[5] = true;
console.log(vast, Object.entries(vast), { ...vast });

const diagonals = [0];
for (let step = -2; step <= 2; step += 0.5) diagonals[step] = step * 2;
diagonals[2 ** 32] = 9;
diagonals[undefined] = 8;
console.log(diagonals, diagonals.length, diagonals[-1], diagonals[-3], diagonals[-0.5] + 1, diagonals[`-${1.5}`]);
console.log((-2) in diagonals, delete diagonals[-2], Object.hasOwn(diagonals, -2), Object.keys(diagonals));
console.log(JSON.stringify(diagonals), structuredClone(diagonals), Reflect.set(diagonals, -7, 1), diagonals[-7]);

// The same changes, at random, to an array that keeps turning sparse and dense.
let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const items = [];
const changes = [
  () => (items[below(2_000_000)] = below(9)),
  () => (items[below(40)] = `${below(9)}`),
  () => (items.length = below(items.length + 1) >> below(22)),
  () => delete items[below(40)],
  () => items.push(1.5),
  () => items.pop(),
  () => items.length < 1000 && items.fill(null),
];
for (let turn = 1; turn <= 150; turn++) {
  changes[below(changes.length)]();
  if (turn % 15 === 0) console.log(items.length, Object.entries(items).slice(-5).join(" "));
}
