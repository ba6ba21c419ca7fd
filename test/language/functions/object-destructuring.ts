const key = "k";
const {
  a,
  b: { c },
  d = 4,
  [key]: k,
  ...others
} = { a: 1, b: { c: 2 }, d: undefined, k: 3, y: 8, z: 9 };
console.log(a, c, d, k, others);
