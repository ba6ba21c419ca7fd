const bump = (o: { n: number }) => o.n++;
const a = { n: 1, x: "x" },
  b = { y: 0.5, z: [], n: 2.5 };
class C {
  p = null;
  n = 2 ** 31 - 1;
}
const c = new C();
[a, b, c].forEach(bump);
console.log(a, b, c);
