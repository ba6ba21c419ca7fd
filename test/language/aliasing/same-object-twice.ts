function move(from: { n: number }, to: { n: number }) {
  const before = from.n;
  to.n += 1;
  return from.n - before;
}
const a = { n: 1 },
  b = { n: 1 };
console.log(move(a, b), move(a, a));
