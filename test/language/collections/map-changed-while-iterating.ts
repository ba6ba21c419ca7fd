const m = new Map([
  [1, 1],
  [2, 2],
  [3, 3],
]);
for (const [k] of m) {
  console.log(k);
  if (k < 40) {
    m.delete(k);
    m.delete(2);
    m.set(k + 10, 0);
  }
}
console.log(m);
